"""Step 3, counts: from hits, or their contexts, to a count for each row and source."""

from wordstats.query.counts.contexts import Margins, context_sizes, near, of_contexts, places
from wordstats.query.counts.words import by_document, by_source, of_matches, of_queries, of_words

__all__ = [
    "Margins",
    "by_document",
    "by_source",
    "context_sizes",
    "near",
    "of_contexts",
    "of_matches",
    "of_queries",
    "of_words",
    "places",
]
