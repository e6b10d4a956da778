"""What many questions take: a scope, the evidence wanted, and the choices of a few arguments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import duckdb

from wordstats.errors import SettingsError, option, warn
from wordstats.settings import FITTED_SPACES, whole_number

# An Expression is for programs: its column names and values are never parsed as SQL.
Sql = str | duckdb.Expression
GroupBy = Sql | Sequence[Sql] | None
Words = str | Iterable[str]

DELTA_P = ("delta_p", "delta_p_reverse")
MEASURES = ("log_dice", "log_likelihood", "t_score", "pmi", "npmi", "count", "expected", *DELTA_P)
DIFFERENCE_SCORES = (
    *("evidence", "log_likelihood", "log_ratio", "p_value", "q_value"),
    *("frequency", "reference_frequency", "count", "other_count"),
)
# A row holds if its q-value is below this.
FALSE_DISCOVERIES = 0.05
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
    across: Sql | None = None
    against: Sql | None = None

    def __post_init__(self) -> None:
        given = [text for text in (self.where, self.across, self.against) if text is not None]
        if not all(isinstance(text, Sql) for text in [*given, *self.keys]):
            raise SettingsError(
                "where, against, group_by and across are SQL, given as strings: 'year >= 1945'."
            )

    @property
    def keys(self) -> list[Sql]:
        if isinstance(self.group_by, Iterable) and not isinstance(self.group_by, Sql):
            return list(self.group_by)
        return [] if self.group_by is None else [self.group_by]

    @property
    def is_whole(self) -> bool:
        """Whether it is all documents as one group, so that the corpus's own totals hold."""
        return self.where is None and not self.keys


@dataclass(frozen=True)
class Evidence:
    """What a row must rest on, and the seed of the shuffles that test it."""

    min_sources: int = 0
    seed: int = 0
    min_frequency: int = 0
    name_source: bool = False

    def __post_init__(self) -> None:
        for name in ("min_sources", "seed", "min_frequency"):
            whole_number(name, getattr(self, name), 0)

    def check(self, scope: Scope, is_tested: bool = False) -> None:
        if self.min_sources > 1 and scope.across is None:
            raise SettingsError(
                f"min_sources needs {option('across')} to say what a source is, such as doc_id."
            )
        if self.name_source and scope.across is None:
            unused("name_source", f"{option('across')} does not say what a source is")
        if self.seed and not (is_tested and scope.across is not None):
            unused("seed", "nothing is drawn at random")


def unused(name: str, why: str) -> None:
    """A released call may pass it, so this is no error."""
    warn(f"{option(name)} has no effect here: {why}. Leave it out.")


def condition(where: object) -> Sql:
    """For methods that must not take a missing condition to mean every document."""
    if not isinstance(where, Sql):
        raise SettingsError(f"where must be a SQL condition such as 'year < 1900', not {where!r}.")
    return where


def as_list(words: Words) -> list[str]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not listed or not all(isinstance(word, str) for word in listed):
        raise SettingsError(f"Expected a word or a list of words, not {words!r:.80}.")
    return listed


def paired(a: Words, b: Words) -> tuple[list[str], list[str]]:
    """Two lists of one length. A lone word goes with each word of the other side."""
    first, second = as_list(a), as_list(b)
    if len(first) != len(second) and not isinstance(a, str) and not isinstance(b, str):
        raise SettingsError(
            f"The two lists are paired word by word, but have {len(first):,} and {len(second):,} "
            "words. Make them equally long, or give one word and a list."
        )
    size = max(len(first), len(second))
    return first * (size // len(first)), second * (size // len(second))
