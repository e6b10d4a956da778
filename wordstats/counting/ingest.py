"""Read and tokenise documents a batch at a time, into the stored text and tokens."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import polars as pl

from wordstats.counting.documents import DocumentWriter
from wordstats.counting.lexicon import Lexicon
from wordstats.counting.run import Run
from wordstats.errors import option
from wordstats.paths import path_digest
from wordstats.runner import rows_of, sql
from wordstats.sources.documents import Documents, batch_slices
from wordstats.sources.source import Source
from wordstats.text.advice import Advice
from wordstats.text.segment import split_segments
from wordstats.text.tokenize import Tokenizer, Tokens

# Some segments, their tokens, and the documents that they bring to an end.
Tokenized = tuple[pl.DataFrame, Tokens, Documents | None]
# Past this, the one thread that stores the batches is the bottleneck.
_MOST_TOKENIZERS = 4
# A segment is tokenised whole, and its tokens take several times its own size.
_BYTES_A_TEXT_BYTE = 12


def ingest(run: Run, source: Source, new_documents: bool = True) -> None:
    """Append the source's segments, and add its words to the vocabulary's counts."""
    runner = run.runner
    counters = runner.row(rows_of("counters"))
    lexicon = Lexicon(runner.frame(rows_of("earlier_vocabulary")), counters["next_word_id"])
    first_segment = next_segment = counters["next_segment_id"]
    next_doc = counters["next_doc_id"]
    writer = DocumentWriter(runner)
    file_ranges = []
    token_counts = []
    for segments, tokens, finished in _tokenized(run, _numbered(source.batches, next_doc)):
        segments = segments.with_columns(
            segment_id=np.arange(next_segment, next_segment + len(segments)),
            token_count=np.diff(tokens.offsets),
            word_ids=lexicon.word_ids(tokens),
        )
        next_segment += len(segments)
        with_tokens = segments.filter(pl.col("token_count") > 0)
        runner.append_frame("tokens_by_id", with_tokens.select("doc_id", "segment_id", "word_ids"))
        if run.settings.keep_text:
            runner.append_frame("segment_texts", segments.drop("word_ids"))
        token_counts.append(segments.select("doc_id", "token_count"))
        if finished is not None:
            next_doc = max(next_doc, finished.about["doc_id"][-1] + 1)
            if new_documents:
                writer.write(with_token_counts(finished.about, pl.concat(token_counts)))
                file_ranges.append(_file_ranges(finished.about))
            token_counts.clear()
            run.progress.advance(finished.share_read)
    if source.files and file_ranges:
        runner.append_frame(
            "source_files", pl.concat(file_ranges).join(_digests(source), "source_path")
        )
    runner.run(
        sql("changes/advance_counters"),
        next_doc_id=next_doc,
        next_segment_id=next_segment,
        next_word_id=lexicon.next_id,
    )
    run.new_segments = {"first_segment": first_segment, "last_segment": next_segment}
    tallies = sql("steps/word_tallies", batch=sql("steps/batch"))
    with runner.lent(lexicon=lexicon.words):
        query = sql("steps/word_counts", word_tallies=tallies)
        runner.stage("word_counts", query, sign=1, **run.new_segments)


def with_token_counts(about: pl.DataFrame, segments: pl.DataFrame) -> pl.DataFrame:
    counts = segments.group_by("doc_id").agg(pl.col("token_count").sum())
    joined = about.join(counts, on="doc_id", how="left", maintain_order="left")
    return joined.with_columns(pl.col("token_count").fill_null(0))


def segments_of(documents: Documents, boundary: str) -> pl.DataFrame:
    return split_segments(documents.texts.with_columns(documents.about["doc_id"]), boundary)


def _numbered(batches: Iterable[Documents], next_doc: int) -> Iterator[Documents]:
    for documents in batches:
        about = documents.about
        if "doc_id" not in about.columns:
            about = about.with_columns(doc_id=np.arange(next_doc, next_doc + len(about)))
            next_doc += len(about)
        yield from Documents(documents.texts, about, documents.share_read).in_batches()


def _tokenized(run: Run, batches: Iterable[Documents]) -> Iterator[Tokenized]:
    """In order, with only a few runs of segments in memory at a time."""
    tokenizer, advice = Tokenizer(run.settings), Advice(run.settings)

    def tokenize(segments: pl.DataFrame, finished: Documents | None) -> Tokenized:
        return segments, tokenizer.tokenize(segments["text"], segments["given_tokens"]), finished

    workers = min(run.resources.workers, _MOST_TOKENIZERS)
    waiting: deque[Future[Tokenized]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for batch in batches:
            advice.consider(batch.texts)
            segments = segments_of(batch, run.settings.boundary)
            sizes = segments["text"].str.len_bytes().to_numpy()
            run.resources.require(
                _BYTES_A_TEXT_BYTE * int(sizes.max(initial=0)),
                f"Tokenising a segment of {sizes.max(initial=0) / 1e6:,.0f} MB",
                f"Choose a finer {option('boundary')}",
            )
            # One long document is shared among the threads too.
            parts = batch_slices(sizes) or [slice(0, 0)]
            for part in parts:
                finished = batch if part is parts[-1] else None
                waiting.append(pool.submit(tokenize, segments[part], finished))
                if len(waiting) > workers:
                    yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _file_ranges(about: pl.DataFrame) -> pl.DataFrame:
    ids = pl.col("doc_id")
    return about.group_by("source_path").agg(first_doc_id=ids.min(), last_doc_id=ids.max())


def _digests(source: Source) -> pl.DataFrame:
    return pl.DataFrame(
        [(file.name, path_digest(file.path), file.content_digest) for file in source.files],
        ["source_path", "path_digest", "content_digest"],
        orient="row",
    )
