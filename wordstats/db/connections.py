"""One database's connections: a cursor for each piece of work, so that threads can share it."""

import threading
import weakref
from contextlib import suppress

import duckdb

from wordstats.db.runner import Runner
from wordstats.errors import CorpusFileError


class Connections:
    def __init__(self, root: duckdb.DuckDBPyConnection) -> None:
        self.closed_because: str | None = None
        self._root = root
        self._lock = threading.Lock()
        self._per_thread = threading.local()
        self._cursors: weakref.WeakKeyDictionary[duckdb.DuckDBPyConnection, int]
        self._cursors = weakref.WeakKeyDictionary()

    def cursor(self) -> duckdb.DuckDBPyConnection:
        self.check_open()
        with self._lock:
            cursor = self._root.cursor()
            self._cursors[cursor] = threading.get_ident()
        # Otherwise the year of a zoned timestamp would depend on the machine.
        Runner(cursor).configure(TimeZone="UTC")
        return cursor

    def this_threads(self) -> duckdb.DuckDBPyConnection:
        """The same one each time, so that its temporary tables last from query to query."""
        self.check_open()
        if not hasattr(self._per_thread, "connection"):
            self._per_thread.connection = self.cursor()
        connection: duckdb.DuckDBPyConnection = self._per_thread.connection
        return connection

    def interrupt(self, thread: int | None) -> None:
        """Stop the statements that one thread is running."""
        with self._lock:
            cursors = [cursor for cursor, owner in self._cursors.items() if owner == thread]
        for cursor in cursors:
            with suppress(duckdb.ConnectionException):  # closed meanwhile
                cursor.interrupt()

    def close(self, because: str) -> None:
        self.closed_because = self.closed_because or because
        for cursor in [*self._cursors, self._root]:
            cursor.close()

    def check_open(self) -> None:
        if self.closed_because:
            raise CorpusFileError(f"This corpus {self.closed_because}. Open it again.")
