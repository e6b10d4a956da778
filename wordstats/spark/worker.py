"""What runs on Spark's executors: the project's own tokenizer and SELECTs, a batch at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa

from wordstats.counting.ingest import segments_of, with_token_counts
from wordstats.counting.lexicon import Lexicon
from wordstats.counting.pairs import tally_queries
from wordstats.runner import Runner, rows_of, sql
from wordstats.settings import Settings
from wordstats.sources.documents import Documents, text_columns
from wordstats.text.tokenize import Tokenizer, Tokens

Batches = Iterable[pa.RecordBatch]
# More tokens to a tally means fewer rows to shuffle; this many take about 300 MB.
_TOKENS_A_TALLY = 4_000_000


def word_tallies(settings: Settings, batches: Batches) -> Iterator[pa.RecordBatch]:
    lexicon = Lexicon()
    for runner in _token_batches(settings, batches, lexicon):
        tallies = runner.frame(sql("steps/word_tallies"))
        yield from _plain(tallies.join(lexicon.words, on="word_id").drop("word_id"))


def pair_tallies(settings: Settings, broadcast: Any, batches: Batches) -> Iterator[pa.RecordBatch]:
    vocabulary: pl.DataFrame = broadcast.value
    # Words that the driver left out get ids beyond its own, and their pairs are not kept.
    lexicon = Lexicon(vocabulary, int(vocabulary["word_id"].to_numpy().max()) + 1)
    for runner in _token_batches(settings, batches, lexicon):
        with runner.lent(vocabulary=vocabulary):
            for query, distances in tally_queries(runner, settings, rows_of("batch")):
                yield from runner.stream(query, 1 << 17, **distances)


def document_rows(settings: Settings, batches: Batches) -> Iterator[pa.RecordBatch]:
    """Each document's metadata and number of tokens, without its text."""
    tokenizer = Tokenizer(settings)
    for batch in batches:
        counts = []
        for documents, segments, tokens in _tokenized(settings, tokenizer, batch):
            segments = segments.with_columns(token_count=np.diff(tokens.offsets))
            counts.append(with_token_counts(documents.about, segments)["token_count"])
        if counts:
            column = pl.concat(counts).rechunk().to_arrow()
            yield batch.remove_column(0).append_column("token_count", column)


def packed(batches: Batches) -> Iterator[pa.RecordBatch]:
    """Each batch as one cell of bytes, which Spark can stream without making Python rows."""
    for batch in batches:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        yield pa.record_batch({"batch": [sink.getvalue().to_pybytes()]})


def _tokenized(
    settings: Settings, tokenizer: Tokenizer, batch: pa.RecordBatch
) -> Iterator[tuple[Documents, pl.DataFrame, Tokens]]:
    """The text is the first column."""
    about = pl.DataFrame({"doc_id": np.arange(len(batch))})
    for documents in Documents(text_columns(pl.Series(batch.column(0))), about).in_batches():
        segments = segments_of(documents, settings.boundary)
        yield documents, segments, tokenizer.tokenize(segments["text"], segments["given_tokens"])


def _token_batches(settings: Settings, batches: Batches, lexicon: Lexicon) -> Iterator[Runner]:
    """A runner whose table `batch` holds the next whole documents."""
    tokenizer = Tokenizer(settings)
    parts: list[pl.DataFrame] = []
    waiting = documents_read = 0
    with _scratch_database() as runner:
        for batch in batches:
            for _, segments, tokens in _tokenized(settings, tokenizer, batch):
                ids = segments.select(pl.col("doc_id") + documents_read)
                parts.append(ids.with_columns(lexicon.word_ids(tokens)))
                waiting += len(tokens.codes)
                if waiting >= _TOKENS_A_TALLY:
                    yield _loaded(runner, parts)
                    parts, waiting = [], 0
            documents_read += len(batch)
        if waiting:
            yield _loaded(runner, parts)


def _loaded(runner: Runner, parts: list[pl.DataFrame]) -> Runner:
    runner.store_frame("batch", pl.concat(parts).with_row_index("segment_id"))
    return runner


@contextmanager
def _scratch_database() -> Iterator[Runner]:
    # Spark gives a task one core.
    with duckdb.connect(config={"threads": 1}) as connection:
        runner = Runner(connection)
        runner.run(sql("schema"))
        yield runner


def _plain(tallies: pl.DataFrame) -> list[pa.RecordBatch]:
    schema = pa.schema({"word": pa.string(), "frequency": pa.int64(), "document_count": pa.int64()})
    batches: list[pa.RecordBatch] = (
        tallies.select(schema.names).to_arrow().cast(schema).to_batches()
    )
    return batches
