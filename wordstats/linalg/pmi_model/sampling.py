"""Which words step together, and which contexts stand in for all their zero cells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordstats.linalg.sparse_rows import Matrix
from wordstats.linalg.svd import Floats

Ids = NDArray[np.integer]
Block = tuple[slice, int]

_CONTEXTS_PER_CELL = 3
_FEWEST_CONTEXTS = 1024
_MOST_CONTEXTS = 32768
# These bound the memory of one thread: the cells of its dense block, and its non-zero counts.
_BLOCK_CELLS = 2**22
_BLOCK_COUNTS = 2**20
_BLOCKS_A_ROUND = 8


def rounds(counts: Matrix) -> Iterator[list[Block]]:
    """Blocks that step at once. They do not depend on the threads, so neither does the result."""
    words, start = counts.shape[0], 0
    while start < words:
        # Words that step at once can overshoot together, so rounds start small.
        end = min(words, start + max(1 if words < 256 else 32, start // 2))
        blocks: list[Block] = []
        longest = -(-(end - start) // 2)
        while start < end and len(blocks) < _BLOCKS_A_ROUND:
            cells_per_word = (counts.indptr[end] - counts.indptr[start]) / (end - start)
            wanted = _CONTEXTS_PER_CELL * cells_per_word
            size = int(np.clip(wanted, _FEWEST_CONTEXTS, _MOST_CONTEXTS))
            full = int(np.searchsorted(counts.indptr, int(counts.indptr[start]) + _BLOCK_COUNTS))
            stop = min(end, start + longest, start + _BLOCK_CELLS // size, full)
            blocks.append((slice(start, stop), size))
            start = stop
        yield blocks


@dataclass(frozen=True)
class Sample:
    """The first `head` contexts, then a sample of the rest, each standing for `weights` of them."""

    head: int
    ids: Ids
    weights: Floats


def sample_contexts(totals: NDArray[np.float64], size: int, rng: np.random.Generator) -> Sample:
    """Draw contexts at even steps through the vocabulary, frequent ones more densely."""
    words = len(totals)
    if size >= words:
        return Sample(words, np.arange(words), np.ones(words, np.float32))
    # Totals follow the order of frequency only roughly; a falling envelope keeps chances below 1.
    mass = np.maximum.accumulate(totals[::-1])[::-1] ** 0.6
    mass_left = np.cumsum(mass[::-1])[::-1]
    head = int(np.argmax(mass[:size] * (size - np.arange(size)) <= mass_left[:size]))
    chances = mass[head:] * (size - head) / mass_left[head]
    drawn = np.searchsorted(np.cumsum(chances[:-1]), np.arange(size - head) + rng.random())
    weights = np.concatenate([np.ones(head), 1 / chances[drawn]]).astype(np.float32)
    return Sample(head, np.concatenate([np.arange(head), head + drawn]), weights)
