"""What an address asks for. Names are checked against the corpus, and values stay values."""

import functools
import operator
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlencode

import duckdb

from wordstats.corpus import Corpus
from wordstats.errors import QueryError, listing
from wordstats.syntax.cql import Cql, cql
from wordstats.ui.explorer.facets import Facet, facets_of
from wordstats.ui.explorer.table import Call, call

# A filter is SET.TEST.COLUMN=VALUE. The set f holds everywhere; a and b are compared.
_TESTS = {"is": "is", "from": "from", "to": "up to", "none": "is missing"}


class State:
    def __init__(self, corpus: Corpus, pairs: Iterable[tuple[str, str]]) -> None:
        self.corpus, self.facets = corpus, facets_of(corpus)
        self.pairs = [(name, value) for name, value in pairs if value]

    def call(self, method: str, *args: Any, **kwargs: Any) -> Call:
        return call(self.corpus, method, *args, **kwargs)

    def get(self, name: str) -> str | None:
        return next(iter(self.all(name)), None)

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    def number(self, name: str, default: int) -> int:
        text = self.get(name) or str(default)
        if not (text.isascii() and text.isdigit() and len(text) < 13):
            raise QueryError(f"{name} must be a whole number, not {text!r:.40}. Mend the address.")
        return int(text)

    def query(self, name: str = "q") -> str | Cql:
        text = (self.get(name) or "").strip()
        if not text:
            raise QueryError("Type a word in the search box.")
        is_cql = "[" in text or "<s>" in text or "</s>" in text
        return cql(text) if is_cql and text not in self.corpus else text

    def facet(self, name: str) -> Facet:
        if name not in self.facets:
            raise QueryError(
                f"The documents have no column {name!r:.60}. Choose from "
                f"{listing(list(self.facets))}."
            )
        return self.facets[name]

    def column(self, name: str) -> str | None:
        """A name that is exactly a column's is quoted by the library, and never parsed."""
        chosen = self.get(name)
        return self.facet(chosen).name if chosen else None

    def filters(self, of: str) -> Iterator[tuple[str, Facet, str, list[str]]]:
        for key in dict(self.pairs):
            if key.startswith(f"{of}."):
                test, _, column = key[2:].partition(".")
                if test not in _TESTS:
                    raise QueryError(f"{key!r:.60} is not a filter. Choose them in the form.")
                yield key, self.facet(column), test, self.all(key)

    def described(self, of: str) -> dict[str, str]:
        return {
            key: f"{facet.name} {_TESTS[test]} {'' if test == 'none' else ' or '.join(values)}"
            for key, facet, test, values in self.filters(of)
        }

    def condition(self, of: str) -> duckdb.Expression | None:
        return _all_of(_test(facet, test, values) for _, facet, test, values in self.filters(of))

    def where(self, side: str | None = None) -> duckdb.Expression | None:
        """The filtered documents, or those of them on a side. An empty b is all that a is not."""
        chosen = self.condition(side) if side in ("a", "b") else None
        if side == "b" and chosen is None and (first := self.condition("a")) is not None:
            chosen = ~first
        return _all_of([self.condition("f"), chosen])

    def lasting(self) -> "State":
        """What goes along from page to page."""
        kept = [(n, v) for n, v in self.pairs if n in ("q", "across") or n.startswith("f.")]
        return State(self.corpus, kept)

    def link(self, path: str, changes: dict[str, Any] | None = None, **more: Any) -> str:
        changed = (changes or {}) | more
        pairs = [pair for pair in self.pairs if pair[0] not in changed]
        pairs += [(name, str(value)) for name, value in changed.items() if value is not None]
        return f"{path}?{urlencode(pairs)}".rstrip("?")


def _test(facet: Facet, test: str, values: list[str]) -> duckdb.Expression:
    if test == "none":
        return facet.column.isnull()
    constants = [facet.constant(value) for value in values]
    if test == "is":
        return facet.column.isin(*constants)
    return facet.column >= constants[0] if test == "from" else facet.column <= constants[0]


def _all_of(tests: Iterable[duckdb.Expression | None]) -> duckdb.Expression | None:
    given = [test for test in tests if test is not None]
    return functools.reduce(operator.and_, given) if given else None
