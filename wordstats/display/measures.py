"""What each question measures and tests, as a methods section would say it.

A sentence may name the call's arguments and the corpus's settings. docs/statistics.md has the
references in full.
"""

import re
from typing import Any

import polars as pl

from wordstats.arguments import Scope
from wordstats.display import presenter

_RATES = "Rates are per million tokens."
_RATE_LIMITS = (
    "A 95% interval is the Poisson interval of the effective count (Korn and Graubard 1998; Fay "
    "and Feuer 1997)."
)
_FALSE_DISCOVERIES = (
    "The q-values control the false discovery rate (Benjamini and Hochberg 1995), and a row holds "
    "if its q is under 0.05."
)
_LOG_RATIO = "The log ratio is the binary logarithm of the ratio of the two sides' rates."
_SHUFFLED = (
    "Its 95% interval combines those of the two rates (Donner and Zou 2012). The p-values are from "
    "a two-sided permutation test of the sources' damped rates, with the seed {seed}. "
    + _FALSE_DISCOVERIES
)
_ROBUST = "errors that are robust to clustering by source (Bell and McCaffrey 2002)"
_REGRESSED = (
    "It comes, with its 95% interval, from a negative binomial regression, and so need not follow "
    "the counts, which are raw. The p-values are from a weighted regression of damped rates, with "
    f"{_ROBUST}. {_FALSE_DISCOVERIES}"
)
_VECTORS = "Similarity is the cosine of vectors in the space {space}, of {dimensions} dimensions."
_OF_USES = {
    "similarity": "The cosines of two uses run higher than those of words' own vectors.",
    "most_similar": "The neighbours' frequencies and sources are those of the whole corpus.",
}
_USES = "A word's use in some documents is the mean of its contexts' vectors (Khodak et al. 2018)."

# For each method: what is measured, and how sure that is if there are sources.
_SENTENCES = {
    "frequency": (_RATES, _RATE_LIMITS),
    **dict.fromkeys(
        ("word_list", "ngrams"), (f"{_RATES} Dispersion is DP (Gries 2008).", _RATE_LIMITS)
    ),
    **dict.fromkeys(
        ("collocates", "network"),
        (
            "Collocates are scored by logDice (Rychlý 2008) and by PMI in nats (Church and Hanks "
            "1990).",
            "The 95% interval of a PMI is that of the context's rate near the word (Korn and "
            "Graubard 1998).",
        ),
    ),
    "sketch": (
        "Collocates are by dependency relation, and are ranked by logDice (Rychlý 2008).",
        _RATE_LIMITS,
    ),
    **dict.fromkeys(("keyness", "contrast"), (_LOG_RATIO, _SHUFFLED)),
    "trends": (
        "Each row has the slope, step or peak that fits its rates best. The log ratio is the "
        "binary logarithm of the ratio of that curve's ends, or of its extreme to the rest.",
        f"{_REGRESSED} They allow for the choice among shapes.",
    ),
    "periods": (
        "Breaks are placed one at a time, where they explain most of the variance of the 1,000 "
        "most widespread words. A break is tested by 199 shuffles of the sources, and its 95% "
        "interval is from 200 Bayesian bootstrap draws of them, with the seed {seed}.",
        "",
    ),
    "shares": (
        "A share is of all the hits or lines in its group.",
        "Its 95% interval is that of Korn and Graubard (1998).",
    ),
    "scale": (
        "A score is the weighted mean of its words' values.",
        f"Its 95% interval has {_ROBUST}.",
    ),
    "meaning_change": (
        f"{_USES} The change is the distance between its two uses, less that which sampling would "
        "give (Rodriguez, Spirling and Stewart 2023).",
        f"It is tested against the changes of words that are as common. {_FALSE_DISCOVERIES}",
    ),
    **dict.fromkeys(("most_similar", "similarity", "analogy"), (_VECTORS, "")),
    "weat": (f"{_VECTORS} The test is that of Caliskan, Bryson and Narayanan (2017).", ""),
    "explain": ("Contexts are those with a positive PMI for both words, in the whole corpus.", ""),
    "senses": ("Senses are clusters of the hits, by the vectors of the words around each.", ""),
    "topics": (
        "The {k} topics come from a non-negative factorisation of the passages' TF-IDF weights.",
        "",
    ),
    "agreement": ("Agreement is Cohen's kappa, with its 95% interval.", ""),
    "duplicates": ("Duplicates share {threshold:.0%} of their runs of five tokens.", ""),
}
_ORDERS = {
    "evidence": "Rows are ordered by the size of a difference against its error.",
    None: "Rows are ordered by logDice, with those surely above chance first and those of one "
    "source last.",
}
_ORDERS_WITHOUT_SOURCES = {"evidence": "log-likelihood", None: "logDice"}
_AGREEING = (
    "“Agreeing” counts the first side's sources that lean the row's way, which for a word that it "
    "uses less includes those without the word. An empty document is no source."
)


def measure(method: str, given: dict[str, Any], rows: pl.DataFrame) -> list[str]:
    has_sources = presenter.has_sources(rows)
    measured, sureness = _SENTENCES.get(method, ("", ""))
    has_control = bool(Scope(covariates=given.get("control")).terms)
    if has_control and method in ("keyness", "contrast"):
        sureness = _REGRESSED
    said = [measured, *_of_vectors(method, given)]
    has_evidence = any(rows[name].count() for name in ("low", "p_value") if name in rows)
    said.append(sureness if has_sources and has_evidence else "")
    if method in ("shares", "scale") and rows["p_value"].count():
        test = "a Wald" if method == "shares" and not has_control else "the Brown-Forsythe"
        said.append(f"A verdict is on whether the groups differ at all, by {test} test.")
        said.append(_FALSE_DISCOVERIES)
    if has_control:
        said.append("A number or date is held equal as a B-spline, and anything else as strata.")
    if has_sources and "compared" in rows and presenter.is_agreement_telling(rows):
        said.append(_AGREEING)
    if method in ("most_similar", "analogy") and not given.get("forms", True):
        said.append("Each word is given in one form, and a common one goes before a rare one.")
    if (order := given.get("sort_by", "")) != "" and method != "explain":
        plain = f"Rows are ordered by {_ORDERS_WITHOUT_SOURCES.get(order, '{sort_by}')}."
        said.append(_ORDERS.get(order, plain) if has_sources else plain)
    return [sentence.format(**given) for sentence in said if sentence]


def _of_vectors(method: str, given: dict[str, Any]) -> list[str]:
    """How a scale's values come about, and whether any word is known by its uses."""
    if method == "scale":
        line = "A value is a word's place on the line between the means of the two ends' vectors."
        near = "The count is that of a query's contexts, and not of its hits."
        if isinstance(given["positive"], dict):
            return [] if given["of"] is None else [near]
        squared = "It is squared, with its sign, and common words weigh less."
        return [line, squared] if given["of"] is None else [line, near, _USES]
    if method not in ("most_similar", "similarity", "weat"):
        return []
    if given["where"] is not None:
        return [_USES, _OF_USES.get(method, "")]
    sides = [given.get(name, ()) for name in "abxy"]
    queries = [q for side in sides for q in (side if isinstance(side, list | tuple) else [side])]
    is_plain = all(isinstance(q, str) and not re.search(r"[ *?|]", q) for q in queries)
    return [] if is_plain else ["A query that is not one word is known by its use.", _USES]
