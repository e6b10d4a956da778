"""Count the words in the windows of hits, and the totals that those are scored against."""

from wordstats.db import index
from wordstats.db.statements import Query, sql, table
from wordstats.db.windows import Window
from wordstats.query.counts.words import by_document, by_source
from wordstats.query.hits import Hits
from wordstats.query.question import Question


def near(hits: Hits, window: Window) -> Query:
    """One row for each token in the window of each hit."""
    return window.near(places(hits.in_words, window))


def places(rows: Query, window: Window) -> Query:
    """Each hit with its segment's word_ids, as the window counts them."""
    segments = table("tokens_by_id")
    if window.closes_gaps:
        segments = sql("queries/counts/closed_hit_segments", hits=rows)
    found = sql("queries/hits/hits_in_segments", hits=rows, segments=segments)
    name = "closed_hit_places" if window.closes_gaps else "hit_places"
    return sql(f"queries/counts/{name}", hits_in_segments=found)


def of_contexts(question: Question, hits: Hits, window: Window) -> Query:
    """group_id, source_id, context_id, and the count there, also as units of a weight_scale."""
    return sql(
        "queries/counts/context_counts",
        near_tokens=near(hits, window),
        selected_documents=question.selection.documents,
    )


def context_sizes(question: Question, context_counts: Query) -> Query:
    sources = question.selection.sources
    return sql("queries/counts/context_sizes", context_counts=context_counts, sources=sources)


class Margins:
    """The totals of a matrix of the scope alone, or with `by_frequency` its numbers of tokens."""

    def __init__(self, question: Question, window: Window, by_frequency: bool) -> None:
        self._question, self._window, self._by_frequency = question, window, by_frequency
        self._counts, self._totals = table("document_counts"), table("document_totals")
        if not window.is_stored and not by_frequency:
            segments = question.selection.within(table("tokens_by_id"))
            self._counts = question.runner.keep(index.document_counts(segments, window))
            self._totals = index.document_totals(self._counts)

    def columns(self, contexts: Query) -> Query:
        """group_id, context_id and column_total, for some contexts."""
        selection, has_own = self._question.selection, self._by_frequency or self._window.is_stored
        if selection.scope.is_whole and has_own:
            return sql("queries/counts/corpus_columns", by_frequency=self._by_frequency)
        return sql(
            "queries/counts/group_columns",
            document_counts=self._counts,
            distance_weights=self._window.weights,
            selected_documents=selection.documents,
            contexts=contexts,
            by_frequency=self._by_frequency,
        )

    def totals(self, hits: Hits, context_counts: Query) -> Query:
        """group_id, row_total and grand_total."""
        selection = self._question.selection
        if self._by_frequency:
            counts = by_source(self._question, by_document(hits, label=""))
            return sql("queries/counts/token_totals", sources=selection.sources, counts=counts)
        return sql(
            "queries/counts/window_totals",
            document_totals=self._totals,
            distance_weights=self._window.weights,
            selected_documents=selection.documents,
            context_counts=context_counts,
        )
