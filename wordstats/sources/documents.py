"""A batch of documents: what every source yields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.errors import SourceError
from wordstats.settings import MAX_DOCUMENT_BYTES
from wordstats.text.parses import GIVEN, Sentence, parsed_columns

BATCH_BYTES = 4_000_000
BATCH_ROWS = 50_000
_ROW_OVERHEAD = BATCH_BYTES // BATCH_ROWS


@dataclass(frozen=True)
class Documents:
    texts: pl.DataFrame  # text, and given_tokens if ready-made; parser and sentences if parsed
    about: pl.DataFrame  # source_path and the metadata; doc_id too if the documents have one
    share_read: float | None = None  # of the whole source, once this batch is
    is_split: bool = False  # by its format's reader
    text_column: str | None = None  # of a table

    def in_batches(self, share_before: float) -> Iterator["Documents"]:
        sizes = self.texts["text"].str.len_bytes().to_numpy()
        if sizes.max(initial=0) > MAX_DOCUMENT_BYTES:
            raise SourceError(
                f"A document has {sizes.max():,} bytes; the limit is {MAX_DOCUMENT_BYTES:,}. "
                "Split it into several."
            )
        for part in batch_slices(sizes):
            gain = ((self.share_read or share_before) - share_before) * part.stop / len(sizes)
            yield Documents(self.texts[part], self.about[part], share_before + gain)


def rows_a_batch(rows: int, total_bytes: int) -> int:
    return min(max(1, rows * BATCH_BYTES // max(total_bytes, 1)), BATCH_ROWS)


def batch_slices(row_bytes: NDArray[np.integer]) -> list[slice]:
    """Cut rows into runs of about equal size, near BATCH_BYTES."""
    ends = np.cumsum(row_bytes, dtype=np.int64) + _ROW_OVERHEAD * np.arange(1, len(row_bytes) + 1)
    total = int(ends.max(initial=1))
    numbers = (ends - 1) * max(1, round(total / BATCH_BYTES)) // total
    starts = np.unique(numbers, return_index=True)[1].tolist()
    return [slice(start, stop) for start, stop in pairwise([*starts, len(row_bytes)])]


def text_columns(values: pl.Series) -> pl.DataFrame:
    """The `texts` of a batch, from a column of strings or of token lists. NULL is empty."""
    tokens = pl.List(pl.String)
    if not isinstance(values.dtype, pl.List | pl.Array):
        text = values.cast(pl.String).fill_null("")
        return pl.DataFrame({"text": text}).with_columns(given_tokens=pl.lit(None, tokens))
    given = values.cast(tokens).list.drop_nulls().fill_null([])
    return pl.DataFrame({"text": given.list.join(" "), "given_tokens": given})


def parsed_texts(documents: Iterable[Sequence[Sentence]]) -> pl.DataFrame:
    """The `texts` of a batch of documents that bring their own annotation."""
    return parsed_columns(documents, GIVEN).with_columns(
        given_tokens=pl.lit(None, pl.List(pl.String))
    )
