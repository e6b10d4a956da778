"""Reprints: documents that share most of their runs of five tokens with an earlier one."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query import answer
from wordstats.query.question import asking
from wordstats.settings import checked

USUAL_THRESHOLD = 0.8


def duplicates(store: Store, threshold: float) -> pl.DataFrame:
    least = checked("threshold", threshold, [0.1, 1])
    with asking(store, Scope()) as question:
        shingles = question.runner.keep(sql("queries/summary/shingles"))
        rows = sql("queries/summary/duplicates", shingles=shingles, threshold=least)
        return answer.table(question, rows)
