"""The blend space: the company of a word and its forms, by side and distance too, and spelling."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from wordstats.linalg.sparse_rows import Matrix
from wordstats.linalg.svd import Floats, principal_components, sparse_product, truncated_svd

# Chosen on another sample of Wikipedia than the one that is measured.
_POSITIONAL_WEIGHT, _POSITIONAL_POWER = 0.65, 0.25
_WHITENING, _SURE_FREQUENCY = 0.375, 1000
_FAMILY_WEIGHT = 3
# More words than this share only a tagger's placeholder for a lemma.
_MOST_FORMS = 500
_GRAM_WEIGHT, _PREFIX_WEIGHT = 0.54, 0.3
# Spelling has half its weight for a word with this many uses, and next to none for a common one.
_USES_FOR_HALF_SPELLING = 10
_GRAM_LENGTHS, _PREFIX_LENGTHS = (5,), (4, 6, 8)
# A word that was never seen has nothing else to go by.
_GUESSING_LENGTHS = (4, 5, 6)
_POSITIONAL_PRODUCTS = 4
_DIMENSIONS_AT_ONCE = 32


def by_position(positional: Matrix, dimensions: int, seed: int, threads: int) -> Floats:
    vectors, values = truncated_svd(
        positional, dimensions, seed, threads, least_products=_POSITIONAL_PRODUCTS
    )
    vectors *= values**_POSITIONAL_POWER
    return unit(vectors, out=vectors)


def pooled(
    vectors: Floats, families: NDArray[np.integer], frequencies: Floats, threads: int
) -> Floats:
    """Each vector with the mean of its family's, in which a form counts as far as it is well
    attested and is used alike. So `arms` takes less from `arm`. A zero vector stays zero."""
    from wordstats.linalg.kernels import cell_products  # slow to load

    unit(vectors, out=vectors)
    rows = np.arange(len(vectors), dtype=np.int32)
    is_alone = np.bincount(families)[families] > _MOST_FORMS
    numbers = np.where(is_alone, families.max() + 1 + rows, families).astype(np.int32)
    members = csr_array((np.ones(len(rows), np.float32), (rows, numbers)))
    forms = csr_array(members @ members.T).sorted_indices()
    cell_products(forms.indptr, forms.indices, vectors, vectors, forms.data)
    forms.data = np.sqrt(np.maximum(forms.data, 0) * frequencies[forms.indices], dtype=np.float32)
    found = sparse_product(forms, vectors, threads)
    found *= (_FAMILY_WEIGHT / np.maximum(forms.sum(axis=1), 1e-9))[:, None]
    found += vectors
    return unit(found, out=found)


def joined(company: Floats, by_place: Floats, frequencies: Floats) -> Floats:
    """At most as many dimensions as `company` has. Both have rows of length 1, and are
    overwritten to spare memory."""
    by_place *= _POSITIONAL_WEIGHT
    # The axes should suit the words that are well counted, not the noise of the many rare ones.
    sureness = np.sqrt(np.minimum(frequencies, _SURE_FREQUENCY), dtype=np.float32)[:, None]
    company *= sureness
    by_place *= sureness
    vectors = principal_components([company, by_place], company.shape[1], _WHITENING)
    return unit(vectors, out=vectors)


def add_spelling(vectors: Floats, words: Sequence[str], frequencies: Floats, threads: int) -> None:
    """Move rare words towards those that are spelt like them. A zero vector stays zero."""
    # A commoner word's vector is surer, so it says more about those that are spelt like it.
    trust = (np.sqrt(frequencies) * vectors.any(axis=1)).astype(np.float32)
    # Runs of letters mostly give a word its ending's grammar; long beginnings, its stem's meaning.
    spelling = np.zeros_like(vectors)
    _add_sharers(spelling, _grams(words, _GRAM_LENGTHS), vectors, trust, 0, threads)
    unit(spelling, out=spelling)
    spelling *= _GRAM_WEIGHT / _PREFIX_WEIGHT
    _add_sharers(spelling, _prefixes(words), vectors, trust, 0.5, threads)
    need = _USES_FOR_HALF_SPELLING / (_USES_FOR_HALF_SPELLING + frequencies)
    spelling *= (_PREFIX_WEIGHT * need).astype(np.float32)[:, None]
    vectors += spelling
    unit(vectors, out=vectors)


def _add_sharers(
    out: Floats,
    parts: Iterable[pl.DataFrame],
    vectors: Floats,
    trust: Floats,
    rarity: float,
    threads: int,
) -> None:
    """For each word, over its parts: the mean of the other words that have that part.

    A part that n others have counts as n ^ -rarity.
    """
    has = hstack([_who_has(of_one_length, trust > 0) for of_one_length in parts], format="csr")
    weights, sharers = (has.sum(axis=0) - 1) ** -rarity, csr_array(has.T)
    shares = weights / (sharers @ trust)
    own_shares, totals = has @ shares, np.maximum(has @ weights, 1e-9)
    # There are more parts than words, so their means are held for a few dimensions at a time.
    for start in range(0, vectors.shape[1], _DIMENSIONS_AT_ONCE):
        dimensions = slice(start, start + _DIMENSIONS_AT_ONCE)
        trusted = vectors[:, dimensions] * trust[:, None]
        means = sparse_product(sharers, trusted, threads)
        means *= shares[:, None]
        found = sparse_product(has, means, threads)
        trusted *= own_shares[:, None]
        found -= trusted
        found /= totals[:, None]
        out[:, dimensions] += found


def _who_has(parts: pl.DataFrame, is_trusted: NDArray[np.bool_]) -> csr_array:
    """Words by the parts that several trusted words have."""
    parts = parts.filter(is_trusted[parts["row"].to_numpy()]).filter(pl.col("part").is_duplicated())
    cells = np.array([parts["row"], parts["part"].rank("dense") - 1], np.int32)
    shape = len(is_trusted), parts["part"].n_unique()
    return csr_array((np.ones(len(parts), np.float32), cells), shape)


def guessed(word: str, words: pl.Series, vectors: Floats) -> Floats | None:
    """From the words that share a run of letters with it. None if there are none."""
    marked = pl.select(pl.format("<{}>", pl.lit(words))).to_series()
    grams = pl.concat(_grams([word], _GUESSING_LENGTHS))["part"]
    sharers = (marked.str.contains(gram, literal=True).arg_true().to_numpy() for gram in grams)
    means = [unit(vectors[rows]).mean(axis=0) for rows in sharers if len(rows)]
    return unit(np.mean(means, axis=0, keepdims=True))[0] if means else None


def unit(vectors: Floats, out: Floats | None = None) -> Floats:
    """Rows of length 1. One that is only rounding error becomes zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    is_real = lengths > 1e-5 * lengths.max(initial=0)
    factors = (is_real / np.where(is_real, lengths, 1)).astype(np.float32)
    return np.asarray(np.multiply(vectors, factors[:, None], out=out))


def _prefixes(words: Sequence[str]) -> Iterator[pl.DataFrame]:
    """For each length, rows of `row`, a word's place, and `part`."""
    table, word = pl.DataFrame({"word": words}).with_row_index("row"), pl.col("word")
    for n in _PREFIX_LENGTHS:
        yield table.filter(word.str.len_chars() > n).select("row", part=word.str.head(n))


def _grams(words: Sequence[str], lengths: Iterable[int]) -> Iterator[pl.DataFrame]:
    """The same for runs of letters, in which the start and the end of a word count as letters."""
    word = pl.col("word")
    table = pl.DataFrame({"word": words}).with_row_index("row")
    table = table.with_columns(word=pl.format("<{}>", word.str.head(40)))
    for n in lengths:
        starts = pl.int_ranges(word.str.len_chars().cast(pl.Int64) - n + 1)
        runs = table.with_columns(start=starts).explode("start").drop_nulls()
        yield runs.select("row", part=word.str.slice(pl.col("start"), n)).unique(
            maintain_order=True
        )
