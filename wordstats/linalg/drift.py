"""Which words moved more, between two sides, than the language around them did.

A word's use in a sample is seen in two ways: the mean of its contexts' vectors, which follows its
topics, and the rates of common words just before and after it, which follow its grammar.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from wordstats.linalg.permutation import Floats, Indexes
from wordstats.linalg.regression import Regression

# Sources differ by more than sampling error, so beyond a few uses they weigh nearly the same.
_CONTEXTS_FOR_HALF_WEIGHT = 40
_PEERS = 151
_RIDGE = 0.3
# How much a word's own sampling error holds it back, beside the spread of its peers.
_OWN_ERROR = 0.3
# `the` lies at the centre of all uses, where the least step would look large.
_CENTRE_FLOOR = 0.6
_LEAST_RATE, _RARITY_POWER = 1e-3, 0.75
_MOST_FREEDOM = 100
_SURE_FREQUENCY = 1000
_MAD_TO_SD = 1.4826


class Move(NamedTuple):
    """From the other side to the target, in a scale that makes words comparable."""

    step: Floats
    place: Floats  # what the language's drift is predicted from
    noise: float  # what sampling adds to the step's squared length
    slope_variance: float  # of that squared length, for each unit of it
    noise_variance: float


@dataclass(frozen=True)
class Sampled:
    """A word in the samples that have it."""

    is_target: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]
    sources: Indexes
    totals: Floats
    controls: Floats | None  # a row for each sample

    @cached_property
    def _weights(self) -> Floats:
        return np.asarray(self.totals / (self.totals + _CONTEXTS_FOR_HALF_WEIGHT))

    @cached_property
    def _regression(self) -> Regression:
        """Its first two terms are the sides' means, where the controls are at their own."""
        assert self.controls is not None
        centred = self.controls - np.average(self.controls, axis=0, weights=self._weights)
        design = np.column_stack([self.is_target, ~self.is_target, centred])
        return Regression(design, self._weights, self.sources)

    @property
    def is_estimable(self) -> bool:
        return self.controls is None or self._regression.spare_samples > 1

    def means(self, uses: Floats) -> tuple[Floats, Floats]:
        """Each side's mean use, and each source's influence on the difference of the two."""
        if self.controls is not None:
            fit = self._regression
            target, other = np.eye(fit.terms)[:2]
            means = np.array([fit.sample_weights(target), fit.sample_weights(other)]) @ uses
            return means, fit.influences(uses.T, target - other).T
        weights = self._weights
        shares = np.array([weights * self.is_target, weights * ~self.is_target], np.float32)
        shares /= shares.sum(axis=1, keepdims=True)
        means = shares @ uses
        # A mean leans towards its own samples, which hides this share of their spread.
        unbiased = shares / np.sqrt(1 - (shares**2).sum(axis=1, keepdims=True))
        departures = uses - means[(~self.is_target).astype(int)]
        influences = departures * (unbiased[0] - unbiased[1])[:, None]
        firsts = np.unique(self.sources, return_index=True)[1]
        if len(firsts) < len(self.sources):
            influences = np.add.reduceat(influences, firsts)
        return means, influences


def topical_move(means: Floats, influences: Floats, centre: Floats) -> Move:
    """Relative to how far the word's use lies from the `centre`, the use of any word."""
    place = means.mean(axis=0) - centre
    scale = 1 / max(float(np.sqrt(place @ place + _CENTRE_FLOOR * centre @ centre)), 1e-12)
    return _move((means[0] - means[1]) * scale, place * scale, influences * scale)


def grammatical_move(means: Floats, influences: Floats) -> Move:
    """As in chi-squared, a rate counts for more where the word seldom has that neighbour."""
    rates = np.maximum(means.mean(axis=0), 0)
    scale = (rates + _LEAST_RATE) ** -_RARITY_POWER
    return _move((means[0] - means[1]) * scale, np.sqrt(rates), influences * scale)


def _move(step: Floats, place: Floats, influences: Floats) -> Move:
    gram = influences @ influences.T
    own = np.diag(gram)
    along = float(((influences @ step) ** 2).sum() / max(float(step @ step), 1e-30))
    noise_variance = 2 * float((gram**2).sum() - own @ own)
    return Move(step, place, float(own.sum()), 4 * along, max(noise_variance, 0))


def tested(views: list[list[Move]], frequencies: Floats) -> tuple[Floats, Floats]:
    """Each word's z-score among words of its frequency, and its p-value. The commonest come first.

    The p-value is the larger of two: that of the z-score, and that of the sources' agreement.
    """
    unusual, steady = np.zeros((2, len(frequencies)))
    if not len(frequencies):
        return unusual, steady
    for moves in views:
        steps, places, noise, slope_variance, noise_variance = map(
            np.array, zip(*moves, strict=True)
        )
        lengths = (_unpredicted(steps, places, frequencies) ** 2).sum(axis=1)
        unusual += _among_peers(
            lengths - noise, _OWN_ERROR * (slope_variance * lengths + noise_variance)
        )
        # Satterthwaite's chi-squared for a step that is only noise, made normal by its cube root.
        ratio = (steps**2).sum(axis=1) / np.maximum(noise, 1e-12)
        variance = np.clip(noise_variance / np.maximum(noise**2, 1e-24), 2 / _MOST_FREEDOM, 2) / 9
        steady += (np.cbrt(ratio) - 1 + variance) / np.sqrt(variance)
    z = _among_peers(unusual, np.zeros(len(unusual)))
    return z, np.asarray(scipy.special.ndtr(-np.minimum(z, steady / len(views))))


def _unpredicted(steps: Floats, places: Floats, frequencies: Floats) -> Floats:
    """Each step less what a ridge regression on the other words says that such a word does."""
    if len(steps) < _PEERS:
        return steps
    weights = (
        np.minimum(frequencies, _SURE_FREQUENCY) / np.minimum(frequencies, _SURE_FREQUENCY).sum()
    )
    steps, places = steps - weights @ steps, places - weights @ places
    weighted = places * weights[:, None]
    gram = weighted.T @ places
    ridge = (_RIDGE * np.trace(gram) / len(gram) + 1e-12) * np.eye(len(gram))
    solved = np.linalg.solve(gram + ridge, weighted.T)
    leverage = np.einsum("ij,ji->i", places, solved)
    return np.asarray((steps - places @ (solved @ steps)) / (1 - leverage)[:, None])


def _among_peers(values: Floats, own_variance: Floats) -> Floats:
    """By the median and its absolute deviation, which the few real changes do not move."""
    size = min(_PEERS, len(values))
    departures = values - scipy.ndimage.median_filter(values, size, mode="mirror")
    spread = _MAD_TO_SD * scipy.ndimage.median_filter(np.abs(departures), size, mode="mirror")
    return np.asarray(departures / np.sqrt(spread**2 + own_variance + 1e-24))
