"""Which files a path, a folder or a glob means, and what kind each is."""

import glob
import hashlib
import os
import re
import shutil
import sys
import uuid
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wordstats.disk.paths import UNFINISHED_SUFFIX
from wordstats.errors import SourceError, counted, listing, warn
from wordstats.sources.archives import (
    COMPRESSED,
    MAX_ENTRIES,
    MAX_NESTING,
    MAX_UNPACKED_BYTES,
    entry_name,
    opened_stream,
    opened_zip,
)

# Each entry uses up room too, or nested zips of empty files could multiply without limit.
_ENTRY_BYTES = MAX_UNPACKED_BYTES // MAX_ENTRIES // 10
SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "json": (".json", ".jsonl", ".ndjson"),
    "parquet": (".parquet", ".pq"),
    "excel": (".xlsx", ".xlsm", ".xls", ".ods"),
    "pdf": (".pdf",),
    "word": (".docx", ".docm"),
    "opendocument": (".odt",),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".tei"),
    "epub": (".epub",),
    "subtitles": (".srt", ".vtt"),
    "conllu": (".conllu",),
    "vertical": (".vrt", ".vert"),
    "tagged": (".pos",),
    "chat": (".cha",),
    "zip": (".zip",),
}
# Some of these would decode, and their markup would be counted as words.
_NOT_TEXT = """.doc .rtf .pages .ppt .pptx .mobi .tar .tgz .7z .rar .duckdb .tex .eml .mbox .mht .ps
    .eaf .exb .trs .textgrid .ass .ssa .ttml .sbv .bib .ris .ipynb .sgm .sgml .mrg .psd .conll"""
_OF_THE_SYSTEM = re.compile(r"(?i)\.[^.]|__MACOSX|~\$|desktop\.ini$|thumbs\.db$")
_ABOUT_THE_TEXTS = re.compile("(?i)readme|contents|licen[cs]e|copying|copyright")
_READABLE = f"wordstats reads {' '.join(suffixes[0] for suffixes in SUFFIXES.values())} files"


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str  # as shown and stored
    kind: str
    archive: Path | None = None  # the zip that `path` was unpacked from

    @property
    def origin(self) -> Path:
        return self.archive or self.path

    @cached_property
    def content_digest(self) -> str:
        with self.path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


TABLES = ("csv", "tsv", "excel")


def kind_of(path: Path) -> str | None:
    suffix = _suffix(path)
    known = next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes), None)
    # Dumps of posts are published under names such as RC_2020-01.zst.
    is_dump = not known and path.suffix.lower() in COMPRESSED and _has_records(path)
    return "json" if is_dump else known


def find_files(
    given: Iterable[str | os.PathLike[str]],
    input_format: str | None,
    scratch: Path,
    leave_out: Collection[Path] = (),
) -> list[InputFile]:
    """In the order given, and by name within a folder or a glob."""
    files: dict[Path, InputFile] = {}
    skipped: list[str] = []
    for item in [os.fspath(path) for path in given]:
        if item == "-" or (os.path.exists(item) and Path(item).is_fifo()):
            found = [_spooled(item, input_format, scratch / f"stream-{len(files)}")]
        elif os.path.exists(item) and not _is_input(Path(item), leave_out):
            found = []  # a shell's * brings the metadata and the corpus along
        elif os.path.isfile(item):
            found = [_named_file(Path(item), input_format)]
        else:
            paths = [path for path in _expand(item) if _is_input(path, leave_out)]
            kinds = _kinds([path for path in paths if path.is_file()], input_format)
            found = [_named_file(path, input_format) for path in kinds]
            skipped += [path.as_posix() for path in paths if path not in kinds]
            if not found:
                raise SourceError(
                    f"{item} holds no readable file{': only ' + listing(paths) if paths else ''}. "
                    f"{_READABLE}.",
                    "For others, name their {input_format}.",
                )
        for file in found:
            if files.setdefault(file.path.resolve(), file) is not file:
                warn(f"{file.name} is named more than once, and is read once.")
    if not files:
        raise SourceError("The only input is the corpus or its metadata. Name the text to read.")
    _warn_of_skipped(skipped)
    return list(files.values())


def _is_input(path: Path, leave_out: Collection[Path]) -> bool:
    is_unfinished = UNFINISHED_SUFFIX in (path.suffix, path.parent.suffix)
    return path.resolve() not in leave_out and not is_unfinished


