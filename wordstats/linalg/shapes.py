"""Which simple curve best describes each row along a number: a slope, a step or a peak."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordstats.arguments import LEAST_SOURCES
from wordstats.linalg.permutation import Floats, Indexes

_MOST_PLACES = 300
_BENDS = (2, 4)
# As shares of the span.
_PEAK_WIDTHS, _PEAK_CENTRES = (0.025, 0.05, 0.1, 0.2), np.linspace(0.05, 0.95, 46)
_ROWS_AT_ONCE = 5_000


class Shape(NamedTuple):
    names: tuple[str, str]  # if it points up, and if down
    heights: Floats  # at each place, from 0 to 1
    at: int | None = None  # the place where it turns
    # Its p-value is multiplied by this, since it is the best of so many that differ much.
    tries: int = 15


def places_of(values: Floats, most: int = _MOST_PLACES) -> tuple[Indexes, Indexes]:
    """Each value's place among at most so many, and a sample with the least value of each place."""
    _, firsts, ranks = np.unique(values, return_index=True, return_inverse=True)
    step = -(-len(firsts) // most)
    return ranks // step, firsts[::step]


def shapes_for(positions: Floats, places: Indexes, sources: Indexes) -> list[Shape]:
    """The straight line, and each other shape whose high and low parts have enough sources."""
    along = (positions - positions[0]) / (positions[-1] - positions[0])
    has_source = csr_array((np.ones(len(places)), (places, sources)))
    # Among many, a few sources of each place are enough to count to three.
    some = [has_source[[place]].indices[:LEAST_SOURCES] for place in range(len(positions))]

    def is_supported(is_high: np.ndarray) -> bool:
        parts = np.split(np.arange(len(is_high)), np.flatnonzero(np.diff(is_high)) + 1)
        counts = [len(set().union(*(some[place] for place in part))) for part in parts]
        return len(parts) > 1 and min(counts) >= LEAST_SOURCES

    line = Shape(("rises", "falls"), along, tries=2)
    return [line, *(shape for shape in _others(along) if is_supported(shape.heights > 0.5))]


def _others(along: Floats) -> Iterator[Shape]:
    for power in _BENDS:
        yield Shape(("rises", "falls"), along**power)
        yield Shape(("rises", "falls"), 1 - (1 - along) ** power)
    for place in range(1, len(along)):
        yield Shape(("jumps", "drops"), (along >= along[place]).astype(float), place)
    for width in _PEAK_WIDTHS:
        for centre in _PEAK_CENTRES:
            heights = np.exp(-0.5 * ((along - centre) / width) ** 2)
            if max(heights[0], heights[-1]) < 0.5:
                yield Shape(("peaks", "dips"), heights, int(heights.argmax()))


def best_shapes(
    scores: csr_array, weights: Floats, places: Indexes, shapes: list[Shape]
) -> Indexes:
    """By the Bayesian information criterion, which charges a shape for its place and its width."""
    by_place = csr_array((weights, (np.arange(len(places)), places)))
    totals, heights = by_place.sum(axis=0), np.array([shape.heights for shape in shapes]).T
    heights -= totals @ heights / totals.sum()
    heights /= np.sqrt(totals @ heights**2)
    samples = weights.sum() ** 2 / (weights @ weights)
    terms = np.array([(shape.at is not None) + (shape.names[0] == "peaks") for shape in shapes])
    best = [np.empty(0, int)]
    for start in range(0, scores.shape[0], _ROWS_AT_ONCE):
        block = scores[start : start + _ROWS_AT_ONCE]
        spread = (block * block) @ weights - (block @ weights) ** 2 / weights.sum()
        left = np.maximum(spread[:, None] - ((block @ by_place).toarray() @ heights) ** 2, 1e-12)
        best.append((left * samples ** (terms / samples / 2)).argmin(axis=1))
    return np.concatenate(best)
