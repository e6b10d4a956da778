"""What a regression is over. A sample is one source's text in one group, at one value of each
covariate: an author who wrote in three years is three samples, and still one witness."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql
from wordstats.errors import QueryError, SettingsError, listing, warn
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.regression import Regression, curve
from wordstats.query.question import Question

MOST_STRATA = 200
_MOST_CURVE_TERMS = 20
# With more of a group's variance explained by the controls, too little is left to compare.
_MOST_EXPLAINED = 0.8
IF_TEXT = "A number or date that is stored as text needs a cast, as in `year::INTEGER`."
INSEPARABLE = "Cannot be told from the control"


class Split(NamedTuple):
    """A question whose sources are split into samples, so that any count is one by sample."""

    whole: Question
    question: Question
    parts: Query

    def rejoined(self, counts: Query, item: str) -> Query:
        given = {"part_counts": counts, "source_parts": self.parts, "item": Fragment(item)}
        return self.whole.runner.keep(sql("queries/counts/whole_counts", **given))

    def described(self, samples: pl.DataFrame) -> pl.DataFrame:
        """With the whole_id and the covariates of each group_id and source_id."""
        parts = self.whole.runner.frame(self.parts)
        return samples.join(parts, ["group_id", "source_id"], maintain_order="left")


def split(question: Question) -> Split:
    runner, selection = question.runner, question.selection
    if selection.across is None:
        raise SettingsError(
            "This compares sources with each other, and there are none.",
            "Leave {across} out, and use a corpus of several documents.",
        )
    documents = sql("queries/scope/split_sources", selected_documents=selection.documents)
    documents = runner.keep(documents)
    parts = runner.keep(sql("queries/scope/source_parts", split_sources=documents))
    return Split(
        question, question._replace(selection=replace(selection, documents=documents)), parts
    )


def matrix(runner: Runner, cells: Query, shape: tuple[int, int]) -> csr_array:
    """From rows of a row's number, a sample's number and a value."""
    rows, columns, values = (column.to_numpy() for column in runner.frame(cells))
    return csr_array((values, (rows, columns)), shape=shape)


def is_ordered(column: pl.Series) -> bool:
    return column.dtype.is_numeric() or column.dtype.is_temporal()


def as_numbers(column: pl.Series) -> Floats:
    plain = column.to_physical() if column.dtype.is_temporal() else column
    return plain.cast(pl.Float64).to_numpy()


def controls(samples: pl.DataFrame) -> Floats:
    """A design's columns: a smooth curve for each number or date, and strata for anything else."""
    terms = min(math.isqrt(samples["whole_id"].n_unique()), _MOST_CURVE_TERMS)
    columns: list[Floats] = [np.empty((len(samples), 0))]
    for column in samples.select(pl.selectors.starts_with("covariate_")):
        if is_ordered(column):
            columns.append(curve(as_numbers(column), terms))
        elif (strata := column.n_unique()) <= MOST_STRATA:
            columns.append(np.eye(strata)[column.rank("dense").to_numpy() - 1, 1:])
        else:
            raise QueryError(
                f"A control has {strata:,} different values, and can have {MOST_STRATA}.",
                "Give {control} a column with fewer, or name that column in {across}.",
            )
    return np.hstack(columns)


def separable(question: Question, samples: pl.DataFrame) -> pl.DataFrame:
    """Those groups that vary enough beside the controls to be compared: two or more, or none.

    The samples have a `weight`.
    """
    found = samples
    while found["group_id"].n_unique() > 1 and (group := _least_separable(found)) is not None:
        found = found.filter(pl.col("group_id") != group)
    found = found if found["group_id"].n_unique() > 1 else samples[:0]
    if len(found) < len(samples):
        is_text = pl.String in samples.select(pl.selectors.starts_with("covariate_")).dtypes
        warn(
            f"{'Some' if len(found) else 'The'} groups cannot be told apart from "
            f"{listing(question.selection.scope.terms)}, since too few sources of other groups are "
            "like theirs in that. They get no estimate and no test.",
            "Choose documents in which the groups overlap, or leave out {control}."
            + (f" {IF_TEXT}" if is_text else ""),
        )
    return found


def _least_separable(samples: pl.DataFrame) -> int | None:
    """None if all the groups can be compared."""
    groups: Indexes = samples["group_id"].rank("dense").to_numpy() - 1
    members, ones = np.eye(groups.max() + 1)[groups].T, np.ones((len(groups), 1))
    weights, sources = samples["weight"].to_numpy(), samples["whole_id"].to_numpy()
    fit = Regression(np.hstack([ones, controls(samples)]), weights, sources)
    before = Regression(ones, weights, sources).residual_squares(members)
    is_left = fit.residual_squares(members) >= (1 - _MOST_EXPLAINED) * before
    apart = _groups_apart(samples)
    if is_left.all() and not apart.any() and fit.spare_samples > len(members):
        return None
    sizes = samples.group_by("group_id").agg(pl.n_unique("whole_id")).sort("group_id")
    return int(sizes["group_id"][int(np.lexsort((sizes["whole_id"], is_left, -apart))[0])])


def _groups_apart(samples: pl.DataFrame) -> Indexes:
    """For each group, how many others it has no range in common with. A curve cannot follow a
    sharp step, as where one group ends and another starts."""
    selectors, apart = pl.selectors, np.zeros(samples["group_id"].n_unique(), int)
    numbers = selectors.starts_with("covariate_") & (selectors.numeric() | selectors.temporal())
    for name in samples.select(numbers).columns:
        ends = samples.group_by("group_id").agg(first=pl.min(name), last=pl.max(name))
        first, last = map(as_numbers, ends.sort("group_id")["first", "last"])
        apart += ((first > last[:, None]) | (last < first[:, None])).sum(axis=1)
    return apart
