"""What a panel is made of: one call, and how its rows are shown and where they lead."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import duckdb
import polars as pl

from wordstats.corpus import Corpus
from wordstats.ui import presenter

Row = dict[str, Any]


@dataclass(frozen=True)
class Call:
    method: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    @property
    def python(self) -> str:
        named = (f"{name}={_as_python(value)}" for name, value in self.kwargs.items())
        return f"corpus.{self.method}({', '.join([*map(_as_python, self.args), *named])})"

    def run(self, corpus: Corpus) -> Any:
        return attrgetter(self.method)(corpus)(*self.args, **self.kwargs)

    def sql(self, corpus: Corpus) -> str:
        return corpus.show_sql(self.method, *self.args, **self.kwargs)


def call(corpus: Corpus, method: str, *args: Any, **kwargs: Any) -> Call:
    best = presenter.best_arguments(corpus, method, kwargs)
    return Call(method, args, {name: value for name, value in best.items() if value is not None})


def _as_python(value: Any) -> str:
    text = repr(str(value) if isinstance(value, duckdb.Expression) else value)
    return f"wordstats.{text}" if text.startswith("cql(") else text


@dataclass(frozen=True)
class Table:
    call: Call
    note: str = ""
    headings: dict[str, str] | None = None  # of the columns to show; by default, all
    link: Callable[[Row, str], str | None] = lambda row, column: None
    shape: Callable[[pl.DataFrame], pl.DataFrame] = lambda rows: rows  # for the page alone
    chart: Call | None = None
    shows_chart: bool = False
    whole: Call | None = None  # for a download, if the page shows a part
    k: int | None = None  # the rows asked for, if the reader can ask for more
    template: str = "table.html"
    extras: dict[str, Any] = field(default_factory=dict)
    empty: str = "Nothing occurs often enough to list. Try a commoner word, or fewer filters."

    @property
    def estimate(self) -> str | None:
        return presenter.ESTIMATES.get(self.call.method)


def axis(frame: pl.DataFrame, estimate: str | None) -> Callable[[float], float]:
    """Places a value from 0 to 100. A very wide interval runs off the end."""
    values = frame[estimate].drop_nulls().to_list() if estimate and estimate in frame else []
    least, greatest = min([0, *values]), max([0, *values])
    margin = (greatest - least) * 0.25 or 1
    least, greatest = least - margin * (least < 0), greatest + margin
    return lambda value: round(100 * min(1, max(0, (value - least) / (greatest - least))), 1)
