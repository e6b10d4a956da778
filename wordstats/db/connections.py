"""One database's connections: a cursor for each piece of work, so that threads can share it."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import duckdb

from wordstats.db.runner import Runner
from wordstats.errors import CorpusFileError

# How long new work holds back for one who wants the file alone. Work can wait on other work.
_COURTESY_SECONDS = 1


class Connections:
    def __init__(self, root: duckdb.DuckDBPyConnection) -> None:
        self.closed_because: str | None = None
        self._root = root
        self._lock = threading.Condition()
        self._users, self._is_wanted = 0, False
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

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Work that `let_go` waits for."""
        with self._lock:
            self._lock.wait_for(lambda: not self._is_wanted, _COURTESY_SECONDS)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                self._lock.notify_all()

    @contextmanager
    def let_go(self, reconnect: Callable[[], duckdb.DuckDBPyConnection]) -> Iterator[None]:
        """Close the file for a moment, during which other threads wait."""
        with self._lock:
            try:
                self._is_wanted = True
                self._lock.wait_for(lambda: not self._users)
            finally:
                self._is_wanted = False
                self._lock.notify_all()
            try:
                self._close_all()
                yield
            finally:
                self._per_thread = threading.local()
                try:
                    self._root = reconnect()
                except BaseException:
                    self.closed_because = "could not be opened again after a change"
                    raise

    def close(self, because: str) -> None:
        self.closed_because = self.closed_because or because
        self._close_all()

    def _close_all(self) -> None:
        for cursor in [*self._cursors, self._root]:
            cursor.close()

    def check_open(self) -> None:
        if self.closed_because:
            raise CorpusFileError(f"This corpus {self.closed_because}. Open it again.")
