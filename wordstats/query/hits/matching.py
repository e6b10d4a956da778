"""Match a pattern of several tokens, starting from its rarest part.

One of a few fixed lengths is some joins of the index with itself. Any other is an automaton, which
tries only the starts that its rarest part leaves possible.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import duckdb
import polars as pl

from wordstats.db.index import COMMON_IDS
from wordstats.db.statements import Query, sql, union
from wordstats.errors import QueryError
from wordstats.query.hits.automaton import Automaton
from wordstats.query.hits.layers import Layer
from wordstats.query.hits.types import TypeFinder, Types, of_words
from wordstats.query.question import Question
from wordstats.syntax import patterns
from wordstats.syntax.patterns import ANY_TOKEN, Edge, Either, Logic, Pattern, Repeat, Series, Test

# Tokens read by all attempts at a match together. This many take some ten seconds.
MAX_STEPS = 100_000_000
# What a gap of any length is taken to cost, in starts for each token after it.
_OPEN_GAP = 50
# The classes of token that no test names: any other token, and the two edges of a segment.
_OTHER, _START, _END = 0, -1, -2
_MOVES = dict.fromkeys(("state", "class", "next_state"), pl.Int32)


class Anchor(NamedTuple):
    """Types of which a match has one, from `nearest` to `farthest` tokens after its start."""

    types: Types
    nearest: int = 0
    farthest: float = 0


def anchors(pattern: Pattern, types_of: Callable[[Test], Types | None]) -> list[Anchor]:
    """The cheapest list of which every match has one. It is empty if any token can start one."""
    if isinstance(pattern, Series):
        choices, nearest, farthest = [], 0, 0.0
        for part in pattern.parts:
            if found := anchors(part, types_of):
                choices.append([Anchor(t, n + nearest, f + farthest) for t, n, f in found])
            fewest, most = patterns.lengths(part)
            nearest, farthest = nearest + fewest, farthest + most
        return min(choices, key=_cost, default=[])
    if isinstance(pattern, Either):
        each = [anchors(part, types_of) for part in pattern.parts]
        return [anchor for found in each for anchor in found] if all(each) else []
    if isinstance(pattern, Repeat):
        return anchors(pattern.part, types_of) if pattern.least else []
    if isinstance(pattern, Edge) or patterns.is_negative(pattern):
        return []
    return [Anchor(types)] if (types := types_of(pattern)) else []


def _cost(choice: list[Anchor]) -> float:
    return sum(a.types.frequency * min(a.farthest - a.nearest + 1, _OPEN_GAP) for a in choice)


class Matcher:
    def __init__(self, question: Question, layer: Layer, types: TypeFinder) -> None:
        self._question, self._layer, self._types = question, layer, types
        self._sizes = question.selection.within(layer.sizes)

    def in_scope(self, places: Query) -> Query:
        if self._question.selection.is_everything:
            return places
        return sql("queries/hits/chosen_segments", segments=places, chosen=self._sizes)

    def single_tokens(self, types: Types) -> Query:
        places = self._layer.places(types.rows)
        return self.in_scope(sql("queries/hits/spans", places=places, offset=0, length=1))

    def by_joins(self, tests: list[Test]) -> Query:
        named = {at: self._types.passing(t) for at, t in enumerate(tests) if t != ANY_TOKEN}
        if not named:
            starts = sql("queries/hits/all_starts", sizes=self._sizes, length=len(tests))
            return sql("queries/hits/spans", places=starts, offset=0, length=len(tests))
        found, lookups = None, list(self._lookups(named))
        for offset, places in lookups:
            spans = sql("queries/hits/spans", places=places, offset=offset, length=len(tests))
            if found is None:
                found = self.in_scope(spans)
            else:
                # Kept, the rarer spans are counted, so DuckDB knows which side to hash.
                rarer = self._question.runner.keep(found) if len(lookups) > 2 else found
                found = sql("queries/hits/agreeing_spans", spans=spans, rarer=rarer)
        assert found is not None
        if tests[-1] == ANY_TOKEN:
            return sql("queries/hits/spans_that_fit", spans=found, sizes=self._sizes)
        return found

    def _lookups(self, named: dict[int, Types]) -> Iterator[tuple[int, Query]]:
        """The places of each offset's types, the rarest first. A common word beside an earlier one
        is left out, since the index tells it from there: `the violin` never reads all of `the`."""
        bound = COMMON_IDS if self._question.store.indexes_neighbours else 0
        common = {
            offset: types.word_id
            for offset, types in named.items()
            if types.word_id is not None and types.word_id < bound
        }
        settled: set[int] = set()
        for offset, types in sorted(named.items(), key=lambda each: each[1].frequency):
            if offset in settled:
                continue
            places = self._layer.places(types.rows)
            if beside := common.keys() & {offset - 1, offset + 1}:
                ids = {"previous_id": common.get(offset - 1), "next_id": common.get(offset + 1)}
                between = sql("queries/hits/postings_between", **ids)
                places = places.replacing({"postings": between})
                settled |= beside
            yield offset, places

    def by_automaton(self, pattern: Pattern, automaton: Automaton) -> Query:
        """The shortest match from each start."""
        runner = self._question.runner
        starts = runner.keep(self._starts(pattern))
        classes, passed = self._classes(automaton)
        tokens = sql(
            "queries/hits/classed_tokens",
            places=self._layer.places(classes),
            type_classes=classes,
            starts=starts,
        )
        moves = pl.DataFrame(automaton.moves(passed), _MOVES, orient="row")
        matches = sql(
            "queries/hits/matches",
            starts=starts,
            classed_tokens=runner.keep(tokens),
            moves=runner.keep_frame("moves", moves),
            most_steps=MAX_STEPS,
        )
        try:
            return runner.keep(matches)
        except duckdb.InvalidInputException as error:
            raise QueryError(
                f"This pattern would run away: it needs over {MAX_STEPS:,} steps, which is the "
                "limit. Start it with a rarer token, or write []{0,10} in place of []* or []+."
            ) from error

    def _starts(self, pattern: Pattern) -> Query:
        if not (found := anchors(pattern, self._types.passing)):
            return sql("queries/hits/all_starts", sizes=self._sizes, length=1)
        types = _numbered({number: anchor.types for number, anchor in enumerate(found, 1)})
        return sql(
            "queries/hits/starts",
            anchors=types,
            places=self._layer.places(types),
            sizes=self._sizes,
            nearest=[anchor.nearest for anchor in found],
            farthest=[None if a.farthest == math.inf else int(a.farthest) for a in found],
        )

    def _classes(self, automaton: Automaton) -> tuple[Query, dict[int, set[Test | Edge]]]:
        """Types that pass the same tests are one class. Gives those, and the tests of each."""
        tests = [test for test in dict.fromkeys(automaton.tests) if isinstance(test, Test)]
        usual: set[Test | Edge] = {test for test in tests if patterns.is_negative(test)}
        unusual = {
            number: self._types.passing(Logic("none", (test,)) if test in usual else test)
            for number, test in enumerate(tests)
            if test != ANY_TOKEN
        }
        runner = self._question.runner
        exceptions = _numbered(unusual or {0: of_words(self._question, [])})
        classes = runner.keep(sql("queries/hits/type_classes", exceptions=exceptions))
        passed: dict[int, set[Test | Edge]]
        passed = {_OTHER: usual, _START: {Edge(is_start=True)}, _END: {Edge(is_start=False)}}
        each = runner.frame(classes).unique("class").sort("class")
        for number, places in each["class", "tests"].rows():
            passed[number] = usual ^ {tests[place] for place in places}
        return classes, passed


def _numbered(types: dict[int, Types]) -> Query:
    parts = [sql("queries/hits/numbered_types", types=t.rows, number=n) for n, t in types.items()]
    return union("pattern_types", parts)
