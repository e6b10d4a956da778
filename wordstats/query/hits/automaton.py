"""From a pattern to a table of moves that SQL can follow, by Glushkov's construction."""

from collections.abc import Mapping, Set

from wordstats.errors import QueryError
from wordstats.syntax.patterns import Edge, Either, Pattern, Repeat, Series, Test, lengths

MAX_TESTS = 300
MAX_MOVES = 20_000
MATCHED = -1
# Whether a part can match nothing, and the places in the pattern that it can start and end with.
Ends = tuple[bool, set[int], set[int]]


class Automaton:
    def __init__(self, pattern: Pattern) -> None:
        self.tests: list[Test | Edge] = []  # one for each place, with repeats written out
        self._follow: list[set[int]] = []
        self._parts = 0
        _, self._first, self._last = self._add(pattern)
        if any(isinstance(test, Edge) for test in self.tests) and not lengths(pattern, edge=0)[0]:
            raise QueryError("<s> and </s> are no tokens, and a match needs one. Add [] to it.")

    def moves(self, passed: Mapping[int, Set[Test | Edge]]) -> list[tuple[int, int, int]]:
        """Rows of state, class and next state, given the tests that each class of token passes.

        A search starts in state 0, and ends at its first match or where there is no move.
        """
        waiting = [frozenset(self._first)]
        states, rows = {waiting[0]: 0}, []
        for state, expected in enumerate(waiting):
            for token_class, tests in passed.items():
                fitting = {place for place in expected if self.tests[place] in tests}
                following = frozenset[int]().union(*(self._follow[place] for place in fitting))
                if fitting & self._last:
                    rows.append((state, token_class, MATCHED))
                elif following:
                    if following not in states:
                        states[following] = len(states)
                        waiting.append(following)
                    rows.append((state, token_class, states[following]))
            if len(rows) > MAX_MOVES:
                raise _too_large(f"{MAX_MOVES:,} ways to go on")
        return rows

    def _add(self, pattern: Pattern) -> Ends:
        self._parts += 1
        if self._parts > 20 * MAX_TESTS:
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
        if len(self.tests) == MAX_TESTS:
            raise _too_large(f"{MAX_TESTS} tokens with its repeats written out")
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
        goes_past_end = any(self.tests[place] == Edge(is_start=False) for place in sources)
        comes_before = any(self.tests[place] == Edge(is_start=True) for place in targets)
        if sources and targets and (goes_past_end or comes_before):
            raise QueryError(
                "A match stays in its segment, so a token before <s> or after </s> is not "
                "supported.",
                "Build with a wider {boundary}, and match the punctuation instead.",
            )
        for place in sources:
            self._follow[place] |= targets


def _too_large(limit: str) -> QueryError:
    return QueryError(
        f"This pattern has over {limit}, which is the limit. Use smaller numbers in {{m,n}}, or "
        f"split it."
    )
