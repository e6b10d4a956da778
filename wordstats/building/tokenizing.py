"""From documents to segments and their tokens, a few megabytes at a time."""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from wordstats.db.resources import Resources
from wordstats.settings import Settings
from wordstats.sources.documents import Documents, batch_slices
from wordstats.text.advice import Advice
from wordstats.text.parsing import parsed
from wordstats.text.segment import split_segments
from wordstats.text.tokenize import Tokenizer, Tokens

# Past this, the one thread that stores the batches is the bottleneck.
_MOST_TOKENIZERS = 4
# A segment is tokenised whole, and its tokens take several times its own size.
_BYTES_A_TEXT_BYTE = 12


class Tokenized(NamedTuple):
    segments: pl.DataFrame  # `document` is a row of the next `about`
    tokens: Tokens
    about: pl.DataFrame | None  # the documents that these segments bring to an end
    share_read: float | None


def tokenized(
    batches: Iterable[Documents],
    tokenizer: Tokenizer,
    resources: Resources,
    advice: Advice | None,
    advance: Callable[[float], None] = lambda _: None,
) -> Iterator[Tokenized]:
    """In order, with only a few runs of segments in memory at a time."""

    def tokenize(segments: pl.DataFrame, about: pl.DataFrame | None, share: float) -> Tokenized:
        tokens = tokenizer.tokenize(segments, placed=tokenizer.settings.has_text)
        spans = tokens.span_lists() if tokenizer.settings.has_text else []
        segments = segments.with_columns(*spans, token_count=np.diff(tokens.offsets))
        return Tokenized(segments, dataclasses.replace(tokens, piece_spans=None), about, share)

    workers = min(resources.workers, _MOST_TOKENIZERS)
    waiting: deque[Future[Tokenized]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for batch in _parsed(batches, tokenizer.settings, resources.workers, advance):
            if advice is not None:
                advice.consider(batch.texts)
            segments = split_segments(batch.texts.with_row_index("document"), tokenizer.settings)
            sizes = segments["text"].str.len_bytes().to_numpy()
            resources.require(
                _BYTES_A_TEXT_BYTE * int(sizes.max(initial=0)),
                f"Tokenising a segment of {sizes.max(initial=0) / 1e6:,.0f} MB",
                "Choose a finer {boundary}",
            )
            # One long document is shared among the threads too.
            parts = batch_slices(sizes) or [slice(0, 0)]
            for part in parts:
                about = batch.about if part is parts[-1] else None
                waiting.append(pool.submit(tokenize, segments[part], about, batch.share_read or 0))
                if len(waiting) > workers:
                    yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _parsed(
    batches: Iterable[Documents], settings: Settings, workers: int, advance: Callable[[float], None]
) -> Iterator[Documents]:
    before = 0.0
    for batch in (part for documents in batches for part in documents.in_batches(before)):
        after = batch.share_read or before
        if settings.annotate not in (None, "lemma"):
            within = partial(_advance_between, advance, before, after)
            texts = parsed(batch.texts, str(settings.annotate), workers, within)
            batch = dataclasses.replace(batch, texts=texts)
        before = after
        yield batch


def _advance_between(
    advance: Callable[[float], None], start: float, end: float, share: float
) -> None:
    advance(start + share * (end - start))


def whole_documents(parts: Iterable[Tokenized]) -> Iterator[tuple[list[Tokenized], pl.DataFrame]]:
    """The parts of each batch, and its documents with their token_count."""
    batch = []
    for part in parts:
        batch.append(part)
        if part.about is not None:
            counts = np.zeros(len(part.about), np.int64)
            for segments, *_ in batch:
                np.add.at(
                    counts, segments["document"].to_numpy(), segments["token_count"].to_numpy()
                )
            yield batch, part.about.with_columns(token_count=counts)
            batch = []
