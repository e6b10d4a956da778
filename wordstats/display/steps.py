"""Periods: the round steps in which a number or a date is counted, and what each step spans."""

import datetime
import math
import re
from typing import Any

import polars as pl

from wordstats.syntax.columns import quoted

_DAYS = {"day": 1, "month": 31, "year": 366, "decade": 3653}
_LENGTHS = {
    "day": "1d",
    "week": "1w",
    "month": "1mo",
    "quarter": "1q",
    "year": "1y",
    "decade": "10y",
}
_FEW_VALUES = 12
_VALUE = r"""(?P<value>(?:[\w %]|"[^"]*"|\([^()]*\))+?) *"""
_WIDTH = r" *(?P<width>\d+(?:\.\d+)?) *"
_ROUNDINGS = (
    rf"\(?{_VALUE}//{_WIDTH}\)? *\* *(?P=width)",
    rf"floor\({_VALUE}/{_WIDTH}\)(?:::\w+)? *\* *(?P=width)",
    rf"{_WIDTH}\* *(?:\({_VALUE}// *(?P=width)\))",
    rf"{_VALUE}- *(?P=value) *%{_WIDTH}",
)


def steps_for(values: pl.Series, most: int) -> list[Any]:
    """For distinct, sorted values: 1, which is none, and then up to the first that gives `most`."""
    if len(values) <= _FEW_VALUES or not (values.dtype.is_integer() or is_date(values)):
        return [1]
    least, greatest = values[0], values[-1]
    if is_date(values):
        span, widths = (greatest - least).days, dict[Any, int](_DAYS)
    else:
        # Dividing rounds larger numbers.
        span = greatest - least if max(-least, greatest) < 2**50 else 0
        widths = {unit * 10**n: unit * 10**n for n in range(16) for unit in (1, 2, 5)}
    enough = next((w for w in widths.values() if span <= w * most), math.inf)
    return [1, *[step for step, width in widths.items() if step != 1 and width <= enough][-4:]]


def is_date(values: pl.Series) -> bool:
    return values.dtype in (pl.Date, pl.Datetime)


def stepped(expression: str, step: Any) -> str:
    """What to give as `group_by`."""
    if isinstance(step, str):
        return f"date_trunc('{step}', {expression})::DATE AS {quoted(step)}"
    if step == 1:
        return expression
    return f"floor({expression} / {step})::BIGINT * {step} AS {quoted('period')}"


def starts_of(values: pl.Series, step: Any) -> pl.Series:
    """What `stepped` gives for these values."""
    if step == "decade":
        return pl.select(pl.date(pl.lit(values).dt.year() // 10 * 10, 1, 1)).to_series()
    if isinstance(step, str):
        return values.dt.truncate(_LENGTHS[step]).cast(pl.Date)
    return values if step == 1 else values // step * step


def stops_of(starts: pl.Series, group_by: Any) -> pl.Series | None:
    """Where each group ends and the next would start, if the groups are periods."""
    text = str(group_by)
    if is_date(starts):
        unit = re.match(r"(?i)date_trunc\('(\w+)'", text)
        length = _LENGTHS.get(unit[1].lower()) if unit else None
        return starts.dt.offset_by(length) if length else None
    if not (starts.dtype.is_numeric() and (stepped := rounding(text))):
        return None
    width = stepped["width"]
    return starts + (float(width) if "." in width else int(width))


def rounding(group_by: Any) -> re.Match[str] | None:
    """The `value` and the `width`, if the groups are a value rounded down to multiples."""
    each = (re.fullmatch(rf"(?i){form}(?: AS .*)?", str(group_by).strip()) for form in _ROUNDINGS)
    return next(filter(None, each), None)


def last_of(stop: Any) -> Any:
    """The last value before a stop, where values come in whole steps."""
    if isinstance(stop, datetime.date):
        return stop - datetime.timedelta(days=1)
    return stop - 1 if isinstance(stop, int) else stop


def lasts_of(starts: pl.Series, group_by: Any) -> pl.Series:
    """The last value of each period. Other groups stay as they are."""
    stops = stops_of(starts, group_by)
    return starts if stops is None else pl.Series(starts.name, map(last_of, stops))


def spelt_out(starts: pl.Series, group_by: Any) -> pl.Series:
    """Each period as "1900 to 1909". Other groups stay as they are."""
    if (stops := stops_of(starts, group_by)) is None:
        return starts
    spans = zip(starts, map(last_of, stops), strict=True)
    texts = [None if a is None else f"{a} to {b}" if a != b else str(a) for a, b in spans]
    return pl.Series(starts.name, texts, pl.String)
