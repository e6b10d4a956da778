"""Keep the index in line with the tokens, indexing no more text than that takes."""

import polars as pl

from wordstats.build.lexicon import Lexicon
from wordstats.build.run import Run
from wordstats.db import index, windows
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.text.tokenize import Tokenizer

_SEGMENTS_AT_ONCE = 20_000


def build_index(run: Run) -> None:
    runner, segments = run.runner, table("tokens_by_id")
    # Without keep_text that table is empty, and so is the index: it would give the text away.
    if not run.has_index:
        runner.store("postings", _by_word(index.postings(segments), "segment_id"))
    elif run.added:
        runner.append(table("postings"), _by_word(index.postings(run.added), "segment_id"))
    elif run.removed:
        runner.run(sql("changes/forget_postings", removed_segments=run.removed))
        runner.run(sql("changes/forget_counts", chosen=run.removed))

    if run.has_index and (run.added or run.removed):
        _recount_stale_documents(run)
    else:
        counts = index.document_counts(segments, windows.stored(run.settings))
        runner.store("document_counts", _by_word(counts, "doc_id"))
        runner.store("document_totals", index.document_totals(table("document_counts")))


def _recount_stale_documents(run: Run) -> None:
    runner = run.runner
    stale = runner.keep(
        sql(
            "index/stale_documents",
            earlier_vocabulary=run.earlier_vocabulary,
            first_new_doc_id=run.first_new_doc_id,
        )
    )
    runner.run(sql("changes/forget_counts", chosen=stale))
    segments = runner.keep(sql("storage/document_segments", chosen=stale))
    counts = runner.keep(index.document_counts(segments, windows.stored(run.settings)))
    runner.append(table("document_counts"), _by_word(counts, "doc_id"))
    runner.append(table("document_totals"), index.document_totals(counts))


def _by_word(rows: Query, then: str) -> Query:
    return sql("index/by_word", unsorted=rows, then=Fragment(then))


def find_layers(runner: Runner, before: Runner, tokenizer: Tokenizer) -> None:
    """Give an older format's segments the layers that it lacked. `before` still sees it."""
    types = runner.frame(table("annotation_types"))
    counters = runner.row(table("counters"))
    lexicon = Lexicon(None, counters["next_word_id"], types)
    found = runner.keep(table("tokens_by_id"), empty=True)
    unlayered = sql("storage/layers/unlayered_segments", with_marks=True)
    for batch in map(pl.DataFrame, before.stream(unlayered, _SEGMENTS_AT_ONCE)):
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
    lexicon.store_types(runner, table("tokens_by_id"), len(types))
    ids = {name: counters[name] for name in ("next_doc_id", "next_segment_id")}
    runner.run(sql("changes/advance_counters", **ids, next_word_id=lexicon.next_id))
