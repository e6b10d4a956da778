"""Search a space by cosine."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from wordstats.arguments import SPARSE_SPACES, Across, Scope, Sql, as_list, paired
from wordstats.db.store import Store
from wordstats.errors import (
    QueryError,
    SettingsError,
    UnknownWordError,
    collected_warnings,
    listing,
    warn,
)
from wordstats.linalg.blend import guessed
from wordstats.query import hits
from wordstats.query.answer.evidence import warn_if_thin
from wordstats.query.hits.queries import as_queries, is_one_query
from wordstats.query.question import asking
from wordstats.query.vectors import usage
from wordstats.query.vectors.attestation import attestation, judged
from wordstats.query.vectors.families import families_of
from wordstats.query.vectors.space import Floats, Space, cosine_of, get_space, row_of
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import row_limit, whole_number
from wordstats.syntax.patterns import Is

Near = list[tuple[str, float]]


@dataclass(frozen=True)
class Target:
    """What neighbours are sought of: words and vectors to add, and others to subtract."""

    positive: Any
    negative: Any = None
    oov: bool = False


def vector(store: Store, query: Any, name: str | None, oov: bool, where: Sql | None) -> Floats:
    return np.array(_vectors(store, get_space(store, name), [query], oov, Scope(where), 0)[0][0])


def similarity(store: Store, a: Any, b: Any, name: str | None, oov: bool, where: Sql | None) -> Any:
    first, second = paired(a, b, as_queries)
    each = _vectors(store, get_space(store, name), [*first, *second], oov, Scope(where), 0)
    if where is not None:
        _fewest_uses(store, [*first, *second], where, "similarities")
    cosines = [cosine_of(each[n][0], each[n + len(first)][0]) for n in range(len(first))]
    return cosines[0] if is_one_query(a) and is_one_query(b) else np.array(cosines)


def _stored_vector(store: Store, space: Space, word: str, oov: bool) -> Floats:
    if not oov or (spelt := vocabulary_of(store).normalized(word)) in space.rows:
        return space.dense([row_of(store, space, word)])
    if space.name in SPARSE_SPACES:
        raise SettingsError(
            f"Spelling gives a vector only in a fitted space, such as blend; not in {space.name}."
        )
    if (guess := guessed(spelt, space.words, space.vectors)) is None:
        raise UnknownWordError(
            f"{spelt!r} has no vector, and no word that has one shares four letters with it."
        )
    warn(f"{spelt!r} has no vector in this corpus. This one is a guess from its spelling.")
    return guess[None]


def most_similar(
    store: Store,
    target: Target,
    k: int | None,
    name: str | None,
    forms: bool | None,
    scope: Scope,
    seed: int,
) -> pl.DataFrame:
    # Resampling is slow, so only sources that are named are resampled.
    space, is_resampled = get_space(store, name), isinstance(scope.across, Sql)
    if whole_number("seed", seed, 0) and not is_resampled:
        raise SettingsError("Nothing is drawn at random.", "Leave {seed} out, or name {across}.")
    forms = target.negative is not None if forms is None else forms
    items = [item for item, _ in _terms(space, target)]
    used = scope if is_resampled else replace(scope, across=False)
    own, *resamples = _nearest(store, space, target, row_limit(k), forms, used, seed, scope.across)
    found, lists = _frame(own), list(map(dict, resamples))
    shares = [np.mean([word in near for near in lists]) if lists else None for word, _ in own]
    uses = _fewest_uses(store, items, scope.where, "neighbours")
    found = judged(found, attestation(store, scope.across), uses)
    return found.insert_column(3, pl.Series("stability", shares, pl.Float64))


def analogy(store: Store, a: str, b: str, c: str, k: int | None, name: str | None) -> pl.DataFrame:
    target = Target(as_list([b, c]), as_list([a]))
    [near] = _nearest(store, get_space(store, name), target, row_limit(k), True, Scope(), 0, False)
    return _frame(near)


def _nearest(
    store: Store,
    space: Space,
    target: Target,
    k: int | None,
    forms: bool,
    scope: Scope,
    seed: int,
    across: Across,
) -> list[Near]:
    """In the documents as they are, and then in each resample of the scope's sources."""
    terms = _terms(space, target)
    words = [item for item, _ in terms if isinstance(item, str)]
    each = iter(_vectors(store, space, words, target.oov, scope, seed))
    parts = (sign * _units(next(each) if isinstance(i, str) else i[None]) for i, sign in terms)
    total = sum(parts, np.zeros((1, space.vectors.shape[1]), space.vectors.dtype))
    if np.linalg.norm(total[0]) < 1e-3:
        raise QueryError("These words and vectors add up to nothing.", "Choose others.")
    own = [space.rows[w] for w in vocabulary_of(store).normalize(words) if w in space.rows]
    if forms:
        # A resample that lacks the word supports no neighbour.
        return [space.ranked(row, own, k) if row.any() else [] for row in space.cosines_with(total)]
    families, pooled = families_of(store, space, across), None
    if len(terms) == len(own) == 1 and terms[0][1] > 0 and scope.where is None:
        pooled = _units(families.pooled_for(own)) + total - total[0]
    return list(families.nearest(total, [own] * len(total), k, pooled))


