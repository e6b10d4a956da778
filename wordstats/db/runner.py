"""Run statements on one connection. Outside this package, no module writes SQL."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

from wordstats.db import transcript
from wordstats.db.statements import Query, preceded, quoted, rows_of
from wordstats.errors import QueryError

TEXT_TABLES = frozenset({"segment_texts", "segment_parses", "tokens_by_id"})


def without_text() -> QueryError:
    return QueryError(
        "This needs the text or its tokens, and the corpus was built with keep_text=False "
        "(--no-keep-text). Build it again from the text."
    )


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


def recast(relation: str, types: Mapping[str, str]) -> Query:
    """A relation with some columns in other types, which are spelt as DuckDB describes them."""
    casts = ", ".join(f"{quoted(name)}::{kind} AS {quoted(name)}" for name, kind in types.items())
    replace = f" REPLACE ({casts})" if casts else ""
    return Query(f"SELECT *{replace} FROM {quoted(relation)}", (relation,))


class _Loan:
    """Data that can be taken back. DuckDB holds all that it was lent until a transaction ends."""

    def __init__(self, frame: Any) -> None:
        self.table = frame.to_arrow() if isinstance(frame, pl.DataFrame) else frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class Runner:
    """One connection, for one thread.

    `stand_ins` take the place of tables that an older format lacks or lays out otherwise. Without
    `has_text`, any statement that would read the text is refused.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        stand_ins: Mapping[str, Query] | None = None,
        has_text: bool = True,
    ) -> None:
        self.connection, self.stand_ins, self.has_text = connection, stand_ins or {}, has_text

    def written(self, query: Query) -> str:
        tables = query.tables()
        if not self.has_text and tables & TEXT_TABLES:
            raise without_text()
        needed = {name: q.written() for name, q in self.stand_ins.items() if name in tables}
        return preceded(query.written(), needed)

    def run(self, statement: Query | str, /, **params: Any) -> list[tuple[Any, ...]]:
        text = statement if isinstance(statement, str) else self.written(statement)
        transcript.note(text, params)
        return self.connection.execute(text, params or None).fetchall()

    def relation(self, query: Query, /, **params: Any) -> duckdb.DuckDBPyRelation:
        text = self.written(query)
        transcript.note(text, params)
        return self.connection.sql(text, params=params or None)

    def frame(self, query: Query, /, **params: Any) -> pl.DataFrame:
        return as_frame(self.relation(query, **params))

    def row(self, query: Query, /, **params: Any) -> dict[str, Any]:
        first = self.run(query, **params)[0]
        return dict(zip((c[0] for c in self.connection.description), first, strict=True))

    def stream(self, query: Query, rows: int, /, **params: Any) -> pa.RecordBatchReader:
        return self.relation(query, **params).to_arrow_reader(rows)

    def count(self, query: Query, /, **params: Any) -> int:
        return int(self.run(f"SELECT count(*) FROM (\n{self.written(query)}\n)", **params)[0][0])

    def column_types(self, relation: str) -> dict[str, str]:
        return {name: kind for name, kind, *_ in self.run(f"DESCRIBE {quoted(relation)}")}

    def store(self, table: str, query: Query, /, **params: Any) -> None:
        self.run(f"CREATE OR REPLACE TABLE {quoted(table)} AS {self.written(query)}", **params)

    def stage(self, table: str, query: Query, /, **params: Any) -> None:
        """Like `store`, but the table never reaches the file, and hides a stored namesake."""
        self.run(f"CREATE OR REPLACE TEMP TABLE {quoted(table)} AS {self.written(query)}", **params)

    def stage_like(self, table: str, model: str) -> None:
        self.run(f"CREATE OR REPLACE TEMP TABLE {quoted(table)} AS FROM {quoted(model)} LIMIT 0")

    def unstage(self, table: str) -> None:
        self.run(f"DROP TABLE IF EXISTS temp.main.{quoted(table)}")

    def append(self, table: str, query: Query, /, **params: Any) -> None:
        self.run(f"INSERT INTO {quoted(table)} BY NAME (\n{self.written(query)}\n)", **params)

    def clear(self, table: str) -> None:
        self.run(f"DELETE FROM {quoted(table)}")

    def store_frame(self, table: str, frame: Any) -> None:
        with self.lent(incoming_rows=frame):
            self.store(table, rows_of("incoming_rows"))

    def append_frame(self, table: str, frame: Any) -> None:
        with self.lent(incoming_rows=frame):
            self.append(table, rows_of("incoming_rows"))

    def view(self, name: str, text: str, temporary: bool = False) -> None:
        self.run(f"CREATE OR REPLACE {'TEMP ' * temporary}VIEW {quoted(name)} AS {text}")

    def comment(self, relation: str, is_view: bool, texts: dict[str | None, str]) -> None:
        """`texts` is by column, with None for the relation itself."""
        statements = []
        for column, text in texts.items():
            kind = "COLUMN" if column else "VIEW" if is_view else "TABLE"
            name = ".".join(quoted(part) for part in (relation, column) if part)
            statements.append(f"COMMENT ON {kind} {name} IS {transcript.literal(text)}")
        self.run(";".join(statements))

    def configure(self, **options: Any) -> None:
        for name, value in options.items():
            self.run(f"SET {quoted(name)} = {transcript.literal(value)}")

    def reset(self, option: str) -> None:
        self.run(f"RESET {quoted(option)}")

    @contextmanager
    def lent(self, **frames: Any) -> Iterator[None]:
        """Let queries read Polars or Arrow data by name."""
        loans = {name: _Loan(frame) for name, frame in frames.items()}
        try:
            for name, loan in loans.items():
                transcript.note_table(name, loan.table)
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
