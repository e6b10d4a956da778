"""Which words go with a word, and which go together as phrases."""

import numbers

import polars as pl

from wordstats.db.selection import GroupBy, keys_of, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import hits, words
from wordstats.settings import SMALL_CORPUS_TOKENS, one_of, row_limit

MEASURES = ("log_dice", "log_likelihood", "t_score", "pmi", "npmi", "count", "expected")
_TOKENS_A_PHRASE_HIT = 50_000


def collocates(
    store: Store,
    targets: words.Words,
    k: int | None,
    sort_by: str,
    min_pair_count: float | None,
    where: str | None,
    group_by: GroupBy,
) -> pl.DataFrame:
    entries = {e.word: e.word_id for e in (words.kept(store, w) for w in words.as_list(targets))}
    params = {
        "label": "|".join(entries),
        "sort_by": one_of("sort_by", sort_by, MEASURES),
        "min_pair_count": _least_count(store, min_pair_count),
        "k": row_limit(k),
    }
    word_ids = list(entries.values())
    with store.runner() as runner:
        if where is None and not keys_of(group_by):
            tables = sql("queries/collocates/word_contingency")
            query = sql("queries/collocates/collocates", contingency=tables)
            return runner.frame(query, word_ids=word_ids, **params).drop("group_id")
        selection = select_documents(runner, where, group_by)
        hits.of_words(word_ids).stage(runner)
        tables = sql(
            "queries/collocates/group_contingency",
            near_tokens=hits.near_tokens(store),
            near_gaps=hits.near_gaps(store),
            tokens_by_id=hits.selected_segments(),
        )
        found = runner.frame(sql("queries/collocates/collocates", contingency=tables), **params)
    return selection.labelled(found, at=0)


def find_phrases(store: Store, k: int | None, min_pair_count: float | None) -> pl.DataFrame:
    least = _least_count(store, min_pair_count)
    if min_pair_count is None:
        least = max(least, store.sizes["tokens"] // _TOKENS_A_PHRASE_HIT)
    pairs, distances = rows_of("pairs_by_id"), {}
    if store.settings.gaps == "close":
        # The stored pairs at distance 1 may have had dropped words between them.
        pairs = sql("storage/pair_tallies", distance_weights=sql("storage/distances"))
        distances = {"nearest": 1, "farthest": 1}
    tables = sql("queries/collocates/phrase_contingency", pairs_by_id=pairs)
    query = sql("queries/collocates/find_phrases", contingency=tables)
    with store.runner() as runner:
        return runner.frame(query, min_pair_count=least, k=row_limit(k), **distances)


def _least_count(store: Store, given: object) -> float:
    if given is None:
        return 2 if store.sizes["tokens"] < SMALL_CORPUS_TOKENS else 3
    if not isinstance(given, numbers.Real) or not float(given) >= 0:
        raise SettingsError(f"min_pair_count must be a number of 0 or more, not {given!r}.")
    return float(given)
