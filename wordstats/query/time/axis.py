"""The number or date that a question runs along."""

from typing import NamedTuple

import polars as pl

from wordstats.arguments import LEAST_SOURCES, Across, Scope, Sql
from wordstats.errors import QueryError, SettingsError
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.shapes import places_of
from wordstats.query.answer.samples import IF_TEXT, as_numbers, is_ordered
from wordstats.query.question import Question


class Axis(NamedTuple):
    places: Indexes  # of each sample
    starts: pl.Series  # the first value of each place
    positions: Floats  # the same, as plain numbers


def scope_along(by: object, where: Sql | None, across: Across) -> Scope:
    if not isinstance(by, Sql) or not str(by).strip():
        raise SettingsError("This runs along one number or date.", "Name it: {by}.", by="year")
    return Scope(where, across=across, covariates=by)


def axis_of(question: Question, samples: pl.DataFrame) -> Axis:
    values, by = samples["covariate_1"], str(question.selection.scope.covariates)
    if not is_ordered(values):
        raise QueryError(
            f"{by!r} is neither a number nor a date, so it has no order.",
            f"Choose another {{by}}, or compare its groups with {{keyness()}}. {IF_TEXT}",
        )
    if values.n_unique() < 2 or samples["whole_id"].n_unique() < LEAST_SOURCES:
        raise QueryError(
            f"A change along {by!r} needs two values of it, and {LEAST_SOURCES} sources.",
            "Widen {where}.",
        )
    places, firsts = places_of(as_numbers(values))
    return Axis(places, values[firsts], as_numbers(values[firsts]))
