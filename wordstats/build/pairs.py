"""Bring the stored pairs in line with the tokens, pairing no more text than that takes."""

from collections.abc import Iterator

from wordstats.build.run import Run
from wordstats.db.runner import Runner, without_text
from wordstats.db.statements import Query, sql, table
from wordstats.settings import Settings

# Up to this many pairs go through one aggregation. Beyond it, one distance at a time is faster
# and needs a fraction of the memory.
_PAIRS_AT_ONCE = 4_000_000
_PAIRS, _VOCABULARY = table("pairs_by_id"), table("vocabulary")


def count_pairs(run: Run) -> None:
    runner, settings, earlier = run.runner, run.settings, run.earlier
    if earlier is None:
        _tally_into(_PAIRS, run, run.segments)
        return
    kept = runner.row(sql("changes/kept_changes", earlier_vocabulary=run.earlier_vocabulary))
    gaps_moved = settings.gaps != earlier.gaps or (settings.gaps == "close" and any(kept.values()))
    is_wider = settings.window > earlier.window
    if not settings.keep_text and (gaps_moved or kept["gained"] or is_wider):
        raise without_text()
    if gaps_moved:
        runner.clear("pairs_by_id")
        _tally_into(_PAIRS, run, run.segments)
    elif is_wider:
        _tally_into(_PAIRS, run, run.segments, nearest=earlier.window + 1)
    elif run.added:
        _merge(run, runner.keep(run.added), _VOCABULARY)
    elif run.removed:
        # Words that left with the removed segments are no longer in the vocabulary.
        _merge(run, run.removed, run.earlier_vocabulary)
    elif settings.window < earlier.window:
        runner.run(sql("changes/narrow_pairs", window=settings.window))
    if not settings.keep_text and kept["lost"]:
        runner.store("pairs_by_id", sql("storage/kept_pairs", all_pairs=_PAIRS))


def tally_queries(
    runner: Runner, settings: Settings, segments: Query, vocabulary: Query, nearest: int = 1
) -> Iterator[tuple[Query, int]]:
    """Queries whose rows together are the pairs of some segments, each with its last distance."""
    if settings.gaps == "close":
        segments = runner.keep(
            sql("storage/closed_segments", tokens_by_id=segments, vocabulary=vocabulary)
        )
    size = runner.row(sql("storage/batch_size", tokens_by_id=segments))
    farthest = min(settings.window, size["longest_segment"] - 1)
    step = max(1, _PAIRS_AT_ONCE // max(1, size["tokens"]))
    for first in range(nearest, farthest + 1, step):
        last = min(first + step - 1, farthest)
        distances = sql("storage/distances", nearest=first, farthest=last)
        query = sql("storage/pair_tallies", tokens_by_id=segments, distance_weights=distances)
        if not settings.keep_text:
            query = sql("storage/kept_pairs", all_pairs=query, vocabulary=vocabulary)
        yield query, last
    if settings.gaps == "close":
        runner.drop(segments)


def _tally_into(
    target: Query, run: Run, segments: Query, vocabulary: Query = _VOCABULARY, nearest: int = 1
) -> None:
    for query, distance in tally_queries(run.runner, run.settings, segments, vocabulary, nearest):
        run.runner.append(target, query)
        run.progress.advance(distance / run.settings.window)


def _merge(run: Run, segments: Query, vocabulary: Query) -> None:
    run.changed_pairs = run.runner.keep(_PAIRS, empty=True)
    _tally_into(run.changed_pairs, run, segments, vocabulary)
    run.runner.run(sql("changes/merge_pairs", changed_pairs=run.changed_pairs, sign=run.sign))
