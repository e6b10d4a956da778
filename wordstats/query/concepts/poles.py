"""The value that a scale gives each word: from seed words and vectors, or from a dictionary."""

import math
import numbers
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from wordstats.arguments import Words, as_list
from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, listing, warn
from wordstats.linalg.permutation import Floats
from wordstats.linalg.usage import rarity_weights
from wordstats.query.hits.categories import Category, plain_entries
from wordstats.query.vectors import usage
from wordstats.query.vectors.space import best_space, get_space
from wordstats.query.vocabulary import vocabulary_of

# Among more seeds than this, none is left out in turn.
_MOST_TRIED = 60


class Values(NamedTuple):
    """A score is the mean of its words' values, in which each word has its weight."""

    words: pl.Series
    weights: Floats
    values: Floats  # the first column is the scale, and each other is that without one seed
    seeds: list[str]
    entries: Category | None = None  # of a dictionary


def from_seeds(store: Store, positive: Words, negative: Words | None, of_contexts: bool) -> Values:
    space = get_space(store, best_space(store, dense=True))
    poles = [
        _with_vectors(store, space.rows, side) for side in (positive, negative) if side is not None
    ]
    if both := [word for word in poles[0] if poles[1:] and word in poles[1]]:
        raise SettingsError(f"{listing(both)} is at both ends of the scale.", "Take it out of one.")
    seeds = [word for pole in poles for word in pole]
    frequencies = vocabulary_of(store).rows_for(space.words)["frequency"].to_numpy()
    weights = rarity_weights(frequencies / frequencies.sum())
    units, shares = space.vectors / space.lengths[:, None], weights * frequencies
    shares /= shares.sum()
    centre = (shares @ units).astype(units.dtype)

    def direction(left_out: str | None) -> Floats:
        rows = [[space.rows[word] for word in pole if word != left_out] for pole in poles]
        ends = [units[own].mean(axis=0) if own else centre for own in [*rows, []]]
        return np.asarray(ends[0] - ends[1])

    for pole in (pole for pole in poles if len(pole) == 1):
        warn(f"{pole[0]!r} alone decides one end of the scale.", "Add a few words like it.")
    tried = seeds if min(map(len, poles)) > 1 and len(seeds) <= _MOST_TRIED else []
    directions = np.array([direction(seed) for seed in [None, *tried]]).T
    places = units @ directions - centre @ directions
    spread = np.sqrt(shares @ places**2) + 1e-12
    if of_contexts:
        contexts = usage.contexts_of(store, space)
        places = (contexts.vectors @ directions - contexts.centre @ directions) / spread
        return Values(space.words, np.ones(len(places)), places, tried)
    # Most words lean a little by accident. Squaring lets those that lean far carry a score.
    values = places * np.abs(places) / spread**2
    return Values(space.words, weights, values - shares @ values, tried)


def _with_vectors(store: Store, known: Mapping[str, int], given: Words) -> list[str]:
    words = list(dict.fromkeys(vocabulary_of(store).normalize(as_list(given))))
    found, lacking = [w for w in words if w in known], [w for w in words if w not in known]
    if not found:
        cause = f"No word at one end of the scale has a vector here: {listing(words)}."
        raise UnknownWordError(cause, "Use single words that the corpus keeps.")
    if lacking:
        warn(f"Left out of the scale, for lack of a vector: {listing(lacking)}.")
    return found


def from_weights(store: Store, given: Mapping[Any, Any]) -> Values:
    """A word that several entries match has the weight of the one that spells most of it."""
    for entry, weight in given.items():
        if not (
            isinstance(entry, str) and isinstance(weight, numbers.Real) and math.isfinite(weight)
        ):
            raise SettingsError(
                f"A dictionary with weights gives each entry a number, and {entry!r} has "
                f"{weight!r:.40}.",
                "Or give two lists of words, as {positive} and {negative}.",
            )
    entries = list(given)
    slots = plain_entries(store, entries)
    if slots.is_empty():
        raise UnknownWordError("This corpus has no entry of the dictionary.", "Check its language.")
    places = slots.group_by("entry", "place").agg("word").sort("entry", "place")
    spelt = {entries[n]: words for n, words in places.group_by("entry").agg("word").rows()}
    weights = {
        " ".join(words): float(given[entry])
        for entry in sorted(spelt, key=lambda entry: ("*" not in entry, len(entry), entry))
        for words in product(*spelt[entry])
    }
    values = np.array(list(weights.values()))[:, None]
    return Values(pl.Series(list(weights)), np.ones(len(values)), values, [], Category(slots, ()))
