"""Neighbours as people read them: each word in one form, and well-attested words first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordstats.arguments import LEAST_SOURCES, ONE_SOURCE, Across
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.query.vectors.attestation import attestation
from wordstats.query.vectors.space import Floats, Space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import Settings
from wordstats.text.stems import families

# A rare word is often near by accident. Being e times commoner is worth this many standard
# deviations of the cosines, up to the frequency beyond which a vector gets no surer.
FREQUENCY_WEIGHT, SURE_FREQUENCY = 0.4, 10_000
# More than any two scores can differ by.
_LAST = 10
_CANDIDATES_A_ROW = 30
_COSINES_AT_ONCE = 10_000_000


@dataclass(frozen=True)
class Families:
    """The forms of one word are a family, and together say more about it than any one does."""

    space: Space
    pooled: Space  # a row for each family
    family_of: NDArray[np.integer]  # for each row of the space
    frequencies: NDArray[np.integer]
    is_one_source: NDArray[np.bool_]

    def nearest(
        self, vectors: Floats, own: list[list[int]], k: int | None, pooled: Floats | None = None
    ) -> Iterator[list[tuple[str, float]]]:
        """For each vector, words and their cosines, without the families of its `own` rows.

        `pooled` has the vectors of those families, where the vectors are words' own.
        """
        pooled = vectors if pooled is None else pooled
        attested = np.log(np.minimum(self.frequencies, SURE_FREQUENCY), dtype=np.float32)
        each = zip(
            self.space.cosines_with(vectors), self.pooled.cosines_with(pooled), own, strict=True
        )
        for cosines, of_families, rows in each:
            scores = (cosines + of_families[self.family_of]) / 2
            scores += FREQUENCY_WEIGHT * scores.std() * attested
            # The company of one book's own word is rightly that book's other words.
            if not (rows and self.is_one_source[rows].all()):
                scores -= _LAST * self.is_one_source
            best = islice(self._one_of_each(_falling(scores, k), rows), k if cosines.any() else 0)
            yield [(self.space.labels[row], round(float(cosines[row]), 6)) for row in best]

    def pooled_for(self, rows: list[int]) -> Floats:
        return self.pooled.dense(self.family_of[rows].tolist())

    def lists(self, words: list[str], vectors: Floats | None, k: int) -> pl.Series:
        """The `k` nearest to each of many words, or to vectors in their place."""
        rows, found = self.space.rows, {}
        asked = [n for n, word in enumerate(words) if vectors is not None or word in rows]
        step = max(1, _COSINES_AT_ONCE // len(rows))
        for start in range(0, len(asked), step):
            block = asked[start : start + step]
            own = [[rows[words[n]]] if words[n] in rows else [] for n in block]
            if vectors is None:
                firsts = [row for [row] in own]
                each = self.nearest(self.space.dense(firsts), own, k, self.pooled_for(firsts))
            else:
                each = self.nearest(vectors[block], own, k)
            for n, near in zip(block, each, strict=True):
                found[n] = [word for word, _ in near]
        return pl.Series([found.get(n, []) for n in range(len(words))], dtype=pl.List(pl.String))

    def _one_of_each(self, rows: Iterable[int], own: list[int]) -> Iterator[int]:
        seen = set(self.family_of[own])
        for row in rows:
            if self.family_of[row] not in seen:
                seen.add(self.family_of[row])
                yield row


def families_of(store: Store, space: Space, across: Across = None) -> Families:
    def load() -> Families:
        vocabulary, keys = vocabulary_of(store), _stored_numbers(store, space.words)
        family_of = keys.rank("dense").to_numpy().astype(np.int32) - 1
        frequencies = vocabulary.rows_for(space.words)["frequency"].to_numpy()
        weights = (np.sqrt(frequencies) / space.lengths).astype(space.vectors.dtype)
        sums = csr_array((weights, (family_of, np.arange(len(weights))))) @ space.vectors
        lengths = np.maximum(np.sqrt((sums * sums).sum(axis=1)), 1e-30)
        pooled = Space(space.name, keys.unique().sort().cast(pl.String), sums, lengths)
        attested = attestation(store, across)
        is_spread = attested.select((pl.col("sources") >= LEAST_SOURCES).any()).item()
        narrow = attested.filter(pl.col("verdict").is_in(ONE_SOURCE) & is_spread)["word"]
        is_one_source = space.words.is_in(narrow.implode()).to_numpy()
        return Families(space, pooled, family_of, frequencies, is_one_source)

    return store.loaded(("families", space.name, str(across)), load)


def family_numbers(runner: Runner, settings: Settings, words: pl.Series) -> pl.Series:
    lemmas = {}
    if runner.row(sql("storage/layers/layers_present"))["lemma"]:
        lemmas = dict(runner.run(sql("queries/vocabulary/lemmas", words=words.to_list())))
    return (families(words, lemmas, settings.language) if len(words) else words).rank("dense")


def _stored_numbers(store: Store, words: pl.Series) -> pl.Series:
    """The file has those of its best space, which spares loading a dictionary."""
    with store.runner(whatever_text=True) as runner:
        if store.answers_in_sql:
            stored = runner.frame(table("word_families"))
            found = words.to_frame("word").join(stored, "word", maintain_order="left")
            if len(found) == len(words):
                return found["family"]
        return family_numbers(runner, store.settings, words)


def _falling(scores: Floats, k: int | None) -> Iterator[int]:
    """All rows by score. The few that are likely to be read are sorted first."""
    few = _CANDIDATES_A_ROW * (k or len(scores))
    least = np.partition(scores, -few)[-few] if few < len(scores) else -np.inf
    for is_best in (True, False):
        rows = np.flatnonzero((scores >= least) == is_best)
        yield from rows[np.argsort(-scores[rows], kind="stable")].tolist()
