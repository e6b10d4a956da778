"""A `line` names a stretch of a document by its characters, as d12:3040-3045.

No change of settings moves a character, so a line outlives every way of cutting the text.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql, table
from wordstats.errors import SettingsError, counted, listing, warn
from wordstats.query.question import Question
from wordstats.text.tokenize import Spans

_LINE = r"^d(?<doc_id>\d{1,18}):(?<start>\d{1,18})-(?<stop>\d{1,18})$"
_STRATUM = r"^(?<number>\d+) of (?<strata>\d+), with (?<hits>\d+) hits$"
_HITS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Lines:
    """Labelled lines as a query."""

    rows: pl.DataFrame


def line_name() -> pl.Expr:
    """From the columns doc_id, start and stop."""
    return pl.format("d{}:{}-{}", "doc_id", "start", "stop").alias("line")


def existing(runner: Runner, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows whose line is in the corpus, with its doc_id, start and stop. The rest are named."""
    lines = rows["line"].cast(pl.String).str.strip_chars()
    places = lines.str.extract_groups(_LINE).struct.unnest().cast(pl.Int64)
    rows = rows.drop(places.columns, strict=False).with_columns(*places, line=lines)
    with runner.lent("lines", rows.select("line", *places.columns)) as given:
        known = runner.frame(sql("queries/hits/existing_lines", lines=given))
    if lost := rows.join(known, "line", "anti")["line"].fill_null("").unique().sort().to_list():
        warn(f"Left out {counted(len(lost), 'line')} that this corpus lacks: {listing(lost)}.")
    return rows.join(known, "line", "semi", maintain_order="left")


def as_frame(given: Any) -> pl.DataFrame:
    if isinstance(given, pl.DataFrame | pl.LazyFrame):
        return given.lazy().collect()
    if not hasattr(given, "to_numpy") or not hasattr(given, "columns"):
        raise SettingsError(
            f"Expected a frame of labelled lines, not {given!r:.60}.",
            "{labels()} reads stored ones.",
        )
    return pl.DataFrame(given.astype({name: "string" for name in given if name == "label"}))


def filled(lines: Any) -> pl.DataFrame:
    """line, label, weight and stratum, of the lines that have a label."""
    given = as_frame(lines)
    columns = {column.name.strip().lower(): column for column in reversed(given.get_columns())}
    if not {"line", "label"} <= columns.keys():
        raise SettingsError(
            "Labelled lines need the columns `line` and `label`. These have "
            f"{listing(given.columns, 30)}.",
            "A concordance has both if you give it {sample}.",
        )
    absent = pl.repeat(None, len(given), dtype=pl.String, eager=True)
    names = ("line", "label", "weight", "stratum")
    rows = pl.DataFrame({name: _written(columns.get(name, absent)) for name in names})
    rows = rows.drop_nulls("label").unique(["line", "label"], keep="first", maintain_order=True)
    if rows.is_empty():
        raise SettingsError("No line has a label. Fill in the column `label` first.")
    if blank := _written(columns["label"]).null_count():
        warn(
            f"{blank:,} of {counted(len(given), 'line')} have no label.",
            "Shares are fair only if the others are a random part, as the first rows of a "
            "concordance are with {order}.",
            order="random",
        )
    weight = pl.col("weight").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    rows = rows.with_columns(
        weight if "weight" in columns else (1 / pl.len().over("line")).alias("weight")
    )
    rows = _weighted_back(rows)
    if not (rows["weight"].is_finite() & (rows["weight"] > 0)).fill_null(False).all():
        raise SettingsError("A labelled line's `weight` must be a number above 0. Restore it.")
    return rows


def stratum_name(number: pl.Expr, strata: pl.Expr, hits: pl.Expr) -> pl.Expr:
    """It says all that is needed to weight its lines, however few of them are labelled."""
    return pl.format("{} of {}, with {} hits", number, strata, hits).alias("stratum")


