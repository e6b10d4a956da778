"""Vectors and biases while they are being fitted."""

import numpy as np
from numpy.typing import NDArray

from wordstats.linalg.svd import Floats

Signs = NDArray[np.int8]

# Chosen on held-out Wikipedia text, like every constant of the model.
_RIDGE = 0.28
_LARGEST_SELF_PMI = 7.5


class Model:
    """A row of `table` is (vector, 1, bias + offset).

    The offsets turn an estimate into log odds, so a cell's log odds is a single inner product with
    (signs * vector, bias + offset, 1).
    """

    def __init__(
        self, vectors: Floats, signs: Signs, totals: NDArray[np.float64], biased: bool
    ) -> None:
        margins = totals / np.sqrt(totals.sum())
        self.signs, self.totals, self.biased = signs, totals, biased
        self.root_shapes = np.sqrt(margins).astype(np.float32)
        self.offsets = np.log(margins / self.root_shapes).astype(np.float32)
        # Chance alone pulls harder on a word with more counts, and among more contexts.
        self.ridges = (_RIDGE * (totals * len(totals)) ** 0.25).astype(np.float32)
        self.table = np.empty((len(totals), len(signs) + 2), np.float32)
        self.vectors = self.table[:, :-2]
        self.vectors[:], self.table[:, -2], self.table[:, -1] = vectors, 1, self.offsets
        self.limit(slice(None))

    def move(self, rows: slice, moves: Floats) -> None:
        self.vectors[rows] += moves[:, :-2] * self.signs
        self.table[rows, -1] += moves[:, -2]
        self.limit(rows)

    def limit(self, rows: slice) -> None:
        """Bound a word's PMI with itself: higher ones come from lists that no text repeats."""
        vectors = self.vectors[rows]
        room = np.maximum(_LARGEST_SELF_PMI - 2 * (self.table[rows, -1] - self.offsets[rows]), 1)
        squares = np.einsum("ij,ij,j->i", vectors, vectors, self.signs.astype(np.float32))
        vectors *= np.sqrt(room / np.maximum(squares, room))[:, None]

    def centre(self) -> None:
        """Move the direction that all words share, which blurs cosines, into the biases."""
        if self.biased:
            mean = (self.totals / self.totals.sum()).astype(np.float32) @ self.vectors
            self.vectors -= mean
            signed = mean * self.signs
            self.table[:, -1] += self.vectors @ signed + mean @ signed / 2

    def finish(self) -> tuple[Floats, Signs]:
        """Return vectors and signs, with the biases written as two more dimensions."""
        if not self.biased:
            return self.vectors.copy(), self.signs
        biases = self.table[:, -1] - self.offsets
        # x + y = (x + 1/2)(y + 1/2) - (x - 1/2)(y - 1/2)
        self.table[:, -2], self.table[:, -1] = biases + 0.5, biases - 0.5
        return self.table, np.append(self.signs, np.array([1, -1], np.int8))
