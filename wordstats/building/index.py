"""Keep the index in line with the tokens, indexing no more text than that takes."""

from collections.abc import Iterable

import polars as pl

from wordstats.building.lexicon import Lexicon
from wordstats.building.run import Run
from wordstats.db import batches, index, windows
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.text.tokenize import Tokenizer

SEGMENTS_AT_ONCE, _TEXT_AT_ONCE = 20_000, 8_000_000
_COUNTS = table("document_counts")


def build_index(run: Run) -> None:
    # Without keep_text that table is empty, and so is the index: it would give the text away.
    runner, segments = run.runner, table("tokens_by_id")
    if not run.has_index:
        runner.store_empty("postings", like=index.postings(segments))
        _append_postings(run, segments)
    elif run.added:
        _append_postings(run, run.added)
    elif run.removed:
        runner.run(sql("changes/forget_postings", removed_segments=run.removed))

    window = windows.stored(run.settings)
    if run.is_incremental:
        _correct_counts(run)
    elif run.settings.has_text or not run.settings.has_counts:
        runner.store_empty(_COUNTS.name, like=index.document_counts(segments, window))
        _append_counts(run, segments)
    runner.store("document_totals", index.document_totals(_COUNTS))


def store_bare_counts(run: Run, parts: Iterable[Query]) -> None:
    """For a corpus that keeps only these. They are stored with its pairs, while it has tokens."""
    run.runner.store_empty(_COUNTS.name, like=sql("index/bare_counts"))
    for counts in parts:
        run.runner.append(_COUNTS, _by_word(sql("index/counts_of_kept", counts=counts), "doc_id"))


def _append_postings(run: Run, segments: Query) -> None:
    """Each batch is sorted by itself. A question then reads one row group of each."""
    parts = batches.of_segments(run.runner, segments, run.resources.rows_at_once)
    for number, part in enumerate(parts, 1):
        run.runner.append(table("postings"), _by_word(index.postings(part), "segment_id"))
        run.progress.advance(number / len(parts) / 2)


def _append_counts(run: Run, segments: Query) -> None:
    parts = batches.of_documents(run.runner, segments, run.resources.rows_at_once)
    for number, part in enumerate(parts, 1):
        counts = index.document_counts(part, windows.stored(run.settings))
        run.runner.append(_COUNTS, _by_word(counts, "doc_id"))
        run.progress.advance((1 + number / len(parts)) / 2)


def _correct_counts(run: Run) -> None:
    if run.added:
        _append_counts(run, run.added)
    else:
        run.runner.run(sql("changes/forget_counts", chosen=run.removed))
    now, before = windows.stored(run.settings), windows.stored(run.settings, run.earlier_vocabulary)
    corrections = sql(
        "index/count_corrections",
        counts=index.document_counts(run.touched, now),
        earlier_counts=index.document_counts(run.touched, before),
    )
    run.runner.append(_COUNTS, _by_word(corrections, "doc_id"))


def _by_word(rows: Query, then: str) -> Query:
    return sql("index/by_word", unsorted=rows, then=Fragment(then))


def find_layers(runner: Runner, before: Runner, tokenizer: Tokenizer) -> None:
    """Give an older format's segments the layers that it lacked. `before` still sees it."""
    types = runner.frame(table("annotation_types"))
    counters = runner.row(table("counters"))
    lexicon = Lexicon(None, counters["next_word_id"], types)
    found = runner.keep(table("tokens_by_id"), empty=True)
    unlayered = sql("storage/layers/unlayered_segments", with_marks=True)
    for batch in map(pl.DataFrame, before.stream(unlayered, SEGMENTS_AT_ONCE)):
        # A stored parse gives the same lemmas again. A dictionary may have changed since.
        for segments in batch.with_columns(plain=pl.col("parse").is_null()).partition_by("plain"):
            is_parsed = not segments["plain"][0]
            tokens = tokenizer.tokenize_again(segments, annotated=is_parsed)
            layers = [tokens.clause_lists(), tokens.mark_lists()]
            layers += [lexicon.type_lists(tokens)] if is_parsed else []
            runner.append_frame(found, segments.select("segment_id", *layers))
    layered = sql("storage/layers/layered_segments", found_layers=found)
    runner.store("tokens_by_id", sql("storage/layers/in_reading_order", unsorted=layered))
    runner.drop(found)
    lexicon.store_types(runner, table("tokens_by_id"))
    ids = {name: counters[name] for name in ("next_doc_id", "next_segment_id")}
    runner.run(sql("changes/advance_counters", **ids, next_word_id=lexicon.next_id))


def find_spans(runner: Runner, before: Runner, tokenizer: Tokenizer) -> None:
    """Store an older format's segments with their tokens' places. `before` still sees it."""
    for part in batches.in_ranges(
        before, table("segment_texts"), "segment_id", _TEXT_AT_ONCE, "strlen(text)"
    ):
        segments = before.frame(sql("storage/layers/parsed_segments", segment_texts=part))
        if len(segments):
            spans = tokenizer.tokenize_again(segments).span_lists()
            runner.append_frame(table("segment_texts"), segments.drop("parse").with_columns(spans))
