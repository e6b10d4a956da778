"""Bytes to text, strictly."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from wordstats.errors import SettingsError, SourceError
from wordstats.settings import MAX_DOCUMENT_BYTES

_CURE = "Name its {encoding}, such as latin-1, cp1252, shift_jis or utf-16, or save it as UTF-8."
# A byte-order mark only words the error: it never overrules the encoding that was named.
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


@contextmanager
def _open_text(path: Path, encoding: str, name: str) -> Iterator[TextIO]:
    """Open a file, gzipped or not, with every kind of line end read as a newline."""
    codec = "utf-8-sig" if codecs.lookup(encoding).name.startswith("utf-8") else encoding
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=codec) as stream:
            start = stream.buffer.peek(4)
            marked = next((kind for mark, kind in _MARKS.items() if start.startswith(mark)), None)
            if marked and not codecs.lookup(encoding).name.startswith(marked):
                raise SourceError(
                    f"{name} is marked as {marked.upper()}, not {encoding}.",
                    "Read it with {encoding}. If other files differ, build from those, and then "
                    "use {add()} for this one.",
                    encoding=marked,
                )
            try:
                yield stream
            except UnicodeError as error:
                place = _place(stream.buffer, error)
                raise SourceError(f"{name} is not valid {encoding}{place}.", _CURE) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SourceError(f"{name} is not a whole gzip file ({error}). Fetch it again.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise SourceError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def read_utf8(path: Path, encoding: str = "utf-8", name: str | None = None) -> bytes:
    """One document. As a Python string, a long one would take up to four times the memory."""
    name = name or str(path)
    too_long = SourceError(
        f"{name} is one document of over {MAX_DOCUMENT_BYTES:,} bytes, which is the limit. "
        "Split it into several files."
    )
    if path.is_file() and path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise too_long
    chunks, size = [], 0
    for chunk in _utf8_chunks(path, encoding, name):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_DOCUMENT_BYTES:
            raise too_long
    return b"".join(chunks)


def lines_of(path: Path, encoding: str, name: str) -> Iterator[str]:
    """Without their ends, and without holding the file in memory."""
    with _open_text(path, encoding, name) as stream:
        for number, line in enumerate(stream, 1):
            if "\0" in line:
                _refuse_nul(line.encode(), name, number)
            yield line.removesuffix("\n").removeprefix("\ufeff")


def copy_as_utf8(path: Path, encoding: str, name: str, copy: Path) -> None:
    """The table readers then see one encoding, one line end and a plain file name."""
    with copy.open("wb") as output:
        output.writelines(_utf8_chunks(path, encoding, name))


def _utf8_chunks(path: Path, encoding: str, name: str) -> Iterator[bytes]:
    with _open_text(path, encoding, name) as stream:
        line, text = 1, stream.read(_CHUNK_CHARACTERS).removeprefix("\ufeff")
        while text:
            chunk = text.encode()
            _refuse_nul(chunk, name, line)
            yield chunk
            line, text = line + chunk.count(b"\n"), stream.read(_CHUNK_CHARACTERS)


def _refuse_nul(text: bytes, name: str, first_line: int) -> None:
    # UTF-16 without a BOM is often valid UTF-8, and would be counted letter by letter.
    if (index := text.find(b"\0")) >= 0:
        line = first_line + text.count(b"\n", 0, index)
        raise SourceError(
            f"{name} has a NUL character on line {line:,}, so it is damaged, not text, "
            f"or in another encoding.",
            _CURE,
        )


def _place(raw: IO[bytes], error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return f" ({error})"
    offset = raw.tell() - len(error.object) + error.start
    raw.seek(0)
    line = raw.read(offset).count(b"\n") + 1
    return f" on line {line:,} (byte {offset:,} is 0x{error.object[error.start]:02x})"
