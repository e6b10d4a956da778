"""Single cells of the matrix, and the cells behind a similarity."""

import math

import polars as pl

from wordstats import words
from wordstats.runner import sql
from wordstats.settings import row_limit
from wordstats.store import Store


def pmi(store: Store, word: str, context: str) -> float:
    ids = {
        "word_id": words.kept(store, word).word_id,
        "context_id": words.context(store, context).word_id,
    }
    with store.runner() as runner:
        found = runner.run(sql("queries/pmi"), **ids)
    return float(found[0][0]) if found else -math.inf


def explain(store: Store, a: str, b: str, k: int | None) -> pl.DataFrame:
    first, second = words.kept(store, a), words.kept(store, b)
    with store.runner() as runner:
        found = runner.frame(
            sql("queries/explain"), a=first.word_id, b=second.word_id, k=row_limit(k)
        )
        if found.is_empty():
            for entry in (first, second):
                if not runner.run(sql("queries/has_ppmi"), word_id=entry.word_id):
                    raise words.without_vector(store, entry.word, "ppmi")
    return found
