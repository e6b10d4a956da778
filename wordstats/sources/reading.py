"""Read a list of files, in order, as batches of documents."""

import dataclasses
import hashlib
import itertools
import os
import uuid
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from wordstats.disk.paths import path_digest
from wordstats.errors import (
    SettingsError,
    SourceError,
    collected_warnings,
    counted,
    listing,
    warn,
)
from wordstats.errors.cures import Message
from wordstats.sources.archives import decompressed
from wordstats.sources.cleaning import cleaned, without_licence
from wordstats.sources.decode import decoded, read_text
from wordstats.sources.delimited import delimited_grid
from wordstats.sources.documents import BATCH_BYTES, BATCH_ROWS, Documents
from wordstats.sources.excel import excel_grid
from wordstats.sources.files import InputFile, find_files, unpacked
from wordstats.sources.formats import READERS, STREAMED
from wordstats.sources.frames import as_table, read_parquet
from wordstats.sources.grid import grid_table
from wordstats.sources.metadata import metadata_for
from wordstats.sources.name_patterns import from_names
from wordstats.sources.options import ReadOptions
from wordstats.sources.parts import NotTextError, Opened, Part, as_documents, filled_from
from wordstats.sources.records import read_records
from wordstats.sources.table import Table

# A token with its annotation takes as much room in a batch as this many characters of text.
_BYTES_A_TOKEN = 25


def refuse_metadata(options: ReadOptions) -> None:
    if options.metadata is not None:
        raise SettingsError(
            "Metadata is joined to text files by name, and this source has none.",
            "Leave out {metadata}, and put it in a table beside the text.",
        )


def read_table(
    given: object, options: ReadOptions, scratch: Path, what: str, as_written: bool = False
) -> pl.DataFrame:
    """A frame, or one file of a table, whole. With `as_written`, a file's cells get no types."""
    table = as_table(given, what)
    if isinstance(given, str | os.PathLike):
        files = find_files([given], None, scratch)
        # Excel saves a table with tabs as .txt, and LIWC one with commas as .dicx.
        if len(files) == 1 and files[0].kind not in READERS.keys() - {"text"} | {"zip"}:
            with decompressed(files[0].path, files[0].name, scratch) as path:
                opened = Opened(path, files[0].name, options)
                table = _table(opened, files[0].kind, scratch / uuid.uuid4().hex)
                if as_written:
                    texts = {**table.schema, **dict.fromkeys(table.readings, pl.String())}
                    table = dataclasses.replace(table, schema=texts, readings={}, doubts={})
                return table.whole()
    if table is None:
        raise SettingsError(f"{what} must be a DataFrame or one CSV, JSON, Parquet or Excel file.")
    return table.whole()


