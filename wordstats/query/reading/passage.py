"""Read on in a document, around one of its segments."""

import polars as pl

from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import whole_number


def passage(
    store: Store, doc_id: int, segment_id: int | None, position: int | None, reach: int
) -> pl.DataFrame:
    store.require_text()
    if position is not None and segment_id is None:
        raise SettingsError("A position is within a segment. Give the segment_id too.")
    around = sql(
        "queries/reading/passage",
        doc_id=whole_number("doc_id", doc_id, 0),
        segment_id=None if segment_id is None else whole_number("segment_id", segment_id, 0),
        reach=whole_number("reach", reach, 0),
    )
    with store.runner() as runner:
        if position is None:
            return runner.answer(around)
        found = runner.answer(around, "Python adds start, the character that the token starts at.")
        chosen = runner.keep_frame("chosen", found.filter(segment_id=segment_id))
        segments = runner.frame(sql("queries/reading/shown_segments", shown_hits=chosen))
    at, start = whole_number("position", position, 0), pl.lit(None, pl.Int64)
    for spans in vocabulary_of(store).tokenizer.spans(segments) if len(segments) else ():
        if at < len(spans.words):
            start = pl.lit(spans.words[at, 0], pl.Int64)
    return found.with_columns(start=pl.when(segment_id=segment_id).then(start))
