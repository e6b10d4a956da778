"""Write down the SQL behind an answer, so that it can be read and pasted into a console."""

import textwrap
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa

from wordstats.db import writing
from wordstats.db.statements import Fragment, Query
from wordstats.syntax.columns import quoted

# A longer statement is mostly a list of Python's own numbers, which no one would read.
_LONGEST_READ = 20_000


@dataclass
class _Notes:
    reads: list[str] = field(default_factory=list)
    answer: str | None = None


_NOTES: ContextVar[_Notes | None] = ContextVar("notes", default=None)


def of(name: str, ask: Callable[[], object]) -> str:
    notes = _Notes()
    before = _NOTES.set(notes)
    try:
        result = ask()
        statements = [notes.answer] if notes.answer else _worked_out(name, notes.reads, result)
    finally:
        _NOTES.reset(before)
    # The line end keeps a last comment from swallowing the semicolon.
    ended = (s + ("\n;\n" if "--" in s.rsplit("\n")[-1] else ";\n") for s in statements)
    return "\n".join(["SET TimeZone = 'UTC';\n", *ended])


def note_read(query: Query, stand_ins: Mapping[str, Query]) -> None:
    if (notes := _NOTES.get()) and not notes.answer:
        notes.reads.append(writing.to_paste(query, stand_ins))


def note_answer(query: Query, stand_ins: Mapping[str, Query], added: str = "") -> None:
    if notes := _NOTES.get():
        notes.answer = _comment(added) + writing.to_paste(query, stand_ins)


def note_own(statement: str, values: Mapping[str, Any]) -> None:
    """A user's own SQL."""
    if notes := _NOTES.get():
        notes.answer = writing.with_values(statement, values)


def listed(name: str, rows: pa.Table) -> Query | None:
    """Python's data as a SELECT, if anyone is to read it."""
    if _NOTES.get() is None:
        return None
    with duckdb.connect() as scratch:
        types = scratch.from_arrow(rows).types
    columns = ",\n        ".join(
        f"unnest({writing.literal(values)}::{kind}[]) AS {quoted(column)}"
        for (column, values), kind in zip(rows.to_pydict().items(), types, strict=True)
    )
    text = "-- Rows from Python.\nSELECT\n    $columns"
    return Query(name, text, values={"columns": Fragment(columns)})


def _worked_out(name: str, reads: list[str], result: object) -> list[str]:
    """For an answer that comes from vectors or shuffles, which SQL only feeds."""
    shown = [read for read in dict.fromkeys(reads) if len(read) <= _LONGEST_READ]
    if isinstance(result, dict):
        result = pl.DataFrame([{n: v for n, v in result.items() if not isinstance(v, dict)}])
    elif isinstance(result, float | np.ndarray):
        result = pl.DataFrame({name: np.atleast_1d(result)})
    if not isinstance(result, pl.DataFrame):
        return [*shown[:-1], _comment("Python lays these rows out as a matrix.") + shown[-1]]
    rows = listed(name, result.to_arrow())
    assert rows is not None
    said = f"Python works out {', '.join(result.columns)}, so this statement only lists them."
    return [*shown, _comment(said) + writing.to_paste(rows, {})]


def _comment(text: str) -> str:
    return "".join(f"-- {line}\n" for line in textwrap.wrap(text, 96))
