"""Whatever was passed as a source, as batches of documents."""

import dataclasses
import itertools
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.errors import SettingsError, SourceError, option
from wordstats.paths import resolved
from wordstats.settings import described, descriptions, validate
from wordstats.sources.decode import check_encoding, copy_as_utf8, read_utf8
from wordstats.sources.delimited import read_delimited
from wordstats.sources.documents import BATCH_BYTES, BATCH_ROWS, Documents, text_columns
from wordstats.sources.excel import read_excel
from wordstats.sources.files import SUFFIXES, InputFile, find_files
from wordstats.sources.frames import as_table, read_parquet
from wordstats.sources.iterables import read_iterable
from wordstats.sources.metadata import metadata_for
from wordstats.sources.records import read_records
from wordstats.sources.table import Table


@dataclass(frozen=True)
class ReadOptions:
    """What describes one source. These are not settings, and are not stored."""

    # fmt: off
    text_column: str | None = described(
        None, str,
        "The column that holds the text, or lists of tokens. By default the one named `text` in "
        "any letter case, else the only string column.")
    encoding: str = described(
        "utf-8", str, "Of text, CSV and JSON files, `metadata` too. It is never guessed.")
    metadata: Any = described(
        None, object,
        "A table to join to files. The key is the column that names the most of them, as `emma`, "
        "`emma.txt` or `austen/emma.txt`.")
    sheet: str | None = described(
        None, str, "The sheet of a workbook. By default the first visible one with any cell.")
    input_format: str | None = described(
        None, tuple(SUFFIXES), "For standard input (`-`), or to overrule a suffix.")
    # fmt: on

    def __post_init__(self) -> None:
        validate(self)
        check_encoding(self.encoding)

    @classmethod
    def taken_from(cls, arguments: dict[str, Any], *leading: Any) -> "ReadOptions":
        """Leaves the other arguments behind."""
        return cls(*leading, **{n: arguments.pop(n) for n in descriptions(cls) if n in arguments})


@dataclass(frozen=True)
class Source:
    batches: Iterable[Documents]
    files: Sequence[InputFile] = ()


def open_source(source: Any, options: ReadOptions, scratch: Path, corpus: Path | None) -> Source:
    """Finds the files now, and reads them as the batches are asked for."""
    if table := as_table(source):
        _refuse_metadata(options)
        return Source(table.documents(options.text_column, None))
    if isinstance(source, str | os.PathLike):
        source = [Path(source)] if source != "" else []
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise SourceError(
            f"Cannot read documents from {type(source).__name__}. Pass a path, a table, or a list "
            "of strings or of token lists."
        )
    rest = iter(source)
    first = list(itertools.islice(rest, 1))
    items = itertools.chain(first, rest)
    if not first or not isinstance(first[0], os.PathLike):
        _refuse_metadata(options)
        return Source(read_iterable(items, source))
    paths = list(items)
    if not all(isinstance(path, os.PathLike) for path in paths):
        raise SourceError("The list mixes paths and documents. Make every file name a Path.")
    leave_out = {
        resolved(p) for p in (corpus, options.metadata) if isinstance(p, str | os.PathLike)
    }
    files = find_files(paths, options.input_format, scratch, leave_out)
    return Source(_FileReader(files, options, scratch).batches(), files)


def _refuse_metadata(options: ReadOptions) -> None:
    if options.metadata is not None:
        raise SettingsError(
            f"{option('metadata')} is joined to text files by name, and this source has none. "
            "Put the metadata in a table beside the text."
        )


class _FileReader:
    def __init__(self, files: Sequence[InputFile], options: ReadOptions, scratch: Path) -> None:
        self._files, self._options, self._scratch = files, options, scratch
        names = [file.name for file in files if file.kind == "text"]
        self._about_texts = pl.DataFrame({"source_path": names}, {"source_path": pl.String})
        self._texts_read = 0
        if len(names) == len(files) and options.text_column is not None:
            raise SettingsError(
                f"{option('text_column')} is given, but {names[0]} is read as plain text. "
                f"If it is a table, name its {option('input_format')}."
            )
        if not names:
            _refuse_metadata(options)
        elif options.metadata is not None:
            self._about_texts = self._about_texts.hstack(metadata_for(names, self._metadata()))

    def batches(self) -> Iterator[Documents]:
        total = sum(file.path.stat().st_size for file in self._files) or 1
        done = 0
        texts: list[bytes] = []
        waiting = 0
        for file in self._files:
            size = file.path.stat().st_size
            if texts and (file.kind != "text" or waiting >= BATCH_BYTES):
                yield self._text_documents(texts, done / total)
                texts, waiting = [], 0
            if file.kind == "text":
                texts.append(read_utf8(file.path, self._options.encoding, file.name))
                waiting += len(texts[-1]) + BATCH_BYTES // BATCH_ROWS
            else:
                copy = self._scratch / uuid.uuid4().hex
                table = self._table(file, self._options.sheet, copy)
                for batch in table.documents(self._options.text_column, file.name):
                    share = (done + size * (batch.share_read or 0)) / total
                    yield dataclasses.replace(batch, share_read=share)
                copy.unlink(missing_ok=True)
            done += size
        if texts:
            yield self._text_documents(texts, 1.0)

    def _text_documents(self, texts: list[bytes], share_read: float) -> Documents:
        about = self._about_texts.slice(self._texts_read, len(texts))
        self._texts_read += len(texts)
        return Documents(text_columns(pl.Series(texts)), about, share_read)

    def _table(self, file: InputFile, sheet: str | None, copy: Path) -> Table:
        if file.kind == "parquet":
            return read_parquet(file.path, file.name)
        if file.kind == "excel":
            return read_excel(file.path, file.name, sheet)
        copy_as_utf8(file.path, self._options.encoding, file.name, copy)
        if file.kind == "json":
            return read_records(copy, file.name)
        return read_delimited(copy, file.name, tabs=file.kind == "tsv")

    def _metadata(self) -> pl.DataFrame:
        metadata = self._options.metadata
        table = as_table(metadata, "the metadata")
        if isinstance(metadata, str | os.PathLike):
            files = find_files([metadata], None, self._scratch)
            if len(files) == 1 and files[0].kind != "text":
                table = self._table(files[0], self._options.sheet, self._scratch / uuid.uuid4().hex)
        if table is None:
            raise SettingsError(
                f"{option('metadata')} must be a DataFrame or one CSV, JSON, Parquet or Excel file."
            )
        return table.whole()
