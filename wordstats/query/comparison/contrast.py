"""The contexts that set two words apart, or one word in two sets of documents."""

from typing import Any

import polars as pl

from wordstats.arguments import Scope, Testing
from wordstats.db import windows
from wordstats.db.statements import union
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError
from wordstats.query import counts, hits
from wordstats.query.collocation.collocates import Counting
from wordstats.query.comparison.control import comparison
from wordstats.query.comparison.differences import Order, Sides
from wordstats.query.comparison.items import context_counts
from wordstats.query.question import Question, asking
from wordstats.query.scope import select_overlapping, select_sides
from wordstats.syntax.cql import Queries


def contrast(
    store: Store,
    queries: tuple[Queries, Queries | None],
    counting: Counting,
    exclude: Any,
    order: Order,
    scope: Scope,
    testing: Testing,
) -> pl.DataFrame:
    store.require_text()
    punctuation = counting.punctuation
    window = windows.asked(store.settings, counting.window, counting.direction)
    first = hits.read(store, queries[0], punctuation)
    is_same = isinstance(queries[1], dict) and queries[1] == queries[0]
    second = first if is_same or queries[1] is None else hits.read(store, queries[1], punctuation)
    if first == second and scope.where is None:
        raise SettingsError("A contrast needs two sides.", "Give another word, or {where}.")

    def counted(question: Question) -> Sides:
        each = []
        for number, asked in enumerate((first, second)):
            side = question._replace(selection=question.selection.side(number))
            each.append(context_counts(side, asked, window, punctuation))
            if not question.runner.count(each[-1]):
                raise QueryError(
                    f"{asked.label!r} has no context on the {('first', 'second')[number]} side.",
                    "Widen that side.",
                )
        side_counts = union("side_counts", each)
        sizes = counts.context_sizes(question, side_counts)
        excluded = question.vocabulary.word_list("exclude", exclude)
        # Which of two words a source prefers is part of the contrast, and not to be weighed away.
        return Sides(side_counts, sizes, excluded=excluded, may_pair=first == second)

    with asking(store, scope, select_sides if first == second else select_overlapping) as question:
        return comparison(question, counted, "queries/comparison/contrast", order, testing)
