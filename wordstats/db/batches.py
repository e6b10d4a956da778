"""Work that is too large for memory, cut into statements that each fit.

DuckDB can spill one large aggregation or sort by itself, but it then writes several times the
size of the result to disk.
"""

from collections.abc import Callable, Iterator

from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql

# Of the time, for the progress bar. Summing the bands takes the rest.
_SHARE_OF_BATCHES = 0.7


def in_ranges(runner: Runner, relation: Query, key: str, most: int, size: str = "1") -> list[Query]:
    """All of a relation, in ranges of its column `key` whose rows have about `most` of `size`."""
    sized = {"relation": relation, "size": Fragment(size)}
    if runner.row(sql("storage/total_size", **sized))["size"] <= most:
        return [relation]
    bounds = runner.run(sql("storage/range_bounds", **sized, key=Fragment(key), most=most))
    return [
        sql("storage/in_range", relation=relation, key=Fragment(key), first_key=a, last_key=b)
        for a, b in bounds
    ]


def of_segments(runner: Runner, segments: Query, tokens: int) -> list[Query]:
    return in_ranges(runner, segments, "segment_id", tokens, size="len(word_ids)")


def of_documents(runner: Runner, segments: Query, tokens: int) -> list[Query]:
    return in_ranges(runner, segments, "doc_id", tokens, size="len(word_ids)")


def summed_cells(
    runner: Runner, batches: list[Query], most: int, advance: Callable[[float], None]
) -> Iterator[Query]:
    """The sums of some batches' cells, in bands of rows. Each must be read before the next."""
    if len(batches) == 1:
        yield batches[0]
        return
    cells = runner.keep(batches[0], empty=True)
    for number, batch in enumerate(batches, 1):
        # In this order, a band finds its rows without reading the others back from disk.
        runner.append(cells, sql("storage/by_row", cells=batch))
        advance(_SHARE_OF_BATCHES * number / len(batches))
    bands = in_ranges(runner, cells, "word_id", most)
    for number, band in enumerate(bands, 1):
        yield sql("storage/summed_cells", cells=band)
        advance(_SHARE_OF_BATCHES + (1 - _SHARE_OF_BATCHES) * number / len(bands))
    runner.drop(cells)
