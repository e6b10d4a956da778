"""Each group's mean of an outcome, with any controls held equal, and whether the groups differ."""

import numpy as np
import polars as pl

from wordstats.arguments import FALSE_DISCOVERIES, LEAST_SOURCES
from wordstats.db.statements import sql
from wordstats.errors import QueryError, SettingsError
from wordstats.linalg.permutation import q_values
from wordstats.linalg.regression import Regression
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.tables import EVIDENCE
from wordstats.query.question import Question

_LENT_SOURCES = 10
_MEANS = {
    "group_id": pl.Int32,
    **dict.fromkeys(("mean", "variance", "degrees_of_freedom", "p_value"), pl.Float64),
}


def group_means(question: Question, samples: pl.DataFrame) -> pl.DataFrame:
    """`samples` have an `outcome`, a `weight` and `noise`, which is the variance that their tokens
    give that outcome. A group with too few sources has no row."""
    has_controls = bool(question.selection.scope.terms)
    if has_controls and not question.selection.scope.keys:
        raise SettingsError("There are no groups to compare.", "Give {group_by} with {control}.")
    samples = samples.filter(pl.n_unique("whole_id").over("group_id") >= LEAST_SOURCES)
    if has_controls and samples["group_id"].n_unique() > sampling.MOST_STRATA:
        cause = f"With a control there can be {sampling.MOST_STRATA} groups, and there are more."
        raise QueryError(cause, "Choose another {group_by}.")
    samples = sampling.separable(question, samples) if has_controls else samples
    batch = (pl.col("group_id").rank("dense") - 1) // sampling.MOST_STRATA
    batches = samples.with_columns(batch=batch).partition_by("batch")
    tested = named_groups(question) if len(batches) == 1 else []
    rows = [row for some in batches for row in _fitted(some, tested)]
    return pl.DataFrame(rows, _MEANS, orient="row")


def named_groups(question: Question) -> list[int]:
    """The documents that lack the value are no group to compare the others with."""
    groups = sql("queries/scope/named_groups", selected_documents=question.selection.documents)
    return question.runner.frame(groups)["group_id"].to_list()


def _fitted(samples: pl.DataFrame, tested: list[int]) -> list[tuple[float, ...]]:
    ids, groups = np.unique(samples["group_id"], return_inverse=True)
    weights, outcomes = samples["weight"].to_numpy(), samples["outcome"].to_numpy()[None]
    held = sampling.controls(samples)
    design = np.hstack([np.eye(len(ids))[groups], held - np.average(held, 0, weights)])
    fit = Regression(design, weights, samples["whole_id"].to_numpy())
    contrasts = np.eye(fit.terms)[: len(ids)]
    each = [fit.estimate(outcomes, contrast) for contrast in contrasts]
    # Sources can agree by luck, but cannot be surer than their tokens would be if independent.
    least = [fit.sample_weights(c) ** 2 @ samples["noise"].to_numpy() for c in contrasts]
    own = np.array([one.variance[0] for one in each])
    # A few sources often miss the rare ones that lie far out, so they borrow the other groups'.
    cautious = np.maximum(own, [fit.pooled_variance(outcomes, c)[0] for c in contrasts])
    lent = _LENT_SOURCES / (_LENT_SOURCES + np.array([one.freedom for one in each]))
    variances = np.maximum(own + lent * (cautious - own), least)
    is_tested, p = np.isin(ids, tested), np.full(len(ids), np.nan)
    if is_tested.sum() > 1:
        p[is_tested] = fit.p_of_equal_means(outcomes[0], contrasts[is_tested], variances[is_tested])
    return [
        (group, one.value[0], variance, one.freedom, p_value)
        for group, one, variance, p_value in zip(ids, each, variances, p, strict=True)
    ]


def with_tests(found: pl.DataFrame, label: str, estimate: str) -> pl.DataFrame:
    """Rows whose p_value is that of their `label`, with its q_value and its verdict."""
    found = found.with_columns(pl.col("p_value").fill_nan(None))
    tested = found.drop_nulls("p_value").unique(label)
    tested = tested.select(label, q_value=q_values(tested["p_value"].to_numpy()))
    differs = pl.when(pl.col("q_value") < FALSE_DISCOVERIES).then(pl.lit("Differs by group"))
    chance = differs.when(pl.col("q_value").is_not_null()).then(pl.lit("Could be chance"))
    found = found.join(tested, label, "left", maintain_order="left", nulls_equal=True)
    found = found.with_columns(pl.when(pl.col("p_value").is_not_null()).then("q_value"))
    # Only a control leaves a row that has hits without an estimate.
    unknown = pl.when(
        pl.col(estimate).is_null(), pl.col("count") > 0, pl.col("sources") >= LEAST_SOURCES
    )
    verdict = unknown.then(pl.lit(sampling.INSEPARABLE)).otherwise(chance.otherwise("verdict"))
    found = found.with_columns(verdict=verdict)
    return found.select(pl.exclude(EVIDENCE), *(name for name in EVIDENCE if name in found))
