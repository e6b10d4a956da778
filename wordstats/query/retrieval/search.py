"""The segments that best answer a text."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.store import Store
from wordstats.query.retrieval import by_relatedness, by_words
from wordstats.settings import one_of


def search(store: Store, text: str, k: int | None, method: str, scope: Scope) -> pl.DataFrame:
    if one_of("method", method, ("hybrid", "bm25", "relatedness")) == "relatedness":
        return by_relatedness.search(store, text, k, scope)
    is_hybrid = method == "hybrid" and store.settings.best_space is not None
    return by_words.search(store, text, k, scope, is_hybrid)
