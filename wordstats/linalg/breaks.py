"""Cut a sequence where many words change at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordstats.arguments import LEAST_SOURCES
from wordstats.linalg.permutation import Floats, Indexes

_SHUFFLES, _RESAMPLES = 199, 200
# A vocabulary that drifts has no end of real breaks, so a further one must add this share.
_LEAST_GAIN = 0.1
# Each period is tested for a further break, so one test must be stricter than usual.
_LEVEL = 0.01


class Break(NamedTuple):
    """Places are those at which the later period starts."""

    place: int
    low: int
    high: int
    p_value: float


class Stretch(NamedTuple):
    """Samples in the order of their places, each with a score for every word."""

    scores: Floats
    weights: Floats
    places: Indexes
    sources: Indexes

    def between(self, start: float, stop: float) -> "Stretch":
        own = slice(*np.searchsorted(self.places, [start, stop]))
        return Stretch(self.scores[own], self.weights[own], self.places[own], self.sources[own])

    @property
    def mean(self) -> Floats:
        return np.asarray(self.weights @ self.scores / self.weights.sum())

    @property
    def spread(self) -> float:
        return float(self.weights @ ((self.scores - self.mean) ** 2).sum(axis=1))

    @property
    def cuts(self) -> Indexes:
        """The samples at which a period could start, and leave enough sources on each side."""
        ways = (self.sources, self.sources[::-1])
        firsts = [
            np.sort(np.unique(way, return_index=True)[1])[LEAST_SOURCES - 1 :] for way in ways
        ]
        if not len(firsts[0]):
            return np.empty(0, int)
        starts = np.flatnonzero(np.diff(self.places)) + 1
        return np.asarray(
            starts[(starts > firsts[0][0]) & (starts < len(self.places) - firsts[1][0])]
        )

    def strengths(self, cuts: Indexes) -> Floats:
        """A cut explains some share of each word's variance. This is the sum of their squares,
        so that a sharp change in a few words counts for more than a vague one in many."""
        centred = self.scores - self.mean
        weighted = centred * self.weights[:, None]
        before, total = np.cumsum(self.weights)[cuts - 1], self.weights.sum()
        explained = np.cumsum(weighted, axis=0)[cuts - 1] ** 2
        # A word that is absent from this stretch has a variance of rounding errors.
        explained /= np.einsum("ij,ij->j", weighted, centred) + 1e-3 * total
        return np.asarray((explained**2).sum(axis=1) * (total / (before * (total - before))) ** 2)

    def best_place(self) -> int:
        cuts = self.cuts
        return int(self.places[cuts[self.strengths(cuts).argmax()]])

    def shuffles(self, rng: np.random.Generator) -> Iterator["Stretch"]:
        """The sources swap their means, and the samples of each swap what is their own."""
        sources = np.unique(self.sources, return_inverse=True)[1]
        shares = (sources == np.arange(sources.max() + 1)[:, None]) * self.weights
        means = shares @ self.scores / shares.sum(axis=1, keepdims=True)
        own, in_order = self.scores - means[sources], np.argsort(sources, kind="stable")
        for _ in range(_SHUFFLES):
            scores = rng.permutation(means)[sources]
            scores[in_order] += own[np.lexsort((rng.random(len(sources)), sources))]
            yield self._replace(scores=scores)


def breaks_in(whole: Stretch, periods: int | None, seed: int) -> list[Break]:
    """One at a time, each in the period where it explains most. There may be too few to find."""
    rng, places, gained = np.random.default_rng(seed), list[int](), 0.0
    while len(places) + 1 != periods:
        parts = [part for part in periods_of(whole, places) if len(part.cuts)]
        options = sorted(((_gain(part), n) for n, part in enumerate(parts)), reverse=True)
        if periods is None:
            large = (option for option in options if option[0] >= _LEAST_GAIN * gained)
            options = [o for o in large if _p_value(parts[o[1]], rng) <= _LEVEL][:1]
        if not options:
            break
        gained += options[0][0]
        places = sorted([*places, parts[options[0][1]].best_place()])
        for number in [*range(len(places))] * 2:
            places[number] = _around(whole, places, number).best_place()
    around = [_around(whole, places, number) for number in range(len(places))]
    return [
        Break(place, *_limits(part, place, rng), _p_value(part, rng))
        for place, part in zip(places, around, strict=True)
    ]


def periods_of(whole: Stretch, places: list[int]) -> list[Stretch]:
    return [whole.between(*ends) for ends in pairwise([-np.inf, *places, np.inf])]


def _around(whole: Stretch, places: list[int], number: int) -> Stretch:
    ends = [-np.inf, *places, np.inf]
    return whole.between(ends[number], ends[number + 2])


def _gain(part: Stretch) -> float:
    return part.spread - sum(half.spread for half in periods_of(part, [part.best_place()]))


def _p_value(part: Stretch, rng: np.random.Generator) -> float:
    cuts = part.cuts
    own = part.strengths(cuts).max() * (1 - 1e-4)
    matched = sum(shuffled.strengths(cuts).max() >= own for shuffled in part.shuffles(rng))
    return (int(matched) + 1) / (_SHUFFLES + 1)


def _limits(part: Stretch, place: int, rng: np.random.Generator) -> tuple[int, int]:
    """Where the break falls when the sources get random weights: the Bayesian bootstrap."""
    draws = rng.exponential(size=(_RESAMPLES, part.sources.max() + 1)).astype(np.float32)
    found = [part._replace(weights=part.weights * own[part.sources]).best_place() for own in draws]
    low, high = np.quantile(found, [0.025, 0.975], method="nearest")
    return min(int(low), place), max(int(high), place)
