"""Open zip files and compressed files within stated limits."""

import bz2
import lzma
import sys
import unicodedata
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from wordstats.errors import SourceError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_UNPACKED_BYTES = 4_000_000_000
# The markup of a document is held in memory as a tree, at several times its size.
MAX_DOCUMENT_UNPACKED_BYTES = 500_000_000
# No text packs a thousandfold, so a file that does is refused before it has filled the disk.
_MOST_RATIO, _ALWAYS_BYTES = 1000, 200_000_000
MAX_ENTRIES = 100_000
MAX_NESTING = 3
COMPRESSED: dict[str, Callable[[Path], Any]] = {
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Reddit's dumps are written with the longest window that there is.
    ".zst": lambda path: zstd.open(path, options={zstd.DecompressionParameter.window_log_max: 31}),
}
_UTF8_FLAG = 0x800


@contextmanager
def opened_zip(path: Path, name: str, most_bytes: int) -> Iterator[zipfile.ZipFile]:
    with _unpacking(name), zipfile.ZipFile(path) as archive:
        size, entries = sum(e.file_size for e in archive.infolist()), len(archive.infolist())
        if size > most_bytes or entries > MAX_ENTRIES:
            raise SourceError(
                f"{name} unpacks to {size:,} bytes in {entries:,} files; the limits are "
                f"{most_bytes:,} and {MAX_ENTRIES:,}. If you trust it, unpack it yourself."
            )
        yield archive


def entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and with their accents apart."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


@contextmanager
def decompressed(path: Path, name: str, scratch: Path) -> Iterator[Path]:
    """The file, or for the time being a plain copy. The readers of text take gzip as it is."""
    if path.suffix.lower() not in COMPRESSED:
        yield path
        return
    copy = scratch / uuid.uuid4().hex
    most = min(max(_MOST_RATIO * path.stat().st_size, _ALWAYS_BYTES), MAX_UNPACKED_BYTES)
    try:
        with opened_stream(path, name) as packed, copy.open("wb") as output:
            while chunk := packed.read(1 << 20):
                if output.tell() + len(chunk) > most:
                    raise SourceError(
                        f"{name} unpacks to over {most:,} bytes, which is the limit for its size. "
                        "If you trust it, unpack it yourself."
                    )
                output.write(chunk)
        yield copy
    finally:
        with suppress(OSError):
            copy.unlink()


@contextmanager
def opened_stream(path: Path, name: str) -> Iterator[IO[bytes]]:
    with _unpacking(name), COMPRESSED[path.suffix.lower()](path) as stream:
        yield stream


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    faults = zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstd.ZstdError, EOFError, KeyError
    try:
        yield
    except (*faults, RuntimeError, OSError) as error:
        # bzip2 reports bad data as an OSError without a number.
        if getattr(error, "errno", None):
            raise
        raise SourceError(
            f"Cannot unpack {name} ({error}). It is damaged, has a password, or is of another kind "
            "than its name says. Save it again."
        ) from error


def check_unpacked_size(path: Path, name: str) -> None:
    if zipfile.is_zipfile(path):
        with opened_zip(path, name, MAX_UNPACKED_BYTES):
            pass
