"""The index's tables as queries. A build stores them; an older file runs them in their place."""

from wordstats.db import windows
from wordstats.db.statements import Query, sql
from wordstats.settings import Settings

# A posting names the words beside it if their ids are below this. Stored files depend on it.
COMMON_IDS = 31


def tables_of(segments: Query, settings: Settings) -> dict[str, Query]:
    counts = document_counts(segments, windows.stored(settings))
    return {
        "postings": postings(segments),
        "document_counts": counts,
        "document_totals": document_totals(counts),
    }


def postings(segments: Query) -> Query:
    return sql("index/postings", tokens_by_id=segments, other_id=COMMON_IDS)


def document_counts(segments: Query, window: windows.Window) -> Query:
    paired = window.paired(segments)
    gaps = sql("index/gap_places", tokens_by_id=paired, vocabulary=window.vocabulary)
    return sql(
        "index/document_counts",
        tokens_by_id=paired,
        whole_segments=segments,
        near_gaps=window.near(gaps),
        distance_weights=window.weights,
        vocabulary=window.vocabulary,
        closed=window.closes_gaps,
    )


def document_totals(counts: Query) -> Query:
    return sql("index/document_totals", document_counts=counts)
