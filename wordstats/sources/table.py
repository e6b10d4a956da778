"""From a table to documents: one column is the text, and the others are metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import polars as pl

from wordstats.errors import SourceError, listing, note, warn
from wordstats.errors.cures import Message
from wordstats.sources.cell_types import Reading
from wordstats.sources.documents import Documents, text_columns
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import metadata_names
from wordstats.text.patterns import UNSPACED

OF_TEXT = re.compile(
    "(?i)text|body|content|answer|response|comment|message|review|sentence|tweet|headline|word"
)
_SAMPLE_CELLS = 1000
# Cells with this many words on average are running text, however long another column's are.
_A_SENTENCE = 12


@dataclass(frozen=True)
class Table:
    name: str
    schema: Mapping[str, pl.DataType]  # the columns' types as metadata
    frames: Iterable[pl.DataFrame]  # as read, so a column of numbers may still be text
    rows: int | None = None
    header_row: int | None = None
    readings: Mapping[str, Reading] = field(default_factory=dict)  # of written cells
    doubts: Mapping[str, Message] = field(default_factory=dict)  # about the types of some columns

    def whole(self) -> pl.DataFrame:
        self._warn_of_doubts()
        frames = [pl.DataFrame(self._typed(frame)) for frame in self.frames]
        return pl.concat(frames) if frames else pl.DataFrame(schema=dict(self.schema))

    def documents(self, options: ReadOptions, source_path: str | None) -> Iterator[Documents]:
        frames, wanted = iter(self.frames), options.text_column
        first, known = list(islice(frames, 1)), [".".join(p) for p, _ in _nested(self.schema)]
        if "text_column" in options.inherited and not named(known, wanted or ""):
            wanted = None
        if not (wanted or named(known, "text")) and named(known, options.earlier_column or "text"):
            wanted = options.earlier_column
        text, *fields = self.text_column(wanted, *first)
        self._warn_of_doubts(but=text)
        names = metadata_names([name for name in self.schema if name != text or fields])
        has_na = self.header_row and any(_has_missing_answers(f.get_column(text)) for f in first)
        rows_read = 0
        for frame in chain(first, frames):
            if self.header_row and not rows_read and wanted is None:
                self._check_header(frame, text)
            texts, rest = _taken_out(frame.get_column(text), fields)
            if has_na:
                note("Took NA for an empty text in {}.", "row", int((texts == "NA").sum()))
                texts = texts.replace("NA", None)
            paths = pl.repeat(source_path, len(frame), dtype=pl.String, eager=True)
            metadata = [*self._typed(frame, but=text), *([] if rest is None else [rest])]
            about = [paths.alias("source_path"), *(c.alias(names[c.name]) for c in metadata)]
            rows_read += len(frame)
            share = rows_read / self.rows if self.rows else None
            column = ".".join([text, *fields])
            yield Documents(text_columns(texts), pl.DataFrame(about), share, text_column=column)

    def _warn_of_doubts(self, but: str | None = None) -> None:
        for name, doubt in self.doubts.items():
            if name != but:
                warn(f"Column {name!r} of {self.name} {doubt.cause}", doubt.cure)

    def _typed(self, frame: pl.DataFrame, but: str | None = None) -> list[pl.Series]:
        def typed(place: int, name: str) -> pl.Expr:
            cells, dtype = pl.nth(place), self.schema[name]
            if name in self.readings:
                return self.readings[name](cells).name.keep()
            return cells.cast(pl.String if dtype in (pl.Categorical, pl.Enum) else dtype)

        # Polars would take a name such as ^a.*$ for a pattern, so columns are picked by place.
        chosen = [(n, name) for n, name in enumerate(frame.columns) if name in self.schema]
        return frame.select(typed(n, name) for n, name in chosen if name != but).get_columns()

    def _without_text(self, cause: str, cure: str, **values: Any) -> SourceError:
        """A title above the header is a common reason that the text's column is not found."""
        if not self.header_row:
            return SourceError(cause, cure, **values)
        first = next(iter(self.schema), "")
        return SourceError(
            f"{cause} Row {self.header_row}, which starts {first!r:.60}, is taken as the header.",
            cure + " If that row is a title, or the upper of two header rows, use {skip_rows}.",
            skip_rows=self.header_row,
            **values,
        )

    def text_column(self, wanted: str | None, sample: pl.DataFrame | None = None) -> list[str]:
        """A column's name, and those of the nested fields that lead to the text."""
        columns, nested = list(self.schema), dict(_nested(self.schema))
        found = [wanted] if wanted in columns else named(columns, wanted or "text")
        paths: list[tuple[str, ...]] = [(name,) for name in found] or [
            p for p in nested if ".".join(p) == wanted
        ]
        choices = [".".join(path) for path in nested]
        if not paths and wanted is not None:
            raise self._without_text(
                f"{self.name} has no column {wanted!r}. Its columns are {listing(choices, 30)}.",
                "Name one as {text_column}.",
                among=choices,
            )
        paths = paths or [(name,) for name in columns if is_text(self.schema[name])]
        if len(paths) > 1 and not found and sample is not None:
            paths = [(name,) for name in _running(sample, [name for (name,) in paths])] or paths
            if len(paths) == 1:
                note(f"Took the text from the column {paths[0][0]!r}.")
        if len(paths) != 1:
            texts = [".".join(path) for path in paths or nested if is_text(nested[path])]
            raise self._without_text(
                f"Which column of {self.name} holds the text? "
                f"It has {listing(texts or choices, 30)}.",
                "Name one as {text_column}.",
                among=texts or choices,
            )
        dtype = nested[paths[0]]
        if (dtype.is_nested() and not is_text(dtype)) or dtype in (pl.Binary, pl.Object):
            raise SourceError(
                f"Column {'.'.join(paths[0])!r} of {self.name} holds {dtype}, not strings or lists "
                f"of tokens. The columns are {listing(choices, 30)}.",
                "Convert it, or name another as {text_column}.",
            )
        return list(paths[0])

    def _check_header(self, frame: pl.DataFrame, text: str) -> None:
        if named([text], "text"):
            return
        cells = pl.concat(frame.head(10).get_columns())
        if cells.str.contains(r"(?i)(^|[;\t])\s*text\s*($|[;\t])").any():
            raise self._without_text(
                f"{self.name} has a cell 'text' below its header.",
                "If the header is right, use {text_column}.",
                text_column=text,
            )
        if len(self.schema) == 1 or any(re.fullmatch(r"-?[0-9.]+", name) for name in self.schema):
            warn(
                f"The first row of {self.name}, with {text!r:.60}, is taken as its header. "
                "If it is a document, put a row of column names above it."
            )


