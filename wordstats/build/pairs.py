"""Bring the stored pairs in line with the tokens, pairing no more text than that takes."""

from collections.abc import Iterator

from wordstats.build.run import Run
from wordstats.db.runner import Runner, without_text
from wordstats.db.statements import Query, rows_of, sql
from wordstats.settings import Settings

# Up to this many pairs go through one aggregation. Beyond it, one distance at a time is faster
# and needs a fraction of the memory.
_PAIRS_AT_ONCE = 4_000_000


def count_pairs(run: Run) -> None:
    runner, settings, earlier = run.runner, run.settings, run.earlier
    everything = rows_of("tokens_by_id")
    if earlier is None:
        _tally_into("pairs_by_id", run, everything, 1)
        return
    kept = runner.row(sql("changes/kept_changes"))
    gaps_moved = settings.gaps != earlier.gaps or (settings.gaps == "close" and any(kept.values()))
    is_wider = settings.window > earlier.window
    if not settings.keep_text and (gaps_moved or kept["gained"] or is_wider):
        raise without_text()
    if gaps_moved:
        runner.clear("pairs_by_id")
        _tally_into("pairs_by_id", run, everything, 1)
    elif is_wider:
        _tally_into("pairs_by_id", run, everything, earlier.window + 1)
    elif run.new_segments:
        runner.stage("added_segments", sql("storage/batch"), **run.new_segments)
        _merge(run, rows_of("added_segments"), sign=1)
    elif run.has_removed:
        _merge(run, rows_of("removed_segments"), sign=-1)
    elif settings.window < earlier.window:
        runner.run(sql("changes/narrow_pairs"), window=settings.window)
    if not settings.keep_text and kept["lost"]:
        runner.store("pairs_by_id", sql("storage/kept_pairs", all_pairs=rows_of("pairs_by_id")))


def tally_queries(
    runner: Runner, settings: Settings, segments: Query, nearest: int = 1, kept: str = "vocabulary"
) -> Iterator[tuple[Query, dict[str, int]]]:
    """Queries, with their parameters, whose rows together are the pairs of some segments."""
    if settings.gaps == "close":
        closed = sql("storage/closed_segments", tokens_by_id=segments, vocabulary=rows_of(kept))
        runner.stage("closed_segments", closed)
        segments = rows_of("closed_segments")
    size = runner.row(sql("storage/batch_size", tokens_by_id=segments))
    farthest = min(settings.window, size["longest_segment"] - 1)
    distances = sql("storage/distances")
    query = sql("storage/pair_tallies", tokens_by_id=segments, distance_weights=distances)
    if not settings.keep_text:
        query = sql("storage/kept_pairs", all_pairs=query)
    step = max(1, _PAIRS_AT_ONCE // max(1, size["tokens"]))
    for distance in range(nearest, farthest + 1, step):
        yield query, {"nearest": distance, "farthest": min(distance + step - 1, farthest)}
    runner.unstage("closed_segments")


def _tally_into(
    table: str, run: Run, segments: Query, nearest: int, kept: str = "vocabulary"
) -> None:
    for query, distances in tally_queries(run.runner, run.settings, segments, nearest, kept):
        run.runner.append(table, query, **distances)
        run.progress.advance(distances["farthest"] / run.settings.window)


def _merge(run: Run, segments: Query, sign: int) -> None:
    run.runner.stage_like("changed_pairs", "pairs_by_id")
    # Words that left with the removed segments are no longer in the vocabulary.
    kept = "vocabulary" if sign > 0 else "earlier_vocabulary"
    _tally_into("changed_pairs", run, segments, 1, kept)
    run.runner.run(sql("changes/merge_pairs"), sign=sign)
    run.merged_sign = sign
