"""What CSV files and spreadsheets share: a header row above rows of written cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import polars as pl

from wordstats.errors import SourceError, counted, warn
from wordstats.errors.cures import Message
from wordstats.sources.cell_types import cell_types
from wordstats.sources.documents import BATCH_BYTES
from wordstats.sources.options import ReadOptions
from wordstats.sources.table import Table

# The number of a row as a spreadsheet shows it, the line that it starts on, and its cells.
Row = tuple[int, int, list[str]]
_TOTAL_LABELS = ("total", "totals", "grand total", "sum")


def grid_table(
    name: str, read: Callable[[], Iterable[Row]], options: ReadOptions, separator: str | None
) -> Table:
    """`read` is called twice: for the columns' types, and for the rows. A sheet has no separator.

    Empty rows are left out, but in a table of one column they are empty text cells, and stay.
    """
    header = next(
        (row for row in read() if row[0] not in options.skip_rows and _is_filled(row[2])), None
    )
    if header is None:
        return Table(name, {"text": pl.String()}, [])
    header_row, header_line, titles = header[0], header[1], _column_titles(header[2])
    width, schema = len(titles), dict.fromkeys(titles, pl.String)
    remarks: dict[str, Message] = {}

    def frames() -> Iterator[pl.DataFrame]:
        batch: list[list[str | None]] = []
        size = empty_rows = 0
        last: list[str] = []
        for number, line, cells in read():
            if number <= header_row or number in options.skip_rows:
                continue
            if not _is_filled(cells):
                if width > 1:
                    empty_rows += 1
                    continue
                cells = [""]
            elif len(cells) < width or any(cells[width:]):
                raise SourceError(
                    f"{name}, line {line:,}: this row has {counted(len(cells), 'cell')}, but the "
                    f"header on line {header_line}, {titles[0]!r:.60}, has {width}.",
                    "If that is a title, use {skip_rows}. Otherwise put cells that contain the "
                    "separator in quotes.",
                    skip_rows=number - 1,
                )
            if number <= header_row + 2 and any(cell.startswith('{"ImportId"') for cell in cells):
                remarks["survey"] = Message(
                    f"Rows {header_row + 1} to {number} of {name} describe a survey, but "
                    "count as documents.",
                    "Leave them out with {skip_rows}.",
                    skip_rows=f"{header_row + 1}-{number}",
                )
            batch.append([cell or None for cell in cells[:width]])
            size, last = size + sum(map(len, cells)) + width, cells
            if size >= BATCH_BYTES:
                yield pl.DataFrame(batch, schema, orient="row")
                size, batch = 0, []
        yield pl.DataFrame(batch, schema, orient="row")
        if empty_rows:
            remarks["empty"] = Message(
                f"Left out {counted(empty_rows, 'row')} of {name} with nothing in any cell."
            )
        if next(filter(None, last), "").strip(" :").lower() in _TOTAL_LABELS:
            remarks["total"] = Message(
                f"The last row of {name} looks like totals. It counts as a document unless deleted."
            )

    types = cell_types(frames(), options, separator or ",", has_times=separator is None)
    for remark in remarks.values():
        warn(remark.cause, remark.cure)
    # A trailing separator makes a column with neither a name nor a cell.
    for number in range(1, width + 1):
        if types.schema.get(f"column_{number}") == pl.Null:
            del types.schema[f"column_{number}"]
    return Table(name, types.schema, frames(), types.rows, header_row, types.readings, types.doubts)


def _is_filled(cells: list[str]) -> bool:
    return any(cell and not cell.isspace() for cell in cells)


def _column_titles(header: Sequence[str]) -> list[str]:
    """A header row as distinct names."""
    titles: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        title = cell.strip() or f"column_{number}"
        while title in titles:
            title += f"_{number}"
        titles[title] = None
    return list(titles)
