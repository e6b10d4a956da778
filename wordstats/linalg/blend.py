"""The blend space: a word's company, its company by side and distance, and its spelling."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.linalg.svd import Floats, principal_components, sparse_product, truncated_svd

# Chosen on another sample of Wikipedia than the one that is measured.
_POSITIONAL_WEIGHT, _POSITIONAL_POWER = 0.7, 0.25
_WHITENING = 0.25
_GRAM_WEIGHT, _PREFIX_WEIGHT = 0.36, 0.2
_GRAM_LENGTHS, _PREFIX_LENGTHS = range(4, 7), range(4, 9)
_POSITIONAL_PRODUCTS = 4


def by_position(positional: csr_array, dimensions: int, seed: int, threads: int) -> Floats:
    vectors, values = truncated_svd(
        positional, dimensions, seed, threads, least_products=_POSITIONAL_PRODUCTS
    )
    return unit(vectors * values**_POSITIONAL_POWER)


def blended(
    company: Floats, by_place: Floats, words: Sequence[str], frequencies: Floats, threads: int
) -> Floats:
    """At most as many dimensions as `company` has. A word without company gets a zero vector."""
    joined = np.hstack([unit(company), _POSITIONAL_WEIGHT * by_place])
    vectors = unit(principal_components(joined, company.shape[1], _WHITENING))
    del joined
    # A commoner word's vector is surer, so it says more about those that are spelt like it.
    trust = (np.sqrt(frequencies) * vectors.any(axis=1)).astype(np.float32)
    # Runs of letters mostly give a word its ending's grammar; long beginnings, its stem's meaning.
    by_grams = unit(_of_sharers(map(_grams, words), vectors, trust, 0, threads))
    by_prefixes = _of_sharers(map(_prefixes, words), vectors, trust, 0.5, threads)
    return unit(vectors + _GRAM_WEIGHT * by_grams + _PREFIX_WEIGHT * by_prefixes)


def _of_sharers(
    parts: Iterable[list[str]], vectors: Floats, trust: Floats, rarity: float, threads: int
) -> Floats:
    """For each word, over its parts: the mean of the other words that have that part.

    A part that n others have counts as n ^ -rarity.
    """
    numbers: dict[str, int] = {}
    lists = [
        [numbers.setdefault(p, len(numbers)) for p in own] if sure else []
        for own, sure in zip(parts, trust, strict=True)
    ]
    bounds = np.cumsum([0, *map(len, lists)], dtype=np.int32)
    columns = np.fromiter(chain.from_iterable(lists), np.int32, bounds[-1])
    has = csr_array(
        (np.ones(len(columns), np.float32), columns, bounds), shape=(len(lists), len(numbers))
    )
    has = has[:, np.flatnonzero(has.sum(axis=0) > 1)]
    has.sort_indices()
    weights, sharers = (has.sum(axis=0) - 1) ** -rarity, csr_array(has.T)
    shares = weights / (sharers @ trust)
    trusted = vectors * trust[:, None]
    means = sparse_product(sharers, trusted, threads)
    means *= shares[:, None]
    found = sparse_product(has, means, threads)
    trusted *= (has @ shares)[:, None]
    found -= trusted
    found /= np.maximum(has @ weights, 1e-9)[:, None]
    return found


def guessed(word: str, words: pl.Series, vectors: Floats) -> Floats | None:
    """From the words that share a run of letters with it. None if there are none."""
    marked = pl.select(pl.format("<{}>", pl.lit(words))).to_series()
    sharers = (
        marked.str.contains(gram, literal=True).arg_true().to_numpy() for gram in _grams(word)
    )
    means = [unit(vectors[rows]).mean(axis=0) for rows in sharers if len(rows)]
    return unit(np.mean(means, axis=0, keepdims=True))[0] if means else None


def unit(vectors: Floats) -> Floats:
    """Rows of length 1. One that is only rounding error becomes zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    is_real = lengths > 1e-5 * lengths.max(initial=0)
    return np.asarray(
        vectors * (is_real / np.where(is_real, lengths, 1))[:, None].astype(np.float32)
    )


def _prefixes(word: str) -> list[str]:
    return [word[:n] for n in _PREFIX_LENGTHS if n < len(word)]


def _grams(word: str) -> list[str]:
    """Runs of letters, in which the start and the end of a word count as letters."""
    marked = f"<{word[:40]}>"
    found = (
        marked[start : start + n] for n in _GRAM_LENGTHS for start in range(len(marked) - n + 1)
    )
    return list(dict.fromkeys(found))
