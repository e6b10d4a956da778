"""The pairs of tokens, in batches. They are stored only in a corpus that has no tokens."""

from collections.abc import Iterator

from wordstats.building.index import store_bare_counts
from wordstats.building.run import Run
from wordstats.db import batches, windows
from wordstats.db.runner import Runner, without_text
from wordstats.db.statements import Query, sql, table
from wordstats.settings import Settings

# Up to this many pairs go through one aggregation. Beyond it, one distance at a time is faster
# and needs a fraction of the memory.
_PAIRS_AT_ONCE = 4_000_000
# In a batch of real text, about this many pairs of tokens fall into each cell.
_PAIRS_A_CELL = 5
_PAIRS, _VOCABULARY = table("pairs_by_id"), table("vocabulary")


def all_pairs(run: Run, farthest: int) -> list[Query]:
    """Batches as in counted_pairs, of a size for a reader who needs no distance past `farthest`."""
    if run.settings.has_text and run.tallies is None:
        return pairs_of(run, run.segments, _VOCABULARY, farthest)
    no_tokens = run.runner.keep(run.segments, empty=True)
    ranges = batches.in_ranges(
        run.runner, run.tallies or _PAIRS, "left_id", run.resources.rows_at_once
    )
    return [sql("storage/counted_pairs", pairs_by_id=r, paired_segments=no_tokens) for r in ranges]


def pairs_of(run: Run, segments: Query, vocabulary: Query, farthest: int) -> list[Query]:
    tokens = run.resources.rows_at_once * _PAIRS_A_CELL // max(farthest, _PAIRS_A_CELL)
    window = windows.stored(run.settings, vocabulary)
    return [
        sql("storage/counted_pairs", paired_segments=window.paired(batch))
        for batch in batches.of_segments(run.runner, segments, tokens)
    ]


def store_pairs(run: Run) -> None:
    runner, settings, earlier = run.runner, run.settings, run.earlier
    if settings.has_text:
        return
    if earlier is None:
        for query, distance in tally_queries(runner, settings, run.segments, _VOCABULARY):
            runner.append(_PAIRS, unrevealing(run, query))
            run.progress.advance(distance / settings.window)
        if settings.has_counts:
            parts = batches.of_documents(runner, run.segments, run.resources.rows_at_once)
            store_bare_counts(run, (sql("index/bare_counts", tokens_by_id=p) for p in parts))
        return
    kept = runner.row(sql("changes/kept_changes", earlier_vocabulary=run.earlier_vocabulary))
    gaps_moved = settings.gaps != earlier.gaps or (settings.gaps == "close" and kept["lost"])
    if gaps_moved or kept["gained"] or settings.window > earlier.window:
        raise without_text()
    if settings.window < earlier.window:
        runner.run(sql("changes/narrow_pairs", window=settings.window))
    if kept["lost"]:
        runner.store("pairs_by_id", sql("storage/kept_pairs", all_pairs=_PAIRS))
        if settings.has_counts:
            store_bare_counts(run, [runner.keep(table("document_counts"))])


def unrevealing(run: Run, pairs: Query) -> Query:
    """A corpus of counts keeps the words that its tables need, which in a small one are all."""
    has_rare_words = run.settings.keep_text == "counts" and run.automatic["min_count"] < 5
    return sql("storage/unrevealing_pairs", all_pairs=pairs) if has_rare_words else pairs


def tally_queries(
    runner: Runner, settings: Settings, segments: Query, vocabulary: Query
) -> Iterator[tuple[Query, int]]:
    """Queries whose rows together are the tallies of some segments, each with its last distance."""
    if settings.gaps == "close":
        segments = runner.keep(windows.stored(settings, vocabulary).paired(segments))
    size = runner.row(sql("storage/batch_size", tokens_by_id=segments))
    farthest = min(settings.window, size["longest_segment"] - 1)
    step = max(1, _PAIRS_AT_ONCE // max(1, size["tokens"]))
    for first in range(1, farthest + 1, step):
        last = min(first + step - 1, farthest)
        distances = sql("storage/distances", nearest=first, farthest=last)
        query = sql("storage/pair_tallies", paired_segments=segments, distance_weights=distances)
        if not settings.has_text:
            query = sql("storage/kept_pairs", all_pairs=query, vocabulary=vocabulary)
        yield query, last
    if settings.gaps == "close":
        runner.drop(segments)
