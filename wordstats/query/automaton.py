"""From a pattern to a table of moves that SQL can follow, by Glushkov's construction."""

from collections.abc import Mapping, Sequence

from wordstats.errors import QueryError
from wordstats.query.patterns import Either, Pattern, Repeat, Series, Test

MAX_TESTS = 300
MAX_MOVES = 20_000
FAILED, START, MATCHED = 0, 1, -1
# Whether it can match nothing, and the places that it can start and end with.
Ends = tuple[bool, set[int], set[int]]


class Automaton:
    def __init__(self, pattern: Pattern) -> None:
        self.tests: list[Test] = []  # one for each place in the pattern, with repeats written out
        self._follow: list[set[int]] = []
        self._added = 0
        _, self._first, self._last = self._add(pattern)

    def moves(self, passed: Mapping[Test, Sequence[bool]], classes: int) -> list[int]:
        """The state after each class of token, for each state. The first match ends the search."""
        states = {frozenset[int](): FAILED}
        waiting = [frozenset(self._first)]
        states.setdefault(waiting[0], START)
        table = [FAILED] * classes
        for expected in waiting:
            for token_class in range(classes):
                fitting = {place for place in expected if passed[self.tests[place]][token_class]}
                following = frozenset[int]().union(*(self._follow[place] for place in fitting))
                if not fitting & self._last and following not in states:
                    states[following] = len(states)
                    waiting.append(following)
                table.append(MATCHED if fitting & self._last else states[following])
            if len(table) > MAX_MOVES:
                raise _too_large(f"{MAX_MOVES:,} ways to go on")
        return table

    def _add(self, pattern: Pattern) -> Ends:
        self._added += 1
        if len(self.tests) > MAX_TESTS or self._added > 20 * MAX_TESTS:
            raise _too_large(f"{MAX_TESTS} tokens with its repeats written out")
        if isinstance(pattern, Series):
            return self._chain([self._add(part) for part in pattern.parts])
        if isinstance(pattern, Either):
            empty, first, last = zip(*map(self._add, pattern.parts), strict=True)
            return any(empty), set().union(*first), set().union(*last)
        if isinstance(pattern, Repeat):
            copies = max(pattern.least, 1) if pattern.most is None else pattern.most
            parts = [self._add(pattern.part) for _ in range(copies)]
            if pattern.most is None:
                self._link(parts[-1][2], parts[-1][1])
            # Each copy past the least is optional, and with it all those after it.
            rest: Ends = True, set(), set()
            for part in reversed(parts[pattern.least :]):
                rest = True, *self._chain([part, rest])[1:]
            return self._chain([*parts[: pattern.least], rest])
        self.tests.append(pattern)
        self._follow.append(set())
        return False, {len(self.tests) - 1}, {len(self.tests) - 1}

    def _chain(self, parts: list[Ends]) -> Ends:
        empty, first, last = True, set[int](), set[int]()
        for can_be_empty, starts, ends in parts:
            self._link(last, starts)
            first = first | starts if empty else first
            last = last | ends if can_be_empty else ends
            empty &= can_be_empty
        return empty, first, last

    def _link(self, sources: set[int], targets: set[int]) -> None:
        for place in sources:
            self._follow[place] |= targets


def _too_large(limit: str) -> QueryError:
    return QueryError(
        f"This pattern has over {limit}, which is the limit. Use smaller numbers in {{m,n}}, or "
        f"split it."
    )
