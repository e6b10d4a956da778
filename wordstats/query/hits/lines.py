"""A `line` names a stretch of a document by its characters, as d12:3040-3045.

No change of settings moves a character, so a line outlives every way of cutting the text.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wordstats.db import batches
from wordstats.db.runner import Runner, as_frame
from wordstats.db.statements import Query, sql, table
from wordstats.query.question import Question
from wordstats.text.phrases import Indexes
from wordstats.text.tokenize import Spans

_LINE = r"^d(?<doc_id>\d{1,18}):(?<start>\d{1,18})-(?<stop>\d{1,18})$"
_HITS_AT_ONCE, _LINES_AT_ONCE, _BYTES_AT_ONCE = 20_000, 100_000, 20_000_000


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines that are in the corpus, as a query."""

    rows: pl.DataFrame


def line_name() -> pl.Expr:
    """From the columns doc_id, start and stop."""
    return pl.format("d{}:{}-{}", "doc_id", "start", "stop").alias("line")


def places(lines: pl.Series) -> pl.DataFrame:
    """doc_id, start and stop, which are null for what is not the name of a line."""
    return lines.str.extract_groups(_LINE).struct.unnest().cast(pl.Int64)


def texts_of(runner: Runner, rows: pl.DataFrame, reach: int) -> pl.DataFrame:
    """line, left, match and right, with up to `reach` characters of its segment on each side."""
    wanted, texts = rows.select("line", "doc_id", "start", "stop").unique().sort("doc_id"), []
    for part in list(wanted.iter_slices(_LINES_AT_ONCE)) or [wanted]:
        with runner.lent("lines", part) as given:
            query = sql("queries/hits/line_texts", line_segments=segments_of(given), reach=reach)
            texts.append(runner.frame(query))
    return pl.concat(texts)


def whole_texts(runner: Runner, doc_ids: pl.Series, column: str) -> pl.DataFrame:
    """doc_id, and the `whole` text or the `fingerprint` of each of some documents."""
    with runner.lent("chosen", doc_ids.unique().to_frame("doc_id")) as chosen:
        segments = sql("storage/of_documents", relation=table("segment_texts"), chosen=chosen)
        parts = batches.in_ranges(runner, segments, "doc_id", _BYTES_AT_ONCE, "strlen(text)")
        wholes = (runner.relation(sql("queries/hits/whole_texts", segments=p)) for p in parts)
        return pl.concat(as_frame(whole.select("doc_id", column)) for whole in wholes)


def segments_of(lines: Query) -> Query:
    offsets = sql("queries/hits/segment_offsets", wanted_documents=lines)
    return sql("queries/hits/line_segments", lines=lines, segment_offsets=offsets)


def words_of(question: Question, lines: Lines) -> pl.DataFrame:
    """For each segment that a line reaches into, the position and length of its words there."""
    runner, found = question.runner, []
    named = lines.rows.select("line").unique()
    for part in named.hstack(places(named["line"])).iter_slices(_HITS_AT_ONCE):
        with runner.lent("lines", part) as given:
            segments = runner.frame(segments_of(given))
        for row, spans in with_spans(question, segments, has_marks=False):
            start, stop = row["start"], row["stop"]
            inside = np.flatnonzero((spans.words[:, 1] > start) & (spans.words[:, 0] < stop))
            if len(inside):
                found.append((row["line"], row["segment_id"], int(inside[0]), len(inside)))
    schema = {"line": pl.String, "segment_id": pl.Int64, "position": pl.Int32, "length": pl.Int32}
    return pl.DataFrame(found, schema, orient="row")


def places_of(question: Question, hits: pl.DataFrame, has_marks: bool) -> pl.DataFrame:
    """line, doc_id, start and stop, for rows with segment_id, slot and slots."""
    found, texts = [], table("segment_texts")
    for part in hits.select("segment_id", "slot", "slots").iter_slices(_HITS_AT_ONCE):
        with question.runner.lent("hits", part) as given:
            documents = sql("queries/hits/chosen_segments", segments=texts, chosen=given)
            offsets = sql("queries/hits/segment_offsets", wanted_documents=documents)
            chosen = sql("queries/hits/chosen_segments", segments=offsets, chosen=given)
            placed = part.join(question.runner.frame(chosen), "segment_id", maintain_order="left")
        for row, spans in with_spans(question, placed, has_marks):
            ends = spans.slots[row["slot"], 0], spans.slots[row["slot"] + row["slots"] - 1, 1]
            found.append((row["doc_id"], *(row["start"] + int(end) for end in ends)))
    rows = pl.DataFrame(found, dict.fromkeys(("doc_id", "start", "stop"), pl.Int64), orient="row")
    return rows.select(line_name(), pl.all())


def with_spans(
    question: Question, rows: pl.DataFrame, has_marks: bool
) -> Iterator[tuple[dict[str, Any], Spans]]:
    """Each row, with the characters that the tokens of its segment span."""
    with question.runner.lent("shown_hits", rows.select("segment_id")) as wanted:
        every = spans_of(question, wanted, has_marks)
        found = question.runner.frame(
            sql("queries/hits/chosen_segments", segments=every, chosen=wanted)
        )
    by_segment = {
        segment_id: Spans(text, _as_spans(*lists[:2]), _as_spans(*lists[2:]))
        for _, segment_id, text, *lists in found.iter_rows()
    }
    for row in rows.iter_rows(named=True):
        yield row, by_segment[row["segment_id"]]


def spans_of(question: Question, hits: Query, has_marks: bool) -> Query:
    """As sql/queries/hits/token_spans.sql, for at least the segments of some hits."""
    if question.store.answers_in_sql and not has_marks:
        return sql("queries/hits/token_spans")
    chosen = {
        name: sql("queries/hits/chosen_segments", segments=table(name), chosen=hits)
        for name in ("segment_texts", "segment_parses")
    }
    segments = question.runner.frame(sql("storage/layers/parsed_segments", **chosen))
    cut = question.vocabulary.tokenizer.spans(segments, has_marks) if len(segments) else []
    lists = {}
    for kind, each in {"": [one.words for one in cut], "slot_": [one.slots for one in cut]}.items():
        lists[f"{kind}starts"] = [spans[:, 0].tolist() for spans in each]
        lists[f"{kind}lengths"] = [(spans[:, 1] - spans[:, 0]).tolist() for spans in each]
    found = pl.DataFrame(lists, dict.fromkeys(lists, pl.List(pl.Int32)))
    return question.runner.keep_frame(
        "spans", segments["doc_id", "segment_id", "text"].hstack(found)
    )


def _as_spans(starts: list[int], lengths: list[int]) -> Indexes:
    return np.column_stack([starts, np.add(starts, lengths)]).astype(np.intp)
