"""Give columns of written cells a type, if just one reading fits every cell and loses nothing."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

import polars as pl

from wordstats.errors import SettingsError
from wordstats.errors.cures import Message
from wordstats.sources.options import ReadOptions

# How R, pandas and spreadsheets write a missing number. In a column of words they are words.
_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "-", "–"]
_MISSING += ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!"]
_LONGEST_VALUE = 64
_DAY, _CLOCK = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d:\d\d(\.\d{1,6})?"
_NUMBER_LIKE = r"^[-+]?[$€£]?([1-9][0-9.,' \u00a0\u202f]*|0([.,][0-9]+)?)%?$"
_DATE_LIKE = (
    r"^([A-Za-z]{3,9},? )?(\d{1,4}[-/. ]+(\d{1,2}|[^\d\s]{3,10})[-/., ]+\d{2,4}"
    r"|[A-Za-z.]{3,9} \d{1,2}(,? \d{4}| \d\d:))"
)
_DATE_FORMATS = [
    *(order.replace("/", mark) for mark in "/.-" for order in ("%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d")),
    *("%d %B %Y", "%d. %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"),
    *("%A, %B %d, %Y", "%A, %d %B %Y"),
]
_CLOCKS = [
    *("%H:%M", "%T%.f", "%I:%M %p", "%I:%M:%S %p"),
    *("%T%.f%#z", "%T %#z", "%T GMT", "%T UTC"),
]
_MOMENTS = [
    *_DATE_FORMATS,
    *map("".join, product(_DATE_FORMATS, (" ", ", ", "T"), _CLOCKS)),
    "%a %b %d %T %z %Y",  # Twitter's
    "%a %b %d %T %Y",
]


class Reading(NamedTuple):
    name: str
    dtype: pl.DataType
    shape: str  # of the cells that it takes, as a regular expression
    read: Callable[[pl.Expr], pl.Expr]

    def __call__(self, cells: pl.Expr) -> pl.Expr:
        """NULL where a cell does not fit."""
        cells = cells.str.strip_chars()
        fits = cells.str.contains(f"^(?:{self.shape})$".replace(r"\d", "[0-9]"))
        return self.read(pl.when(fits).then(cells)).cast(self.dtype, strict=False)


class CellTypes(NamedTuple):
    schema: dict[str, pl.DataType]
    readings: dict[str, Reading]  # of the columns that are not text
    doubts: dict[str, Message]
    rows: int


def _numbers(mark: str, grouped: bool) -> list[Reading]:
    """007 keeps its zeros. A DOUBLE holds 15 digits, so a longer run of them is an id."""
    groups = f"[{'.' if mark == ',' else ','} '’\u00a0\u202f]"
    thousands = rf"|[1-9]\d{{0,2}}({groups}\d{{3}}){{1,4}}" if grouped else ""
    fraction = rf"[{mark}]\d+"
    real = rf"(0|[1-9]\d{{0,14}}{thousands})({fraction})?|{fraction}|\d({fraction})?[eE][+-]\d+"

    def read(cells: pl.Expr) -> pl.Expr:
        return cells.str.replace_all(groups, "").str.replace(",", ".") if grouped else cells

    name = mark if grouped else "plain"
    return [
        Reading(name, pl.Int64(), rf"-?(0|[1-9]\d{{0,17}}{thousands})", read),
        Reading(name, pl.Float64(), f"-?({real})", read),
    ]


def _dated(written: str, shape: str = ".*") -> Reading:
    dtype = pl.Datetime("us") if re.search("%[HIT]", written) else pl.Date()
    # A time with a zone is stored in UTC.
    parsed = pl.Datetime("us", "UTC") if re.search("%#?z", written) else dtype
    return Reading(written, dtype, shape, lambda c: c.str.strptime(parsed, written, strict=False))


def _plain_readings(options: ReadOptions, has_times: bool) -> list[Reading]:
    """Narrowest first."""
    time = Reading("", pl.Time(), _CLOCK, lambda c: c.str.to_time("%T%.f", strict=False))
    return [
        *([_dated(options.date_format)] if options.date_format else []),
        *(_numbers(options.decimal, True) if options.decimal else _numbers(".", False)),
        Reading("", pl.Boolean(), "(?i:true|false)", lambda c: c.str.to_lowercase() == "true"),
        Reading("", pl.Date(), f"{_DAY}( 00:00:00)?", _moment),
        Reading("", pl.Datetime("us"), f"{_DAY}([ T]{_CLOCK})?", _moment),
        # In a CSV file, 10:30:00 may as well be a duration or a reference.
        *([time] if has_times else []),
    ]


def _moment(cells: pl.Expr) -> pl.Expr:
    whole = cells.str.replace("T", " ").str.replace("^(.{10})$", "$1 00:00:00")
    return whole.str.to_datetime("%F %T%.f", time_unit="us", strict=False)


def cell_types(
    frames: Iterable[pl.DataFrame],
    options: ReadOptions,
    separator: str = ",",
    has_times: bool = False,
) -> CellTypes:
    """The type of each column of a whole table. All columns are looked at together, for speed."""
    plain = _plain_readings(options, has_times)
    numbers = [] if options.decimal else [*_numbers(".", True), *_numbers(",", True)]
    readings = [*plain, *numbers]
    titles: list[str] = []
    rows, summaries, dated = 0, [], []
    for frame in frames:
        titles, rows = frame.columns, rows + len(frame)
        if titles and len(frame):
            cells = _distinct_cells(frame)
            try:
                summaries.append(_summary(cells, readings))
            except pl.exceptions.PolarsError as error:
                raise SettingsError(
                    f"date_format {options.date_format!r} is wrong: {error}"
                ) from error
            dated.append(cells.filter(pl.col("cell").str.contains(_DATE_LIKE).all().over("column")))
    found = CellTypes(dict.fromkeys(titles, pl.Null()), {}, {}, rows)
    for column in _added_up(summaries).iter_rows(named=True) if summaries else ():
        title = titles[column["column"]]
        fitting = [r for n, r in enumerate(readings) if column[f"fits {n}"] and column["values"]]
        if column["date_like"] == column["values"] > 0 and not (fitting or options.date_format):
            fitting = _fitting_dates(pl.concat(dated).filter(column=column["column"]))
        reading, doubt = _verdict(column, fitting, plain, separator)
        found.schema[title] = reading.dtype if reading else pl.String()
        if reading:
            found.readings[title] = reading
        elif doubt:
            found.doubts[title] = doubt
    return found


def typed_cells(column: pl.Series, options: ReadOptions) -> pl.Series:
    """One column of written values, typed as it would be in a CSV file."""
    cells = column.to_frame("cell")
    # Every reading but the booleans needs a digit, and trying them all takes time.
    may_fit = column.str.contains(r"(?i)\d|^\s*(true|false)\s*$").any()
    reading = cell_types([cells], options).readings.get("cell") if may_fit else None
    if reading is None:
        return column.replace("", None)
    return cells.select(reading(pl.col("cell")).alias(column.name)).to_series()


def _distinct_cells(frame: pl.DataFrame) -> pl.DataFrame:
    """Rows of column, cell and times. A missing value is NULL, and an empty cell has no row."""
    cell = pl.col("cell").str.strip_chars().str.head(_LONGEST_VALUE + 1)
    long = pl.concat([c.cast(pl.String).alias("cell") for c in frame]).to_frame()
    long = long.select(cell, column=pl.int_range(pl.len()) // len(frame)).filter(
        pl.col("cell") != ""
    )
    long = long.group_by("column", "cell", maintain_order=True).len("times")
    cell = pl.col("cell")
    cut = pl.when(cell.str.len_chars() > _LONGEST_VALUE).then(cell + "…").otherwise(cell)
    return long.with_columns(cell=pl.when(~cell.is_in(_MISSING)).then(cut))


def _summary(cells: pl.DataFrame, readings: list[Reading]) -> pl.DataFrame:
    cell, times = pl.col("cell"), pl.col("times")
    facts = cells.select(
        "column",
        *(
            (r(cell).is_not_null() | cell.is_null()).alias(f"fits {n}")
            for n, r in enumerate(readings)
        ),
        values=times * cell.is_not_null(),
        number_like=times * cell.str.contains(_NUMBER_LIKE),
        date_like=times * cell.str.contains(_DATE_LIKE),
        odd=pl.when(cell.cast(pl.Float64, strict=False).is_null()).then(cell),
        first=cell,
        verses=pl.concat_list(pl.when(cell.str.contains(r"^[0-9]{1,3}\.[1-9]0?$")).then(cell)),
    )
    return _added_up([facts])


def _added_up(summaries: list[pl.DataFrame]) -> pl.DataFrame:
    return (
        pl.concat(summaries)
        .group_by("column")
        .agg(
            pl.col("^fits .*$").all(),
            pl.col("values", "number_like", "date_like").sum(),
            pl.col("odd", "first").drop_nulls().first(),
            pl.col("verses").explode().drop_nulls().unique(),
        )
    )


def _fitting_dates(cells: pl.DataFrame) -> list[Reading]:
    """Two readings that give the same dates are one. A year of two digits has no century."""
    cells, cell = cells.drop_nulls("cell"), pl.col("cell")
    readings = {written: _dated(written, r".*\d{4}.*") for written in _MOMENTS}
    first = cells[:1].select(reading(cell).alias(name) for name, reading in readings.items())
    parsed = cells.select(readings[c.name](cell).alias(c.name) for c in first if c.count())
    by_result = {tuple(dates): readings[dates.name] for dates in parsed if not dates.has_nulls()}
    return list(by_result.values())


def _verdict(
    column: dict[str, Any], fitting: list[Reading], plain: list[Reading], separator: str
) -> tuple[Reading | None, Message | None]:
    """Text compares letter by letter, so `>=` on a column that stays text would mislead."""
    example, verses, names = column["odd"], column["verses"], {reading.name for reading in fitting}
    if clash := next((cell for cell in verses if f"{cell}0" in verses), None):
        # Verses 3.1 and 3.10 are two labels, which as numbers would be one.
        if not (fitting and fitting[0].name == "."):
            fitting, example = [], f"{clash} and {clash}0"
    elif separator == ";" and {"plain", ","} <= names and fitting[0].dtype == pl.Float64:
        # Where semicolons separate cells, 1.234 is as likely a thousand as one.
        fitting, example = [], column["first"]
    if fitting and fitting[0] in plain:
        return fitting[0], None
    # Where commas separate cells, 1,5 is as likely a list as a number.
    if fitting and len(names) == 1 and (names != {","} or separator != ","):
        return fitting[0], None
    kept = f"but is kept as text because of cells such as {str(example)[:40]!r}."
    if example is not None and column["date_like"] > column["values"] / 2:
        formats = " or ".join(sorted(name for name in names if "%" in name)) or "%d/%m/%Y"
        # The formats are those of _DATE_FORMATS, and so are no text of the user's.
        cure = "Name their {date_format}, such as " + f"{formats}."
        return None, Message(f"looks like dates, {kept}", cure)
    if example is not None and column["number_like"] > column["values"] / 2:
        cure = "Choose their {decimal}, or skip a row of units with {skip_rows}."
        return None, Message(f"looks like numbers, {kept}", cure)
    return None, None