def _weighted_back(rows: pl.DataFrame) -> pl.DataFrame:
    parts = rows["stratum"].str.extract_groups(_STRATUM).struct.unnest().cast(pl.Int64)
    strata, done = (
        max(parts["strata"].drop_nulls(), default=0),
        parts["number"].drop_nulls().n_unique(),
    )
    if done < strata:
        warn(f"Only {done} of the sample's {strata} groups have a label. The rest are left out.")
    return rows.with_columns(weight=pl.coalesce(parts["hits"] / pl.len().over("stratum"), "weight"))


def _written(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String).str.strip_chars().replace("", None)


def segments_of(lines: Query) -> Query:
    offsets = sql("queries/hits/segment_offsets", wanted_documents=lines)
    return sql("queries/hits/line_segments", lines=lines, segment_offsets=offsets)


def words_of(question: Question, lines: Lines) -> pl.DataFrame:
    """For each segment that a line reaches into, the position and length of its words there."""
    runner, found = question.runner, []
    for part in existing(runner, lines.rows.select("line").unique()).iter_slices(_HITS_AT_ONCE):
        with runner.lent("lines", part) as given:
            segments = runner.frame(segments_of(given))
        for row, spans in with_spans(question, segments, has_marks=False):
            start, stop = (_composed(row["text"], spans, row[end]) for end in ("start", "stop"))
            inside = np.flatnonzero((spans.words[:, 1] > start) & (spans.words[:, 0] < stop))
            if len(inside):
                found.append((row["line"], row["segment_id"], int(inside[0]), len(inside)))
    schema = {"line": pl.String, "segment_id": pl.Int64, "position": pl.Int32, "length": pl.Int32}
    return pl.DataFrame(found, schema, orient="row")


def places_of(question: Question, hits: pl.DataFrame, has_marks: bool) -> pl.DataFrame:
    """line, doc_id, start and stop, for rows with segment_id, slot and slots."""
    places, texts = [], table("segment_texts")
    for part in hits.select("segment_id", "slot", "slots").iter_slices(_HITS_AT_ONCE):
        with question.runner.lent("hits", part) as given:
            documents = sql("queries/hits/chosen_segments", segments=texts, chosen=given)
            offsets = sql("queries/hits/segment_offsets", wanted_documents=documents)
            chosen = sql("queries/hits/chosen_segments", segments=offsets, chosen=given)
            placed = part.join(question.runner.frame(chosen), "segment_id", maintain_order="left")
        for row, spans in with_spans(question, placed, has_marks):
            ends = spans.slots[row["slot"], 0], spans.slots[row["slot"] + row["slots"] - 1, 1]
            start, stop = (row["start"] + _as_stored(row["text"], spans, int(e)) for e in ends)
            places.append((row["doc_id"], start, stop))
    found = pl.DataFrame(places, dict.fromkeys(("doc_id", "start", "stop"), pl.Int64), orient="row")
    return found.select(line_name(), pl.all())


def with_spans(
    question: Question, rows: pl.DataFrame, has_marks: bool
) -> Iterator[tuple[dict[str, Any], Spans]]:
    """Each row, with the characters that the tokens of its segment span."""
    with question.runner.lent("shown_hits", rows.select("segment_id")) as wanted:
        segments = question.runner.frame(sql("queries/reading/shown_segments", shown_hits=wanted))
    spans = question.vocabulary.tokenizer.spans(segments, has_marks) if len(segments) else []
    by_segment = dict(zip(segments["segment_id"], spans, strict=True))
    for row in rows.iter_rows(named=True):
        yield row, by_segment[row["segment_id"]]


def _composed(text: str, spans: Spans, place: int) -> int:
    """Some tokenizers count characters after accents have been joined to their letters."""
    is_same = len(text) == len(spans.text)
    return place if is_same else len(unicodedata.normalize("NFC", text[: max(place, 0)]))


def _as_stored(text: str, spans: Spans, place: int) -> int:
    if len(text) == len(spans.text):
        return place
    return bisect_right(range(len(text) + 1), place, key=lambda at: _composed(text, spans, at)) - 1
