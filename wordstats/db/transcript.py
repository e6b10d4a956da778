"""Write down the statements that a question runs, so that they can be pasted into a console."""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

import duckdb
import pyarrow as pa

from wordstats.db.statements import quoted

_STATEMENTS: ContextVar[list[str] | None] = ContextVar("statements", default=None)


def of(work: Callable[[], object]) -> str:
    statements: list[str] = []
    before = _STATEMENTS.set(statements)
    try:
        work()
    finally:
        _STATEMENTS.reset(before)
    # The line end keeps a last comment from swallowing the semicolon.
    return "\n".join(f"{s}{chr(10) * ('--' in s.rsplit(chr(10))[-1])};\n" for s in statements)


def is_recording() -> bool:
    return _STATEMENTS.get() is not None


def note(statement: str, params: Mapping[str, Any]) -> None:
    def value(match: re.Match[str]) -> str:
        return literal(params[match[1]]) if match[1] in params else match[0]

    statements = _STATEMENTS.get()
    # Each cursor sets its time zone; once is enough here.
    if statements is not None and not (statement.startswith("SET") and statement in statements):
        # A value with a line end must not land in a comment.
        statements.append(re.sub(r"--.*|\$(\w+)", value, statement))


def note_table(name: str, rows: pa.Table | str) -> None:
    """Data that Python lent to a statement becomes a temporary table."""
    if is_recording():
        if not isinstance(rows, str):
            with duckdb.connect() as scratch:
                types = scratch.from_arrow(rows).types
            rows = "SELECT " + ", ".join(
                f"unnest({literal(values)}::{kind}[]) AS {quoted(column)}"
                for (column, values), kind in zip(rows.to_pydict().items(), types, strict=True)
            )
        note(f"CREATE OR REPLACE TEMP TABLE {quoted(name)} AS {rows}", {})


def literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return str(value) if type(value) is int else str(duckdb.ConstantExpression(value))
