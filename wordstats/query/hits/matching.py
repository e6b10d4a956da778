"""Match a pattern of several tokens, starting from its rarest part.

One of a few fixed lengths is some joins of the index with itself. Any other is an automaton, which
tries only the starts that its rarest part leaves possible.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import duckdb

from wordstats.db.index import COMMON_IDS
from wordstats.db.statements import Query, sql, union
from wordstats.errors import QueryError
from wordstats.query.hits.automaton import Automaton
from wordstats.query.hits.layers import Layer
from wordstats.query.hits.types import TypeFinder, Types
from wordstats.query.question import Question
from wordstats.syntax import patterns
from wordstats.syntax.patterns import ANY_TOKEN, Edge, Either, Logic, Pattern, Repeat, Series, Test

# Tokens read by all attempts at a match together. This many take some ten seconds.
MAX_STEPS = 100_000_000
# What a gap of any length is taken to cost, in starts for each token after it.
_OPEN_GAP = 50
# The classes of token that no test names: any other token, and the two edges of a segment.
_OTHER, _START, _END = 0, -1, -2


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

    def by_joins(self, tests: list[Test]) -> Query:
        named = {at: self._types.passing(t) for at, t in enumerate(tests) if t != ANY_TOKEN}
        if not named:
            return sql("queries/hits/runs", sizes=self._sizes, length=len(tests))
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
        rows = automaton.moves(passed)
        moves = sql("queries/hits/moves", moves=[list(row) for row in rows])
        matches = sql(
            "queries/hits/matches",
            starts=starts,
            classed_tokens=runner.keep(tokens),
            moves=runner.keep(moves),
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
        reaches = [
            sql(
                "queries/hits/reaches",
                places=self._layer.places(types.rows),
                nearest=nearest,
                farthest=None if farthest == math.inf else int(farthest),
            )
            for types, nearest, farthest in anchors(pattern, self._types.passing)
        ]
        if not reaches:
            return sql("queries/hits/all_starts", sizes=self._sizes)
        return sql("queries/hits/starts", reaches=union("reaches", reaches), sizes=self._sizes)

    def _classes(self, automaton: Automaton) -> tuple[Query, dict[int, set[Test | Edge]]]:
        """Types that pass the same tests are one class. Gives those, and the tests of each."""
        tests = [test for test in dict.fromkeys(automaton.tests) if isinstance(test, Test)]
        usual: set[Test | Edge] = {test for test in tests if patterns.is_negative(test)}
        exceptions = [
            sql(
                "queries/hits/exceptions",
                types=self._types.passing(Logic("none", (test,)) if test in usual else test).rows,
                test=number,
            )
            for number, test in enumerate(tests)
            if test != ANY_TOKEN
        ]
        none = sql("queries/hits/exceptions", types=self._types.nothing.rows, test=0)
        runner = self._question.runner
        all_exceptions = union("exceptions", exceptions or [none])
        classes = runner.keep(sql("queries/hits/type_classes", exceptions=all_exceptions))
        passed: dict[int, set[Test | Edge]]
        passed = {_OTHER: usual, _START: {Edge(is_start=True)}, _END: {Edge(is_start=False)}}
        for number, unusual in runner.run(sql("queries/hits/classes", type_classes=classes)):
            passed[number] = usual ^ {tests[place] for place in unusual}
        return classes, passed
