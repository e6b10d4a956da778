"""Run statements on one connection. Outside this package, no module writes SQL."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import polars as pl
import pyarrow as pa

from wordstats.db import layout, transcript, writing
from wordstats.db.file import STORAGE_VERSION
from wordstats.db.statements import Fragment, Query, sql
from wordstats.errors import QueryError
from wordstats.settings import Settings
from wordstats.syntax.columns import quoted

INDEX_TABLES = ("postings", "document_counts", "document_totals")
TEXT_TABLES = frozenset({"segment_texts", "segment_parses", "tokens_by_id", *INDEX_TABLES})
_NUMBERS = itertools.count(1)


def absent_tables(settings: Settings) -> frozenset[str]:
    """Those that the file has, but leaves empty."""
    if settings.has_text:
        return frozenset()
    return TEXT_TABLES - {"document_counts"} if settings.has_counts else TEXT_TABLES


def without_text() -> QueryError:
    return QueryError(
        "This needs the text or its tokens, and the corpus was built without them.",
        "Build it again from the text, with {keep_text}.",
        keep_text=True,
    )


def as_frame(relation: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    # Polars has no type for these, so they come as DuckDB would print them.
    unheld = {"INTERVAL", "TIME WITH TIME ZONE"}
    if unheld & set(map(str, relation.types)):
        columns = (
            f"#{number}{'::VARCHAR' if str(kind) in unheld else ''} AS {quoted(name)}"
            for number, (name, kind) in enumerate(
                zip(relation.columns, relation.types, strict=True), 1
            )
        )
        relation = relation.project(", ".join(columns))
    frame: pl.DataFrame = relation.pl()
    return frame


def recast(relation: Query, types: Mapping[str, str]) -> Query:
    """A relation with some columns in other types, which are spelt as DuckDB describes them."""
    casts = ", ".join(f"{quoted(name)}::{kind} AS {quoted(name)}" for name, kind in types.items())
    replaced = {"replaced": Fragment(f"REPLACE ({casts})" if casts else "")}
    return Query("recast", "SELECT * $replaced FROM relation", {"relation": relation}, replaced)


class Rows(NamedTuple):
    table: pa.Table
    origin: Query


class _Loan:
    """Data that can be taken back. DuckDB holds all that it was lent until a transaction ends."""

    def __init__(self, frame: Any) -> None:
        self.table = frame.to_arrow() if isinstance(frame, pl.DataFrame) else frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class Runner:
    """One connection, for one thread.

    `stand_ins` take the place of tables: by default, those in the schema `internal`. Any statement
    that would read one of the `absent` tables is refused.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        stand_ins: Mapping[str, Query] | None = None,
        absent: frozenset[str] = frozenset(),
    ) -> None:
        self.connection, self._absent = connection, absent
        self.stand_ins = dict(layout.INTERNAL if stand_ins is None else stand_ins)
        self._held_back: dict[str, Query] = {}

    def written(self, query: Query) -> writing.Statement:
        if self._absent and query.tables() & self._absent:
            raise without_text()
        return writing.to_run(query, self.stand_ins)

    def placed(self, name: str) -> str:
        """A stored relation's name, as a statement that changes it must spell it."""
        return self.stand_ins[name].name if name in self.stand_ins else quoted(name)

    def run(self, query: Query, around: str = "{}") -> list[tuple[Any, ...]]:
        """`around` is a statement with {} in the query's place."""
        text, values = self.written(query)
        before, _, after = around.rpartition("{}")
        return self.connection.execute(f"{before}{text}\n{after}", values or None).fetchall()

    def relation(self, query: Query) -> duckdb.DuckDBPyRelation:
        text, values = self.written(query)
        transcript.note_read(query, self.stand_ins)
        return self.connection.sql(text, params=values or None)

    def frame(self, query: Query) -> pl.DataFrame:
        return as_frame(self.relation(query))

    def answer(self, query: Query, added: str = "") -> pl.DataFrame:
        """The rows that a question shows. `added` tells what Python then adds to them."""
        transcript.note_answer(query, self.stand_ins, added)
        return self.frame(query)

    def row(self, query: Query) -> dict[str, Any]:
        first = self.run(query)[0]
        return dict(zip((c[0] for c in self.connection.description), first, strict=True))

    def stream(self, query: Query, rows: int) -> pa.RecordBatchReader:
        return self.relation(query).to_arrow_reader(rows)

    def count(self, query: Query) -> int:
        return int(self.run(query, "SELECT count(*) FROM ({})")[0][0])

    def column_types(self, relation: Query) -> dict[str, str]:
        return {name: kind for name, kind, *_ in self.run(relation, "DESCRIBE {}")}

    def keep(self, query: Query, empty: bool = False) -> Query:
        """Work a relation out once. It stays until the connection closes, and out of the file."""
        name = f"step_{next(_NUMBERS)}_{query.name}"
        self.run(query, f"CREATE TEMP TABLE {name} AS " + ("FROM ({}) LIMIT 0" if empty else "{}"))
        return Query(name, origin=query.replacing(self.stand_ins))

    def drop(self, kept: Query) -> None:
        self.connection.execute(f"DROP TABLE temp.main.{kept.name}")

    def drop_stored(self, name: str, is_table: bool = True) -> None:
        self.connection.execute(f"DROP {'TABLE' if is_table else 'VIEW'} {self.placed(name)}")

    def store(self, name: str, query: Query) -> None:
        kind = "TEMP TABLE" if name in self._held_back else "TABLE"
        self.run(query, f"CREATE OR REPLACE {kind} {self.placed(name)} AS {{}}")

    def hold_back(self, name: str) -> None:
        """Until `publish`, what is written to this table stays out of the file's bytes."""
        stored = self.stand_ins.pop(name, Query(name))
        self._held_back[name] = stored
        self.store(name, stored)

    def publish(self, name: str, query: Query) -> None:
        rows = self.keep(query)
        self.drop(Query(name))
        self.stand_ins[name] = self._held_back.pop(name)
        self.store(name, rows)

    def copy_database(self, name: str, path: Path) -> None:
        """Into a new file, which gets the rows and none of the bytes that they once replaced."""
        copy = quoted(f"copy of {name}")
        self.connection.execute(
            f"ATTACH {writing.literal(str(path))} AS {copy} (STORAGE_VERSION '{STORAGE_VERSION}');"
            f"COPY FROM DATABASE {quoted(name)} TO {copy}; CHECKPOINT {copy}; DETACH {copy}"
        )

    def store_empty(self, name: str, like: Query) -> None:
        self.run(like, f"CREATE OR REPLACE TABLE {self.placed(name)} AS FROM ({{}}) LIMIT 0")

    def append(self, target: Query, query: Query) -> None:
        self.run(query, f"INSERT INTO {self.placed(target.name)} BY NAME ({{}})")

    def clear(self, name: str) -> None:
        self.connection.execute(f"DELETE FROM {self.placed(name)}")

    def store_frame(self, name: str, frame: Any) -> None:
        with self.lent(name, frame) as rows:
            self.store(name, rows)

    def append_frame(self, target: Query, frame: Any) -> None:
        with self.lent("rows", frame) as rows:
            self.append(target, rows)

    def keep_frame(self, name: str, frame: Any) -> Query:
        with self.lent(name, frame) as rows:
            return Query(self.keep(rows).name, origin=rows.origin)

    def rows(self, query: Query) -> Rows:
        """Of a relation that many questions need, and that takes longer to plan than to copy."""
        text, values = self.written(query)
        table = self.connection.sql(text, params=values or None).to_arrow_table()
        return Rows(table, query.origin or query.replacing(self.stand_ins))

    def again(self, rows: Rows) -> Query:
        return Query(self.keep_frame(rows.origin.name, rows.table).name, origin=rows.origin)

    def view(self, name: str, text: str, temporary: bool = False) -> None:
        view = f"TEMP VIEW {quoted(name)}" if temporary else f"VIEW {self.placed(name)}"
        self.connection.execute(f"CREATE OR REPLACE {view} AS {text}")

    def macro(self, name: str, parameters: str, text: str, is_table: bool, comment: str) -> None:
        kind = "TABLE" if is_table else ""
        self.connection.execute(
            f"CREATE OR REPLACE MACRO {name}({parameters}) AS {kind} ({text}\n);"
            f"COMMENT ON MACRO {kind} {name} IS {writing.literal(comment)}"
        )

    def stamp(self, name: str, comment: str) -> None:
        """A view of one row in the schema `internal`, in place of any with the same comment."""
        for earlier, *_ in self.run(sql("storage/stamps", comment=comment)):
            self.connection.execute(f"DROP VIEW internal.{quoted(earlier)}")
        self.connection.execute(
            f"CREATE VIEW internal.{quoted(name)} AS SELECT TRUE AS is_current;"
            f"COMMENT ON VIEW internal.{quoted(name)} IS {writing.literal(comment)}"
        )

    def drop_temporary_view(self, name: str) -> None:
        self.connection.execute(f"DROP VIEW IF EXISTS temp.main.{quoted(name)}")

    def comment(self, relation: str, is_view: bool, texts: dict[str | None, str]) -> None:
        """`texts` is by column, with None for the relation itself."""
        statements = []
        for column, text in texts.items():
            kind = "COLUMN" if column else "VIEW" if is_view else "TABLE"
            name = self.placed(relation) + (f".{quoted(column)}" if column else "")
            statements.append(f"COMMENT ON {kind} {name} IS {writing.literal(text)}")
        self.connection.execute(";".join(statements))

    def configure(self, **options: Any) -> None:
        for name, value in options.items():
            self.connection.execute(f"SET {quoted(name)} = {writing.literal(value)}")

    def forgo_checkpoints(self) -> None:
        self.configure(checkpoint_threshold="1TB")
        self.connection.execute("PRAGMA disable_checkpoint_on_shutdown")

    def reset(self, option: str) -> None:
        self.connection.execute(f"RESET {quoted(option)}")

    @contextmanager
    def lent(self, name: str, frame: Any) -> Iterator[Query]:
        """A handle on Polars or Arrow data."""
        loan, registered = _Loan(frame), f"step_{next(_NUMBERS)}_{name}"
        try:
            self.connection.register(registered, loan)
            yield Query(registered, origin=transcript.listed(name, loan.table))
        finally:
            del loan.table
            # After a failure the transaction refuses every statement, and the failure says more.
            with suppress(duckdb.Error):
                self.connection.unregister(registered)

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
