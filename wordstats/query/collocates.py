"""Which words go with a word, and which go together as phrases."""

import numbers
from typing import Any

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.selection import GroupBy, Sql, keys_of, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import evidence, hits, layers, queries, words
from wordstats.query.hits import Matcher
from wordstats.settings import SMALL_CORPUS_TOKENS, checked, one_of, row_limit

MEASURES = ("log_dice", "log_likelihood", "t_score", "pmi", "npmi", "count", "expected")
MARGINALS = ("matrix", "frequency")
_TOKENS_A_PHRASE_HIT = 50_000


def collocates(
    store: Store,
    targets: queries.Queries,
    k: int | None,
    sort_by: str,
    min_pair_count: float | None,
    where: Sql | None,
    group_by: GroupBy,
    *,
    window: int | None = None,
    direction: str | None = None,
    pos: words.Words | None = None,
    exclude: Any = None,
    marginals: str = "matrix",
    punctuation: str = "ignore",
    across: Sql | None = None,
    min_sources: int = 0,
    seed: int = 0,
) -> pl.DataFrame:
    each = queries.read_each(store, targets)
    word_ids = [words.kept(store, asked.word).word_id for asked in each if asked.word is not None]
    label, pattern = queries.as_one(each)
    left_out = () if exclude is None else checked("exclude", exclude, list) or ()
    if pos is not None:
        layers.require(store, "pos")
    params = {
        "label": label,
        "sort_by": one_of("sort_by", sort_by, MEASURES),
        "min_pair_count": _least_count(store, min_pair_count),
        "k": row_limit(k),
        "min_sources": evidence.least_sources(min_sources, across, seed),
        "exclude": words.tokenizer(store).normalize(left_out),
        "pos": None if pos is None else [tag.upper() for tag in words.as_list(pos)],
    }
    by_tokens = one_of("marginals", marginals, MARGINALS) == "frequency"
    is_as_stored = (window, direction) == (None, None) and not by_tokens
    is_whole, shown = where is None and not keys_of(group_by) and min_sources <= 1, None
    with store.runner() as runner:
        if is_whole and len(word_ids) == len(each) and is_as_stored:
            tables = sql("queries/collocates/word_contingency")
            query = sql("queries/collocates/collocates", contingency=tables)
            found = runner.frame(query, word_ids=word_ids, **params).drop("group_id")
            if across is None:
                return found
            shown = found["context"].to_list()
        selection = select_documents(runner, where, group_by, across)
        hits.use_window(store, runner, window, direction)
        Matcher(store, runner, pattern).hits(punctuation).stage(runner)
        _stage_counts(
            store, runner, by_tokens, min_pair_count=params["min_pair_count"], shown=shown
        )
        tables = sql("queries/collocates/group_contingency")
        found = runner.frame(sql("queries/collocates/collocates", contingency=tables), **params)
        if across is not None:
            found = evidence.with_interval(runner, found, ["group_id", "context"], "pmi")
    return selection.labelled(found, at=0)


def _stage_counts(store: Store, runner: Runner, by_tokens: bool, **wanted: object) -> None:
    """The tables context_counts and source_totals, from the table hits."""
    if by_tokens:
        shares = sql("queries/collocates/token_shares", tokens_by_id=hits.selected_segments())
        totals = sql(
            "queries/collocates/token_totals", hit_counts=sql("queries/frequency/hit_counts")
        )
    else:
        shares = hits.window_shares(store)
        totals = sql("queries/collocates/window_totals")
    near = sql("queries/collocates/near_counts", near_tokens=hits.near_tokens(store))
    runner.stage("near_counts", near)
    counts = sql("queries/collocates/by_source", column_shares=shares)
    runner.stage("context_counts", counts, **wanted)
    runner.stage("source_totals", totals)


def network(
    store: Store, targets: queries.Queries, k: int | None, where: Sql | None, exclude: Any
) -> pl.DataFrame:
    listed = [targets] if isinstance(targets, queries.OneQuery) else list(targets)
    queries.read_each(store, listed)
    edges = pl.concat(
        collocates(store, one, k, "log_dice", None, where, None, exclude=exclude) for one in listed
    )
    return edges.select("word", "context", "count", "log_dice").unique(maintain_order=True)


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
