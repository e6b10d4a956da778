"""The words that a word stands in each grammatical relation with."""

from typing import Any

import polars as pl

from wordstats.db.selection import Sql, select_documents
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError, listing
from wordstats.query import evidence, hits, layers, words
from wordstats.query.hits import Hits
from wordstats.settings import checked, row_limit


def sketch(
    store: Store,
    word: str,
    pos: str | None,
    where: Sql | None,
    k: int | None,
    *,
    across: Sql | None,
    min_sources: int,
    seed: int,
) -> pl.DataFrame:
    least, wanted = evidence.least_sources(min_sources, across, seed), _wanted(store, word, pos)
    with store.runner() as runner:
        select_documents(runner, where, None, across)
        runner.stage("sketch_counts", sql("queries/sketch/by_source"), **wanted)
        query = sql("queries/sketch/sketch", contingency=sql("queries/sketch/contingency"))
        found = runner.frame(query, k=row_limit(k), min_sources=least)
        if across is None:
            return found
        return evidence.with_interval(runner, found, ["relation", "collocate"], "log_dice")


def hits_of(store: Store, word: Any, pos: str | None, relation: str, near: str | None) -> Hits:
    params = {
        "relation": checked("relation", relation, str),
        "near": near and words.normalized(store, near),
    }
    return Hits(
        sql("queries/sketch/hits", tokens_by_id=hits.selected_segments()),
        params | _wanted(store, word, pos),
    )


def _wanted(store: Store, word: str, pos: str | None) -> dict[str, Any]:
    layers.require(store, "relation")
    wanted: dict[str, Any] = {
        "word": words.normalized(store, word),
        "pos": pos and checked("pos", pos, str),
    }
    with store.runner() as runner:
        tags = [tag for (tag,) in runner.run(sql("queries/sketch/tags"), word=wanted["word"])]
    if not tags:
        lemma = (
            words.lemmas(store, [wanted["word"]]).get(wanted["word"])
            or words.seen(store, word).word
        )
        raise UnknownWordError(
            f"A sketch is of a lemma, and {word!r} is not one here. Try {lemma!r}."
        )
    if pos is not None and pos.upper() not in tags:
        raise UnknownWordError(f"{word!r} is never tagged {pos!r}, only {listing(tags)}.")
    return wanted
