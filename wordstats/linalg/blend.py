"""The blend space: a word's company, its company by side and distance, and its spelling."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.linalg.svd import Floats, principal_components, sparse_product, truncated_svd

# Chosen on another sample of Wikipedia than the one that is measured.
_POSITIONAL_WEIGHT, _POSITIONAL_POWER = 0.7, 0.25
_WHITENING, _SURE_FREQUENCY = 0.25, 1000
_GRAM_WEIGHT, _PREFIX_WEIGHT = 0.54, 0.3
# Spelling has half its weight for a word with this many uses, and next to none for a common one.
_USES_FOR_HALF_SPELLING = 10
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
    # The axes should suit the words that are well counted, not the noise of the many rare ones.
    joined *= np.sqrt(np.minimum(frequencies, _SURE_FREQUENCY), dtype=np.float32)[:, None]
    vectors = unit(principal_components(joined, company.shape[1], _WHITENING))
    del joined
    # A commoner word's vector is surer, so it says more about those that are spelt like it.
    trust = (np.sqrt(frequencies) * vectors.any(axis=1)).astype(np.float32)
    # Runs of letters mostly give a word its ending's grammar; long beginnings, its stem's meaning.
    by_grams = unit(_of_sharers(_grams(words), vectors, trust, 0, threads))
    by_prefixes = _of_sharers(_prefixes(words), vectors, trust, 0.5, threads)
    need = (_USES_FOR_HALF_SPELLING / (_USES_FOR_HALF_SPELLING + frequencies)).astype(np.float32)
    return unit(vectors + need[:, None] * (_GRAM_WEIGHT * by_grams + _PREFIX_WEIGHT * by_prefixes))


def _of_sharers(
    parts: pl.DataFrame, vectors: Floats, trust: Floats, rarity: float, threads: int
) -> Floats:
    """For each word, over its parts: the mean of the other words that have that part.

    A part that n others have counts as n ^ -rarity.
    """
    parts = parts.filter(trust[parts["row"].to_numpy()] > 0).filter(pl.col("part").is_duplicated())
    names = parts["part"].unique(maintain_order=True)
    cells = parts["row"].to_numpy(), parts["part"].cast(pl.Enum(names)).to_physical().to_numpy()
    has = csr_array(
        (np.ones(len(parts), np.float32), np.array(cells, np.int32)), (len(vectors), len(names))
    )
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
    grams = _grams([word])["part"]
    sharers = (marked.str.contains(gram, literal=True).arg_true().to_numpy() for gram in grams)
    means = [unit(vectors[rows]).mean(axis=0) for rows in sharers if len(rows)]
    return unit(np.mean(means, axis=0, keepdims=True))[0] if means else None


def unit(vectors: Floats) -> Floats:
    """Rows of length 1. One that is only rounding error becomes zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    is_real = lengths > 1e-5 * lengths.max(initial=0)
    return np.asarray(
        vectors * (is_real / np.where(is_real, lengths, 1))[:, None].astype(np.float32)
    )


def _prefixes(words: Sequence[str]) -> pl.DataFrame:
    """Rows of `row`, a word's place, and `part`."""
    table, word = pl.DataFrame({"word": words}).with_row_index("row"), pl.col("word")
    return pl.concat(
        table.filter(word.str.len_chars() > n).select("row", part=word.str.head(n))
        for n in _PREFIX_LENGTHS
    )


def _grams(words: Sequence[str]) -> pl.DataFrame:
    """The same for runs of letters, in which the start and the end of a word count as letters."""
    word = pl.col("word")
    table = pl.DataFrame({"word": words}).with_row_index("row")
    table = table.with_columns(word=pl.format("<{}>", word.str.head(40)))
    return pl.concat(
        table.with_columns(start=pl.int_ranges(word.str.len_chars().cast(pl.Int64) - n + 1))
        .explode("start")
        .drop_nulls()
        .select("row", part=word.str.slice(pl.col("start"), n))
        for n in _GRAM_LENGTHS
    ).unique(maintain_order=True)
