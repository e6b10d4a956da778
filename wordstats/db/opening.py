"""Open a corpus file. All of a program's handles on one file share one DuckDB."""

import tempfile
import threading
import uuid
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import duckdb

from wordstats.db import file
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.store import Store
from wordstats.disk.paths import unfinished
from wordstats.disk.workspace import Workspace
from wordstats.errors import CorpusFileError

_INODES: "weakref.WeakKeyDictionary[Store, int]" = weakref.WeakKeyDictionary()
_LOCK = threading.RLock()


def stores_at(path: Path | None) -> list[Store]:
    with _LOCK:
        return [s for s in _INODES if s.path == path and not s.connections.closed_because]


def open_store(path: Path, write: bool, resources: Resources) -> Store:
    if not path.exists() and unfinished(path).exists():
        raise CorpusFileError(
            f"The build of {path} has not finished. If it was stopped, run the same build again, "
            "and it will go on from its last finished stage."
        )
    if not path.exists():
        raise CorpusFileError(
            f"There is no file {path}.", "Check the path, or make one with {build()}."
        )
    if write:
        file.check_writable(path)
    with _LOCK:
        for store in stores_at(path):
            # DuckDB would go on serving the old file for as long as anyone here has it open.
            if _INODES[store] != path.stat().st_ino:
                store.close(because="was replaced by a new build")
        others = stores_at(path)
        if others:
            resources = resources.beside(others[0].resources)
        else:
            file.check_is_duckdb(path)
        connection = file.connect(path, write)
        try:
            workspace = Workspace(beside=path) if write else None
            if not others:
                _spill_to(connection, workspace)
            resources.apply(Runner(connection))
            store = Store(connection, path, resources, workspace)
        except BaseException:
            connection.close()
            raise
        for other in others:
            other.resources, store.lock = resources, other.lock
        _INODES[store] = path.stat().st_ino
        return store


@contextmanager
def closed_meanwhile(path: Path) -> Iterator[None]:
    """Close every handle that can write the file, and then open each on what has its name."""

    def reconnect(store: Store) -> duckdb.DuckDBPyConnection:
        connection = file.connect(path, write=True)
        _spill_to(connection, store.workspace)
        store.resources.apply(Runner(connection))
        _INODES[store] = path.stat().st_ino
        return connection

    with ExitStack() as stack:
        for store in stores_at(path):
            stack.enter_context(store.connections.let_go(partial(reconnect, store)))
        if file.is_open_for_writing_here(path):
            raise CorpusFileError(
                f"This change writes {path} anew, and a DuckDB connection of this program holds "
                "the file. Nothing has changed. Close that connection, and try again."
            )
        yield


def _spill_to(connection: duckdb.DuckDBPyConnection, workspace: Workspace | None) -> None:
    # Readers may not be allowed to write beside the file, and must not share spill files.
    folder = workspace.path if workspace else Path(tempfile.gettempdir())
    with suppress(duckdb.NotImplementedException):
        Runner(connection).configure(temp_directory=str(folder / uuid.uuid4().hex))