class FileReader:
    def __init__(self, files: Sequence[InputFile], options: ReadOptions, scratch: Path) -> None:
        self._options, self._scratch = options, scratch
        self._failures: dict[str, list[Message]] = {}  # by their cure
        self._untagged: list[str] = []
        self.files: list[InputFile] = []
        self._are_several = len(files) > 1 or files[0].kind == "zip"
        for file in files:
            with self._attempt(file):
                is_zip = file.kind == "zip"
                self.files += unpacked(file, options.input_format, scratch) if is_zip else [file]
        categories = self._categories()
        names = [file.name for file in self.files if file.kind in READERS]
        if names and len(names) == len(self.files) and options.is_given("text_column"):
            raise SettingsError(
                f"A column is named, but {names[0]} is read as one document.",
                "Leave out {text_column}; or, if it is a table, name its {input_format}.",
            )
        # Each has a row for some files. A later one says more than an earlier, or the file itself.
        self._joined: list[tuple[dict[str, int], pl.DataFrame]] = []
        if categories:
            listed = [categories.get(Path(name).name) for name in names]
            self._join(names, pl.DataFrame({"category": listed}, {"category": pl.String}))
        if options.name_pattern is not None:
            every = [file.name for file in self.files]
            self._join(every, from_names(every, options))
        if not names:
            refuse_metadata(options)
        elif options.metadata is not None:
            table = read_table(options.metadata, options, scratch, "The metadata")
            self._join(names, metadata_for(names, table))

    def digest(self) -> str | None:
        """Of all that decides what is read: the files, their metadata and the options."""
        try:
            files = [
                (file.name, path_digest(file.origin), file.content_digest) for file in self.files
            ]
        except PermissionError:
            return None
        metadata = [(table.schema, table.rows()) for _, table in self._joined]
        options = self._options.remembered() | {"on_error": self._options.on_error}
        return hashlib.sha256(ascii([files, metadata, options]).encode()).hexdigest()

    def batches(self) -> Iterator[Documents]:
        total = sum(file.path.stat().st_size for file in self.files) or 1
        done = waiting = 0
        parts: list[tuple[str, Part]] = []

        def flushed(share: float) -> Iterator[Documents]:
            nonlocal parts, waiting
            batch, parts, waiting = parts, [], 0
            if batch:
                yield self._with_metadata(as_documents(batch, self._options, share))

        for file in self.files:
            size, read = file.path.stat().st_size, 0
            if file.kind in READERS:
                for part in self._parts(file):
                    if waiting >= BATCH_BYTES or (parts and part.kind != parts[0][1].kind):
                        yield from flushed((done + min(read, size)) / total)
                    parts.append((file.name, part))
                    read, waiting = read + _bytes(part), waiting + _bytes(part)
            else:
                yield from flushed(done / total)
                for batch in self._rows(file):
                    share = (done + size * (batch.share_read or 0)) / total
                    yield self._with_metadata(dataclasses.replace(batch, share_read=share))
            done += size
        yield from flushed(1.0)
        if self._untagged:
            warn(f"Left out what is not such text as the rest: {listing(self._untagged)}.")
        for alike in self._failures.values():
            heading = f"Left out {counted(len(alike), 'unreadable file')}:"
            warn("\n  ".join([heading, *(failure.cause for failure in alike)]), alike[0].cure)

    @contextmanager
    def _attempt(self, file: InputFile) -> Iterator[None]:
        try:
            yield
        except (SourceError, PermissionError) as error:
            said = error if isinstance(error, SourceError) else SourceError(str(error))
            cause = said.cause if file.name in said.cause else f"{file.name}: {said.cause}"
            if isinstance(error, NotTextError) and self._are_several:
                self._untagged.append(file.name)
            elif self._options.on_error == "stop":
                cure = said.cure.sentence
                if self._are_several:
                    # Not as a value, which a call in the first sentence would take up.
                    cure = f"{cure} To go on without such files, set {{on_error}} to skip.".strip()
                raise SourceError(cause, cure, **said.cure.values) from error
            else:
                self._failures.setdefault(repr(said.cure), []).append(Message(cause, said.cure))

    def _parts(self, file: InputFile) -> Iterator[Part]:
        with self._attempt(file), decompressed(file.path, file.name, self._scratch) as path:
            read, opened = READERS[file.kind], Opened(path, file.name, self._options)
            if file.kind in STREAMED and self._options.on_error == "skip":
                # A file that is left out must leave nothing behind, so it is first tried whole.
                with collected_warnings():
                    deque(read(opened), maxlen=0)
            for part in read(opened):
                is_a_book = file.kind in ("html", "epub") and self._options.markup != "none"
                yield part._replace(body=without_licence(str(part.body))) if is_a_book else part

    def _rows(self, file: InputFile) -> Iterator[Documents]:
        copy = self._scratch / uuid.uuid4().hex
        batches: Iterator[Documents] = iter(())
        first = []
        # A table is checked whole before its first batch, so one that is left out leaves nothing.
        with self._attempt(file), decompressed(file.path, file.name, self._scratch) as path:
            table = _table(Opened(path, file.name, self._options), file.kind, copy)
            batches = table.documents(self._options, file.name)
            first = list(itertools.islice(batches, 1))
        for batch in itertools.chain(first, batches):
            yield cleaned(batch, self._options.markup)
        copy.unlink(missing_ok=True)

    def _categories(self) -> dict[str, str]:
        """NLTK's tagged corpora list each file's category in cats.txt."""
        lists = [f for f in self.files if Path(f.name).name == "cats.txt"]
        if not any(f.kind == "tagged" or not Path(f.name).suffix for f in self.files):
            return {}
        self.files = [file for file in self.files if file not in lists]
        texts = (read_text(file.path, self._options.encoding, file.name) for file in lists)
        rows = (line.split(maxsplit=1) for text in texts for line in text.splitlines())
        return {Path(row[0]).name: row[1].strip() for row in rows if len(row) == 2}

    def _join(self, names: list[str], rows: pl.DataFrame) -> None:
        self._joined.append(({name: row for row, name in enumerate(names)}, rows))

    def _with_metadata(self, documents: Documents) -> Documents:
        about = documents.about
        for row_of, table in self._joined:
            if len(about) and about["source_path"][0] in row_of:
                rows = table[[row_of[name] for name in about["source_path"]]]
                taken = {name.lower() for name in rows.columns}
                own = [column for column in about if column.name.lower() not in taken]
                about = pl.DataFrame([own[0], *(filled_from(c, about) for c in rows), *own[1:]])
        return dataclasses.replace(documents, about=about)


def _table(file: Opened, kind: str, copy: Path) -> Table:
    if kind == "parquet":
        return read_parquet(file.path, file.name)
    if kind == "excel":
        return grid_table(excel_grid(file.path, file.name, file.options), file.options)
    # The readers then see one encoding, one line end and a plain file name.
    with copy.open("wb") as output:
        output.writelines(map(str.encode, decoded(file.path, file.options.encoding, file.name)))
    if kind == "json":
        return read_records(copy, file.name, file.options)
    return grid_table(delimited_grid(copy, file.name, file.options, kind != "csv"), file.options)


def _bytes(part: Part) -> int:
    body = part.body
    size = len(body) if isinstance(body, str) else _BYTES_A_TOKEN * sum(len(s.parse) for s in body)
    return size + BATCH_BYTES // BATCH_ROWS
