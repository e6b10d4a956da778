"""Rows that a regression over samples tests and orders: differences with controls, and trends."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.arguments import FALSE_DISCOVERIES
from wordstats.db.statements import Query, sql
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.regression import Regression
from wordstats.query import answer
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.samples import Split

# This keeps slight differences back, however steady. A score is 1 at a word's usual rate.
_LEAST_ERROR = 0.02
_EFFECT = 1


class Sampled(NamedTuple):
    """Some rows, in the order of their row_id, and each one's score in each sample."""

    rows: pl.DataFrame
    samples: pl.DataFrame
    scores: csr_array
    counts: csr_array

    @property
    def weights(self) -> Floats:
        return self.samples["weight"].to_numpy()

    @property
    def sources(self) -> Indexes:
        return self.samples["whole_id"].to_numpy()

    def regression(self, effect: Floats, held: Floats | None = None) -> Regression:
        columns = [np.ones(len(effect)), effect, *(() if held is None else held.T)]
        return Regression(np.column_stack(columns), self.weights, self.sources)

    def tests(self, chosen: pl.DataFrame, fit: Regression) -> pl.DataFrame:
        """The rows, with the p_value of the effect, and its signed `strength`."""
        rows, sizes = chosen["row_id"].to_numpy(), self.samples["size"].to_numpy()
        contrast = np.eye(fit.terms)[_EFFECT]
        found = fit.cautious_estimate(self.scores[rows], contrast)
        # No sources can be surer than independent tokens would be. Damping halves their error.
        rates = self.counts[rows].sum(axis=1) / sizes.sum()
        by_tokens = (fit.sample_weights(contrast) ** 2 / sizes).sum() / rates / 4
        found = found._replace(variance=np.maximum(found.variance, by_tokens))
        held_back = found._replace(variance=(np.sqrt(found.variance) + _LEAST_ERROR) ** 2)
        strength = np.sign(found.value) * -np.log(held_back.p_value + 1e-300)
        return chosen.with_columns(p_value=found.p_value, strength=strength)

    def estimates(self, chosen: pl.DataFrame, fit: Regression) -> pl.DataFrame:
        """The rows, with the effect's log_ratio, its `evidence` and its limits in nats."""
        counts, sizes = self.counts[chosen["row_id"].to_numpy()], self.samples["size"].to_numpy()
        found, usual = fit.log_ratios(counts, sizes, np.eye(fit.terms)[_EFFECT])
        low, high = found.limits
        evidence = np.abs(found.value) / (np.sqrt(usual) + _LEAST_ERROR)
        return chosen.with_columns(
            log_ratio=found.value / np.log(2), log_low=low, log_high=high, evidence=evidence
        )


def sampled(split: Split, rows: Query, counts: Query, sizes: Query) -> Sampled:
    """`rows` have a row_id, and the `counts` and `sizes` are those of the split sources."""
    runner = split.whole.runner
    samples = runner.keep(sql("queries/answer/side_samples", sizes=sizes, may_pair=False))
    found, described = runner.frame(rows).sort("row_id"), split.described(runner.frame(samples))
    given = {"tested": rows, "samples": samples, "side_counts": counts}
    scores, raw = (
        sampling.matrix(runner, sql(path, **given), (len(found), len(described))).astype(float)
        for path in ("queries/answer/sample_scores", "queries/answer/sample_counts")
    )
    # However much a source wrote, it weighs little more on its side than one of middling size.
    weight = pl.col("damped_size") / (1 + pl.sum("damped_size").over("whole_id", "group_id"))
    return Sampled(found, described.with_columns(weight=weight).sort("sample_id"), scores, raw)


def judged(split: Split, shown: pl.DataFrame, counts: Query) -> Query:
    """With their sources and verdicts. The `counts` are those of the whole sources."""
    question = split.whole
    shown = shown.drop("row_id", "strength", "evidence", strict=False).with_row_index("row_id")
    sizes = sql("queries/answer/side_samples", sizes=question.selection.sources, may_pair=False)
    rows = question.runner.keep_frame("fitted", shown)
    rows = answer.supported(question, rows, pooled(rows, counts, sizes))
    rows = sql("queries/comparison/fitted_rows", supported_rows=rows)
    return sql("queries/answer/tested_rows", bounded_rows=rows, level=FALSE_DISCOVERIES)


def pooled(rows: Query, counts: Query, samples: Query) -> answer.Basis:
    """What a row rests on, on both sides together."""
    return answer.Basis(
        "word_id",
        sql("queries/comparison/pooled_counts", differences=rows, side_counts=counts),
        sql("queries/comparison/pooled_sources", samples=samples),
    )
