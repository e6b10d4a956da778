"""From a query, or a row of any table, back to the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from wordstats.arguments import LABELS, PUNCTUATION, Scope, unused
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.store import Store
from wordstats.errors import SettingsError, warn
from wordstats.query import counts, hits
from wordstats.query.collocation import sketch
from wordstats.query.hits import layers, lines
from wordstats.query.question import Question, asking
from wordstats.settings import checked, one_of, row_limit, whole_number
from wordstats.syntax.columns import metadata_names, quoted
from wordstats.syntax.cql import Queries

_PARTS = ("left", "match", "right")


@dataclass(frozen=True)
class LineFilter:
    """The row of another answer whose lines are wanted."""

    near: str | None
    window: int | None
    direction: str | None
    relation: str | None
    pos: str | None
    match: str | None
    by: str


@dataclass(frozen=True)
class Page:
    k: int | None
    skip: int
    width: int
    order: str | Sequence[str]
    seed: int
    sample: int | None = None


def concordance(
    store: Store, query: Queries, punctuation: str, behind: LineFilter, page: Page, scope: Scope
) -> pl.DataFrame:
    store.require_text()
    _check(store, behind, page, punctuation)
    if scope.keys and page.sample is None:
        raise SettingsError("per draws a sample from each of its values. Give `sample` too.")
    with asking(store, scope) as question:
        found, has_marks = _hits(question, query, punctuation, behind)
        if page.sample is not None:
            return _sample(question, found, has_marks, page)
        shown = question.runner.keep(
            sql(
                "queries/reading/shown_hits",
                hits=found,
                ordered_hits=_ordered(question, found, page),
                k=row_limit(page.k),
                skip=page.skip,
            )
        )
        is_paired = behind.near is not None or behind.relation is not None
        rows = question.runner.answer(
            _with_metadata(question, shown, is_paired),
            f"Python adds {', '.join(_PARTS)}, which it cuts from each segment's text.",
        )
        return (
            rows[:, :1].hstack(_lines(question, shown, page.width, has_marks)).hstack(rows[:, 1:])
        )


def _sample(question: Question, found: Query, has_marks: bool, page: Page) -> pl.DataFrame:
    """Lines to label. If they are drawn from several groups, each has the weight of its group."""
    runner, selection = question.runner, question.selection
    draw = {"sample": page.sample, "seed": page.seed, "selected_documents": selection.documents}
    drawn = runner.keep(sql("queries/reading/sampled_hits", hits=found, **draw))
    ordered = _ordered(question, drawn, page)
    shown = runner.keep(
        sql("queries/reading/shown_hits", hits=found, ordered_hits=ordered, k=None, skip=page.skip)
    )
    rows = runner.answer(
        _with_metadata(question, shown, False, ("line", "label", "stratum", "weight")),
        f"Python adds line, label, any stratum and weight, and {', '.join(_PARTS)}.",
    )
    places = runner.frame(shown).sort("line")
    leading = lines.places_of(question, places, has_marks).select(
        "line", label=pl.lit(None, pl.String)
    )
    if selection.group_names:
        number = pl.col("group_id").rank("dense")
        leading = leading.hstack(
            places.select(
                lines.stratum_name(number, number.max(), pl.col("group_hits")),
                weight="sample_weight",
            )
        )
    return pl.DataFrame(
        [*leading, rows[:, 0], *_lines(question, shown, page.width, has_marks), *rows[:, 1:]]
    )


def _check(store: Store, behind: LineFilter, page: Page, punctuation: str) -> None:
    for name in ("width", "skip", "seed"):
        whole_number(name, getattr(page, name), 0)
    windows.asked(store.settings, behind.window, behind.direction)
    one_of("by", behind.by, LABELS)
    one_of("punctuation", punctuation, PUNCTUATION)
    if behind.pos is not None and behind.relation is None:
        raise SettingsError("pos goes with relation, as in a sketch. Otherwise put it in a cql().")
    for name in ("window", "direction"):
        if getattr(behind, name) is not None and (behind.near is None or behind.relation):
            unused(name, "it is for the lines behind a collocate, which `near` names")
    if behind.by != "word" and behind.match is None:
        unused("by", "it says what `match` is")
    if behind.match is not None and behind.relation is not None:
        unused("match", "a sketch's lines are chosen by `relation` and `near`")
    if page.sample is not None:
        whole_number("sample", page.sample, 1)
    elif page.seed and page.order != "random":
        unused("seed", 'it is for `sample` and order="random"')


def _hits(
    question: Question, query: Any, punctuation: str, behind: LineFilter
) -> tuple[Query, bool]:
    """The rows of the lines, and whether their slots count marks."""
    store, vocabulary, near = question.store, question.vocabulary, behind.near
    if behind.relation is not None:
        links = sql(
            "queries/collocation/link_hits",
            word_links=sketch.links(question, query, behind.pos),
            relation=checked("relation", behind.relation, str),
            near=near and vocabulary.normalized(near),
        )
        return question.runner.keep(links), False
    asked = hits.read(store, query, punctuation)
    by = "word" if behind.match is None else behind.by
    found = hits.find(question, asked.pattern, punctuation, by)
    if behind.match is not None:
        label = vocabulary.normalized(behind.match) if by in LABELS[:3] else behind.match
        matching = sql("queries/reading/matching_hits", hits=found.labelled(by), match=label)
        found = replace(found, rows=question.runner.keep(matching))
    if near is None:
        return found.in_words, found.layer.has_marks
    if asked.word is not None:
        vocabulary.kept(asked.word)
    if asked.word == vocabulary.normalized(near) and store.settings.direction == "both":
        warn(
            f"Each line has {asked.word!r} twice, and each of the two counts the other as its "
            "collocate. So the count is the sum of `weight`, and up to twice the number of lines."
        )
    window = windows.asked(store.settings, behind.window, behind.direction)
    pairs = sql(
        "queries/reading/near_hits",
        near_tokens=counts.near(found, window),
        context_id=vocabulary.context(near).word_id,
    )
    return question.runner.keep(pairs), found.layer.has_marks


def _ordered(question: Question, found: Query, page: Page) -> Query:
    order = page.order
    if isinstance(order, str) and order in ("reading", "random"):
        seed = page.seed if order == "random" else None
        return sql("queries/reading/hits_in_order", hits=found, seed=seed)
    is_by_match = isinstance(order, str) and order == "match"
    order = "R1,R2" if is_by_match else order
    keys = order.split(",") if isinstance(order, str) else list(order or ())
    place = re.compile(r"\s*[LRlr][1-9]\d{0,2}\s*")
    if not keys or not all(isinstance(key, str) and place.fullmatch(key) for key in keys):
        raise SettingsError(
            "order must be reading, random, match, a place such as L1 or R2, or a list of places; "
            f"not {order!r}."
        )
    layer = layers.layer_for(question.store, ["form"])
    return sql(
        "queries/reading/hits_by_context",
        hits_in_segments=sql("queries/hits/hits_in_segments", hits=found, segments=layer.segments),
        token_types=layer.types,
        by_match=is_by_match,
        offsets=[int(key.strip().upper().replace("L", "-").replace("R", "")) for key in keys],
    )


def _with_metadata(
    question: Question, shown: Query, is_paired: bool, taken: Sequence[str] = ()
) -> Query:
    leading = ["doc_id", *(["distance", "weight"] if is_paired else [])]
    trailing = ["source_path", "segment_id", "position", "total_hits"]
    own = list(question.runner.column_types(table("documents")))[3:]
    names = metadata_names(own, taken=[*taken, *leading, *_PARTS, *trailing])
    columns = [
        "documents.doc_id",
        *(f"shown_hits.{name}" for name in leading[1:]),
        *(f"documents.{quoted(name)} AS {quoted(shown)}" for name, shown in names.items()),
    ]
    return sql("queries/reading/lines", shown_hits=shown, columns=Fragment(", ".join(columns)))


def _lines(question: Question, shown: Query, width: int, has_marks: bool) -> pl.DataFrame:
    segments = question.runner.frame(sql("queries/reading/shown_segments", shown_hits=shown))
    spans = question.vocabulary.tokenizer.spans(segments, has_marks)
    by_segment = dict(zip(segments["segment_id"], spans, strict=True))
    cut = []
    for hit in question.runner.frame(shown).sort("line").iter_rows(named=True):
        text, words, slots = by_segment[hit["segment_id"]]
        first, last = hit["position"], hit["position"] + hit["length"] - 1
        opens, closes = slots[hit["slot"], 0], slots[hit["slot"] + hit["slots"] - 1, 1]
        # The line always reaches the other word of a pair.
        earliest = min(first - width, hit.get("near_position", first))
        latest = max(last + width, hit.get("near_position", last))
        start = 0 if earliest <= 0 else words[earliest, 0] if earliest < len(words) else opens
        end = len(text) if latest >= len(words) - 1 else words[latest, 1] if latest >= 0 else closes
        cut.append((text[start:opens], text[opens:closes], text[closes:end]))
    return pl.DataFrame(cut, dict.fromkeys(_PARTS, pl.String), orient="row")
