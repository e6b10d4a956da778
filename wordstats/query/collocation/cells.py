"""Single cells of the matrix, and the cells behind a similarity."""

import math
from functools import partial

import polars as pl

from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import one_of, row_limit


def pmi(store: Store, word: str, context: str) -> float:
    vocabulary = vocabulary_of(store)
    row, column = vocabulary.kept(word), vocabulary.context(context)
    cell = sql("queries/collocation/cell_pmi", word_id=row.word_id, context_id=column.word_id)
    with store.runner() as runner:
        found = runner.answer(cell, "Two words that never met have no row, and a PMI of -inf.")
    return float(found.item()) if len(found) else -math.inf


def explain(store: Store, a: str, b: str, k: int | None, sort_by: str) -> pl.DataFrame:
    vocabulary = vocabulary_of(store)
    first, second = vocabulary.kept(a), vocabulary.kept(b)
    by_evidence = one_of("sort_by", sort_by, ("evidence", "contribution")) == "evidence"
    shared = partial(sql, "queries/collocation/shared_contexts", by_evidence=by_evidence)
    rows = shared(a=first.word_id, b=second.word_id, k=row_limit(k))
    with store.runner() as runner:
        found = runner.answer(rows)
        for entry in (first, second) if found.is_empty() else ():
            if not runner.run(shared(a=entry.word_id, b=entry.word_id, k=1)):
                raise vocabulary.without_vector(entry.word, "ppmi")
    return found
