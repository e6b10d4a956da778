"""An open corpus: its settings, a runner for each question, and what has been loaded from it."""

import copy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from wordstats.db import migrations, schema
from wordstats.db.connections import Connections
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner, absent_tables, without_text
from wordstats.db.statements import sql
from wordstats.disk.workspace import Workspace
from wordstats.errors.failures import errors_explained

T = TypeVar("T")


class _Cache:
    """Each thing has a lock of its own, so a slow load holds up only those who wait for it."""

    def __init__(self) -> None:
        self._values: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    def get(self, key: object, load: Callable[[], T]) -> T:
        if key not in self._values:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._values:
                    self._values[key] = load()
        value: T = self._values[key]
        return value


class Store:
    """Safe to share between threads. Only one with a `workspace` can be changed."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        path: Path | None,
        resources: Resources,
        workspace: Workspace | None,
    ) -> None:
        self.path, self.resources, self.workspace = path, resources, workspace
        self.connections = Connections(connection)
        self.lock = threading.RLock()  # held by a change, and shared by the handles on one file
        self.is_thrown_away = False  # so that saving it would be wasted
        self._lent_views = threading.local()
        self.refresh()

    def refresh(self) -> None:
        with self.lock, self.connections.cursor() as cursor, errors_explained("opening a corpus"):
            runner = Runner(cursor)
            stored = schema.read_settings(runner, self.path)
            self.format, self.requested, self.settings, self.has_simple_sentences = stored
            database = runner.row(sql("storage/file_path"))["database_name"]
            self.stand_ins = migrations.stand_ins(self.format, self.settings, database)
            self.forget()

    @contextmanager
    def runner(self, whatever_text: bool = False) -> Iterator[Runner]:
        """With `whatever_text`, a corpus without its text reads as one with empty tables."""
        with (
            self.connections.in_use(),
            self.connections.cursor() as cursor,
            errors_explained("running a query"),
        ):
            yield Runner(
                cursor,
                self.stand_ins,
                frozenset() if whatever_text else absent_tables(self.settings),
            )

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """For the user's own SQL."""
        runner, lent = Runner(self.connections.this_threads(), self.stand_ins), self._lent_views
        if getattr(lent, "format", None) != self.format:
            # After an upgrade, these would hide the file's own.
            for name in getattr(lent, "names", ()):
                runner.drop_temporary_view(name)
            lent.names = schema.lend_newer_views(runner, self.format, self.settings)
            lent.format = self.format
        return runner.connection

    def loaded(self, key: object, load: Callable[[], T]) -> T:
        """Load something once, and keep it until the corpus changes."""
        self.connections.check_open()
        return self._cache.get(key, load)

    def forget(self) -> None:
        self._cache = _Cache()

    def with_nothing_loaded(self) -> "Store":
        twin = copy.copy(self)
        twin.forget()
        return twin

    def fact(self, path: str) -> dict[str, Any]:
        """The one row of a file in sql/."""

        def load() -> dict[str, Any]:
            with self.runner(whatever_text=True) as runner:
                return runner.row(sql(path))

        return self.loaded(path, load)

    @property
    def is_constant(self) -> bool:
        """Where a corpus can be changed, a user's own SQL can alter its documents unnoticed."""
        return self.workspace is None

    @property
    def is_unindexed(self) -> bool:
        """Whether the file is of a format that has no index, and stores no punctuation."""
        return self.format < migrations.INDEXED_FORMAT

    @property
    def indexes_neighbours(self) -> bool:
        return self.format >= migrations.NEIGHBOURS_FORMAT

    @property
    def answers_in_sql(self) -> bool:
        """Whether the file has macros, and each token's place in its segment."""
        return self.format >= migrations.SQL_FORMAT

    @property
    def sizes(self) -> dict[str, int]:
        return self.fact("storage/vocabulary_sizes")

    @property
    def tokens(self) -> int:
        return int(self.fact("storage/token_total")["tokens"])

    @property
    def layers(self) -> dict[str, bool]:
        return self.fact("storage/layers/layers_present")

    def require_text(self) -> None:
        if not self.settings.has_text:
            raise without_text()

    def close(self, because: str = "is closed") -> None:
        self.forget()
        self.connections.close(because)
        if self.workspace is not None:
            self.workspace.close()
