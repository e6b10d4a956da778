"""The stretches of a number or a date in which the vocabulary holds together."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.arguments import FALSE_DISCOVERIES, LEAST_SOURCES, Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, counted
from wordstats.linalg.breaks import Stretch, breaks_in, periods_of
from wordstats.linalg.shapes import places_of
from wordstats.query import answer, counts
from wordstats.query.answer import samples as sampling
from wordstats.query.comparison import fitted
from wordstats.query.question import asking
from wordstats.query.time.axis import Axis, axis_of
from wordstats.settings import whole_number

_WORDS, _MARKING_WORDS = 1_000, 8


def periods(store: Store, k: int | None, scope: Scope, seed: int) -> pl.DataFrame:
    wanted = None if k is None else whole_number("k", k, 1)
    with asking(store, scope) as question:
        runner, split = question.runner, sampling.split(question)
        by_sample = runner.keep(counts.of_words(split.question))
        words = sql("queries/time/widespread_words", source_words=by_sample, k=_WORDS)
        words = answer.numbered(question, words)
        sampled = fitted.sampled(split, words, by_sample, split.question.selection.sources)
        axis = axis_of(question, sampled.samples)
        documents = runner.frame(question.selection.documents).filter(pl.col("token_count") > 0)
    whole = _stretch(sampled, axis)
    breaks = breaks_in(whole, wanted, whole_number("seed", seed, 0))
    if wanted is not None and len(breaks) + 1 < wanted:
        raise QueryError(
            f"Each period needs {LEAST_SOURCES} sources, and the best "
            f"{counted(len(breaks) + 1, 'period')} leave no room for another.",
            "Lower {k}, or leave it out.",
        )
    places, along = [one.place for one in breaks], pl.col("covariate_1")
    numbers = np.searchsorted(
        axis.positions[places], sampling.as_numbers(documents["covariate_1"]), "right"
    )
    found = documents.group_by(period=pl.Series(numbers + 1)).agg(
        first=along.min(), last=along.max(), documents=pl.len(), sources=pl.n_unique("source_id")
    )
    holds = pl.when(pl.col("p_value") < FALSE_DISCOVERIES).then(pl.lit("Holds across sources"))
    return (
        found.sort("period")
        .select(
            "period",
            "first",
            "last",
            pl.col("documents").cast(pl.Int64),
            words=_marking_words(periods_of(whole, places), sampled.rows["word"]),
            sources=pl.col("sources").cast(pl.Int64),
            low=_starts(axis, [one.low for one in breaks]),
            high=_starts(axis, [one.high for one in breaks]),
            p_value=pl.Series([None, *(one.p_value for one in breaks)], dtype=pl.Float64),
        )
        .with_columns(
            verdict=holds.when(pl.col("p_value").is_not_null()).then(pl.lit("Could be chance")),
            across=pl.lit(question.selection.across),
        )
    )


def _starts(axis: Axis, places: list[int]) -> pl.Series:
    """The first period has no break at its start."""
    return axis.starts.gather(pl.Series([None, *places], dtype=pl.Int64))


def _stretch(sampled: fitted.Sampled, axis: Axis) -> Stretch:
    """Many sources are pooled with those next to them in time. Every word has a variance of 1."""
    weights = sampled.weights
    ranks = sampled.samples.with_columns(place=axis.places).select(
        pl.struct(pl.mean("place").over("whole_id"), "whole_id").rank("dense")
    )
    bundles, _ = places_of(ranks.to_series().to_numpy())
    cells, cell_of = np.unique(np.column_stack([axis.places, bundles]), axis=0, return_inverse=True)
    pooling = csr_array((weights, (np.arange(len(weights)), cell_of)))
    totals = pooling.sum(axis=0)
    scores = ((sampled.scores @ pooling).toarray() / totals).T
    scores -= totals @ scores / totals.sum()
    scores /= np.sqrt(totals @ scores**2 / totals.sum()) + 1e-6
    return Stretch(np.ascontiguousarray(scores, np.float32), totals.astype(np.float32), *cells.T)


def _marking_words(each: list[Stretch], words: pl.Series) -> pl.Series:
    """Those that are most above their level in every other period."""
    if len(each) == 1:
        return pl.Series([[]], dtype=pl.List(pl.String))
    means = np.array([period.mean for period in each])
    leads = means - np.sort(means, axis=0)[-2]
    best = (
        np.argsort(-own, kind="stable")[: min(_MARKING_WORDS, (own > 0).sum())] for own in leads
    )
    return pl.Series([words[rows].to_list() for rows in best], dtype=pl.List(pl.String))
