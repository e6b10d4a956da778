"""Test the rows of a comparison by shuffling its sources between the sides."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import chdtrc

from wordstats.db.statements import Query, sql
from wordstats.errors import option, warn
from wordstats.linalg.permutation import Design, difference_test, q_values
from wordstats.query.question import Question


def design_of(groups: pl.Series, sources: pl.Series) -> Design:
    design = Design(np.asarray(groups.to_numpy() == 0), sources.to_numpy())
    if design.least_p > 0.05:
        sides = [int((groups == side).sum()) for side in (0, 1)]
        warn(
            f"With {sides[0]} and {sides[1]} sources, no p-value can be below "
            f"{design.least_p:.2g}. Reaching 0.05 takes 4 sources on each side, 3 against 4, "
            "2 against 5, 1 against 19, or 6 that are on both. Add text, or choose a finer "
            f"{option('across')}."
        )
    return design


def tested(question: Question, rows: Query, side_counts: Query, seed: int) -> pl.DataFrame:
    """Keywords with p_value and q_value, the surest first."""
    runner = question.runner
    rows = runner.keep(sql("queries/answer/numbered_rows", ordered=rows))
    found = runner.frame(rows).sort("row_id")
    samples = runner.keep(sql("queries/answer/samples", side_counts=side_counts))
    cells = runner.frame(
        sql("queries/answer/sample_scores", tested=rows, side_counts=side_counts, samples=samples)
    )
    sizes = runner.frame(samples).sort("sample_id")
    places = cells["row_id"].to_numpy(), cells["sample_id"].to_numpy()
    scores = csr_array((cells["score"].to_numpy(), places), shape=(len(found), len(sizes)))
    del cells, places
    design = design_of(sizes["group_id"], sizes["source_id"])
    p, strength = difference_test(scores, sizes["size"].to_numpy(), design, seed)
    # Sources cannot make a difference surer than it would be if every token were independent;
    # and where most of them lean against the total, they do not support it.
    p = np.maximum(p, chdtrc(1, found["log_likelihood"].to_numpy()))
    p[strength * found["log_ratio"].to_numpy() <= 0] = 1
    found = found.with_columns(p_value=p, q_value=q_values(p), strength=np.abs(strength))
    return found.sort(["p_value", "strength", "word"], descending=[False, True, False])