def _vectors(
    store: Store, space: Space, queries: list[Any], oov: bool, scope: Scope, seed: int
) -> list[Floats]:
    """For each query, a row for the documents as they are and one for each resample."""
    is_whole = scope.where is None
    if not queries and not (is_whole and scope.across is False):
        raise SettingsError("A vector has no uses in documents.", "Leave out {where} and {across}.")
    found = {
        n: _stored_vector(store, space, query, oov)
        for n, query in enumerate(queries)
        if is_whole and _is_word(store, space, query, oov)
    }
    used = [n for n in range(len(queries)) if n not in found or scope.across is not False]
    each = [hits.read(store, queries[n]) for n in used]
    uses = usage.resampled_uses(store, space, each, scope, seed) if used else {}
    if lacking := [asked.label for row, asked in enumerate(each) if row not in uses]:
        cause = f"{listing(lacking)} has no context in these documents."
        raise UnknownWordError(cause, "Widen {where}.")
    for row, n in enumerate(used):
        use = uses[row]
        if n in found:
            # The word's own vector, moved as far as each resample moves its use.
            use = (_units(found[n]) + _units(use) - _units(use)[0]) * use.any(axis=1, keepdims=True)
        found[n] = use
    return [found[n] for n in range(len(queries))]


def _is_word(store: Store, space: Space, query: Any, oov: bool) -> bool:
    """Any other query has no vector of its own, and is known by its uses."""
    if not isinstance(query, str):
        return False
    if vocabulary_of(store).normalized(query) in space.rows or (oov and " " not in query):
        return True
    with collected_warnings():
        return hits.read(store, query).word is not None


def _fewest_uses(store: Store, items: list[Any], where: Sql | None, what: str) -> int | None:
    """Those of the rarest word among the items, with a warning if they are too few for `what`."""
    words = [item for item in items if isinstance(item, str)]
    uses, rarest = min(_uses(store, words, where), default=(None, ""))
    warn_if_thin(store, rarest, uses or 0, what)
    return uses


def _uses(store: Store, words: list[str], where: Sql | None) -> list[tuple[int, str]]:
    """How often each word occurs in the documents that its vector is taken from."""
    known = vocabulary_of(store).find(vocabulary_of(store).normalize(words))
    if where is None:
        return [(entry.frequency, word) for word, entry in known.items()]
    with asking(store, Scope(where)) as question:
        return [(question.runner.count(hits.find(question, Is("word", w)).rows), w) for w in known]


def _units(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30))


def _terms(space: Space, target: Target) -> list[tuple[Any, int]]:
    sides = (target.positive, 1), (target.negative, -1)
    return [(item, sign) for side, sign in sides for item in _items(space, side)]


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


def _frame(rows: Near) -> pl.DataFrame:
    return pl.DataFrame(rows, {"word": pl.String, "similarity": pl.Float64}, orient="row")
