"""Bring the stored pairs in line with the tokens, pairing no more text than that takes."""

from collections.abc import Iterator

from wordstats.counting.run import Run
from wordstats.errors import QueryError
from wordstats.runner import Runner, rows_of, sql
from wordstats.settings import Settings

# Up to this many pairs go through one aggregation. Beyond it, one distance at a time is faster
# and needs a fraction of the memory.
_PAIRS_AT_ONCE = 4_000_000
# DuckDB cannot spill the lists that closing gaps builds.
_TOKENS_CLOSED_AT_ONCE = 1_000_000


def count_pairs(run: Run) -> None:
    runner, settings, earlier = run.runner, run.settings, run.earlier
    everything = rows_of("tokens_by_id")
    if earlier is None:
        _tally_into("pairs_by_id", run, everything, 1)
        return
    kept = runner.row(sql("changes/kept_changes"))
    gaps_moved = settings.gaps != earlier.gaps or (settings.gaps == "close" and any(kept.values()))
    if not settings.keep_text and (
        gaps_moved or kept["gained"] or settings.window > earlier.window
    ):
        raise QueryError(
            "This change needs pairs that were never stored: the corpus was built with "
            "keep_text=False (--no-keep-text). Build it again from the text."
        )
    if gaps_moved:
        runner.clear("pairs_by_id")
        _tally_into("pairs_by_id", run, everything, 1)
    elif settings.window > earlier.window:
        _tally_into("pairs_by_id", run, everything, earlier.window + 1)
    elif run.new_segments:
        runner.stage("added_segments", sql("steps/batch"), **run.new_segments)
        _merge(run, rows_of("added_segments"), "vocabulary", sign=1)
    elif run.has_removed:
        _merge(run, rows_of("removed_segments"), "earlier_vocabulary", sign=-1)
    elif settings.window < earlier.window:
        runner.run(sql("changes/narrow_pairs"), window=settings.window)
    if not settings.keep_text and kept["lost"]:
        runner.store("pairs_by_id", sql("steps/kept_pairs", all_pairs=rows_of("pairs_by_id")))


def tally_queries(
    runner: Runner,
    settings: Settings,
    segments: str,
    nearest: int = 1,
    vocabulary: str = "vocabulary",
) -> Iterator[tuple[str, dict[str, int]]]:
    """Queries, with their parameters, whose rows together are the pairs of some segments."""
    if settings.gaps == "close":
        segments = _closed(runner, segments, vocabulary)
    size = runner.row(sql("steps/batch_size", batch=segments))
    farthest = min(settings.window, size["longest_segment"] - 1)
    query = sql("steps/pair_tallies", token_pairs=sql("steps/token_pairs", batch=segments))
    if not settings.keep_text:
        query = sql("steps/kept_pairs", all_pairs=query)
    step = max(1, _PAIRS_AT_ONCE // max(1, size["tokens"]))
    for distance in range(nearest, farthest + 1, step):
        yield query, {"nearest": distance, "farthest": min(distance + step - 1, farthest)}
    runner.unstage("closed_segments")


def _tally_into(
    table: str, run: Run, segments: str, nearest: int, vocabulary: str = "vocabulary"
) -> None:
    for query, distances in tally_queries(run.runner, run.settings, segments, nearest, vocabulary):
        run.runner.append(table, query, **distances)
        run.progress.advance(distances["farthest"] / run.settings.window)


def _merge(run: Run, segments: str, vocabulary: str, sign: int) -> None:
    run.runner.stage_like("changed_pairs", "pairs_by_id")
    _tally_into("changed_pairs", run, segments, 1, vocabulary)
    run.runner.run(sql("changes/merge_pairs"), sign=sign)


def _closed(runner: Runner, segments: str, vocabulary: str) -> str:
    runner.stage_like("closed_segments", "tokens_by_id")
    part = sql("steps/batch", tokens_by_id=segments)
    query = sql("steps/closed_batch", batch=part, vocabulary=rows_of(vocabulary))
    ranges = runner.frame(sql("steps/batch_ranges", batch=segments), size=_TOKENS_CLOSED_AT_ONCE)
    for bounds in ranges.iter_rows(named=True):
        runner.append("closed_segments", query, **bounds)
    return rows_of("closed_segments")
