"""What many questions take: a scope, the evidence wanted, and the choices of a few arguments."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import duckdb

from wordstats.errors import SettingsError
from wordstats.settings import FITTED_SPACES, whole_number

# An Expression is for programs: its column names and values are never parsed as SQL.
Sql = str | duckdb.Expression
GroupBy = Sql | Sequence[Sql] | None
# None is the corpus's own sources, and False is none.
Across = Sql | Literal[False] | None
Words = str | Iterable[str]

MEASURES = (
    *("log_dice", "log_likelihood", "t_score", "pmi", "npmi", "count", "expected"),
    *("delta_p", "delta_p_reverse"),
)
DIFFERENCE_SCORES = (
    *("evidence", "log_likelihood", "log_ratio", "p_value", "q_value"),
    *("frequency", "reference_frequency", "count", "other_count"),
)
SHAPES = ("rises", "falls", "peaks", "dips", "jumps", "drops", "steady")
# A row holds if its q-value is below this.
FALSE_DISCOVERIES = 0.05
# The spread of two sources is one number, and an interval from it runs from nothing to everything.
LEAST_SOURCES = 3
# The coder of labels that name none, and the one whose labels overrule all the others.
UNNAMED, SETTLED = "unnamed", "settled"
# What stands for the coder in the outcome of several.
ALL_CODERS = "all coders"
# The verdicts on a row that one source supplies.
ONE_SOURCE = ("One source", "Mostly one source")
# How long the explorer lets a question take.
TIMEOUT_SECONDS = 120.0
MARGINALS = ("matrix", "frequency")
LABELS = ("word", "form", "lemma", "pos", "tag", "feats", "entity")
PUNCTUATION = ("ignore", "stop", "token")
SPARSE_SPACES = ("counts", "ppmi")
SPACES = (*SPARSE_SPACES, *FITTED_SPACES)
MATRICES = (*SPARSE_SPACES, "documents")


@dataclass(frozen=True)
class Scope:
    """The documents that a question is about, their groups, and their sources."""

    where: Sql | None = None
    group_by: GroupBy = None
    across: Across = False
    against: Sql | None = None
    # What a regression over the sources takes: the controls, or the number that a trend is along.
    covariates: GroupBy = None

    def __post_init__(self) -> None:
        across = None if self.across is False else self.across
        given = [text for text in (self.where, across, self.against) if text is not None]
        if not all(isinstance(text, Sql) for text in [*given, *self.keys, *self.terms]):
            raise SettingsError(
                "A condition or a grouping is SQL.",
                "Give {where}, {against}, {group_by} and {across} as strings: 'year >= 1945'.",
            )

    @property
    def keys(self) -> list[Sql]:
        return _expressions(self.group_by)

    @property
    def terms(self) -> list[Sql]:
        return _expressions(self.covariates)

    @property
    def is_whole(self) -> bool:
        """Whether it is all documents as one group, so that the corpus's own totals hold."""
        return self.where is None and not self.keys and not self.terms


def _expressions(given: GroupBy) -> list[Sql]:
    if isinstance(given, Iterable) and not isinstance(given, Sql):
        return list(given)
    return [] if given is None else [given]


@dataclass(frozen=True)
class Testing:
    """Which rows of a comparison are tested, and the seed of the shuffles."""

    min_sources: int = 0
    min_frequency: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        whole_number("seed", self.seed, 0)
        if self.min_frequency is not None:
            whole_number("min_frequency", self.min_frequency, 0)


def condition(where: object) -> Sql:
    """For methods that must not take a missing condition to mean every document."""
    if not isinstance(where, Sql):
        raise SettingsError(f"{where!r} is no condition.", "Use SQL: {where}.", where="year < 1900")
    return where


def as_list(words: Words) -> list[str]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not listed or not all(isinstance(word, str) for word in listed):
        raise SettingsError(f"Expected a word or a list of words, not {words!r:.80}.")
    return listed


def paired(
    a: Any, b: Any, listed: Callable[[Any], list[Any]] = as_list
) -> tuple[list[Any], list[Any]]:
    """Two lists of one length. A lone word goes with each word of the other side."""
    first, second = listed(a), listed(b)
    if len(first) != len(second) and first[0] is not a and second[0] is not b:
        raise SettingsError(
            f"The two lists are paired word by word, but have {len(first):,} and {len(second):,} "
            "words. Make them equally long, or give one word and a list."
        )
    size = max(len(first), len(second))
    return first * (size // len(first)), second * (size // len(second))
