"""What a panel is made of: one call, and how its rows are shown and where they lead."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

from wordstats.corpus import Corpus
from wordstats.disk.paths import shown
from wordstats.display import presenter
from wordstats.display.table import Table, table_of
from wordstats.plots.charts import Plots

Row = dict[str, Any]
Link = Callable[[Row, str], str | None]

# More rows than a spreadsheet holds are no use as a download of n-grams, which are mostly unique.
_MOST_NGRAMS = 1_000_000
# Several tables show one answer of these, which is slow to find.
_REMEMBERED = ("senses", "topics")
_ANSWERS: WeakKeyDictionary[object, dict[str, Table]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Call:
    """A method of the corpus, and its arguments. One of those may be another call."""

    method: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    only: dict[str, Any] = field(default_factory=dict)  # the values of the rows to keep

    def table(self, corpus: Corpus) -> Table:
        known, key = _ANSWERS.setdefault(corpus.contents, {}), repr(replace(self, only={}))
        found = known.get(key) or table_of(corpus, self.method, *self._arguments(corpus))
        if self.method in _REMEMBERED:
            known.clear()
            known[key] = found
        return found.filter(**self.only) if self.only else found

    def chart(self, corpus: Corpus) -> Any:
        args, kwargs = self._arguments(corpus)
        return getattr(Plots(corpus), self.method)(*args, **kwargs)

    def sql(self, corpus: Corpus) -> str:
        args, kwargs = self._arguments(corpus)
        rows = (value.frame if isinstance(value, Table) else value for value in args)
        return corpus.show_sql(self.method, *rows, **kwargs)

    def filtered(self, **only: Any) -> "Call":
        return replace(self, only=only)

    def with_all_rows(self) -> "Call":
        if "k" not in self.kwargs or self.method in (*_REMEMBERED, "periods"):
            return self
        kwargs = {name: value for name, value in self.kwargs.items() if name != "skip"}
        return replace(
            self, kwargs=kwargs | {"k": _MOST_NGRAMS if self.method == "ngrams" else None}
        )

    def _arguments(self, corpus: Corpus) -> tuple[tuple[Any, ...], dict[str, Any]]:
        args = (given.table(corpus) if isinstance(given, Call) else given for given in self.args)
        return tuple(args), self.kwargs


def call(method: str, /, *args: Any, **kwargs: Any) -> Call:
    return Call(method, args, {name: value for name, value in kwargs.items() if value is not None})


def program(table: Table) -> str:
    """To paste into a notebook. One that has a corpus in memory has it already."""
    path = table.account.corpus.path
    paths = ["from pathlib import Path"] if "Path(" in table.call else []
    opening = [f"corpus = wordstats.open({shown(path)!r})"] if path else []
    return "\n".join([*paths, "import wordstats", "", *opening, table.call])


@dataclass(frozen=True)
class Panel:
    call: Call
    note: str = ""
    headings: dict[str, str] = field(default_factory=dict)  # of the columns to show
    # Where a cell leads. A chart's mark leads where the estimate does, and a listed word is `item`.
    link: Link = lambda row, column: None
    shape: Callable[[pl.DataFrame], pl.DataFrame] = lambda rows: rows  # for the page alone
    chart: Call | None = None
    shows_chart: bool = False
    k: int | None = None  # the rows asked for, if the reader can ask for more
    template: str = "table.html"
    extras: dict[str, Any] = field(default_factory=dict)
    empty: str = "Nothing occurs often enough to list. Try a commoner word, or fewer filters."

    @property
    def estimate(self) -> str | None:
        return presenter.ESTIMATES.get(self.call.method)

    def columns(self, frame: pl.DataFrame) -> list[str]:
        """Without the evidence that cannot be had."""
        hidden = {
            name for name in ("sources", "verdict") if name in frame and not frame[name].count()
        }
        if "compared" in frame and not presenter.is_agreement_telling(frame):
            hidden.add("agreeing")
        return [name for name in self.headings if name in frame and name not in hidden]


PANELS: dict[str, tuple[str, Callable[[Any], Panel]]] = {}


def panel(title: str) -> Callable[[Callable[[Any], Panel]], Callable[[Any], Panel]]:
    return lambda function: PANELS.setdefault(function.__name__, (title, function))[1]
