"""What is compared or followed: single words, n-grams, a query's matches, or categories."""

import numbers
from collections.abc import Mapping
from typing import Any

from wordstats.db.statements import Query, sql
from wordstats.db.windows import Window
from wordstats.query import counts, hits
from wordstats.query.comparison.differences import Sides
from wordstats.query.hits import Asked
from wordstats.query.hits.queries import as_one
from wordstats.query.question import Question
from wordstats.settings import MAX_NGRAM, whole_number
from wordstats.syntax.patterns import ANY_TOKEN, series


def counted_items(question: Question, of: Any) -> Sides:
    if of is None:
        return Sides(question.runner.keep(counts.of_words(question)), question.selection.sources)
    return itemised(question, of, item_counts_of(question, of), question.selection.sources)


def context_counts(question: Question, asked: Asked, window: Window, punctuation: str) -> Query:
    """A query's contexts, counted as if they were the words of the text."""
    contexts = counts.of_contexts(question, hits.find(question, asked.pattern, punctuation), window)
    return question.runner.keep(sql("queries/comparison/side_contexts", context_counts=contexts))


def item_counts_of(question: Question, of: Any) -> Query:
    """group_id, source_id, word and count."""
    if of is None:
        return counts.of_matches(question, hits.find(question, ANY_TOKEN))
    if isinstance(of, numbers.Number):
        runs = series([ANY_TOKEN] * whole_number("of", of, 1, MAX_NGRAM))
        return counts.of_matches(question, hits.find(question, runs, "stop"))
    each = hits.read_each(question.store, of)
    if _is_labelled(of):
        return counts.of_queries(question, each, "ignore")
    return counts.of_matches(question, hits.find(question, as_one(each).pattern))


def itemised(question: Question, of: Any, item_counts: Query, sizes: Query) -> Sides:
    """What is too rare or a stop word is left out, as single words are."""
    runner, settings = question.runner, question.store.settings
    item_counts = runner.keep(item_counts)
    items = sql(
        "queries/comparison/items",
        item_counts=item_counts,
        min_count=1 if _is_labelled(of) else settings.min_count or 1,
        stop_words=question.vocabulary.normalize(settings.stop_words or ())
        if of is None or str(of) == "1"
        else [],
    )
    items = runner.keep(items)
    numbered = sql("queries/comparison/numbered_counts", item_counts=item_counts, items=items)
    return Sides(runner.keep(numbered), sizes, items)


def _is_labelled(of: Any) -> bool:
    return isinstance(of, Mapping) or hits.is_frame(of)
