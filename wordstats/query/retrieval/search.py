"""The segments that best answer a text."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query.question import asking
from wordstats.query.retrieval import by_relatedness, by_words
from wordstats.settings import one_of, row_limit


def search(store: Store, text: str, k: int | None, method: str, scope: Scope) -> pl.DataFrame:
    one_of("method", method, ("hybrid", "bm25", "relatedness"))
    with asking(store, scope) as question:
        if method == "relatedness":
            best = by_relatedness.best_segments(question, text, row_limit(k))
        else:
            is_hybrid = method == "hybrid" and store.settings.best_space is not None
            best = by_words.best_segments(question, text, row_limit(k), is_hybrid)
        with question.runner.lent("best_segments", best) as scored:
            found = sql("queries/retrieval/found_segments", best_segments=scored)
            return question.runner.answer(found, added="Python chose and scored these segments.")
