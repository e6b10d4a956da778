"""What an address asks for. Names are checked against the corpus, and values stay values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import polars as pl

from wordstats.corpus import Corpus
from wordstats.disk.paths import shown
from wordstats.errors import QueryError, listing
from wordstats.explorer.facets import Facet, facets_of
from wordstats.explorer.filters import Filter, FilterError
from wordstats.explorer.site import Site
from wordstats.explorer.table import Call
from wordstats.settings.stop_lists import stop_list
from wordstats.syntax.cql import Cql, cql

# A filter is SET.TEST.COLUMN=VALUE. The set f holds everywhere; a and b are compared.
_TESTS = ("is", "from", "to", "none")
_LASTING = ("c", "q", "across", "all", "show")
# A stop list that covers less of the text than this is of another language.
_LEAST_COVERED = 0.15


@dataclass
class State:
    corpus: Corpus
    pairs: list[tuple[str, str]]
    site: Site

    def __post_init__(self) -> None:
        self.facets = facets_of(self.corpus)
        self.pairs = [(name, value) for name, value in self.pairs if value and name != "token"]

    def call(self, method: str, *args: Any, **kwargs: Any) -> Call:
        return Call(method, args, {name: v for name, v in kwargs.items() if v is not None})

    def get(self, name: str) -> str | None:
        return next(iter(self.all(name)), "").strip() or None

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    def number(self, name: str, default: int) -> int:
        text = self.get(name) or str(default)
        if not (text.isascii() and text.isdigit() and len(text) < 13):
            raise QueryError(f"{name} must be a whole number, not {text!r:.40}. Mend the address.")
        return int(text)

    def query(self, name: str = "q") -> str | Cql:
        if not (text := self.get(name)):
            raise QueryError("Type a word in the search box.")
        is_cql = "[" in text or "<s>" in text or "</s>" in text
        return cql(text) if is_cql and text not in self.corpus else text

    def dictionary(self) -> Any:
        """That of an uploaded file, or else the one that is typed as `category: entry, entry`."""
        if drop := self.get("lexicon"):
            return Call("wordstats.dictionary", (str(self.site.uploads.folder_of(drop)),), {})
        found: dict[str, list[str]] = {}
        for line in filter(str.strip, (self.get("dictionary") or "").splitlines()):
            name, colon, entries = line.partition(":")
            if not colon or not name.strip():
                raise QueryError(f"Write each category as “war: army, navy”, not as {line!r:.60}.")
            found.setdefault(name.strip(), []).extend(
                filter(None, map(str.strip, entries.split(",")))
            )
        return found

    def senses(self) -> Call:
        k = None if self.get("senses") in (None, "any") else self.number("senses", 2)
        return self.call("senses", self.query(), k=k, where=self.where())

    def searched(self) -> Any:
        """What a concordance is of: a query, or a row of a table of concepts."""
        if sense := self.get("sense"):
            return self.senses().filtered(label=sense)
        if label := self.get("label"):
            return self.call("labels", self.sample()["name"][0]).filtered(label=label)
        if not (category := self.get("category")):
            return self.query()
        given = self.dictionary()
        whole = given if isinstance(given, Call) else Call("wordstats.dictionary", (given,), {})
        return whole.filtered(category=category)

    def reference(self) -> Any:
        """Another corpus of the folder to compare with."""
        if not (name := self.get("reference")):
            return None
        path = self.site.shelf.path_of(name)
        assert path is not None
        return Call("Path", (shown(path),), {})

    def sample(self) -> pl.DataFrame:
        """The rows of `samples` for the one that the address names."""
        rows = self.corpus.samples().filter(name=next(iter(self.all("name")), ""))
        if rows.is_empty():
            raise QueryError("There is no such sample. The page Samples lists them all.")
        return rows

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

    def across(self) -> str | None:
        return "doc_id" if self.get("across") == "doc_id" else self.column("across")

    def filters(self, of: str) -> list[Filter]:
        by_column: dict[str, dict[str, list[str]]] = {}
        for key in dict(self.pairs):
            if key.startswith(f"{of}."):
                test, _, column = key[2:].partition(".")
                if test not in _TESTS:
                    raise QueryError(f"{key!r:.60} is not a filter. Choose them in the form.")
                by_column.setdefault(column, {})[test] = self.all(key)
        return [Filter(of, self.facet(column), tests) for column, tests in by_column.items()]

    def described(self, of: str) -> str:
        return ", ".join(one.described for one in self.filters(of))

    def condition(self, of: str) -> str | None:
        return _all_of(one.sql for one in self.filters(of))

    def where(self, side: str | None = None) -> str | None:
        """The filtered documents, or those of them on a side. An empty side is all the rest."""
        chosen = self.condition(side) if side in ("a", "b") else None
        other = self.condition({"a": "b", "b": "a"}[side]) if side in ("a", "b") else None
        if chosen is None and other is not None:
            chosen = f"({other}) IS NOT TRUE"
        elif chosen is not None and any(one.facet.has_gaps for one in self.filters(str(side))):
            chosen = f"({chosen}) IS TRUE"
        return _all_of([self.condition("f"), chosen])

    def size(self, where: str | None) -> dict[str, int]:
        sums = "count(*) AS documents, coalesce(sum(token_count), 0)::BIGINT AS tokens"
        return self.corpus.sql(f"SELECT {sums} FROM documents WHERE {where or 'true'}").to_dicts()[
            0
        ]

    def check_filters(self) -> None:
        """So that a fault is told once, in plain words, and not by every table."""
        if (where := self.where()) and not self.size(where)["documents"]:
            raise FilterError("No document passes these filters. Loosen one.", "f")
        sides = {side: self.where(side) for side in "ab"} if self.is_comparing else {}
        for side, where in sides.items():
            if not self.size(where)["documents"]:
                raise FilterError(f"No document is in group {side.upper()}. Widen it.", side)
        if sides and (both := self.size(_all_of(sides.values()))["documents"]):
            raise FilterError(
                f"The groups share {both:,} of the documents. Narrow one of them.",
                "b",
            )

    @property
    def is_comparing(self) -> bool:
        return not self.get("side") and any(re.match(r"[ab]\.", name) for name, _ in self.pairs)

    @cached_property
    def function_words(self) -> str | list[str]:
        """The language's list or, if none fits the text, the corpus's commonest words."""
        language = self.corpus.settings.language or "english"
        commonest = self.corpus.sql(
            "SELECT word, frequency / sum(frequency) OVER () AS share FROM vocabulary "
            "ORDER BY frequency DESC, word LIMIT 100"
        )
        listed = commonest.filter(commonest["word"].is_in(stop_list(language) or ()))
        if listed["share"].sum() >= _LEAST_COVERED or (
            self.corpus.settings.language and len(listed)
        ):
            return language
        is_small = len(commonest) < 100 or self.corpus.settings.stop_words
        return [] if is_small else commonest.filter(commonest["share"] > 0.003)["word"].to_list()

    def lasting(self) -> "State":
        """What goes along from page to page."""
        return self.only([n for n, _ in self.pairs if n in _LASTING or n.startswith("f.")])

    def only(self, names: Iterable[str]) -> "State":
        wanted = set(names)
        return State(self.corpus, [p for p in self.pairs if p[0] in wanted], self.site)

    def link(self, path: str, changes: dict[str, Any] | None = None, **more: Any) -> str:
        changed = (changes or {}) | more
        pairs = [pair for pair in self.pairs if pair[0] not in changed]
        pairs += [(name, str(value)) for name, value in changed.items() if value is not None]
        return f"{path}?{urlencode(pairs)}".rstrip("?")


def _all_of(tests: Iterable[str | None]) -> str | None:
    return " AND ".join(filter(None, tests)) or None
