"""Key word in context: cut each hit, and the text on its two sides, from its segment."""

from typing import Any

import polars as pl

from wordstats.db.statements import Query
from wordstats.query.hits import lines
from wordstats.query.question import Question
from wordstats.text.tokenize import Spans

PARTS = ["left", "match", "right"]


def cut_lines(question: Question, shown: Query, width: int, has_marks: bool) -> pl.DataFrame:
    hits = question.runner.frame(shown).sort("line")
    cut = [_cut(hit, spans, width) for hit, spans in lines.with_spans(question, hits, has_marks)]
    return pl.DataFrame(cut, dict.fromkeys(PARTS, pl.String), orient="row")


def _cut(hit: dict[str, Any], spans: Spans, width: int) -> tuple[str, str, str]:
    text, words, slots = spans
    opens, closes = slots[hit["slot"], 0], slots[hit["slot"] + hit["slots"] - 1, 1]
    first, last = hit["position"] - width, hit["position"] + hit["length"] - 1 + width
    if "near_position" in hit:
        # The line always reaches the other word of a pair.
        first, last = min(first, hit["near_position"]), max(last, hit["near_position"])
    # A hit that is only a mark may have no word on one side.
    start = words[first, 0] if 0 < first < len(words) else opens
    end = words[last, 1] if 0 <= last < len(words) - 1 else closes
    if first <= 0:
        start = 0
    if last >= len(words) - 1:
        end = len(text)
    return text[start:opens], text[opens:closes], text[closes:end]
