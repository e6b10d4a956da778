"""Read on in a document, around one of its segments."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import answer
from wordstats.query.hits import lines
from wordstats.query.question import asking
from wordstats.settings import whole_number


def passage(
    store: Store, doc_id: int, segment_id: int | None, position: int | None, reach: int
) -> pl.DataFrame:
    store.require_text()
    if position is not None and segment_id is None:
        raise SettingsError("A position is within a segment.", "Give {segment_id} too.")
    around = sql(
        "queries/reading/passage",
        doc_id=whole_number("doc_id", doc_id, 0),
        segment_id=None if segment_id is None else whole_number("segment_id", segment_id, 0),
        reach=whole_number("reach", reach, 0),
    )
    with asking(store, Scope()) as question:
        if position is None:
            return answer.table(question, around)
        whole_number("position", position, 0)
        added = "Python adds start, the character that the token starts at."
        found, start = answer.table(question, around, added=added), None
        for _, spans in lines.with_spans(question, found.filter(segment_id=segment_id), False):
            if position < len(spans.words):
                start = spans.words[position, 0]
    return found.with_columns(start=pl.when(segment_id=segment_id).then(pl.lit(start, pl.Int64)))
