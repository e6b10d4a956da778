"""Text of any length, whose words and pairs go on growing in number as those of real text do.

The real articles come first, and are then repeated with some of their words changed. In each copy
of an article a word may be swapped for another that is about as common, which makes new pairs. A
rare word may also get a prefix from an endless list, which makes new words. A word changes in the
same way throughout an article, so words stay as bursty as they were.

Run alone, this simulates all three Wikipedia files from the first, and compares the two.
"""

import argparse
import itertools

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import wordstats
from benchmarks.common import WIKIPEDIA, output, print_table

# The commonest words hold the sentences together, and never change.
FIXED_WORDS = 200
SWAPPED_SHARE = 0.5
# A word is swapped for one whose rank is within about this factor of its own.
RANK_SPREAD = 1.3
# A word with n uses is coined anew with the chance COINED_SHARE / sqrt(n).
COINED_SHARE = 0.22
PREFIX_EXPONENT = 1.6
SYLLABLES = pl.Series([c + v for c in "bdfgklmnprstvz" for v in "aeiou"])
ARTICLES_AT_ONCE = 500


class Articles:
    """Real text as numbers. A "word" is what stands between spaces, with its punctuation."""

    def __init__(self, files):
        self.table = pl.read_parquet(files)
        lines = pc.split_pattern(self.table["text"].rechunk().to_arrow(), "\n")
        words = pc.split_pattern(lines.values, " ")
        encoded = words.values.dictionary_encode()
        self.line_starts, self.word_starts = lines.offsets.to_numpy(), words.offsets.to_numpy()
        uses = np.bincount(encoded.indices)
        by_rank = np.argsort(-uses, kind="stable")
        self.ranks = np.argsort(by_rank).astype(np.int32)[encoded.indices]
        self.spellings, self.uses = pl.Series(encoded.dictionary.take(by_rank)), uses[by_rank]

    def changed(self, first, last, rng):
        """A copy of some articles."""
        line_starts = self.line_starts[first : last + 1]
        word_starts = self.word_starts[line_starts[0] : line_starts[-1] + 1]
        article = np.repeat(np.arange(last - first), np.diff(self.word_starts[line_starts]))
        keys = article * len(self.uses) + self.ranks[word_starts[0] : word_starts[-1]]
        own = pa.array(keys).dictionary_encode()
        spelt = self._new_spellings(own.dictionary.to_numpy() % len(self.uses), rng)
        words = spelt.to_arrow().take(own.indices)
        text = _joined(_joined(words, word_starts, " "), line_starts, "\n")
        return self.table[first:last].with_columns(text=pl.Series(text))

    def _new_spellings(self, ranks, rng):
        is_swapped = (ranks >= FIXED_WORDS) & (rng.random(len(ranks)) < SWAPPED_SHARE)
        others = ranks * RANK_SPREAD ** rng.uniform(-1, 1, len(ranks))
        ranks = np.where(is_swapped & (others < len(self.uses)), others.astype(int), ranks)
        chances = COINED_SHARE / np.sqrt(self.uses[ranks])
        coined = np.flatnonzero((ranks >= FIXED_WORDS) & (rng.random(len(ranks)) < chances))
        spelt = self.spellings.gather(ranks)
        prefixes = _prefixes(rng.zipf(PREFIX_EXPONENT, len(coined)))
        # Before a bracket or a quotation mark, a prefix would be a token of its own.
        bare = spelt.gather(coined)
        return spelt.scatter(coined, (prefixes + bare).zip_with(bare.str.contains(r"^\w"), bare))


def _prefixes(numbers):
    """Each number as two syllables."""
    high, low = np.divmod(numbers % len(SYLLABLES) ** 2, len(SYLLABLES))
    return SYLLABLES.gather(low) + SYLLABLES.gather(high)


def _joined(parts, starts, separator):
    lists = pa.LargeListArray.from_arrays(starts - starts[0], parts)
    return pc.binary_join(lists, pa.scalar(separator, parts.type))


def simulated(files, seed=0):
    """Endless batches of articles, with the number of the `copy` that each belongs to."""
    articles, rng = Articles(files), np.random.default_rng(seed)
    for copy in itertools.count():
        for first in range(0, len(articles.table), ARTICLES_AT_ONCE):
            last = min(first + ARTICLES_AT_ONCE, len(articles.table))
            batch = articles.changed(first, last, rng) if copy else articles.table[first:last]
            yield batch.with_columns(copy=copy)


def write(batches, tokens, path):
    """The next articles, until they have about so many tokens."""
    first = next(batches)
    with pq.ParquetWriter(path, first.to_arrow().schema, compression="zstd") as writer:
        for batch in itertools.chain([first], batches):
            sizes = batch["text"].str.count_matches(r"[\w']+(?:[.,]\d+)*")
            writer.write_table(batch.filter(sizes.cum_sum() - sizes < tokens).to_arrow())
            tokens -= sizes.sum()
            if tokens <= 0:
                return path


def sizes(source):
    path = output("simulation.duckdb")
    with wordstats.build(source, path, overwrite=True, dimensions=0, progress=False) as corpus:
        info = corpus.info()
    path.unlink()
    return {name: info[name] for name in ("tokens", "words", "kept_words", "cells")}


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    real = sizes(WIKIPEDIA)
    text = write(simulated(WIKIPEDIA[:1]), real["tokens"], output("simulation.parquet"))
    print_table([{"text": "real", **real}, {"text": "simulated", **sizes(text)}])
    text.unlink()
