"""How sure a row is, when sources and not tokens are taken as independent."""

import math

import numpy as np
import polars as pl
from scipy.special import ndtri, stdtrit

from wordstats.db.runner import Runner
from wordstats.db.selection import Sql
from wordstats.db.statements import Query, rows_of, sql
from wordstats.errors import SettingsError, option, warn
from wordstats.linalg.permutation import Design
from wordstats.settings import whole_number

# For each estimate: the files with its counts, and how a change in nats moves it.
_ESTIMATES = {
    "per_million": ("rate", lambda value, nats: (value * nats.exp()).clip(upper_bound=1e6)),
    "pmi": ("pmi", lambda value, nats: value + nats),
    "log_dice": ("dice", lambda value, nats: (value + nats / math.log(2)).clip(upper_bound=14)),
    "log_ratio": ("ratio", lambda value, nats: value + nats / math.log(2)),
}


def least_sources(min_sources: int, across: Sql | None, seed: int) -> int:
    whole_number("seed", seed, 0)
    if whole_number("min_sources", min_sources, 0) > 1 and across is None:
        raise SettingsError(
            f"min_sources needs {option('across')} to say what a source is, such as doc_id."
        )
    return min_sources


def stage_rows(runner: Runner, found: pl.DataFrame, keys: list[str]) -> None:
    with runner.lent(
        incoming_rows=found.select(pl.int_range(pl.len(), dtype=pl.Int32).alias("row_id"), *keys)
    ):
        runner.stage("shown_rows", rows_of("incoming_rows"))


def with_interval(
    runner: Runner, found: pl.DataFrame, keys: list[str], estimate: str, **counts: Query
) -> pl.DataFrame:
    """With the columns sources, top_share, low and high. `keys` tell the rows apart."""
    kind, moved = _ESTIMATES[estimate]
    stage_rows(runner, found, keys)
    query = sql(
        "queries/evidence/jackknife",
        row_counts=sql(f"queries/evidence/{kind}_rows", **counts),
        group_counts=sql(f"queries/evidence/{kind}_groups"),
    )
    errors = pl.select(row_id=pl.int_range(len(found), dtype=pl.Int32))
    errors = errors.join(runner.frame(query), "row_id", "left", maintain_order="left")
    reach = errors["error"] * stdtrit(errors["freedom"].fill_null(1).to_numpy().clip(1), 0.975)
    if kind == "ratio":
        # A few sources can agree by luck, and a side without a hit has no spread at all.
        reach = reach.clip(lower_bound=errors["token_error"] * ndtri(0.975))
    return found.with_columns(
        errors["sources"].fill_null(0),
        errors["top_share"],
        low=moved(pl.col(estimate), -pl.lit(reach)),  # type: ignore[no-untyped-call]
        high=moved(pl.col(estimate), pl.lit(reach)),  # type: ignore[no-untyped-call]
    )


def design_of(groups: pl.Series, sources: pl.Series) -> Design:
    design = Design(np.asarray(groups.to_numpy() == 0), sources.to_numpy())
    if design.least_p > 0.05:
        sides = [int((groups == side).sum()) for side in (0, 1)]
        warn(
            f"With {sides[0]} and {sides[1]} sources, no p-value can be below "
            f"{design.least_p:.2g}. "
            "Reaching 0.05 takes 4 sources on each side, 3 against 4, 2 against 5, 1 against 19, "
            "or "
            f"6 that are on both. Add text, or choose a finer {option('across')}."
        )
    return design
