"""What sets one side apart from another: the words of documents, or the contexts of words."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import chdtrc

from wordstats.db.runner import Runner
from wordstats.db.selection import Sql, select_documents, select_sides
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError
from wordstats.linalg.permutation import difference_test, q_values
from wordstats.query import evidence, hits, queries
from wordstats.query.hits import Matcher
from wordstats.settings import one_of, row_limit, whole_number


def keyness(
    store: Store,
    where: Sql,
    against: Sql | None,
    k: int | None,
    use: str | None,
    *,
    across: Sql | None,
    min_sources: int,
    min_frequency: int,
    seed: int,
) -> pl.DataFrame:
    store.require_text()
    with store.runner() as runner:
        select_sides(runner, where, against, across)
        runner.stage("side_counts", sql("queries/keyness/token_counts"))
        found = _compared(runner, k, use, across, min_sources, min_frequency, seed)
    return found.cast({"frequency": pl.Int64, "reference_frequency": pl.Int64})


def contrast(
    store: Store,
    query: queries.Queries,
    other: queries.Queries | None,
    where: Sql | None,
    against: Sql | None,
    k: int | None,
    across: Sql | None,
    *,
    use: str | None,
    punctuation: str,
    min_sources: int,
    min_frequency: int,
    seed: int,
) -> pl.DataFrame:
    store.require_text()
    sides = [queries.read(store, query), queries.read(store, query if other is None else other)]
    with store.runner() as runner:
        if sides[0] != sides[1]:
            # Two words may share documents, and by default do.
            select_documents(runner, where, None, across, table="target_documents")
            select_documents(
                runner,
                where if against is None else against,
                None,
                across,
                table="reference_documents",
            )
            runner.stage("selected_documents", sql("queries/documents/sides"))
        elif where is None:
            raise SettingsError("A contrast needs two sides. Give another word, or a `where`.")
        else:
            select_sides(runner, where, against, across)
        for side, (label, pattern) in enumerate(sides):
            runner.stage("side_documents", sql("queries/documents/one_side"), side=side)
            among = sql(
                "queries/documents/selected_segments", selected_documents=rows_of("side_documents")
            )
            Matcher(store, runner, pattern).hits(punctuation, among).stage(runner)
            counts = sql("queries/keyness/context_counts", near_tokens=hits.near_tokens(store))
            before = side and runner.count(rows_of("side_counts"))
            (runner.append if side else runner.stage)("side_counts", counts, side=side)
            if runner.count(rows_of("side_counts")) == before:
                raise QueryError(
                    f"{label!r} has no context on the {('first', 'second')[side]} side. Widen "
                    f"that side."
                )
        found = _compared(runner, k, use, across, min_sources, min_frequency, seed)
    names = {"word": "context", "frequency": "count", "reference_frequency": "other_count"}
    return found.drop("log_likelihood", "use").rename(names)


def _compared(
    runner: Runner,
    k: int | None,
    use: str | None,
    across: Sql | None,
    min_sources: int,
    min_frequency: int,
    seed: int,
) -> pl.DataFrame:
    """From the table side_counts."""
    query = sql("queries/keyness/keyness", contingency=sql("queries/keyness/keyness_contingency"))
    least = {
        "min_sources": evidence.least_sources(min_sources, across, seed),
        "min_frequency": whole_number("min_frequency", min_frequency, 0),
    }
    if use is not None:
        one_of("use", use, ("over", "under"))
    if across is None:
        return runner.frame(query, k=row_limit(k), use=use, **least)
    found = runner.frame(query, k=None, use=None, **least)
    evidence.stage_rows(runner, found, ["word"])
    units = runner.frame(rows_of("side_units")).sort("unit")
    cells = runner.frame(sql("queries/keyness/scores"))
    places = cells["row_id"].to_numpy(), cells["unit"].to_numpy()
    scores = csr_array((cells["score"].to_numpy(), places), shape=(len(found), len(units)))
    del cells, places
    design = evidence.design_of(units["group_id"], units["source_id"])
    p, strength = difference_test(scores, units["size"].to_numpy(), design, seed)
    # Sources cannot make a difference surer than it would be if every token were independent;
    # and where most of them lean against the total, they do not support it.
    p = np.maximum(p, chdtrc(1, found["log_likelihood"].to_numpy()))
    p[strength * found["log_ratio"].to_numpy() <= 0] = 1
    found = found.with_columns(p_value=p, q_value=q_values(p), strength=np.abs(strength))
    found = found.filter(pl.col("use") == use) if use else found
    found = found.sort(["p_value", "strength", "word"], descending=[False, True, False])[
        : row_limit(k)
    ]
    tested = found.select("p_value", "q_value")
    rest = found.drop("p_value", "q_value", "strength")
    return evidence.with_interval(runner, rest, ["word"], "log_ratio").hstack(tested)
