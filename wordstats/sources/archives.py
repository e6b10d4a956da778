"""Open zip files within stated limits. zipfile never gives more than an entry declares."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordstats.errors import SourceError

MAX_UNPACKED_BYTES = 4_000_000_000
# The markup of a document is held in memory as a tree, at several times its size.
MAX_DOCUMENT_UNPACKED_BYTES = 500_000_000
MAX_ENTRIES = 100_000
MAX_NESTING = 3


@contextmanager
def opened_zip(path: Path, name: str, most_bytes: int) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            size, entries = sum(e.file_size for e in archive.infolist()), len(archive.infolist())
            if size > most_bytes or entries > MAX_ENTRIES:
                raise SourceError(
                    f"{name} unpacks to {size:,} bytes in {entries:,} files; the limits are "
                    f"{most_bytes:,} and {MAX_ENTRIES:,}. If you trust it, unpack it yourself."
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError) as error:
        raise SourceError(
            f"Cannot unpack {name} ({error}). It is damaged, has a password, or is of another kind "
            "than its name says. Save it again."
        ) from error


def check_unpacked_size(path: Path, name: str) -> None:
    if zipfile.is_zipfile(path):
        with opened_zip(path, name, MAX_UNPACKED_BYTES):
            pass
