"""Load the files in sql/, put them together, and run them. No other module writes SQL."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

# A wheel has sql/ inside the package; a checkout has it beside.
_PACKAGE = Path(__file__).parent
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
_OPENING_WITH = re.compile(r"\A((?:--.*\n)*)WITH\b")


@cache
def _read(name: str) -> str:
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def sql(name: str, /, **relations: str) -> str:
    """The text of one file, with some of the relations that it reads standing for other queries.

    This is how one formula serves the whole corpus, a batch and a group of documents alike.
    """
    text = _read(name)
    relations = {alias: query for alias, query in relations.items() if query != rows_of(alias)}
    if not relations:
        return text
    named = (
        f"{quoted(alias)} AS NOT MATERIALIZED (\n{query}\n)" for alias, query in relations.items()
    )
    # One WITH, not a subquery, which would be free to forget the file's ORDER BY.
    return f"WITH {', '.join(named)}\n" + _OPENING_WITH.sub(r"\1,", text)


def rows_of(relation: str) -> str:
    return f"SELECT * FROM {quoted(relation)}"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal_path(path: Path) -> str:
    """DuckDB's readers take every path for a glob."""
    return glob.escape(str(path))


def as_frame(relation: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    # Polars has no type for these, so they come as DuckDB would print them.
    unheld = {"INTERVAL", "TIME WITH TIME ZONE"}
    if unheld & set(map(str, relation.types)):
        columns = (
            f"#{number}{'::VARCHAR' * (str(kind) in unheld)} AS {quoted(name)}"
            for number, (name, kind) in enumerate(
                zip(relation.columns, relation.types, strict=True), 1
            )
        )
        relation = relation.project(", ".join(columns))
    frame: pl.DataFrame = relation.pl()
    return frame


class _Loan:
    """Data that can be taken back. DuckDB holds all that it was lent until a transaction ends."""

    def __init__(self, frame: Any) -> None:
        self.table = frame.to_arrow() if isinstance(frame, pl.DataFrame) else frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class Runner:
    """One connection, for one thread."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def run(self, statement: str, /, **params: Any) -> list[tuple[Any, ...]]:
        return self.connection.execute(statement, params or None).fetchall()

    def frame(self, query: str, /, **params: Any) -> pl.DataFrame:
        return as_frame(self.connection.sql(query, params=params or None))

    def row(self, query: str, /, **params: Any) -> dict[str, Any]:
        result = self.connection.execute(query, params or None)
        names = [column[0] for column in result.description]
        return dict(zip(names, result.fetchall()[0], strict=True))

    def stream(self, query: str, rows: int, /, **params: Any) -> pa.RecordBatchReader:
        return self.connection.sql(query, params=params or None).to_arrow_reader(rows)

    def count(self, query: str, /, **params: Any) -> int:
        return int(self.run(f"SELECT count(*) FROM (\n{query}\n)", **params)[0][0])

    def column_types(self, query: str) -> dict[str, str]:
        return {name: kind for name, kind, *_ in self.run(f"DESCRIBE {query}")}

    def store(self, table: str, query: str, /, **params: Any) -> None:
        self.run(f"CREATE OR REPLACE TABLE {quoted(table)} AS {query}", **params)

    def stage(self, table: str, query: str, /, **params: Any) -> None:
        """Like `store`, but the table never reaches the file, and hides a stored namesake."""
        self.run(f"CREATE OR REPLACE TEMP TABLE {quoted(table)} AS {query}", **params)

    def stage_like(self, table: str, model: str) -> None:
        self.stage(table, f"{rows_of(model)} LIMIT 0")

    def unstage(self, table: str) -> None:
        self.run(f"DROP TABLE IF EXISTS temp.main.{quoted(table)}")

    def append(self, table: str, query: str, /, **params: Any) -> None:
        self.run(f"INSERT INTO {quoted(table)} BY NAME (\n{query}\n)", **params)

    def clear(self, table: str) -> None:
        self.run(f"DELETE FROM {quoted(table)}")

    def store_frame(self, table: str, frame: Any) -> None:
        with self.lent(incoming_rows=frame):
            self.store(table, rows_of("incoming_rows"))

    def append_frame(self, table: str, frame: Any) -> None:
        with self.lent(incoming_rows=frame):
            self.append(table, rows_of("incoming_rows"))

    def view(self, name: str, query: str) -> None:
        self.run(f"CREATE OR REPLACE VIEW {quoted(name)} AS {query}")

    def comment(self, relation: str, is_view: bool, texts: dict[str | None, str]) -> None:
        """`texts` is by column, with None for the relation itself."""
        statements = []
        for column, text in texts.items():
            kind = "COLUMN" if column else "VIEW" if is_view else "TABLE"
            name = ".".join(quoted(part) for part in (relation, column) if part)
            statements.append(f"COMMENT ON {kind} {name} IS {duckdb.ConstantExpression(text)}")
        self.run(";".join(statements))

    def configure(self, **options: Any) -> None:
        for name, value in options.items():
            self.run(f"SET {quoted(name)} = $value", value=value)

    @contextmanager
    def lent(self, **frames: Any) -> Iterator[None]:
        """Let queries read Polars or Arrow data by name."""
        loans = {name: _Loan(frame) for name, frame in frames.items()}
        try:
            for name, loan in loans.items():
                self.connection.register(name, loan)
            yield
        finally:
            for loan in loans.values():
                del loan.table
            # After a failure the transaction refuses every statement, and the failure says more.
            with suppress(duckdb.Error):
                for name in frames:
                    self.connection.unregister(name)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.abort()
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        self.connection.commit()
