"""One vector a word, whose signed inner product estimates PMI.

The count of (a, b) is modelled as negative binomial, with mean expected * exp(estimate) and shape
sqrt(expected). Unlike a Poisson model, it lets no burst of repeats and no very frequent
pair dominate. Its likelihood is that of a logistic regression in which each cell has `count`
successes and `shape` failures, with log odds ln(mean / shape).

An eigendecomposition gives the signs and a start. Sweeps of Newton steps, a block of words at a
time, then raise the likelihood under a ridge penalty. That likelihood hardly minds an estimate
that is far too high for two frequent words, so a Poisson fit then sets those words' lengths.
"""

from wordstats.linalg.pmi_model.fit import fit

__all__ = ["fit"]
