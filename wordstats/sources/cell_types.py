"""Give columns of written cells a type, but only one that loses nothing: 007 keeps its zeros."""

from collections.abc import Iterable

import polars as pl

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
_DATE_LIKE = r"^(\d{1,4}[-/. ](\d{1,2}|\p{L}{3,9})[-/. ]\d{2,4}|\p{L}{3,9} \d{1,2}, \d{4})(\b|T)"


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
        self.written = self.values = self.number_like = self.date_like = 0
        self.odd_cell: str | None = None
        self.decimals: set[str] = set()

    def see(self, cells: pl.Series) -> None:
        cells = cells.drop_nulls().str.strip_chars()
        self.written += int((cells != "").sum())
        cells = cells.filter(~cells.is_in(_MISSING))
        self.values += len(cells)
        self.number_like += int(cells.str.contains(_NUMBER_LIKE).sum())
        self.date_like += int(cells.str.contains(_DATE_LIKE).sum())
        self.types = [
            dtype
            for dtype in self.types
            if cells.str.contains(f"^(?:{_SHAPES[dtype]})$").all()
            and not typed(cells, dtype).has_nulls()
        ]
        if pl.Float64() in self.types:
            self._see_decimals(cells)
        if self.odd_cell is None:
            odd = cells.filter(cells.cast(pl.Float64, strict=False).is_null())
            self.odd_cell = odd[0] if len(odd) else None

    def _see_decimals(self, cells: pl.Series) -> None:
        """Verses 3.1 and 3.10 are two labels, which as numbers would be one."""
        self.decimals.update(cells.filter(cells.str.contains(r"^\d{1,3}\.[1-9]0?$")).unique())
        if clash := next((cell for cell in self.decimals if f"{cell}0" in self.decimals), None):
            self.types, self.odd_cell = [], f"{clash} and {clash}0"

    @property
    def dtype(self) -> pl.DataType:
        if not self.written:
            return pl.Null()
        return self.types[0] if self.types and self.values else pl.String()

    def doubt(self) -> str | None:
        """Text compares letter by letter, so `>=` on such a column would mislead."""
        if self.dtype != pl.String or self.odd_cell is None:
            return None
        kept = f"but is kept as text because of cells such as {self.odd_cell[:40]!r}."
        if self.date_like > self.values / 2:
            return f"looks like dates, {kept} Write them as 2020-12-31, or use strptime in SQL."
        if self.number_like > self.values / 2:
            return f"looks like numbers, {kept} Write them as 1234.5; delete any row of units."
        return None


def cell_schema(
    frames: Iterable[pl.DataFrame],
) -> tuple[dict[str, pl.DataType], int, dict[str, str]]:
    """The type of each column of a whole table, its rows, and the doubts about some columns."""
    columns: dict[str, _Column] = {}
    rows = 0
    for frame in frames:
        rows += len(frame)
        for cells in frame:
            columns.setdefault(cells.name, _Column()).see(cells)
    doubts = {title: doubt for title, column in columns.items() if (doubt := column.doubt())}
    return {title: column.dtype for title, column in columns.items()}, rows, doubts
