"""An answer as people read it, with the note on how it was made."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from wordstats.corpus import Corpus, all_explained, questions
from wordstats.disk.paths import PathLike, resolved
from wordstats.display import formats, presenter, steps
from wordstats.display.formats.page import Page
from wordstats.display.note import Derived, Note, as_python, facts_of
from wordstats.display.values import as_cell
from wordstats.display.writing import write_editable
from wordstats.errors import SettingsError, collected_warnings, listing, warn
from wordstats.settings import one_of
from wordstats.syntax.cql import Cql

_ROWS_SHOWN = 200


@all_explained
@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """An answer with its note, from `corpus.table`. It can stand for its rows in another one."""

    frame: pl.DataFrame
    account: Note
    only: tuple[tuple[str, Any], ...] = ()

    @property
    def title(self) -> str:
        """A caption of a few words."""
        return self.account.title

    @cached_property
    def note(self) -> str:
        """A paragraph for a methods section."""
        derived = self._derived()
        return self.account.paragraph(derived.sentences, derived.call)

    @property
    def call(self) -> str:
        """The Python that gives the rows."""
        return self._derived().call

    def filter(self, **values: Any) -> Self:
        """The rows that have these values, such as one sense's lines, with a note that says so."""
        return replace(self, frame=self.frame.filter(**values), only=(*self.only, *values.items()))

    def save(self, path: PathLike, overwrite: bool = False) -> Path:
        """Write the table, with its title and its note.

        Args:
            path: Its suffix says how. `.tex`, `.docx`, `.md` and `.html` are for reading. `.xlsx`
                and `.csv` have every column with all its digits, and CSV has no note.
            overwrite: Replace a file that is there, which someone may have edited.

        Returns:
            The path.
        """
        target = resolved(path)
        content = self.as_bytes(target.suffix.lower().removeprefix("."))
        return write_editable(target, content, self.account.corpus.own_files, overwrite)

    def as_bytes(self, kind: str) -> bytes:
        """What `save` writes for a suffix, such as `docx`."""
        if kind not in formats.WRITERS:
            kinds = listing([f".{suffix}" for suffix in formats.WRITERS])
            raise SettingsError(f"A table is saved as {kinds}; not as {'.' + kind!r}.")
        return formats.WRITERS[kind](self._page(self.frame))

    def __repr__(self) -> str:
        return formats.as_plain_text(self._glimpse())

    def _repr_html_(self) -> str:
        return formats.as_html(self._glimpse())

    def _glimpse(self) -> Page:
        if len(self.frame) <= _ROWS_SHOWN or self.account.method in ("senses", "topics"):
            return self._page(self.frame)
        page = self._page(self.frame[:_ROWS_SHOWN])
        return replace(page, title=f"{page.title} ({_ROWS_SHOWN} of {len(self.frame):,} rows)")

    def _page(self, rows: pl.DataFrame) -> Page:
        method, given = self.account.method, self.account.arguments
        return Page(
            self.title,
            self.note,
            rows,
            lambda: presenter.for_print(self._with_spans(rows), method, given.get("sort_by")),
        )

    def _with_spans(self, rows: pl.DataFrame) -> pl.DataFrame:
        if self.account.method == "periods":
            return rows.with_columns(steps.lasts_of(rows["last"], self.account.arguments["by"]))
        group_by = self.account.arguments.get("group_by")
        if not isinstance(group_by, str):
            return rows
        place = 1 if self.account.method in ("frequency", "shares", "scale") else 0
        spans = steps.spelt_out(rows.to_series(place), group_by)
        # Without an alias, a group's heading would be its SQL.
        is_plain = "(" not in spans.name
        return rows.with_columns(spans).rename({} if is_plain else {spans.name: "group"})

    def _derived(self) -> Derived:
        call, sentences = self.account.call, self.account.sentences
        for name, value in self.only:
            call += f".filter({name}={as_python(value)})"
            sentences.append(f"Only the rows whose {name} is “{as_cell(value)}” are taken.")
        return Derived(self.account.method, call, sentences)


def table_of(corpus: Corpus, method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Table:
    name = one_of("method", getattr(method, "__name__", method), questions())
    ask = getattr(corpus, name)
    bound = inspect.signature(ask).bind(*args, **kwargs)
    bound.apply_defaults()
    defaults = bound.signature.parameters
    given = {
        name: list(value) if isinstance(value, Iterator | pl.Series) else value
        for name, value in bound.arguments.items()
    }
    with collected_warnings() as said:
        found = ask(**{n: v.frame if isinstance(v, Table) else v for n, v in given.items()})
    for message in said:
        warn(message.cause, message.cure)
    chosen = [name for name, value in given.items() if not _is_same(value, defaults[name].default)]
    described = {n: v._derived() if isinstance(v, Table) else v for n, v in given.items()}  # noqa: SLF001
    rows, causes = _as_frame(name, found), list(dict.fromkeys(message.cause for message in said))
    if name in ("pmi", "similarity", "estimate_pmi"):
        first, second = (_as_words(side) for side in list(given.values())[:2])
        rows = rows.select(first.alias("word"), second.alias("other"), name)
    return Table(rows, Note(facts_of(corpus, given), name, described, chosen, rows, causes))


def _as_words(given: Any) -> pl.Expr:
    each = [given] if isinstance(given, str | Cql) else given
    words = [getattr(query, "text", str(query)) for query in each]
    return pl.lit(pl.Series(words) if words[1:] else words[0])


def _is_same(value: Any, default: Any) -> bool:
    return type(value) is type(default) and value == default


def _as_frame(method: str, found: Any) -> pl.DataFrame:
    if isinstance(found, dict):
        facts = {name: value for name, value in found.items() if name != "settings"} | found[
            "settings"
        ]
        return pl.DataFrame({"name": facts.keys(), "value": map(as_cell, facts.values())})
    if isinstance(found, tuple):
        raise SettingsError("A matrix is too large for a table.", "Save it with {export()}.")
    return (
        found if isinstance(found, pl.DataFrame) else pl.DataFrame({method: np.atleast_1d(found)})
    )
