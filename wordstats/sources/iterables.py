"""Documents from any Python iterable of strings, token lists or spaCy Docs."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from pathlib import Path

import polars as pl
import pyarrow as pa

from wordstats.errors import SourceError, mark_as_callers_own
from wordstats.sources.documents import (
    BATCH_BYTES,
    BATCH_ROWS,
    Documents,
    parsed_texts,
    text_columns,
)
from wordstats.sources.files import kind_of
from wordstats.text.parses import Sentence, sentences_of

Document = str | list[str] | tuple[Sentence, ...]
_CHECKED_FOR_FILE_NAMES = 20


def read_iterable(items: Iterable[object], source: object) -> Iterator[Documents]:
    total = len(source) if isinstance(source, Sized) else None
    batch: list[Document] = []
    size = 0
    for number, item in enumerate(_as_given(items)):
        document = _document(item, number)
        is_other_kind = bool(batch) and type(document) is not type(batch[0])
        if is_other_kind or size >= BATCH_BYTES or len(batch) >= BATCH_ROWS:
            yield _documents(batch, number / total if total else None)
            batch, size = [], 0
        batch.append(document)
        size += len(document) * {str: 1, list: 6, tuple: 200}[type(document)]
    if batch:
        yield _documents(batch, 1.0)


def _as_given(items: Iterable[object]) -> Iterator[object]:
    try:
        yield from items
    except Exception as error:
        mark_as_callers_own(error)
        raise


def _document(item: object, number: int) -> Document:
    if is_spacy_doc(item):
        return tuple(sentences_of(item))
    if isinstance(item, pa.Scalar):
        item = item.as_py()
    if isinstance(item, str):
        if number < _CHECKED_FOR_FILE_NAMES and _is_file_name(item):
            raise SourceError(
                f"{item!r} names a file, but strings in a list are counted as documents. To read "
                f"files, pass Path objects, [Path({item!r}), ...], or a glob such as 'texts/*.txt'."
            )
        return str(item)
    if _is_missing(item):
        return ""
    if isinstance(item, Iterable) and not isinstance(item, Mapping | bytes):
        tokens = list(item)
        if all(isinstance(token, str) for token in tokens):
            return tokens
    raise SourceError(
        f"Item {number:,} of the source is {item!r:.60}, but a document is a string or a list of "
        "strings. Decode bytes first; put records with metadata in a DataFrame."
    )


def is_spacy_doc(item: object) -> bool:
    return isinstance(item, getattr(sys.modules.get("spacy.tokens"), "Doc", ()))


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or item is getattr(sys.modules.get("pandas"), "NA", None)


def _is_file_name(text: str) -> bool:
    # Unlike Path.is_file, this does not raise for text that could not be a path.
    return os.path.isfile(text) and (kind_of(Path(text)) is not None or os.sep in text)


def _documents(batch: list[Document], share_read: float | None) -> Documents:
    about = pl.DataFrame({"source_path": pl.Series([None] * len(batch), dtype=pl.String)})
    if isinstance(batch[0], tuple):
        return Documents(parsed_texts(batch), about, share_read)  # type: ignore[arg-type]
    try:
        values = pa.array(
            batch, pa.string() if isinstance(batch[0], str) else pa.list_(pa.string())
        )
    except UnicodeEncodeError as error:
        raise SourceError(
            f"A document is not valid Unicode near {error.object[error.start :][:20]!r}. "
            "Decode it again with its right encoding."
        ) from error
    return Documents(text_columns(pl.Series(values)), about, share_read)
