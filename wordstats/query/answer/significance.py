"""Test the rows of a comparison by shuffling its sources between the sides."""

import math

import numpy as np
import polars as pl
import scipy

from wordstats.arguments import FALSE_DISCOVERIES, Testing
from wordstats.db.runner import Runner
from wordstats.db.statements import Query
from wordstats.errors import warn
from wordstats.linalg.permutation import Design, difference_test, q_values
from wordstats.query.answer import samples as sampling


def design_of(groups: pl.Series, sources: pl.Series) -> Design:
    design = Design(np.asarray(groups.to_numpy() == 0), sources.to_numpy())
    if design.least_p > FALSE_DISCOVERIES:
        warn(
            f"{_floor(design)}, so no row can hold. Reaching 0.05 takes 4 sources on each side, 3 "
            "against 4, 2 against 5, 1 against 19, or 6 that are on both.",
            "Add text, or cut long documents into parts.",
        )
    return design


def tested(
    runner: Runner, found: pl.DataFrame, scores: Query, samples: pl.DataFrame, testing: Testing
) -> pl.DataFrame:
    """word_id, p_value, q_value and the test's strength. `found` is in the order of its row_id."""
    matrix = sampling.matrix(runner, scores, (len(found), len(samples)))
    design = design_of(samples["group_id"], samples["source_id"])
    found, matrix = found.filter("is_tested"), matrix[found["is_tested"].arg_true().to_numpy()]
    p, strength = difference_test(matrix, samples["damped_size"].to_numpy(), design, testing.seed)
    # Sources cannot make a difference surer than it would be if every token were independent;
    # and where most of them lean against the total, they do not support it.
    p = np.maximum(p, scipy.special.chdtrc(1, found["log_likelihood"].to_numpy()))
    p[strength * found["log_ratio"].to_numpy() <= 0] = 1
    q = q_values(p)
    needed = math.ceil(design.least_p * len(p) / FALSE_DISCOVERIES)
    if design.least_p <= FALSE_DISCOVERIES and needed > 1 and q.min() >= FALSE_DISCOVERIES:
        warn(
            f"{_floor(design)}, and {len(p):,} rows were tested. So no row can hold unless "
            f"{needed:,} of them reach that p-value, and these sources may be too few to show even "
            "a real difference.",
            "Add text, or test fewer rows with {min_frequency}.",
        )
    return found.select("word_id").with_columns(p_value=p, q_value=q, strength=np.abs(strength))


def _floor(design: Design) -> str:
    targets = int(design.is_target.sum())
    others = len(design.is_target) - targets
    sources = f"{targets} and {others} sources"
    if len(design.pairs):
        sources += f", {len(design.pairs)} of which are on both sides"
    return f"With {sources}, no p-value can be below {design.least_p:.2g}"
