"""Read a list of files, in order, as batches of documents."""

import dataclasses
import itertools
import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from wordstats.errors import SettingsError, SourceError, counted, option, warn
from wordstats.sources.decode import copy_as_utf8, read_utf8
from wordstats.sources.delimited import read_delimited
from wordstats.sources.documents import BATCH_BYTES, BATCH_ROWS, Documents, text_columns
from wordstats.sources.excel import read_excel
from wordstats.sources.files import InputFile, find_files, unpacked
from wordstats.sources.frames import as_table, read_parquet
from wordstats.sources.metadata import metadata_for
from wordstats.sources.options import ReadOptions
from wordstats.sources.prose import Prose, markup, pdf, subtitles
from wordstats.sources.records import read_records
from wordstats.sources.table import Table
from wordstats.sources.treebanks import read_conllu

# Kinds of file that are one document each. A reader takes a path, its name and an encoding.
PROSE_READERS: dict[str, Callable[[Path, str, str], Prose]] = {
    "pdf": pdf.read_pdf,
    "word": markup.read_word,
    "opendocument": markup.read_open_document,
    "html": markup.read_html,
    "xml": markup.read_xml,
    "epub": markup.read_epub,
    "subtitles": subtitles.read_subtitles,
}
_TABLES = ("csv", "tsv", "json", "parquet", "excel")
_ABOUT = {"title": pl.String, "author": pl.String, "date": pl.Date, "year": pl.Int64}


def refuse_metadata(options: ReadOptions) -> None:
    if options.metadata is not None:
        raise SettingsError(
            f"{option('metadata')} is joined to text files by name, and this source has none. "
            "Put the metadata in a table beside the text."
        )


def without_markup(documents: Documents, options: ReadOptions) -> Documents:
    if (
        options.markup is None
        or documents.texts["given_tokens"].count()
        or "sentences" in documents.texts
    ):
        return documents
    texts = pl.Series([markup.html_text(text) for text in documents.texts["text"]], dtype=pl.String)
    return dataclasses.replace(documents, texts=documents.texts.with_columns(text=texts))