def _has_missing_answers(texts: pl.Series) -> bool:
    """R writes NA for a missing one. Among single words it may be a word."""
    others = texts.filter(texts != "NA")
    return (texts == "NA").sum() > 2 and 2 * others.str.contains(" ").sum() > others.count()


def _running(sample: pl.DataFrame, columns: list[str]) -> list[str]:
    """Those of running text. A name or a title has a few words, and the text dwarfs it."""
    words = {}
    for name in columns:
        cells = sample.get_column(name).drop_nulls().head(_SAMPLE_CELLS)
        cells = cells.list.join(" ") if cells.dtype == pl.List else cells.cast(pl.String)
        counts = cells.str.head(2000).str.count_matches(rf"[{UNSPACED}]{{1,2}}|\S+")
        # The answers to a closed question may be long, but are few.
        is_closed = len(cells) >= 20 and cells.n_unique() <= min(10, len(cells) / 4)
        words[name] = 0 if is_closed else sum(counts) / max(len(counts), 1)
    most = max(words.values())
    is_named_so = re.compile(rf"(?i)\b({OF_TEXT.pattern.removeprefix('(?i)')})s?\b").search
    return [
        name
        for name, mean in words.items()
        if mean > 1.2 and (mean >= _A_SENTENCE or 2 * mean > most or is_named_so(name))
    ]


def _nested(
    schema: Mapping[str, pl.DataType], above: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], pl.DataType]]:
    for name, dtype in schema.items():
        yield (*above, name), dtype
        if isinstance(dtype, pl.Struct):
            yield from _nested(dtype.to_schema(), (*above, name))  # type: ignore[arg-type]


def _taken_out(column: pl.Series, fields: list[str]) -> tuple[pl.Series, pl.Series | None]:
    """A nested field, and the column without it: text must not stay behind as metadata."""
    if not fields:
        return column, None
    inside = column.struct.unnest()
    found, rest = _taken_out(inside.get_column(fields[0]), fields[1:])
    others = [c for c in inside if c.name != fields[0]] + ([] if rest is None else [rest])
    return found, pl.DataFrame(others).to_struct(column.name) if others else None


def named(columns: Iterable[str], name: str) -> list[str]:
    return [column for column in columns if column.strip().lower() == name.strip().lower()]


def is_text(dtype: pl.DataType) -> bool:
    if isinstance(dtype, pl.List | pl.Array):
        return dtype.inner in (pl.String, pl.Categorical, pl.Null)
    return dtype in (pl.String, pl.Categorical, pl.Enum)
