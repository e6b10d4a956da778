"""What CSV files and spreadsheets share: rows of written cells, with a table somewhere in them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import NamedTuple

import polars as pl

from wordstats.errors import SourceError, counted, listing, note, warn
from wordstats.sources.cell_types import cell_types
from wordstats.sources.documents import BATCH_BYTES
from wordstats.sources.options import ReadOptions
from wordstats.sources.table import OF_TEXT, Table, named

# The number of a row as a spreadsheet shows it, the line that it starts on, and its cells.
Row = tuple[int, int, list[str]]
SAMPLE_ROWS = 30
# In small letters, these are words of a list.
_TOTAL = re.compile(r"(?=[A-Z])(?i:(grand |sub)?total[es]?|totaal|s[uo]mme|sum|gesamt):?")
_NUMBER = re.compile(r"[-+$€£]?[\d.,' ]+%?")


class Grid(NamedTuple):
    name: str
    read: Callable[[], Iterable[Row]]
    separator: str | None = None  # a sheet has none


def grid_table(grid: Grid, options: ReadOptions) -> Table:
    """The grid is read twice: for the columns' types, and for the rows."""

    def rows() -> Iterator[Row]:
        return (row for row in grid.read() if row[0] not in options.skip_rows)

    top = list(islice((row for row in rows() if filled(row[2])), SAMPLE_ROWS))
    if not top:
        return Table(grid.name, {"text": pl.String()}, [])
    above = 0 if options.is_given("skip_rows") and options.skip_rows else _rows_above_header(top)
    header, titles = top[above], _column_titles(top[above][2])
    note("Passed over {} above a table's header.", "row", above)
    schema, left_out = dict.fromkeys(titles, pl.String), list[str]()

    def frames() -> Iterator[pl.DataFrame]:
        batch: list[list[str | None]] = []
        size = 0
        left_out.clear()
        for cells in _body(
            grid.name, (row for row in rows() if row[0] > header[0]), header, left_out
        ):
            batch.append([cell or None for cell in cells])
            size += sum(map(len, cells)) + len(cells)
            if size >= BATCH_BYTES:
                yield pl.DataFrame(batch, schema, orient="row")
                size, batch = 0, []
        yield pl.DataFrame(batch, schema, orient="row")

    types = cell_types(frames(), options, grid.separator or "\t", has_times=not grid.separator)
    if left_out:
        warn(f"Left out the rows of {grid.name} that are no documents: {listing(left_out)}.")
    # A trailing separator makes a column with neither a name nor a cell.
    for number in range(1, len(titles) + 1):
        if types.schema.get(f"column_{number}") == pl.Null:
            del types.schema[f"column_{number}"]
    return Table(
        grid.name, types.schema, frames(), types.rows, header[0], types.readings, types.doubts
    )


def filled(cells: Sequence[str]) -> list[int]:
    """The places of those that have more than spaces."""
    return [place for place, cell in enumerate(cells) if cell and not cell.isspace()]


def _rows_above_header(top: list[Row]) -> int:
    """A title or a remark is narrower than the table, and the upper of two headers has gaps."""
    rows = [cells for *_, cells in top]
    places = list(map(filled, rows))
    last = median_high(own[-1] for own in places[len(rows) // 2 :])
    wide = (
        n
        for n, own in enumerate(places)
        if own[-1] >= max(last, 1) or len(own) > 2 or named(rows[n], "text")
    )
    alone = (
        n
        for n, (number, _, cells) in enumerate(top[:5])
        if is_lone_header(cells) and (n == 0 or number > top[n - 1][0] + 1)
    )
    number = min(next(wide, len(rows)), next(alone, len(rows))) % len(rows)
    if number and len(places[0]) > 1 and not _are_names(rows[number]):
        return 0
    # Only the first cell of a header may be empty, where pandas and R put the rows' names.
    gaps, below = last - len(set(places[number]) - {0}), [*rows, []][number + 1]
    is_sure = named(rows[number], "text") or _describes_questions(below)
    if is_sure or len(filled(below)) <= last or not _are_names(below):
        return number
    return number + (gaps > 1 or (gaps == 1 and any(map(OF_TEXT.fullmatch, below))))


def is_lone_header(cells: list[str]) -> bool:
    return len(cells) == 1 and bool(OF_TEXT.fullmatch(cells[0]))


def _are_names(cells: list[str]) -> bool:
    return not any(
        _NUMBER.fullmatch(cell) or len(cell.split()) > 3 for cell in cells if cell.strip()
    )


def _body(name: str, rows: Iterable[Row], header: Row, left_out: list[str]) -> Iterator[list[str]]:
    """The rows that are data. In a table of one column, an empty row is an empty text."""
    width, rows = len(header[2]), iter(rows)
    first = list(islice(rows, 2))
    ids = [n for n, (*_, cells) in enumerate(first, 1) if _describes_questions(cells)]
    note("Passed over {} in which a survey describes its questions.", "row", sum(ids[-1:]))
    waiting: list[Row] = []  # totals and remarks, which are data after all if more data follows
    is_apart, may_be_remark = False, not OF_TEXT.fullmatch(header[2][0])
    for row in chain(first[sum(ids[-1:]) :], rows):
        cells, own = row[2], filled(row[2])
        if not own and width > 1:
            is_apart = True
        elif width > 1 and (
            _is_a_total(cells, own)
            or (own == [0] and ((is_apart and may_be_remark) or len(cells) == 1))
        ):
            waiting.append(row)
        elif width == 1 or cells != header[2]:
            for _, line, held in (*waiting, row):
                yield _fitted(name, line, held, header) if filled(held) else [""]
            waiting, is_apart = [], False
    left_out += [next(filter(str.strip, cells))[:40] for *_, cells in waiting]


def _describes_questions(cells: list[str]) -> bool:
    """Qualtrics and SurveyMonkey have such rows below their headers."""
    first = "".join(cells[:1])
    is_of_qualtrics = first in ("Start Date", "ResponseID") or first.startswith('{"ImportId"')
    return is_of_qualtrics or "Open-Ended Response" in cells


def _is_a_total(cells: list[str], own: list[int]) -> bool:
    return (
        len(own) > 1
        and bool(_TOTAL.fullmatch(cells[own[0]].strip()))
        and all(_NUMBER.fullmatch(cells[n]) for n in own[1:])
    )


def _fitted(name: str, line: int, cells: list[str], header: Row) -> list[str]:
    width = len(header[2])
    if len(cells) < width or any(cells[width:]):
        raise SourceError(
            f"{name}, line {line:,}: this row has {counted(len(cells), 'cell')}, but the header on "
            f"line {header[1]}, {header[2][0]!r:.60}, has {width}.",
            "Put cells that contain the separator in quotes. If that line is no header, say how "
            "many rows are above the header with {skip_rows}.",
        )
    return cells[:width]


def _column_titles(header: Sequence[str]) -> list[str]:
    """A header row as distinct names."""
    titles: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        title = cell.strip() or f"column_{number}"
        while title in titles:
            title += f"_{number}"
        titles[title] = None
    return list(titles)
