"""From a table to documents: one column is the text, and the others are metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import polars as pl

from wordstats.columns import metadata_names
from wordstats.errors import SourceError, listing, option, warn
from wordstats.sources.cell_types import typed
from wordstats.sources.documents import Documents, text_columns

_TITLE_HINT = " The header must be on line 1: delete any title above it."


@dataclass(frozen=True)
class Table:
    name: str
    schema: Mapping[str, pl.DataType]  # the columns' types as metadata
    frames: Iterable[pl.DataFrame]  # as read, so a column of numbers may still be text
    rows: int | None = None
    has_header_row: bool = False
    doubts: Mapping[str, str] = field(default_factory=dict)  # about the types of some columns

    def whole(self) -> pl.DataFrame:
        self._warn_of_doubts()
        frames = [self._typed(frame) for frame in self.frames]
        return pl.concat(frames) if frames else pl.DataFrame(schema=dict(self.schema))

    def documents(self, text_column: str | None, source_path: str | None) -> Iterator[Documents]:
        text = self.text_column(text_column)
        self._warn_of_doubts(but=text)
        names = metadata_names([name for name in self.schema if name != text])
        rows_read = 0
        for frame in self.frames:
            if self.has_header_row and not rows_read and text_column is None:
                self._check_header(frame, text)
            paths = pl.repeat(source_path, len(frame), dtype=pl.String, eager=True)
            metadata = self._typed(frame, but=text)
            about = [paths.alias("source_path"), *(c.alias(names[c.name]) for c in metadata)]
            rows_read += len(frame)
            share = rows_read / self.rows if self.rows else None
            yield Documents(text_columns(frame.get_column(text)), pl.DataFrame(about), share)

    def _warn_of_doubts(self, but: str | None = None) -> None:
        for name, doubt in self.doubts.items():
            if name != but:
                warn(f"Column {name!r} of {self.name} {doubt}")

    def _typed(self, frame: pl.DataFrame, but: str | None = None) -> pl.DataFrame:
        kinds = [(name, dtype) for name, dtype in self.schema.items() if name != but]
        return pl.DataFrame([typed(frame.get_column(name), dtype) for name, dtype in kinds])

    def text_column(self, wanted: str | None) -> str:
        columns = list(self.schema)
        hint = _TITLE_HINT if self.has_header_row else ""
        found = [wanted] if wanted in columns else named(columns, wanted or "text")
        if not found and wanted is not None:
            raise SourceError(
                f"{self.name} has no column {wanted!r}. Its columns are "
                f"{listing(columns, 30)}: name one as {option('text_column')}.{hint}"
            )
        found = found or [name for name in columns if is_text(self.schema[name])]
        if len(found) != 1:
            raise SourceError(
                f"Which column of {self.name} holds the text? Name one of "
                f"{listing(found or columns, 30)} as {option('text_column')}.{hint}"
            )
        dtype = self.schema[found[0]]
        if (dtype.is_nested() and not is_text(dtype)) or dtype in (pl.Binary, pl.Object):
            raise SourceError(
                f"Column {found[0]!r} of {self.name} holds {dtype}, not strings or lists of "
                f"tokens. Convert it, or name another {option('text_column')}."
            )
        return found[0]

    def _check_header(self, frame: pl.DataFrame, text: str) -> None:
        if named([text], "text"):
            return
        cells = frame.head(10).unpivot()["value"]
        if cells.str.contains(r"(?i)(^|[;\t])\s*text\s*($|[;\t])").any():
            raise SourceError(
                f"{self.name} has a cell 'text' below its first row, {text!r}.{_TITLE_HINT} "
                f"If that row is the header, name it as {option('text_column')}."
            )
        if len(self.schema) == 1 or any(re.fullmatch(r"-?[0-9.]+", name) for name in self.schema):
            warn(
                f"The first row of {self.name}, with {text!r:.60}, is taken as its header. "
                "If it is a document, put a row of column names above it."
            )


def named(columns: Iterable[str], name: str) -> list[str]:
    return [column for column in columns if column.strip().lower() == name.strip().lower()]


def is_text(dtype: pl.DataType) -> bool:
    if isinstance(dtype, pl.List | pl.Array):
        return dtype.inner in (pl.String, pl.Categorical, pl.Null)
    return dtype in (pl.String, pl.Categorical, pl.Enum)