def unpacked(file: InputFile, input_format: str | None, scratch: Path) -> list[InputFile]:
    """The readable files in a zip, under names of ours: no entry chooses where it is written."""
    room, skipped = MAX_UNPACKED_BYTES, []
    named = None if input_format == "zip" else input_format

    def members(outer: InputFile, depth: int) -> Iterator[InputFile]:
        nonlocal room
        if depth > MAX_NESTING:
            raise SourceError(
                f"{outer.name} is over {MAX_NESTING} zips deep, which is the limit. Unpack it."
            )
        with opened_zip(outer.path, outer.name, room) as archive:
            room -= sum(entry.file_size + _ENTRY_BYTES for entry in archive.infolist())
            entries = [
                (Path(entry_name(entry)), entry)
                for entry in sorted(archive.infolist(), key=lambda e: entry_name(e).split("/"))
                if not entry.is_dir()
                and not any(map(_OF_THE_SYSTEM.match, entry_name(entry).split("/")))
            ]
            kinds = _kinds([inner for inner, _ in entries], named)
            for inner, entry in entries:
                name = f"{outer.name}/{entry_name(entry)}"
                if (kind := kinds.get(inner)) is None:
                    skipped.append(name)
                    continue
                copy = scratch / (uuid.uuid4().hex + _packing(inner))
                with archive.open(entry) as packed, copy.open("wb") as output:
                    shutil.copyfileobj(packed, output)
                member = InputFile(copy, name, kind, file.path)
                yield from members(member, depth + 1) if kind == "zip" else [member]

    found = list(members(file, 1))
    if not found:
        raise SourceError(f"{file.name} holds no readable file. {_READABLE}.")
    _warn_of_skipped(skipped)
    return found


def _warn_of_skipped(skipped: Sequence[object]) -> None:
    if skipped:
        warn(f"Skipped {counted(len(skipped), 'file')}: {listing(skipped, 20)}. {_READABLE}.")


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(_packing(path))).suffix


def _packing(path: Path) -> str:
    return path.suffix.lower() if path.suffix.lower() in (".gz", *COMPRESSED) else ""


def _kind(path: Path, input_format: str | None) -> str | None:
    """The format that is named for a zip is that of the files in it."""
    return "zip" if _suffix(path) == ".zip" else input_format or kind_of(path)


def _kinds(paths: list[Path], input_format: str | None) -> dict[Path, str]:
    """Of the readable ones. If most files have no suffix, as in older corpora, those are text."""
    known = {path: kind for path in paths if (kind := _kind(path, input_format))}
    bare = {p for p in paths if not _suffix(p) and not _ABOUT_THE_TEXTS.fullmatch(p.name)}
    if len(bare - known.keys()) <= len(known):
        return known
    return {path: known.get(path, "text") for path in paths if path in known or path in bare}


def _has_records(path: Path) -> bool:
    """Whether it starts as JSON does."""
    is_packed = path.suffix.lower() in COMPRESSED
    with (
        suppress(OSError, SourceError),
        opened_stream(path, str(path)) if is_packed else path.open("rb") as stream,
    ):
        return bool(re.match(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"[^"]*"\s*:', stream.read(1000)))
    return False


def _named_file(path: Path, input_format: str | None) -> InputFile:
    if input_format is None and _suffix(path) in _NOT_TEXT.split():
        raise SourceError(
            f"{path} is of a kind that cannot be read: {_READABLE}.",
            "Convert it, or count it as it stands with {input_format}.",
            input_format="text",
        )
    name = os.fsencode(path.as_posix()).decode(errors="backslashreplace")
    kind = _kind(path, input_format)
    if kind is None and _has_records(path):
        raise SourceError(
            f"{name} looks like JSON, whose keys would be counted as words.",
            "Set {input_format} to json, or to text to count it as it stands.",
        )
    return InputFile(path, name, kind or "text")


def _spooled(item: str, input_format: str | None, copy: Path) -> InputFile:
    """A stream can be read only once, and the readers need to look twice."""
    with copy.open("wb") as output:
        if item == "-":
            shutil.copyfileobj(sys.stdin.buffer, output)
        else:
            with Path(item).open("rb") as pipe:
                shutil.copyfileobj(pipe, output)
    return InputFile(copy, "<stdin>" if item == "-" else item, input_format or "text")


def _expand(item: str) -> Iterator[Path]:
    matches = [item] if os.path.isdir(item) else glob.glob(os.path.expanduser(item), recursive=True)
    if not matches:
        raise SourceError(
            f"No file, folder or glob matches {item!r:.200}. Check the path; "
            "in Python, text itself goes in a list: build([text])."
        )
    paths: set[Path] = set()
    for match in map(Path, matches):
        paths.update(_walk(match) if match.is_dir() else [match])
    # Excel keeps a hidden ~$ file beside every open workbook.
    visible = (p for p in paths if p.name[0] == "." or not _OF_THE_SYSTEM.match(p.name))
    yield from sorted(visible, key=lambda p: p.parts)


def _walk(folder: Path) -> Iterator[Path]:
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except PermissionError as error:
        raise SourceError(f"Cannot list {folder}. Change its permissions.") from error
    for entry in entries:
        # A linked folder may lead in a circle, so it is reported as skipped.
        yield from _walk(entry) if entry.is_dir() and not entry.is_symlink() else [entry]
