"""What a panel is made of: one call, and how its rows are shown and where they lead."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

import wordstats
from wordstats.corpus import Corpus
from wordstats.disk.paths import shown
from wordstats.display import presenter
from wordstats.syntax.cql import Cql

Row = dict[str, Any]


# More rows than a spreadsheet holds are no use as a download of n-grams, which are mostly unique.
_MOST_NGRAMS = 1_000_000
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Path": Path,
    "wordstats.dictionary": lambda path: wordstats.dictionary(path),
}
# Several tables show one answer of these, which is slow to find.
_REMEMBERED = ("senses", "topics")
_ANSWERS: WeakKeyDictionary[object, dict[str, pl.DataFrame]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Call:
    """A method of the corpus, or one of a few functions. An argument may be another call."""

    method: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    only: dict[str, Any] = field(default_factory=dict)  # the values of the rows to keep

    @property
    def python(self) -> str:
        given = [*map(_as_python, self.args), *_keywords(self.kwargs)]
        whole = f"{'' if self.method in _FUNCTIONS else 'corpus.'}{self.method}({', '.join(given)})"
        return f"{whole}.filter({', '.join(_keywords(self.only))})" if self.only else whole

    def program(self, corpus: Corpus) -> str:
        """To paste into a notebook. One that has a corpus in memory has it already."""
        paths = ["from pathlib import Path"] if "Path(" in self.python else []
        opening = [f"corpus = wordstats.open({shown(corpus.path)!r})"] if corpus.path else []
        return "\n".join([*paths, "import wordstats", "", *opening, self.python])

    def run(self, corpus: Corpus) -> Any:
        if self.only:
            return replace(self, only={}).run(corpus).filter(**self.only)
        known = _ANSWERS.setdefault(corpus.contents, {})
        if self.method in _REMEMBERED and (found := known.get(self.python)) is not None:
            return found
        args, kwargs = self._arguments(corpus)
        found = (_FUNCTIONS.get(self.method) or attrgetter(self.method)(corpus))(*args, **kwargs)
        if self.method in _REMEMBERED:
            known.clear()
            known[self.python] = found
        return found

    def sql(self, corpus: Corpus) -> str:
        args, kwargs = self._arguments(corpus)
        return corpus.show_sql(self.method, *args, **kwargs)

    def filtered(self, **only: Any) -> "Call":
        return replace(self, only=only)

    def with_all_rows(self) -> "Call":
        if "k" not in self.kwargs or self.method in _REMEMBERED:
            return self
        k = _MOST_NGRAMS if self.method == "ngrams" else None
        return replace(self, kwargs=self.kwargs | {"k": k})

    def behind_chart(self) -> "Call":
        """For a chart, the call that gives what it draws."""
        method = self.method.removeprefix("plot.").replace("neighbours", "most_similar")
        return replace(self, method=method)

    def _arguments(self, corpus: Corpus) -> tuple[list[Any], dict[str, Any]]:
        def value(given: Any) -> Any:
            return given.run(corpus) if isinstance(given, Call) else given

        return list(map(value, self.args)), {n: value(v) for n, v in self.kwargs.items()}


def _as_python(value: Any) -> str:
    if isinstance(value, Call):
        return value.python
    return f"wordstats.{value!r}" if isinstance(value, Cql) else repr(value)


def _keywords(given: dict[str, Any]) -> list[str]:
    return [f"{name}={_as_python(value)}" for name, value in given.items()]


@dataclass(frozen=True)
class Table:
    call: Call
    note: str = ""
    headings: dict[str, str] | None = None  # of the columns to show; by default, all
    link: Callable[[Row, str], str | None] = lambda row, column: None
    shape: Callable[[pl.DataFrame], pl.DataFrame] = lambda rows: rows  # for the page alone
    saved: Callable[[pl.DataFrame], pl.DataFrame] = lambda rows: rows  # for a download alone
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


def shown_columns(table: Table, frame: pl.DataFrame) -> list[str]:
    """Without the evidence that cannot be had."""
    has_no_sources = "verdict" in frame and "across" in frame and not frame["across"].count()
    hidden = {"sources", "q_value"} if has_no_sources else set()
    if "compared" in frame and not presenter.is_agreement_telling(frame):
        hidden.add("agreeing")
    return [name for name in table.headings or () if name in frame and name not in hidden]


def axis(frame: pl.DataFrame, estimate: str | None) -> Callable[[float], float]:
    """Places a value from 0 to 100. A very wide interval runs off the end."""
    values = frame[estimate].drop_nulls().to_list() if estimate and estimate in frame else []
    least, greatest = min([0, *values]), max([0, *values])
    margin = (greatest - least) * 0.25 or 1
    least, greatest = least - margin * (least < 0), greatest + margin
    return lambda value: round(100 * min(1, max(0, (value - least) / (greatest - least))), 1)
