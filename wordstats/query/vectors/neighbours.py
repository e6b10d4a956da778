"""Search a space by cosine."""

import numbers
from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.arguments import (
    SPARSE_SPACES,
    Evidence,
    Scope,
    Words,
    as_list,
    paired,
    unused,
)
from wordstats.db import transcript
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, UnknownWordError, warn
from wordstats.linalg.blend import guessed
from wordstats.query.vectors import usage
from wordstats.query.vectors.families import families_of
from wordstats.query.vectors.space import Floats, Space, cosine_of, get_space, row_of
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import VECTOR_TABLES, row_limit

ANALOGY_SPACE = "pmi_model"


def vector(store: Store, word: str, name: str, oov: bool = False) -> Floats:
    space = get_space(store, name)
    if not oov or (spelt := vocabulary_of(store).normalized(word)) in space.rows:
        return np.array(space.dense([row_of(store, space, word)])[0])
    if name in SPARSE_SPACES:
        raise SettingsError(
            f"Spelling gives a vector only in a fitted space, such as blend; not in {name}."
        )
    if (guess := guessed(spelt, space.words, space.vectors)) is None:
        raise UnknownWordError(
            f"{spelt!r} has no vector, and no word that has one shares four letters with it."
        )
    warn(f"{spelt!r} has no vector in this corpus. This one is a guess from its spelling.")
    return guess


def similarity(store: Store, a: Words, b: Words, name: str, oov: bool = False) -> Any:
    space = get_space(store, name)

    def cosine(first: str, second: str) -> float:
        if oov:
            return cosine_of(vector(store, first, name, oov), vector(store, second, name, oov))
        return space.cosine(row_of(store, space, first), row_of(store, space, second))

    if isinstance(a, str) and isinstance(b, str):
        return cosine(a, b)
    return np.array(list(map(cosine, *paired(a, b))))


def most_similar(
    store: Store,
    positive: Any,
    k: int | None,
    name: str,
    negative: Any,
    oov: bool,
    forms: bool,
    scope: Scope,
    seed: int,
) -> pl.DataFrame:
    space, is_resampled = get_space(store, name), scope.across is not None
    is_as_stored = scope.where is None and not is_resampled
    Evidence(seed=seed).check(scope, is_tested=True)
    if isinstance(positive, str) and negative is None and is_as_stored and not oov:
        rows = [row_of(store, space, positive)]
        if not forms:
            [near] = families_of(store, space).nearest(
                space.dense(rows), [rows], row_limit(k), True
            )
            return _with_frequencies(store, _frame(near))
        if name in VECTOR_TABLES:
            word, stored = space.labels[rows[0]], table(VECTOR_TABLES[name])
            same = sql("queries/vectors/neighbours", space=stored, word=word, k=row_limit(k))
            transcript.note_answer(same, store.stand_ins, "Python finds the same rows in memory.")
        return _frame(space.ranked(space.cosines(rows)[0], rows, row_limit(k)))
    terms = [
        (item, sign)
        for side, sign in ((positive, 1), (negative, -1))
        for item in _items(space, side)
    ]
    listed = [item for item, _ in terms if isinstance(item, str)]
    if is_resampled and not listed:
        raise SettingsError("`across` resamples the uses of words, and a vector has none.")
    if not is_as_stored and not listed:
        unused("where", "it chooses the uses of words, and a vector has none")
    if is_as_stored or not listed:
        uses = np.array([vector(store, word, name, oov)[None] for word in listed])
    else:
        uses = usage.resampled_uses(store, space, listed, scope, seed)
    of_word = dict(zip(listed, uses, strict=True))
    # A row for the documents as they are, and one for each resample of them.
    vectors = [of_word[item] if isinstance(item, str) else item[None] for item, _ in terms]
    total = sum(
        sign * v / np.maximum(np.linalg.norm(v, axis=1, keepdims=True), 1e-30)
        for v, (_, sign) in zip(vectors, terms, strict=True)
    )
    if not terms or np.linalg.norm(total[0]) < 1e-3:  # type: ignore[index]
        raise QueryError("These words and vectors add up to nothing. Choose others.")
    leave_out = [space.rows[w] for w in vocabulary_of(store).normalize(listed) if w in space.rows]
    if forms:
        # A resample that lacks the word supports no neighbour.
        own, *resamples = (
            space.ranked(scores, leave_out, row_limit(k)) if scores.any() else []
            for scores in space.cosines_with(np.asarray(total))
        )
    else:
        each = [leave_out] * len(np.asarray(total))
        own, *resamples = families_of(store, space).nearest(np.asarray(total), each, row_limit(k))
    found = _frame(own) if forms else _with_frequencies(store, _frame(own))
    if not is_resampled:
        return found
    lists = list(map(dict, resamples))
    shares = [sum(word in near for near in lists) / max(1, len(lists)) for word in found["word"]]
    return found.with_columns(stability=pl.Series(shares, dtype=pl.Float64))


def analogy(store: Store, a: str, b: str, c: str, k: int | None, name: str) -> pl.DataFrame:
    return most_similar(store, as_list([b, c]), k, name, as_list([a]), False, True, Scope(), 0)


def analogy_scores(cosines: Floats, question: NDArray[np.integer]) -> Floats:
    """3CosAdd: each word's product with b - a + c, given the rows of a, b and c in `cosines`."""
    a, b, c = question
    return np.asarray(cosines[b] - cosines[a] + cosines[c])


def _items(space: Space, given: Any) -> list[Any]:
    """Words and vectors."""
    if given is None:
        return []
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if items and all(isinstance(item, numbers.Real) for item in items):
        items = [items]
    width = space.vectors.shape[1]
    for item in items:
        is_vector = (
            np.shape(item) == (width,)
            and np.asarray(item).dtype.kind in "iuf"
            and np.isfinite(item).all()
        )
        if not isinstance(item, str) and not is_vector:
            raise SettingsError(
                f"Expected a word, or a vector of {width} numbers; not {item!r:.80}."
            )
    return [item if isinstance(item, str) else np.asarray(item, float) for item in items]


def _frame(rows: list[tuple[str, float]]) -> pl.DataFrame:
    return pl.DataFrame(rows, {"word": pl.String, "similarity": pl.Float64}, orient="row")


def _with_frequencies(store: Store, found: pl.DataFrame) -> pl.DataFrame:
    return found.with_columns(vocabulary_of(store).rows_for(found["word"])["frequency"])
