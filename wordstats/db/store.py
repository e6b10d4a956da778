"""An open corpus: its settings, a runner for each question, and what has been loaded from it."""

import copy
import shlex
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from wordstats.db import migrations, schema
from wordstats.db.connections import Connections
from wordstats.db.failures import errors_explained
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner, without_text
from wordstats.db.statements import sql
from wordstats.db.workspace import Workspace
from wordstats.paths import shown

T = TypeVar("T")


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
        self.lock = threading.RLock()
        self._loaded: dict[object, Any] = {}
        self.refresh()

    def refresh(self) -> None:
        with self.lock, self.connections.cursor() as cursor, errors_explained("opening a corpus"):
            stored = schema.read_settings(Runner(cursor), self.path)
            self.format, self.requested, self.settings = stored
            self._loaded.clear()

    @contextmanager
    def runner(self, whatever_text: bool = False) -> Iterator[Runner]:
        """With `whatever_text`, a corpus without its text reads as one with empty tables."""
        with self.connections.cursor() as cursor, errors_explained("running a query"):
            has_text = self.settings.keep_text or whatever_text
            yield Runner(cursor, migrations.stand_ins(self.format), has_text)

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """For the user's own SQL."""
        return self.connections.this_threads(
            lambda cursor: schema.lend_newer_views(cursor, self.format, self.settings)
        )

    def loaded(self, key: object, load: Callable[[], T]) -> T:
        """Load something once, and keep it until the corpus changes."""
        self.connections.check_open()
        if (value := self._loaded.get(key)) is None:
            with self.lock:
                if (value := self._loaded.get(key)) is None:
                    value = self._loaded[key] = load()
        return value

    def with_nothing_loaded(self) -> "Store":
        twin = copy.copy(self)
        twin._loaded = {}
        return twin

    @property
    def sizes(self) -> dict[str, int]:
        def load() -> dict[str, int]:
            with self.runner() as runner:
                return runner.row(sql("queries/overview/vocabulary_sizes"))

        return self.loaded("sizes", load)

    def require_text(self) -> None:
        if not self.settings.keep_text:
            raise without_text()

    def how_to_update(self, **change: object) -> str:
        """The words that tell a user how to change some settings."""
        if self.path is None:
            return f"Call update({', '.join(f'{n}={value!r}' for n, value in change.items())})"
        flags = (
            f"--{name.replace('_', '-')} "
            f"{','.join(value) if isinstance(value, list) else value or 'none'}"
            for name, value in change.items()
        )
        return f"Run `wordstats update {shlex.quote(shown(self.path))} {' '.join(flags)}`"

    def close(self, because: str = "is closed") -> None:
        self._loaded.clear()
        self.connections.close(because)
        if self.workspace is not None:
            self.workspace.close()
