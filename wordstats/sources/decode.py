"""Bytes to text, strictly."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from wordstats.errors import SettingsError, SourceError
from wordstats.settings import MAX_DOCUMENT_BYTES

_CURE = "Name its {encoding}, such as latin-1, cp1252, shift_jis or utf-16, or save it as UTF-8."
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CHUNK_CHARACTERS = 1 << 18


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, TypeError) as error:
        raise SettingsError(
            f"{encoding!r} is not a text encoding. Try utf-8, latin-1, cp1252 or shift_jis."
        ) from error


def marked_encoding(start: bytes) -> str | None:
    """What the byte-order mark at a file's start says, if there is one."""
    return next((encoding for mark, encoding in _MARKS.items() if start.startswith(mark)), None)


def decoded(path: Path, encoding: str, name: str, by_line: bool = False) -> Iterator[str]:
    """A file, gzipped or not, in pieces. Every kind of line end is read as a newline."""
    codec = codecs.lookup(encoding).name
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig" if codec == "utf-8" else codec) as stream:
            # A mark only words the error: it never overrules the encoding that was named.
            marked = marked_encoding(stream.buffer.peek(4))
            if marked and not codec.startswith(marked):
                raise SourceError(
                    f"{name} is marked as {marked.upper()}, not {encoding}.",
                    "Read it with {encoding}. If other files differ, build from those, and then "
                    "use {add()} for this one.",
                    encoding=marked,
                )
            chunks = iter(lambda: stream.read(_CHUNK_CHARACTERS), "")
            try:
                yield from _checked(stream if by_line else chunks, name)
            except UnicodeError as error:
                place = _place(stream.buffer, error)
                raise SourceError(f"{name} is not valid {encoding}{place}.", _CURE) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SourceError(f"{name} is not a whole gzip file ({error}). Fetch it again.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise SourceError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def read_text(path: Path, encoding: str, name: str) -> str:
    """One document."""
    too_long = SourceError(
        f"{name} is one document of over {MAX_DOCUMENT_BYTES:,} bytes, which is the limit. "
        "Split it into several files."
    )
    if path.is_file() and path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise too_long
    # Until its size is known it is held as bytes, since a string can take four times the memory.
    utf8 = bytearray()
    for chunk in decoded(path, encoding, name):
        utf8 += chunk.encode()
        if len(utf8) > MAX_DOCUMENT_BYTES:
            raise too_long
    return utf8.decode()


def _checked(pieces: Iterable[str], name: str) -> Iterator[str]:
    """UTF-16 without a BOM is often valid UTF-8, and would be counted letter by letter."""
    line = 1
    for number, piece in enumerate(pieces):
        before, nul, _ = piece.partition("\0")
        line += before.count("\n")
        if nul:
            raise SourceError(
                f"{name} has a NUL character on line {line:,}, so it is damaged, not text, "
                f"or in another encoding.",
                _CURE,
            )
        yield piece if number else piece.removeprefix("\ufeff")


def _place(raw: IO[bytes], error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return f" ({error})"
    offset = raw.tell() - len(error.object) + error.start
    raw.seek(0)
    line = raw.read(offset).count(b"\n") + 1
    return f" on line {line:,} (byte {offset:,} is 0x{error.object[error.start]:02x})"
