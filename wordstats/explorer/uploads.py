"""Files that were dropped on a page. Each drop has a folder of its own under `uploads`."""

import re
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from wordstats.disk.paths import shown
from wordstats.errors import SourceError
from wordstats.sources.archives import entry_name, opened_zip
from wordstats.sources.files import TABLES, kind_of

MOST_BYTES = 2_000_000_000
_DROP = re.compile("[0-9a-f]{8}")
_STALE_SECONDS = 24 * 60 * 60
_NOT_CONTENT = re.compile(r"/$|(^|/)(__MACOSX|\.[^./])")


class Uploads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "uploads"
        self._sizes: dict[str, int] = {}

    def folder_of(self, drop: str | None) -> Path:
        """As a command that is run in this folder would name it."""
        if not (folder := self._named(drop)).is_dir():
            raise SourceError("Those files are no longer here. Choose them again.")
        return Path(shown(folder))

    def files_of(self, drop: str | None) -> list[Path]:
        return sorted(path for path in self.folder_of(drop).rglob("*") if path.is_file())

    def discard(self, drop: str | None) -> None:
        shutil.rmtree(self._named(drop), ignore_errors=True)
        with suppress(OSError):
            self._folder.rmdir()

    def clear(self) -> None:
        """Our own, and any old ones. Another explorer in this folder may be using the rest."""
        for folder in self._folder.glob("*/"):
            is_stale = time.time() - folder.stat().st_mtime > _STALE_SECONDS
            if _DROP.fullmatch(folder.name) and (is_stale or folder.name in self._sizes):
                self.discard(folder.name)

    async def receive(self, drop: str, name: str, chunks: AsyncIterator[bytes]) -> Path:
        """`name` may have folders, and stays within the drop's whatever it says."""
        target = _within(self._named(drop), name)
        self._sizes.setdefault(drop, 0)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            output = target.open("xb")
        except OSError as error:
            raise SourceError(f"Cannot save {name}: {error.strerror}. Rename it.") from error
        try:
            with output:
                async for chunk in chunks:
                    self._sizes[drop] += len(chunk)
                    if self._sizes[drop] > MOST_BYTES:
                        raise SourceError(
                            f"The files are over {MOST_BYTES:,} bytes, which is the limit of an "
                            "upload. Make the corpus of some, and then add the others."
                        )
                    output.write(chunk)
        except BaseException:
            target.unlink()
            raise
        return target

    def _named(self, drop: str | None) -> Path:
        if not _DROP.fullmatch(drop or ""):
            raise SourceError("Choose some files first.")
        return self._folder / str(drop)


def unpack_if_described(path: Path) -> None:
    """A table in a zip can be chosen as the metadata only once it is a file of its own."""
    folder = path.with_suffix("")
    if kind_of(path) != "zip" or folder.exists():
        return
    # The preview names a zip that cannot be read, with the cause.
    with suppress(SourceError, OSError):
        try:
            with opened_zip(path, path.name, MOST_BYTES) as archive:
                entries = [e for e in archive.infolist() if not _NOT_CONTENT.search(e.filename)]
                if {kind_of(Path(e.filename)) in TABLES for e in entries} != {True, False}:
                    return
                for entry in entries:
                    target = _within(folder, entry_name(entry))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(entry) as packed, target.open("xb") as output:
                        shutil.copyfileobj(packed, output)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        path.unlink()


def _within(folder: Path, name: str) -> Path:
    parts = [re.sub(r'[\x00-\x1f<>:"|?*]', "_", part) for part in re.split(r"[/\\]", name)]
    if not (parts := [part for part in parts if part.strip(". ")]):
        raise SourceError("An uploaded file needs a name.")
    return folder.joinpath(*parts)
