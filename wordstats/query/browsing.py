"""Look through a corpus: its documents, their text, and the words that start alike."""

import polars as pl

from wordstats.db.selection import Sql, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.query import words

_SEGMENTS_EACH_SIDE = 60


def documents(store: Store, where: Sql | None = None) -> pl.DataFrame:
    with store.runner() as runner:
        select_documents(runner, where)
        return runner.frame(sql("queries/documents/chosen_documents"))


def starting_with(store: Store, start: str, k: int) -> pl.DataFrame:
    normal = words.normalized(store, start) if start else ""
    with store.runner() as runner:
        return runner.frame(sql("queries/browsing/suggestions"), start=normal, k=k)


def passage(store: Store, doc_id: int, segment_id: int | None) -> pl.DataFrame:
    store.require_text()
    with store.runner() as runner:
        query = sql("queries/browsing/passage")
        return runner.frame(query, doc_id=doc_id, segment_id=segment_id, reach=_SEGMENTS_EACH_SIDE)


def character_at(store: Store, segment_id: int, position: int) -> int | None:
    """Where in its segment's text a token starts."""
    with store.runner() as runner, runner.lent(wanted=pl.DataFrame({"segment_id": [segment_id]})):
        found = runner.frame(sql("queries/concordance/hit_segments", shown_hits=rows_of("wanted")))
    for _, tokens in words.tokenizer(store).spans(found) if len(found) else ():
        if position < len(tokens):
            return int(tokens[position, 0])
    return None
