"""Write a corpus's file anew. DuckDB leaves a deleted row in the file's bytes, so that is the only
way to be rid of it."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wordstats.db import file
from wordstats.db.opening import closed_meanwhile, open_store, stores_at
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.disk.workspace import Workspace
from wordstats.errors import CorpusFileError
from wordstats.errors.failures import errors_explained

_OWN_TABLE_CURE = (
    "Nothing has changed. DuckDB cannot copy a table that refers to itself by a foreign key, so "
    "make any such table of yours again without that key."
)


@contextmanager
def rewritten(store: Store) -> Iterator[Store]:
    """A twin to change. Its rows then replace the corpus, which until that rename is untouched."""
    if (path := store.path) is None:
        yield store
        return
    with (
        store.lock,
        closing(Workspace(beside=path)) as folder,
        errors_explained("saving the corpus"),
    ):
        twin_path, draft = folder.path / "twin.duckdb", folder.path / file.DRAFT_NAME
        _checkpoint(store)
        # A process that closes a file drops all its locks on it, so DuckDB must not have it open.
        with closed_meanwhile(path):
            copied = _stamp(path)
            shutil.copyfile(path, twin_path)
        with closing(open_store(twin_path, True, store.resources)) as twin:
            twin.is_thrown_away = True
            with twin.runner() as runner:
                runner.forgo_checkpoints()
            yield twin
            with twin.runner() as runner, errors_explained("copying the corpus", _OWN_TABLE_CURE):
                runner.copy_database(runner.row(sql("storage/file_path"))["database_name"], draft)
        shutil.copymode(path, draft)
        _checkpoint(store)
        try:
            with closed_meanwhile(path):
                if _stamp(path) != copied:
                    raise CorpusFileError(
                        f"Something else wrote to {path} meanwhile, so this change was not made. "
                        "Make it again."
                    )
                draft.replace(path)
        finally:
            for same_file in stores_at(path):
                same_file.refresh()


def _checkpoint(store: Store) -> None:
    with store.runner() as runner:
        runner.connection.checkpoint()


def _stamp(path: Path) -> tuple[int, int]:
    return path.stat().st_mtime_ns, path.stat().st_size
