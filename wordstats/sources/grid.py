"""What CSV files and spreadsheets share: a header row above rows of written cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import polars as pl

from wordstats.errors import counted, warn
from wordstats.sources.cell_types import cell_schema
from wordstats.sources.table import Table

_TOTAL_LABELS = ("total", "totals", "grand total", "sum")


def column_titles(header: Sequence[str | None]) -> list[str]:
    """A header row as distinct names."""
    titles: list[str] = []
    for number, cell in enumerate(header, 1):
        title = (cell or "").strip() or f"column_{number}"
        while title in titles:
            title += f"_{number}"
        titles.append(title)
    return titles


def grid_table(name: str, read: Callable[[], Iterable[pl.DataFrame]]) -> Table:
    """`read` is called twice: for the columns' types, and for the rows.

    Empty rows are left out, but in a table of one column they are empty text cells, and stay.
    """
    empty_rows = 0
    last_row: tuple[str | None, ...] = ()

    def filled() -> Iterator[pl.DataFrame]:
        nonlocal empty_rows, last_row
        for frame in read():
            blank = pl.all_horizontal(pl.all().str.strip_chars().fill_null("") == "")
            kept = frame.filter(~blank) if frame.width > 1 else frame
            empty_rows += len(frame) - len(kept)
            last_row = kept.row(-1) if len(kept) else last_row
            yield kept

    schema, rows, doubts = cell_schema(filled())
    if empty_rows:
        warn(f"Left out {counted(empty_rows, 'row')} of {name} with nothing in any cell.")
    if next(filter(None, last_row), "").strip(" :").lower() in _TOTAL_LABELS:
        warn(f"The last row of {name} looks like totals. It counts as a document unless deleted.")
    # A trailing separator makes a column with neither a name nor a cell.
    for number in range(1, len(schema) + 1):
        if schema.get(f"column_{number}") == pl.Null:
            del schema[f"column_{number}"]
    return Table(name, schema, filled(), rows, has_header_row=True, doubts=doubts)
