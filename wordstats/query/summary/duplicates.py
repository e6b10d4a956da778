"""Reprints: documents that share most of their runs of five tokens with an earlier one."""

import polars as pl

from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.settings import checked


def duplicates(store: Store, threshold: float) -> pl.DataFrame:
    least = checked("threshold", threshold, [0.1, 1])
    with store.runner() as runner:
        shingles = runner.keep(sql("queries/summary/shingles"))
        return runner.answer(sql("queries/summary/duplicates", shingles=shingles, threshold=least))
