"""What runs on Spark's executors: the project's own tokenizer and SELECTs, a batch at a time.

Spark is slow with many small rows, so all that passes through it is a few large cells of bytes.
"""

import io
import json
import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa

from wordstats import errors
from wordstats.building.lexicon import Lexicon
from wordstats.building.pairs import tally_queries
from wordstats.building.tokenizing import Tokenized, tokenized, whole_documents
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.settings import Settings
from wordstats.sources.cleaning import cleaned
from wordstats.sources.documents import Documents, text_columns
from wordstats.text.tokenize import Tokenizer

Batches = Iterable[pa.RecordBatch]
CELLS = "bucket int, content binary"
# More tokens to a tally means fewer rows to shuffle; this many take about 300 MB.
_TOKENS_A_TALLY = 4_000_000
_OWN_ERROR = "wordstats stopped: "


def tokenize(settings: Settings, names: list[str], batches: Batches) -> Iterator[pa.RecordBatch]:
    """The only pass over the text, which is the first column. `names` are those of the others."""

    def documents() -> Iterator[Documents]:
        for batch in batches:
            text, *metadata = pl.DataFrame(batch)
            about = {"source_path": pl.repeat(None, len(text), dtype=pl.String, eager=True)}
            about |= dict(zip(names, metadata, strict=True))
            yield cleaned(Documents(text_columns(text), pl.DataFrame(about)), markup=None)

    # Spark gives a task one core.
    parts = tokenized(documents(), Tokenizer(settings), Resources(threads=1), advice=None)
    try:
        for batch, about in whole_documents(parts):
            if not settings.has_text:
                batch = [
                    p._replace(segments=p.segments[["document", "token_count"]]) for p in batch
                ]
            yield _cell(0, pickle.dumps((batch, about)))
    except errors.WordstatsError as error:
        # Only a traceback's text reaches the driver.
        said = [type(error).__name__, error.cause, error.cure.sentence, error.cure.values]
        raise RuntimeError(_OWN_ERROR + json.dumps(said)) from error


def error_in(traceback: str) -> errors.WordstatsError | None:
    """The error that `tokenize` raised on an executor, if it did."""
    if not (found := re.search(rf"(?m)^RuntimeError: {_OWN_ERROR}(.*)", traceback)):
        return None
    name, cause, cure, values = json.loads(found[1])
    kind: type[errors.WordstatsError] = getattr(errors, name)
    return kind(cause, cure, **values)


def document_rows(cells: Batches) -> Iterator[pa.RecordBatch]:
    """Each document's metadata and number of tokens, without its text."""
    for content in _contents(cells):
        yield _cell(0, packed(pickle.loads(content)[1]))


def word_tallies(buckets: int, cells: Batches) -> Iterator[pa.RecordBatch]:
    lexicon = Lexicon()
    for runner, _ in _token_batches(cells, lexicon):
        tallies = runner.frame(sql("storage/word_tallies")).join(lexicon.words, on="word_id")
        yield from _bucketed(tallies.drop("word_id"), pl.col("word").hash(0) % buckets)


def pair_tallies(
    settings: Settings, words: bytes, buckets: int, cells: Batches
) -> Iterator[pa.RecordBatch]:
    vocabulary = unpacked(words)
    key = pl.col("left_id").cast(pl.Int64) * 31 + pl.col("right_id") + pl.col("distance")
    for runner, _ in _token_batches(cells, _lexicon_of(vocabulary)):
        with runner.lent("vocabulary", vocabulary) as lent:
            for query, _ in tally_queries(runner, settings, table("tokens_by_id"), lent):
                yield from _bucketed(runner.frame(query), key % buckets)


def document_counts(words: bytes, cells: Batches) -> Iterator[pa.RecordBatch]:
    """Each cell numbers its documents from 0, and has how many they are in its bucket's place."""
    for runner, documents in _token_batches(cells, _lexicon_of(unpacked(words))):
        yield _cell(documents, packed(runner.frame(sql("index/bare_counts"))))


def summed(file: str, relation: str, bucket: pa.Table) -> pa.Table:
    """One bucket's tallies, added up by the SELECT in `file`, which reads them as `relation`."""
    tallies = pl.concat(unpacked(content) for content in _contents(bucket.to_batches()))
    with _scratch_database() as runner, runner.lent(relation, tallies) as lent:
        return pa.table(_cell(0, packed(runner.frame(sql(file, **{relation: lent})))))


def parts_in(content: bytes) -> list[Tokenized]:
    batch: list[Tokenized] = pickle.loads(content)[0]
    return batch


def packed(frame: pl.DataFrame) -> bytes:
    return frame.write_ipc(None, compression="lz4").getvalue()


def unpacked(content: bytes) -> pl.DataFrame:
    return pl.read_ipc(io.BytesIO(content))


def _lexicon_of(vocabulary: pl.DataFrame) -> Lexicon:
    """Words that the driver left out get ids beyond its own, and are not kept."""
    return Lexicon(vocabulary, int(vocabulary["word_id"].to_numpy().max()) + 1)


def _bucketed(tallies: pl.DataFrame, bucket: pl.Expr) -> Iterator[pa.RecordBatch]:
    parts = tallies.with_columns(bucket=bucket).partition_by(
        "bucket", as_dict=True, include_key=False
    )
    for (number,), part in parts.items():
        yield _cell(number, packed(part))


def _cell(bucket: int, content: bytes) -> pa.RecordBatch:
    return pa.record_batch({"bucket": pa.array([bucket], pa.int32()), "content": [content]})


def _contents(cells: Batches) -> Iterator[bytes]:
    return (content.as_py() for batch in cells for content in batch["content"])


def _token_batches(cells: Batches, lexicon: Lexicon) -> Iterator[tuple[Runner, int]]:
    """A runner whose table tokens_by_id holds the next whole documents, and how many they are."""
    waiting = documents_read = 0
    with _scratch_database() as runner:
        for content in _contents(cells):
            for segments, tokens, about, _ in parts_in(content):
                ids = segments.select(doc_id=pl.col("document").cast(pl.Int64) + documents_read)
                ids = ids.with_columns(segment_id=np.arange(waiting, waiting + len(ids)))
                runner.append_frame(table("tokens_by_id"), ids.hstack(lexicon.lists(tokens)))
                waiting += len(tokens.codes)
                documents_read += 0 if about is None else len(about)
            if waiting >= _TOKENS_A_TALLY:
                yield runner, documents_read
                runner.store("tokens_by_id", runner.keep(table("tokens_by_id"), empty=True))
                waiting = documents_read = 0
        if documents_read:
            yield runner, documents_read


@contextmanager
def _scratch_database() -> Iterator[Runner]:
    with duckdb.connect(config={"threads": 1}) as connection:
        runner = Runner(connection)
        runner.run(sql("storage/schema"))
        yield runner
