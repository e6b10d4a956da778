"""What a panel is made of: one call, and how its rows are shown and where they lead."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import duckdb
import polars as pl

from wordstats.corpus import Corpus
from wordstats.ui.backing import DOMINANT_SHARE

Row = dict[str, Any]
FALSE_DISCOVERIES = 0.05


@dataclass(frozen=True)
class Call:
    python: str
    run: Callable[[Corpus], Any]


def call(method: str, *args: Any, **kwargs: Any) -> Call:
    given = {name: value for name, value in kwargs.items() if value is not None}
    shown = [*map(_as_python, args), *(f"{n}={_as_python(v)}" for n, v in given.items())]
    return Call(
        f"corpus.{method}({', '.join(shown)})",
        lambda corpus: attrgetter(method)(corpus)(*args, **given),
    )


def _as_python(value: Any) -> str:
    text = repr(str(value) if isinstance(value, duckdb.Expression) else value)
    return f"wordstats.{text}" if text.startswith("cql(") else text


@dataclass(frozen=True)
class Table:
    call: Call
    note: str = ""
    headings: dict[str, str] | None = None  # of the columns to show; by default, all
    link: Callable[[Row, str], str | None] = lambda row, column: None
    estimate: str | None = None  # the column that low and high belong to
    chart: Call | None = None
    shows_chart: bool = False
    whole: Call | None = None  # for a download, if the page shows a part
    k: int | None = None  # the rows asked for, if the reader can ask for more
    template: str = "table.html"
    extras: dict[str, Any] = field(default_factory=dict)
    empty: str = "Nothing occurs often enough to list. Try a commoner word, or fewer filters."


def verdict(row: Row) -> str:
    """The evidence for a difference, in plain words."""
    if row["q_value"] is None:
        return "Too few sources to tell"
    if (row.get("top_share") or 0) > DOMINANT_SHARE:
        return "Mostly one source"
    return "Holds across sources" if row["q_value"] < FALSE_DISCOVERIES else "Could be chance"


def axis(frame: pl.DataFrame, estimate: str | None) -> Callable[[float], float]:
    """Places a value from 0 to 100. A very wide interval runs off the end."""
    values = frame[estimate].drop_nulls().to_list() if estimate and estimate in frame else []
    least, greatest = min([0, *values]), max([0, *values])
    margin = (greatest - least) * 0.25 or 1
    least, greatest = least - margin * (least < 0), greatest + margin
    return lambda value: round(100 * min(1, max(0, (value - least) / (greatest - least))), 1)
