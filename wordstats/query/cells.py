"""Single cells of the matrix, and the cells behind a similarity."""

import math

import polars as pl

from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query import words
from wordstats.settings import row_limit


def pmi(store: Store, word: str, context: str) -> float:
    ids = {
        "word_id": words.kept(store, word).word_id,
        "context_id": words.context(store, context).word_id,
    }
    with store.runner() as runner:
        found = runner.run(sql("queries/cells/pmi"), **ids)
    return float(found[0][0]) if found else -math.inf


def explain(store: Store, a: str, b: str, k: int | None) -> pl.DataFrame:
    first, second = words.kept(store, a), words.kept(store, b)
    with store.runner() as runner:
        found = runner.frame(
            sql("queries/cells/explain"), a=first.word_id, b=second.word_id, k=row_limit(k)
        )
        if found.is_empty():
            for entry in (first, second):
                word_id = entry.word_id
                if not runner.run(sql("queries/cells/explain"), a=word_id, b=word_id, k=1):
                    raise words.without_vector(store, entry.word, "ppmi")
    return found


def cells_among(store: Store, rows: words.Words, columns: words.Words) -> pl.DataFrame:
    """The count and PPMI of each word with each context."""
    chosen = {
        "words": [words.kept(store, word).word for word in words.as_list(rows)],
        "contexts": [words.context(store, word).word for word in words.as_list(columns)],
    }
    with store.runner() as runner:
        return runner.frame(sql("queries/cells/cells_among"), **chosen)
