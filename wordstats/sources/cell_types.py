"""Give columns of written cells a type, but only one that loses nothing: 007 keeps its zeros."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import polars as pl

from wordstats.errors import counted, warn

# How R, pandas and spreadsheets write a missing number. In a column of words they are words.
_MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"]
_WHOLE = r"-?(0|[1-9][0-9]{0,17})"
_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
# Narrowest first. A DOUBLE holds 15 digits, so a longer run of them is an id and stays text.
_SHAPES: dict[pl.DataType, str] = {
    pl.Int64(): _WHOLE,
    pl.Float64(): r"-?((0|[1-9][0-9]{0,14})(\.[0-9]+)?|\.[0-9]+|[0-9](\.[0-9]+)?[eE][+-][0-9]+)",
    pl.Boolean(): r"(?i:true|false)",
    pl.Date(): rf"{_DAY}( 00:00:00)?",
    pl.Datetime("us"): rf"{_DAY}[ T][0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}(\.[0-9]{{1,6}})?",
}
_NUMBER_LIKE = r"^[-+]?[$€£]?([1-9][0-9.,' \u00a0\u202f]*|0([.,][0-9]+)?)%?$"


def typed(cells: pl.Series, dtype: pl.DataType) -> pl.Series:
    """The cells as `dtype`; those that do not fit become NULL."""
    if cells.dtype in (pl.Categorical, pl.Enum):
        return cells.cast(pl.String)
    if cells.dtype == dtype:
        return cells
    cells = cells.str.strip_chars()
    cells = cells.set(cells.is_in(_MISSING), None)
    if dtype == pl.Boolean:
        return cells.str.to_lowercase() == "true"
    if dtype == pl.Date:
        return cells.str.head(10).str.to_date("%F", strict=False)
    if dtype == pl.Datetime:
        return cells.str.replace("T", " ").str.to_datetime("%F %T%.f", time_unit="us", strict=False)
    return cells.cast(dtype, strict=False)


class _Column:
    """What the cells seen so far allow a column to be."""

    def __init__(self) -> None:
        self.types = list(_SHAPES)
        self.written = self.values = self.number_like = 0
        self.odd_cell: str | None = None

    def see(self, cells: pl.Series) -> None:
        cells = cells.drop_nulls().str.strip_chars()
        self.written += int((cells != "").sum())
        cells = cells.filter(~cells.is_in(_MISSING))
        self.values += len(cells)
        self.number_like += int(cells.str.contains(_NUMBER_LIKE).sum())
        self.types = [
            dtype
            for dtype in self.types
            if cells.str.contains(f"^(?:{_SHAPES[dtype]})$").all()
            and not typed(cells, dtype).has_nulls()
        ]
        if self.odd_cell is None:
            odd = cells.filter(cells.cast(pl.Float64, strict=False).is_null())
            self.odd_cell = odd[0] if len(odd) else None

    @property
    def dtype(self) -> pl.DataType:
        if not self.written:
            return pl.Null()
        return self.types[0] if self.types and self.values else pl.String()


def cell_schema(
    name: str | None, frames: Iterable[pl.DataFrame]
) -> tuple[dict[str, pl.DataType], int]:
    """The type of each column of a whole table, and its rows. Warns only if given a name."""
    columns: dict[str, _Column] = {}
    rows = 0
    for frame in frames:
        rows += len(frame)
        for cells in frame:
            columns.setdefault(cells.name, _Column()).see(cells)
    for title, column in columns.items():
        mostly_numbers = column.number_like > column.values / 2
        if name and column.dtype == pl.String and mostly_numbers and column.odd_cell is not None:
            warn(
                f"Column {title!r} of {name} looks like numbers, but is kept as text because of "
                f"cells such as {column.odd_cell[:40]!r}. If that is a row of units or totals, "
                "delete it; write numbers as 1234.5."
            )
    return {title: column.dtype for title, column in columns.items()}, rows


def column_titles(header: Sequence[str | None]) -> list[str]:
    """A header row as distinct names."""
    titles: list[str] = []
    for number, cell in enumerate(header, 1):
        title = (cell or "").strip() or f"column_{number}"
        titles.append(f"{title}_{number}" if title in titles else title)
    return titles


def written_rows(
    name: str, read: Callable[[], Iterable[pl.DataFrame]]
) -> tuple[dict[str, pl.DataType], int, Iterator[pl.DataFrame]]:
    """The schema, size and rows of a grid of cells, which is read twice. Empty rows are left out.

    In a table of one column an empty row is an empty text cell, so there it stays.
    """
    empty_rows = 0

    def filled() -> Iterator[pl.DataFrame]:
        nonlocal empty_rows
        for frame in read():
            blank = pl.all_horizontal(pl.all().str.strip_chars().fill_null("") == "")
            kept = frame.filter(~blank) if frame.width > 1 else frame
            empty_rows += len(frame) - len(kept)
            yield kept

    schema, rows = cell_schema(name, filled())
    if empty_rows:
        warn(f"Left out {counted(empty_rows, 'row')} of {name} with nothing in any cell.")
    unused = {f"column_{number}" for number in range(1, len(schema) + 1)}
    used = {
        title: dtype for title, dtype in schema.items() if dtype != pl.Null or title not in unused
    }
    return used, rows, filled()
