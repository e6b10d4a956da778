"""Which words go with a word, and which go together as phrases."""

import numbers

import polars as pl

from wordstats import words
from wordstats.errors import SettingsError
from wordstats.runner import rows_of, sql
from wordstats.selection import GroupBy, select_documents
from wordstats.settings import SMALL_CORPUS_TOKENS, one_of, row_limit
from wordstats.store import Store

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
        "word_ids": list(entries.values()),
        "label": "|".join(entries),
        "sort_by": one_of("sort_by", sort_by, MEASURES),
        "min_pair_count": _least_count(store, min_pair_count),
        "k": row_limit(k),
    }
    if where is None and not group_by:
        with store.runner() as runner:
            query = scored("queries/collocates", sql("queries/word_contingency"))
            return runner.frame(query, **params).drop("group_id")
    store.require_text("Counting collocates within some documents")
    batch = sql("queries/selected_segments")
    if store.settings.gaps == "close":
        batch = sql("steps/closed_batch", batch=batch)
    pairs = sql("steps/weighted_pairs", pairs_by_id=sql("steps/token_pairs", batch=batch))
    query = scored("queries/collocates", sql("queries/group_contingency", weighted_pairs=pairs))
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by)
        with runner.lent(selected_documents=selection.documents):
            found = runner.frame(query, nearest=1, farthest=store.settings.window, **params)
    return selection.labelled(found, at=0)


def find_phrases(store: Store, k: int | None, min_pair_count: float | None) -> pl.DataFrame:
    least = _least_count(store, min_pair_count)
    if min_pair_count is None:
        least = max(least, store.sizes["tokens"] // _TOKENS_A_PHRASE_HIT)
    pairs, distances = rows_of("pairs_by_id"), {}
    if store.settings.gaps == "close":
        # The stored pairs at distance 1 may have had dropped words between them.
        store.require_text('Finding phrases with gaps="close"')
        neighbours = sql("steps/token_pairs", batch=rows_of("tokens_by_id"))
        pairs = sql("steps/pair_tallies", token_pairs=neighbours)
        distances = {"nearest": 1, "farthest": 1}
    query = scored("queries/find_phrases", sql("queries/phrase_contingency", pairs_by_id=pairs))
    with store.runner() as runner:
        return runner.frame(query, min_pair_count=least, k=row_limit(k), **distances)


def scored(name: str, contingency: str) -> str:
    """A query that reads the association measures of other tables than the whole corpus's."""
    return sql(name, association=sql("views/association", contingency=contingency))


def _least_count(store: Store, given: object) -> float:
    if given is None:
        return 2 if store.sizes["tokens"] < SMALL_CORPUS_TOKENS else 3
    if not isinstance(given, numbers.Real) or not float(given) >= 0:
        raise SettingsError(f"min_pair_count must be a number of 0 or more, not {given!r}.")
    return float(given)
