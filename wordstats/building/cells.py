"""Bring the count matrix in line with the tokens, pairing no more text than that takes."""

from collections.abc import Iterator

from wordstats.building.pairs import all_pairs, pairs_of
from wordstats.building.run import Run
from wordstats.db import batches
from wordstats.db.statements import Query, sql, table

_CELLS, _VOCABULARY = table("cooccurrence_by_id"), table("vocabulary")


def count_cells(run: Run) -> None:
    runner = run.runner
    if run.is_incremental:
        for band in _summed(run, _changes(run)):
            runner.run(sql("changes/merge_cells", changed_cells=band))
        return
    runner.store_empty(_CELLS.name, like=_CELLS)
    cells = [_cells(run, pairs, _VOCABULARY) for pairs in all_pairs(run, run.settings.window)]
    for band in _summed(run, cells):
        runner.append(_CELLS, sql("storage/tiles", cells=band))


def sum_marginals(run: Run) -> None:
    run.runner.store("marginals_by_id", sql("model/05_marginals_by_id"))
    run.runner.store("totals", sql("storage/totals"))


def _changes(run: Run) -> list[Query]:
    """A touched segment goes out as the earlier vocabulary counted it, and comes in anew."""

    def cells_of(parts: list[Query | None], vocabulary: Query) -> Iterator[Query]:
        for segments in filter(None, parts):
            for pairs in pairs_of(run, segments, vocabulary, run.settings.window):
                yield _cells(run, pairs, vocabulary)

    earlier = run.earlier_vocabulary
    run.touched = run.runner.keep(sql("changes/touched_segments", earlier_vocabulary=earlier))
    going = cells_of([run.touched, run.removed], earlier)
    coming = cells_of([run.touched, run.added], _VOCABULARY)
    return [*coming, *(sql("changes/negated_cells", cells=cells) for cells in going)]


def _cells(run: Run, pairs: Query, vocabulary: Query) -> Query:
    placing = "pairs_in_triangle" if run.settings.symmetric_counts else "placed_pairs"
    placed = sql(f"storage/{placing}", counted_pairs=pairs)
    return sql("model/04_summed_pairs", placed_pairs=placed, vocabulary=vocabulary)


def _summed(run: Run, cells: list[Query]) -> Iterator[Query]:
    return batches.summed_cells(run.runner, cells, run.resources.rows_at_once, run.progress.advance)
