"""A hidden folder for half-built and spilled data, which the next build clears if ours cannot."""

import hashlib
import os
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordstats.errors import CorpusFileError
from wordstats.errors.failures import errors_explained

_PREFIX = ".wordstats-"


class Workspace:
    """Held by a file lock, which the system lets go of when the process dies."""

    def __init__(self, beside: Path | None) -> None:
        parent = beside.parent if beside else Path(tempfile.gettempdir())
        if not parent.is_dir():
            raise CorpusFileError(
                f"There is no folder {parent}. Create it, or choose another path."
            )
        _sweep(parent)
        self.path = parent / f"{_PREFIX}{uuid.uuid4().hex}"
        # The lock comes before the folder, so a sweep never finds a live folder unlocked.
        lock = FileLock(f"{self.path}.lock", thread_local=False)
        try:
            lock.acquire()
        except PermissionError as error:
            raise CorpusFileError(f"Cannot write in {parent}. Choose another folder.") from error
        self.close = weakref.finalize(self, _remove, self.path, lock)
        self.path.mkdir(mode=0o700)


@contextmanager
def drafts_for(*targets: Path) -> Iterator[list[Path]]:
    """Files to write, which take the targets' names only once all are whole."""
    workspace = Workspace(beside=targets[0])
    try:
        drafts = [workspace.path / f"{n}{target.suffix}" for n, target in enumerate(targets)]
        with errors_explained(f"writing {targets[0].name}"):
            yield drafts
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)
    finally:
        workspace.close()


@contextmanager
def claimed(target: Path) -> Iterator[bool]:
    """Whether this is the only build of that file, and stays so. A sweep clears a dead claim."""
    digest = hashlib.sha256(os.fsencode(target.name)).hexdigest()[:32]
    lock = FileLock(target.with_name(f"{_PREFIX}{digest}.lock"))
    try:
        lock.acquire(blocking=False)
    except (Timeout, PermissionError):
        yield False
        return
    try:
        yield True
    finally:
        _remove(Path(lock.lock_file).with_suffix(""), lock)


def _remove(folder: Path, lock: FileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)


def _sweep(parent: Path) -> None:
    for lock_path in parent.glob(f"{_PREFIX}{'[0-9a-f]' * 32}.lock"):
        # Someone else's folder is theirs to clear.
        with suppress(Timeout, OSError):
            lock = FileLock(lock_path)
            lock.acquire(blocking=False)
            _remove(lock_path.with_suffix(""), lock)
