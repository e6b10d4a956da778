"""How often a query has a hit, in each group of documents."""

import polars as pl

from wordstats.db.selection import GroupBy, Sql, keys_of, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.query import evidence, queries
from wordstats.query.hits import Matcher


def frequency(
    store: Store,
    wanted: queries.Queries,
    group_by: GroupBy,
    where: Sql | None,
    *,
    punctuation: str,
    across: Sql | None,
    min_sources: int,
    seed: int,
) -> pl.DataFrame:
    least = evidence.least_sources(min_sources, across, seed)
    is_whole = where is None and across is None and not keys_of(group_by)
    tables = []
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by, across)
        for label, pattern in queries.read_each(store, wanted):
            matcher = Matcher(store, runner, pattern)
            if is_whole and matcher.total is not None:
                runner.stage(
                    "hit_counts", sql("queries/frequency/known_count"), frequency=matcher.total
                )
            else:
                found = matcher.hits(punctuation)
                runner.stage(
                    "hit_counts",
                    sql("queries/frequency/hit_counts", hits=found.query),
                    **found.params,
                )
            table = runner.frame(sql("queries/frequency/frequency"), label=label)
            if across is not None:
                table = evidence.with_interval(
                    runner, table, ["group_id"], "per_million", counts=rows_of("hit_counts")
                )
                table = table.filter(pl.col("sources") >= least)
            tables.append(table)
    return selection.labelled(pl.concat(tables), at=1)
