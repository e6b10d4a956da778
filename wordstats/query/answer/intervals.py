"""How sure a row is, when sources and not tokens are taken as independent."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import ndtri, stdtrit

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql
from wordstats.query.question import Question

# How a change in nats moves each kind of estimate.
_MOVED: dict[str, Callable[[pl.Series, pl.Series], pl.Series]] = {
    "per_million": lambda value, nats: (value * nats.exp()).clip(upper_bound=1e6),
    "pmi": lambda value, nats: value + nats,
    "log_dice": lambda value, nats: (value + nats / math.log(2)).clip(upper_bound=14),
    "log_ratio": lambda value, nats: value + nats / math.log(2),
}


class Estimate(NamedTuple):
    column: str
    terms: Callable[..., Query]  # given shown_rows, what sql/queries/answer/jackknife.sql reads


def of_rate(question: Question, source_counts: Query) -> Estimate:
    """For rows with group_id, word and per_million."""
    inputs = {"source_counts": source_counts, "sources": question.selection.sources}
    return Estimate("per_million", partial(sql, "queries/answer/rate_terms", **inputs))


def with_interval(
    runner: Runner, found: pl.DataFrame, terms: Query, estimate: Estimate
) -> pl.DataFrame:
    errors = pl.select(row_id=pl.int_range(len(found)))
    jackknife = runner.frame(sql("queries/answer/jackknife", terms=terms))
    errors = errors.join(jackknife, "row_id", "left", maintain_order="left")
    freedom = np.clip(errors["degrees_of_freedom"].fill_null(1).to_numpy(), 1, None)
    margin = errors["standard_error"] * stdtrit(freedom, 0.975)
    if estimate.column == "log_ratio":
        # A few sources can agree by luck, and a side without a hit has no spread at all.
        margin = margin.clip(lower_bound=errors["poisson_error"] * ndtri(0.975))
    moved, value = _MOVED[estimate.column], found[estimate.column]
    return found.with_columns(low=moved(value, -margin), high=moved(value, margin))
