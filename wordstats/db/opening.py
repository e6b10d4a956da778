"""Open a corpus file. All of a program's handles on one file share one DuckDB."""

import tempfile
import threading
import uuid
import weakref
from contextlib import suppress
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
            # Readers may not be allowed to write beside the file, and must not share spill files.
            spill = workspace.path if workspace else Path(tempfile.gettempdir())
            if not others:
                with suppress(duckdb.NotImplementedException):
                    Runner(connection).configure(temp_directory=str(spill / uuid.uuid4().hex))
            resources.apply(Runner(connection))
            store = Store(connection, path, resources, workspace)
        except BaseException:
            connection.close()
            raise
        for other in others:
            other.resources = resources
        _INODES[store] = path.stat().st_ino
        return store
