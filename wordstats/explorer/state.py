"""What an address asks for. Names are checked against the corpus, and values stay values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import polars as pl
from duckdb import CoalesceOperator, ConstantExpression, Expression

import wordstats
from wordstats.corpus import Corpus
from wordstats.errors import QueryError, listing
from wordstats.explorer import typed_lists
from wordstats.explorer.facets import Facet, facets_of
from wordstats.explorer.filters import Filter, FilterError, all_of
from wordstats.explorer.panel import Call, call
from wordstats.explorer.site import Site
from wordstats.syntax.cql import Cql
from wordstats.syntax.dictionaries import Dictionary

# A filter is SET.TEST.COLUMN=VALUE. The set f holds everywhere; a and b are compared.
_TESTS = ("is", "from", "to", "under", "none")
_LASTING = ("c", "q", "across", "all", "show", "dictionary", "lexicon")


@dataclass
class State:
    corpus: Corpus
    pairs: list[tuple[str, str]]
    site: Site

    def __post_init__(self) -> None:
        self.facets = facets_of(self.corpus)
        self.pairs = [(name, value) for name, value in self.pairs if value and name != "token"]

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
        found: str | Cql = typed_lists.query_of(text, self.corpus)
        return found

    def listed(self, name: str) -> list[Any] | None:
        text = self.get(name)
        return typed_lists.listed(text, self.corpus) if text else None

    def dictionary(self) -> Dictionary:
        """That of an uploaded file, or else the one that is typed as `category: entry, entry`."""
        if drop := self.get("lexicon"):
            files = self.site.uploads.files_of(drop)
            return wordstats.dictionary(files if files[1:] else files[0])
        return Dictionary(typed_lists.dictionary(self.get("dictionary") or "", self.corpus))

    def senses(self) -> Call:
        k = None if self.get("senses") in (None, "any") else self.number("senses", 2)
        return call("senses", self.query(), k=k, where=self.where())

    def searched(self) -> Any:
        """What a concordance is of: a query, or a row of a table of concepts."""
        if sense := self.get("sense"):
            return self.senses().filtered(label=sense)
        if label := self.get("label"):
            return call("labels", self.sample()["name"][0]).filtered(label=label)
        if not (category := self.get("category")):
            return self.query()
        return self.dictionary().filter(category)

    def reference(self) -> Path | None:
        """Another corpus of the folder to compare with."""
        name = self.get("reference")
        return self.site.shelf.path_of(name) if name else None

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

    def condition(self, of: str) -> Expression | None:
        return all_of(one.condition for one in self.filters(of))

    def where(self, side: str | None = None) -> Expression | None:
        """The filtered documents, or those of them on a side. An empty side is all the rest."""
        if side not in ("a", "b"):
            return self.condition("f")
        other = "b" if side == "a" else "a"
        own = side if self.filters(side) else other
        if (chosen := self.condition(own)) is not None:
            if any(one.facet.has_gaps for one in self.filters(own)):
                chosen = CoalesceOperator(chosen, ConstantExpression(False))
            chosen = chosen if own == side else ~chosen
        return all_of([self.condition("f"), chosen])

    def documents(self, where: Expression | None) -> pl.DataFrame:
        """A filter is always a sound condition, so it can only fail by matching nothing."""
        try:
            return self.corpus.documents(where)
        except QueryError:
            return self.corpus.documents().clear()

    def document(self, doc_id: int) -> dict[str, Any]:
        if (row := self.facets["doc_id"].cells.index_of(doc_id)) is None:
            raise QueryError(f"There is no document {doc_id}. The first page lists them all.")
        return {name: facet.cells[row] for name, facet in self.facets.items()}

    def check_filters(self) -> None:
        """So that a fault is told once, in plain words, and not by every table."""
        if (where := self.where()) is not None and self.documents(where).is_empty():
            raise FilterError("No document passes these filters. Loosen one.", "f")
        sides = {side: self.where(side) for side in "ab"} if self.is_comparing else {}
        for side, where in sides.items():
            if self.documents(where).is_empty():
                raise FilterError(f"No document is in group {side.upper()}. Widen it.", side)
        if sides and (both := len(self.documents(all_of(sides.values())))):
            raise FilterError(f"The groups share {both:,} of the documents. Narrow one.", "b")

    @property
    def is_comparing(self) -> bool:
        return not self.get("side") and any(re.match(r"[ab]\.", name) for name, _ in self.pairs)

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
