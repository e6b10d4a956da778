"""How sure a row is, when sources and not tokens are taken as independent."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import gammaincinv, ndtri, stdtrit

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql
from wordstats.errors import counted, option, warn
from wordstats.query.question import Question

# The spread of two sources is one number, and an interval from it runs from nothing to everything.
LEAST_SOURCES = 3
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
    sources: Query | None = None  # if they are not the selection's
    has_interval: bool = True


def of_rate(question: Question, source_counts: Query) -> Estimate:
    """For rows with group_id, word and per_million."""
    inputs = {"source_counts": source_counts, "sources": question.selection.sources}
    return Estimate("per_million", partial(sql, "queries/answer/rate_terms", **inputs))


def with_interval(
    runner: Runner, found: pl.DataFrame, terms: Query, estimate: Estimate
) -> pl.DataFrame:
    if not estimate.has_interval:
        return found.with_columns(low=pl.lit(None, pl.Float64), high=pl.lit(None, pl.Float64))
    errors = jackknife(runner, terms, len(found))
    below = above = errors["margin"]
    moved, value, hits = _MOVED[estimate.column], found[estimate.column], errors["numerator"]
    # A few sources can agree by luck, so no interval is narrower than independent tokens give.
    fewest, most = poisson_interval(hits)
    if estimate.column == "log_ratio":
        below = above = above.clip(lower_bound=errors["poisson_error"] * ndtri(0.975))
    else:
        below = below.clip(lower_bound=(hits / fewest).log().fill_nan(0))
        above = above.clip(lower_bound=(most / hits).log())
    low, high = moved(value, -below), moved(value, above)
    if estimate.column == "per_million":
        # No factor leads up from a rate of 0.
        unseen = (1e6 * most / errors["shared_denominator"]).clip(upper_bound=1e6)
        high = high.zip_with((hits > 0).fill_null(True) | above.is_null(), unseen)
    return found.with_columns(low=low, high=high)


def jackknife(runner: Runner, terms: Query, rows: int) -> pl.DataFrame:
    """For each row in order, sql/queries/answer/jackknife.sql and the 95% `margin` in nats."""
    found = runner.frame(sql("queries/answer/jackknife", terms=terms, least_sources=LEAST_SOURCES))
    errors = pl.select(row_id=pl.int_range(rows)).join(
        found, "row_id", "left", maintain_order="left"
    )
    warn_of_too_few(errors["standard_error"].null_count(), rows)
    freedom = np.clip(errors["degrees_of_freedom"].fill_null(1).to_numpy(), 1, None)
    return errors.with_columns(margin=errors["standard_error"] * stdtrit(freedom, 0.975))


def warn_of_too_few(lacking: int, rows: int) -> None:
    if lacking:
        warn(
            f"{counted(lacking, 'row')} of {rows:,} {'has' if lacking == 1 else 'have'} no "
            f"interval: one or two sources are too few, and it takes {LEAST_SOURCES}. Widen the "
            f"selection or the groups, or choose a finer {option('across')}."
        )


def poisson_interval(hits: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Garwood's exact one, for the mean behind a count."""
    seen = hits.fill_null(0).to_numpy().astype(float)
    fewest = gammaincinv(np.maximum(seen, 1e-9), 0.025)
    return pl.Series(np.maximum(fewest, 1e-300)), pl.Series(gammaincinv(seen + 1, 0.975))