class FileReader:
    def __init__(self, files: Sequence[InputFile], options: ReadOptions, scratch: Path) -> None:
        self._options, self._scratch = options, scratch
        self._failures: list[str] = []
        self.files: list[InputFile] = []
        self._are_several = len(files) > 1 or files[0].kind == "zip"
        for file in files:
            with self._attempt(file):
                self.files += unpacked(file, scratch) if file.kind == "zip" else [file]
        names = [file.name for file in self.files if file.kind not in _TABLES]
        self._rows = {name: row for row, name in enumerate(names)}
        self._joined = pl.DataFrame()
        if names and len(names) == len(self.files) and options.text_column is not None:
            raise SettingsError(
                f"{option('text_column')} is given, but {names[0]} is read as one document. "
                f"If it is a table, name its {option('input_format')}."
            )
        if not names:
            refuse_metadata(options)
        elif options.metadata is not None:
            self._joined = metadata_for(names, self._metadata())

    def batches(self) -> Iterator[Documents]:
        total = sum(file.path.stat().st_size for file in self.files) or 1
        done = waiting = 0
        texts: list[tuple[str, bytes, dict[str, object]]] = []
        for file in self.files:
            size = file.path.stat().st_size
            is_whole = file.kind == "text" or file.kind in PROSE_READERS
            if texts and (not is_whole or waiting >= BATCH_BYTES):
                yield self._whole_files(texts, done / total)
                texts, waiting = [], 0
            if is_whole:
                with self._attempt(file):
                    texts.append((file.name, *self._whole_file(file)))
                    waiting += max(size, len(texts[-1][1])) + BATCH_BYTES // BATCH_ROWS
            else:
                for batch in self._many_documents(file):
                    share = (done + size * (batch.share_read or 0)) / total
                    yield dataclasses.replace(batch, share_read=share)
            done += size
        if texts:
            yield self._whole_files(texts, 1.0)
        if self._failures:
            warn(
                "\n  ".join(
                    [
                        f"Left out {counted(len(self._failures), 'unreadable file')}:",
                        *self._failures,
                    ]
                )
            )

    @contextmanager
    def _attempt(self, file: InputFile) -> Iterator[None]:
        try:
            yield
        except (SourceError, PermissionError) as error:
            reason = str(error) if file.name in str(error) else f"{file.name}: {error}"
            if self._options.on_error == "stop":
                cure = f"To go on without such files, set {option('on_error')} to skip."
                raise SourceError(reason + f"\n{cure}" * self._are_several) from error
            self._failures.append(reason)

    def _whole_file(self, file: InputFile) -> tuple[bytes, dict[str, object]]:
        encoding = self._options.encoding
        if file.kind in PROSE_READERS:
            prose = PROSE_READERS[file.kind](file.path, file.name, encoding)
            return prose.text.encode(errors="replace"), prose.about()
        text = read_utf8(file.path, encoding, file.name)
        return markup.html_text(text.decode()).encode() if self._options.markup else text, {}

    def _whole_files(
        self, files: list[tuple[str, bytes, dict[str, object]]], share: float
    ) -> Documents:
        names, texts, own = zip(*files, strict=True)
        columns = (pl.Series(n, [row.get(n) for row in own], kind) for n, kind in _ABOUT.items())
        about = pl.DataFrame([pl.Series("source_path", names), *(c for c in columns if c.count())])
        return self._with_metadata(Documents(text_columns(pl.Series(list(texts))), about, share))

    def _with_metadata(self, documents: Documents) -> Documents:
        if not self._joined.width:
            return documents
        rows = self._joined[[self._rows[name] for name in documents.about["source_path"]]]
        # The user's table says more than a file does of itself.
        taken = {name.lower() for name in rows.columns}
        own = [column for column in documents.about if column.name not in taken]
        return dataclasses.replace(documents, about=pl.DataFrame([own[0], *rows, *own[1:]]))

    def _many_documents(self, file: InputFile) -> Iterator[Documents]:
        copy = self._scratch / uuid.uuid4().hex
        batches: Iterator[Documents] = iter(())
        first = []
        # A file is checked whole before its first batch, so one that is left out leaves nothing.
        with self._attempt(file):
            if file.kind == "conllu":
                copy_as_utf8(file.path, self._options.encoding, file.name, copy)
                batches = (self._with_metadata(batch) for batch in read_conllu(copy, file.name))
            else:
                table = self._table(file, self._options, copy)
                batches = table.documents(self._options.text_column, file.name)
            first = list(itertools.islice(batches, 1))
        for batch in itertools.chain(first, batches):
            yield without_markup(batch, self._options)
        copy.unlink(missing_ok=True)

    def _table(self, file: InputFile, options: ReadOptions, copy: Path) -> Table:
        if file.kind == "parquet":
            return read_parquet(file.path, file.name)
        if file.kind == "excel":
            return read_excel(file.path, file.name, options)
        copy_as_utf8(file.path, options.encoding, file.name, copy)
        if file.kind == "json":
            return read_records(copy, file.name, options)
        return read_delimited(copy, file.name, options, tabs=file.kind == "tsv")

    def _metadata(self) -> pl.DataFrame:
        metadata = self._options.metadata
        table = as_table(metadata, "the metadata")
        if isinstance(metadata, str | os.PathLike):
            files = find_files([metadata], None, self._scratch)
            if len(files) == 1 and files[0].kind in _TABLES:
                table = self._table(files[0], self._options, self._scratch / uuid.uuid4().hex)
        if table is None:
            raise SettingsError(
                f"{option('metadata')} must be a DataFrame or one CSV, JSON, Parquet or Excel file."
            )
        return table.whole()
