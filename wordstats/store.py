"""An open corpus: its connections, its settings, and what has been loaded from it."""

import shlex
import tempfile
import threading
import uuid
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import polars as pl

from wordstats import schema
from wordstats.errors import CorpusFileError, QueryError
from wordstats.paths import shown
from wordstats.resources import Resources, errors_explained
from wordstats.runner import Runner, as_frame, sql
from wordstats.text.tokenize import Tokenizer
from wordstats.workspace import Workspace

T = TypeVar("T")
_OPEN: "weakref.WeakSet[Store]" = weakref.WeakSet()
_OPEN_LOCK = threading.RLock()


class Store:
    """Safe to share between threads: each piece of work gets a cursor of its own."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        path: Path | None,
        resources: Resources,
        workspace: Workspace | None,
    ) -> None:
        self.path, self.resources, self.workspace = path, resources, workspace
        self.inode = path and path.stat().st_ino
        self.lock = threading.RLock()
        self._connection = connection
        self._per_thread = threading.local()
        self._cursors: weakref.WeakSet[duckdb.DuckDBPyConnection] = weakref.WeakSet()
        self._closed_because: str | None = None
        self._loaded: dict[object, Any] = {}
        self.refresh()
        with _OPEN_LOCK:
            _OPEN.add(self)

    def refresh(self) -> None:
        with self.lock, self.runner() as runner:
            self.requested, self.settings = schema.read_settings(runner, self.path)
            self._loaded.clear()

    def loaded(self, key: object, load: Callable[[], T]) -> T:
        """Load something once, and keep it until the corpus changes."""
        self._check_open()
        with self.lock:
            if key not in self._loaded:
                self._loaded[key] = load()
            value: T = self._loaded[key]
            return value

    @property
    def tokenizer(self) -> Tokenizer:
        return self.loaded("tokenizer", lambda: Tokenizer(self.settings))

    @property
    def sizes(self) -> dict[str, int]:
        def load() -> dict[str, int]:
            with self.runner() as runner:
                return runner.row(sql("queries/vocabulary_sizes"))

        return self.loaded("sizes", load)

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """The calling thread's own, so that its temporary tables last from query to query."""
        self._check_open()
        if not hasattr(self._per_thread, "connection"):
            self._per_thread.connection = self._cursor()
        connection: duckdb.DuckDBPyConnection = self._per_thread.connection
        return connection

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        self._check_open()
        with self._cursor() as cursor, errors_explained("running a query"):
            yield Runner(cursor)

    @property
    def is_closed(self) -> bool:
        return self._closed_because is not None

    def user_query(self, query: str, params: Any) -> pl.DataFrame:
        cure = "`SHOW TABLES` lists the relations; only a corpus opened with write=True can change."
        with errors_explained("running a query", cure):
            return as_frame(self.connection.sql(query, params=params or None))

    def require_text(self, purpose: str) -> None:
        if not self.settings.keep_text:
            raise QueryError(
                f"{purpose} needs the text or its tokens, and this corpus was built with "
                "keep_text=False (--no-keep-text). Build it again from the text."
            )

    def how_to_update(self, **change: object) -> str:
        """The words that tell a user how to change one setting."""
        ((name, value),) = change.items()
        if self.path is None:
            return f"Call update({name}={value!r})"
        flag = name.replace("_", "-")
        written = "none" if value is None else value
        return f"Run `wordstats update {shlex.quote(shown(self.path))} --{flag} {written}`"

    def close(self, because: str = "is closed") -> None:
        self._closed_because = self._closed_because or because
        self._loaded.clear()
        for cursor in [*self._cursors, self._connection]:
            cursor.close()
        if self.workspace is not None:
            self.workspace.close()
        with _OPEN_LOCK:
            _OPEN.discard(self)

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        with _OPEN_LOCK:
            cursor = self._connection.cursor()
            self._cursors.add(cursor)
        return cursor

    def _check_open(self) -> None:
        if self._closed_because:
            raise CorpusFileError(f"This corpus {self._closed_because}. Open it again.")


def stores_at(path: Path | None) -> list[Store]:
    with _OPEN_LOCK:
        return [store for store in _OPEN if path is not None and store.path == path]


def open_store(path: Path, write: bool, resources: Resources) -> Store:
    if not path.exists():
        raise CorpusFileError(
            f"There is no file {path}. Check the path; `wordstats build INPUT -o FILE` makes one."
        )
    with _OPEN_LOCK:
        for store in stores_at(path):
            # DuckDB would go on serving the old file for as long as anyone here has it open.
            if store.inode != path.stat().st_ino:
                store.close(because="was replaced by a new build")
        is_first = not stores_at(path)
        if is_first:
            _check_is_duckdb(path)
        connection = connect(path, write)
        try:
            workspace = Workspace(beside=path) if write else None
            # Readers may not be allowed to write beside the file, and must not share spill files.
            spill = workspace.path if workspace else Path(tempfile.gettempdir())
            if is_first:
                with suppress(duckdb.NotImplementedException):
                    Runner(connection).configure(temp_directory=str(spill / uuid.uuid4().hex))
            resources.apply(Runner(connection))
            return Store(connection, path, resources, workspace)
        except BaseException:
            connection.close()
            raise


def connect(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(path, read_only=not write)
    except duckdb.Error as error:
        if "different configuration" in str(error) or "file handle conflict" in str(error):
            raise CorpusFileError(
                f"This program already has {path} open in another mode, and a file cannot be open "
                "for reading and for writing at once. Call close() on that corpus first."
            ) from error
        if "set lock" in str(error) or "another process" in str(error):
            raise CorpusFileError(
                f"{path} is locked by another program, such as a DB browser or a notebook. "
                "Close the file there. Any number of programs can read it if all do so read-only."
            ) from error
        raise CorpusFileError(
            f"Cannot open {path} ({str(error).splitlines()[0]}). Check its permissions; "
            "if it is damaged, copy or build it again."
        ) from error


def _check_is_duckdb(path: Path) -> None:
    # DuckDB would take a CSV file for a database, and go online for an SQLite one.
    if not path.is_file():
        raise schema.not_a_corpus(path)
    try:
        with path.open("rb") as stream:
            header = stream.read(12)
    except PermissionError as error:
        raise CorpusFileError(f"Cannot read {path}. Check its permissions.") from error
    if header[8:] != b"DUCK":
        raise schema.not_a_corpus(path)
