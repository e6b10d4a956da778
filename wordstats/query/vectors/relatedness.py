"""Estimate PMI from the pmi_model space: for words, and by adding up for passages."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.arguments import Words, paired
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError, counted, listing, warn
from wordstats.query.vectors.space import Space, get_space, row_of
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import row_limit

Doubles = NDArray[np.float64]


def estimate_pmi(store: Store, a: Words, b: Words) -> Any:
    space = get_space(store, "pmi_model")
    first, second = (_rows(store, space, side) for side in paired(a, b))
    estimates = _signed_product(store, space.vectors[first], space.vectors[second])
    return float(estimates[0]) if isinstance(a, str) and isinstance(b, str) else estimates


def estimate_passage_pmi(store: Store, a: str, b: str) -> float:
    space = get_space(store, "pmi_model")
    first, second = (_summed(space, passage_rows(store, space, text)) for text in (a, b))
    return float(_signed_product(store, first, second))


def salient_words(store: Store, text: str, k: int | None) -> pl.DataFrame:
    space = get_space(store, "pmi_model")
    tokens = passage_rows(store, space, text)
    rows = sorted(set(tokens))
    scores = _signed_product(store, space.vectors[rows], _summed(space, tokens))
    found = pl.DataFrame({"word": space.words.gather(rows), "score": scores})
    return found.sort(["score", "word"], descending=[True, False])[: row_limit(k)]


def signs(store: Store) -> Doubles:
    def load() -> Doubles:
        with store.runner() as runner:
            return runner.frame(sql("queries/vectors/signs"))["sign"].to_numpy().astype(np.float64)

    return store.loaded("signs", load)


def _signed_product(store: Store, a: NDArray[Any], b: NDArray[Any]) -> Doubles:
    # a * b comes first, so that swapping them changes no bit.
    return np.asarray((a.astype(np.float64) * b * signs(store)).sum(axis=-1))


def _summed(space: Space, rows: list[int]) -> Doubles:
    distinct, times = np.unique(rows, return_counts=True)
    return np.asarray(times.astype(np.float64) @ space.vectors[distinct])


def _rows(store: Store, space: Space, listed: list[str]) -> list[int]:
    return [
        space.rows[word] if word in space.rows else row_of(store, space, word)
        for word in vocabulary_of(store).normalize(listed)
    ]


def passage_rows(store: Store, space: Space, text: str | list[str]) -> list[int]:
    """The row of each known token of a text, or of a list of ready-made tokens."""
    tokens = vocabulary_of(store).of_passage(text)
    rows = [space.rows[token] for token in tokens if token in space.rows]
    unknown = list(dict.fromkeys(token for token in tokens if token not in space.rows))
    if not rows:
        raise UnknownWordError(
            f"No word of the passage {text!r:.80} has a vector in this corpus.",
            "Use words that it keeps; the relation `vocabulary` lists them.",
        )
    if unknown:
        warn(f"Skipped {counted(len(unknown), 'word')} without a vector: {listing(unknown)}.")
    return rows
