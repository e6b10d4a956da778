"""A pattern: tests of single tokens, put together as in a regular expression."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from wordstats.errors import QueryError


@dataclass(frozen=True)
class Is:
    """A token whose attribute is `value`, or wholly matches it. A wildcard is in LIKE's terms."""

    attribute: str
    value: str
    kind: Literal["exact", "wildcard", "regex"] = "exact"
    flags: str = ""  # c ignores case, and d diacritics


@dataclass(frozen=True)
class Logic:
    """A token that passes `all` of some tests, `any` or `none` of them."""

    needs: Literal["all", "any", "none"]
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class Edge:
    """The start or the end of a segment. It is matched as a token just beyond the segment."""

    is_start: bool


@dataclass(frozen=True)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


Test = Is | Logic
Pattern = Test | Edge | Series | Either | Repeat
ANY_TOKEN = Logic("all", ())


def either(parts: Sequence[Pattern]) -> Pattern:
    tests = tuple(part for part in parts if isinstance(part, Test))
    if len(parts) == 1:
        return parts[0]
    return Logic("any", tests) if len(tests) == len(parts) else Either(tuple(parts))


def series(parts: Sequence[Pattern]) -> Pattern:
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def leaves(pattern: Pattern) -> Iterator[Is]:
    if isinstance(pattern, Is):
        yield pattern
    elif isinstance(pattern, Repeat):
        yield from leaves(pattern.part)
    elif not isinstance(pattern, Edge):
        for part in pattern.tests if isinstance(pattern, Logic) else pattern.parts:
            yield from leaves(part)


def lengths(pattern: Pattern, edge: int = 1) -> tuple[int, float]:
    """The fewest and the most tokens of a match, where an edge counts as `edge`."""
    if isinstance(pattern, Series | Either):
        fewest, most = zip(*(lengths(part, edge) for part in pattern.parts), strict=True)
        return (sum(fewest), sum(most)) if isinstance(pattern, Series) else (min(fewest), max(most))
    if isinstance(pattern, Repeat):
        shortest, longest = lengths(pattern.part, edge)
        times = math.inf if pattern.most is None else pattern.most
        return shortest * pattern.least, longest and times and longest * times
    return (edge, edge) if isinstance(pattern, Edge) else (1, 1)


def is_negative(test: Test) -> bool:
    """Whether a token passes that has none of the values that the test names."""
    if isinstance(test, Is):
        return False
    passed = [is_negative(part) for part in test.tests]
    return all(passed) if test.needs == "all" else any(passed) == (test.needs == "any")


def fault(text: str, place: int, problem: str, cure: str = "") -> QueryError:
    return QueryError(
        f"The query is wrong at character {place + 1}: {problem}.\n  "
        f"{' '.join(text.splitlines())}\n  {' ' * place}^",
        cure,
    )
