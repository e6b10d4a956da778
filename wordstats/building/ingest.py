"""Store tokenised documents: their text, their tokens and their words' counts."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from wordstats.building.documents import DocumentWriter
from wordstats.building.lexicon import Lexicon
from wordstats.building.run import Run
from wordstats.building.tokenizing import Tokenized, tokenized, whole_documents
from wordstats.db import batches
from wordstats.db.statements import sql, table
from wordstats.disk.paths import path_digest
from wordstats.sources.files import InputFile
from wordstats.sources.source import Source
from wordstats.text.advice import Advice


def ingest(run: Run, source: Source) -> None:
    parts = tokenized(
        source.batches, run.tokenizer, run.resources, Advice(run.settings), run.progress.advance
    )
    if run.forecast:
        parts = run.forecast.watching(parts, source.files)
    store_tokens(run, parts, source.files)


def store_tokens(run: Run, parts: Iterable[Tokenized], files: Sequence[InputFile]) -> None:
    """Append the segments, and add their words to the vocabulary's counts.

    Documents that come with a doc_id are in the table `documents` already.
    """
    runner = run.runner
    counters = runner.row(table("counters"))
    words, types = runner.frame(run.earlier_vocabulary), runner.frame(table("annotation_types"))
    lexicon = Lexicon(words, counters["next_word_id"], types)
    first_segment = next_segment = counters["next_segment_id"]
    next_doc = counters["next_doc_id"]
    writer = DocumentWriter(runner)
    file_ranges, recounted = [], []
    for batch, about in whole_documents(parts):
        if "doc_id" in about.columns:
            recounted.append(about.select("doc_id", "token_count"))
        else:
            about = about.with_columns(doc_id=np.arange(next_doc, next_doc + len(about)))
            writer.write(about)
            file_ranges.append(_file_ranges(about))
        next_doc = max(next_doc, about["doc_id"][-1] + 1)
        for segments, tokens, _, share_read in batch:
            segments = segments.drop("document").with_columns(
                doc_id=about["doc_id"].gather(segments["document"]),
                segment_id=np.arange(next_segment, next_segment + len(segments)),
            )
            next_segment += len(segments)
            lists = segments.select("doc_id", "segment_id").hstack(lexicon.lists(tokens))
            runner.append_frame(run.segments, lists.filter(segments["token_count"] > 0))
            if run.settings.has_text:
                runner.append_frame(
                    table("segment_texts"), segments.drop("parser", "parse", strict=False)
                )
            if run.settings.has_text and "parse" in segments:
                parses = segments.select("doc_id", "segment_id", "parser", "parse")
                runner.append_frame(table("segment_parses"), parses.drop_nulls("parser"))
            run.progress.advance(share_read)
    lexicon.store_types(runner, run.segments)
    if recounted:
        with runner.lent("token_counts", pl.concat(recounted)) as token_counts:
            runner.run(sql("changes/recount_documents", token_counts=token_counts))
    if files and file_ranges:
        runner.append_frame(table("source_files"), _with_digests(pl.concat(file_ranges), files))
    ids = {"next_doc_id": next_doc, "next_segment_id": next_segment}
    runner.run(sql("changes/advance_counters", **ids, next_word_id=lexicon.next_id))
    run.added = sql("storage/batch", tokens_by_id=run.segments, first_segment=first_segment)
    tallies = runner.keep(sql("storage/word_tallies"), empty=True)
    for part in batches.of_documents(runner, run.added, run.resources.rows_at_once):
        runner.append(tallies, sql("storage/word_tallies", tokens_by_id=part))
    with runner.lent("lexicon", lexicon.words) as spellings:
        counts = sql("storage/recounted_words", word_tallies=tallies, lexicon=spellings, sign=1)
        run.word_counts = runner.keep(counts)
    runner.drop(tallies)


def _file_ranges(about: pl.DataFrame) -> pl.DataFrame:
    ids = pl.col("doc_id")
    return about.group_by("source_path").agg(first_doc_id=ids.min(), last_doc_id=ids.max())


def _with_digests(ranges: pl.DataFrame, files: Sequence[InputFile]) -> pl.DataFrame:
    read = set(ranges["source_path"])
    files = [file for file in files if file.name in read]
    digests = pl.DataFrame(
        [(file.name, path_digest(file.origin), file.content_digest) for file in files],
        dict.fromkeys(["source_path", "path_digest", "content_digest"], pl.String),
        orient="row",
    )
    return ranges.join(digests, "source_path")
