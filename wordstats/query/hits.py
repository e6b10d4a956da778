"""Turn a pattern into hits: the only place that does. Every question about tokens starts here."""

import re
from typing import Any, NamedTuple

import duckdb
import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.db.runner import Runner
from wordstats.db.schema import window_of
from wordstats.db.statements import Query, rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, listing, warn
from wordstats.query import layers, words
from wordstats.query.automaton import START, Automaton
from wordstats.query.patterns import Either, Is, Logic, Pattern, Repeat, Series, Test
from wordstats.settings import one_of

# Tokens read past the third of each attempt at a match. This many take some ten seconds.
MAX_STEPS = 100_000_000
# Looking for the segments with a required token pays only if most have none.
_SELECTIVE_SHARE = 0.002
Mask = NDArray[np.bool_]


class Hits(NamedTuple):
    """Rows of doc_id, segment_id, position and length."""

    query: Query
    params: dict[str, Any]

    def stage(self, runner: Runner, table: str = "hits") -> None:
        runner.stage(table, self.query, **self.params)


def selected_segments() -> Query:
    return sql("queries/documents/selected_segments")


class Matcher:
    """A pattern, with the types of token that pass each of its tests as a mask over their ids."""

    def __init__(
        self, store: Store, runner: Runner, pattern: Pattern, annotated: bool = False
    ) -> None:
        self._store, self._runner, self._pattern = store, runner, pattern
        self._automaton = Automaton(pattern)
        leaves = {leaf for test in self._automaton.tests for leaf in _leaves(test)}
        self.annotated = any(
            [annotated, *(layers.is_needed(store, leaf.attribute) for leaf in leaves)]
        )
        self._found = {leaf: self._types_that_are(leaf) for leaf in leaves}
        # The last id stands for all that no test names.
        self._size = 2 + max([0, *(int(ids.max(initial=0)) for ids, _ in self._found.values())])
        self._frequencies = np.zeros(self._size, np.int64)
        for ids, frequencies in self._found.values():
            self._frequencies[ids] = frequencies
        self._frequencies[-1] = store.sizes["tokens"] - self._frequencies.sum()
        self._rest = ~np.isin(
            np.arange(self._size), np.concatenate([[], *(ids for ids, _ in self._found.values())])
        )

    @property
    def total(self) -> int | None:
        """The hits in the whole corpus, if the types' frequencies tell."""
        is_one_token = isinstance(self._pattern, Test)
        return int(self._frequencies[self._mask(self._pattern)].sum()) if is_one_token else None  # type: ignore[arg-type]

    def hits(
        self, punctuation: str = "ignore", among: Query | None = None, table: str = "matches"
    ) -> Hits:
        """`among` are segments, by default the selected ones. `table` may be staged."""
        runner, whole = self._runner, self.segments(among)
        one_of("punctuation", punctuation, ("ignore", "stop"))
        if isinstance(self._pattern, Test):
            return Hits(sql("queries/hits/of_one_token", typed_segments=whole), {})
        params = self._stage_classes()
        stretches = clauses(self._store, runner, whole) if punctuation == "stop" else whole
        begun = sql("queries/hits/begun", typed_segments=stretches)
        first_params = _first_steps(**params)
        if _longest(self._pattern) <= 3:
            return Hits(sql("queries/hits/matched", attempts=begun), first_params)
        runner.stage("attempts", begun, **first_params)
        runner.stage(table, sql("queries/hits/matched"))
        steps, reach = 0, 3
        while more := runner.run(sql("queries/hits/work_left"), reach=reach)[0][0]:
            if (steps := steps + more) > MAX_STEPS:
                raise QueryError(
                    f"This pattern would run away: it needs over {MAX_STEPS:,} steps, which is the "
                    "limit. Start it with a rarer token, or write []{0,10} in place of []* or []+."
                )
            runner.stage(
                "attempts",
                sql("queries/hits/advanced", typed_segments=whole),
                reach=reach,
                **params,
            )
            runner.append(table, sql("queries/hits/matched"))
            reach *= 3
        return Hits(rows_of(table), {})

    def segments(self, among: Query | None = None) -> Query:
        """Those that can have a hit. Stages wanted_types, of which every hit has one."""
        segments = layers.segments(self.annotated, among or selected_segments())
        required = self._required(self._pattern)
        is_rare = self._frequencies[required].sum() < _SELECTIVE_SHARE * self._store.sizes["tokens"]
        is_one_id = required.sum() == 1 and not required[-1]
        is_one_token = isinstance(self._pattern, Test)
        if is_one_token or is_one_id or is_rare:
            named = pl.DataFrame(
                {
                    "type_id": np.flatnonzero(~self._rest & (required != required[-1])).astype(
                        np.int32
                    )
                }
            )
            with self._runner.lent(named_types=named):
                wanted = sql("queries/hits/wanted_types", token_types=layers.types(self.annotated))
                self._runner.stage(
                    "wanted_types", wanted if required[-1] else rows_of("named_types")
                )
        if is_one_id:
            return sql("queries/hits/segments_with_id", typed_segments=segments)
        if is_rare and not is_one_token:
            self._runner.stage(
                "candidates", sql("queries/hits/segments_with_any", typed_segments=segments)
            )
            return rows_of("candidates")
        return segments

    def _types_that_are(self, test: Is) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        value, pattern = None, None
        if test.attribute in ("pos", "relation"):
            pattern = f"(?i){test.value if test.is_regex else re.escape(test.value)}"
        elif test.is_regex:
            pattern = "(?i)" * self._store.settings.lowercase + test.value.replace("’", "'")
        else:
            value = words.normalized(self._store, test.value)
            if not self.annotated and test.attribute == "word":
                entries = words.find(self._store, [value]).values()
                ids, frequencies = [e.word_id for e in entries], [e.frequency for e in entries]
                return np.array(ids, np.int32), np.array(frequencies, np.int64)
        query = sql("queries/hits/types", token_types=layers.types(self.annotated))
        try:
            found = self._runner.frame(
                query, attribute=test.attribute, value=value, pattern=pattern
            )
        except (duckdb.InvalidInputException, duckdb.BinderException) as error:
            raise QueryError(
                f"{test.value!r} is not a regular expression in RE2's syntax: "
                f"{str(error).splitlines()[0]}. "
                "A backslash makes the next character plain."
            ) from error
        if found.is_empty() and test.attribute in ("pos", "relation"):
            tags = self._runner.row(sql("queries/hits/tags"))[test.attribute]
            warn(f"No token has {test.attribute} {test.value!r}. There are {listing(tags, 60)}.")
        elif found.is_empty() and test.is_regex:
            warn(
                f"No word of this corpus matches {test.value.removeprefix('(?s-i)')!r}. A "
                f"pattern is for one token."
            )
        return found["type_id"].to_numpy(), found["frequency"].to_numpy()

    def _mask(self, test: Test) -> Mask:
        if isinstance(test, Is):
            mask = np.zeros(self._size, bool)
            mask[self._found[test][0]] = True
            return mask
        masks = np.array([self._mask(part) for part in test.tests], bool).reshape(-1, self._size)
        return np.asarray(
            masks.all(axis=0) if test.needs == "all" else masks.any(axis=0) ^ (test.needs == "none")
        )

    def _required(self, pattern: Pattern) -> Mask:
        """The rarest set of types that no match can do without."""
        if isinstance(pattern, Series):
            return min(map(self._required, pattern.parts), key=lambda m: self._frequencies[m].sum())
        if isinstance(pattern, Either):
            return np.asarray(np.any([self._required(part) for part in pattern.parts], axis=0))
        if isinstance(pattern, Repeat):
            return self._required(pattern.part) if pattern.least else np.ones(self._size, bool)
        return self._mask(pattern)

    def _stage_classes(self) -> dict[str, Any]:
        masks = {test: self._mask(test) for test in self._automaton.tests}
        changes = np.any(
            [mask[1:] != mask[:-1] for mask in masks.values()] or [np.zeros(self._size - 1, bool)],
            axis=0,
        )
        firsts = np.concatenate([[0], np.flatnonzero(changes) + 1])
        passes = np.array([mask[firsts] for mask in masks.values()] or [firsts < 0]).T
        packed = np.packbits(passes, axis=1)
        keys = np.ascontiguousarray(packed).view(f"S{packed.shape[1]}").ravel()
        _, examples, classes = np.unique(keys, return_index=True, return_inverse=True)
        runs = pl.DataFrame({"first_id": firsts, "class": classes.astype(np.int32)})
        with self._runner.lent(class_runs=runs):
            self._runner.stage("type_classes", sql("queries/hits/classes"))
        passed = dict(zip(masks, passes[examples].T.tolist(), strict=False))
        return {"moves": self._automaton.moves(passed, len(examples)), "classes": len(examples)}


def _first_steps(moves: list[int], classes: int) -> dict[str, Any]:
    """The parameters of begun.sql: the moves, with those after a match and at a segment's end."""
    table = np.reshape(moves, (-1, classes))
    after_match = np.repeat([[-3], [-2]], classes + 1, axis=1)
    steps = np.vstack([after_match, np.pad(table, [(0, 0), (0, 1)])])
    openers = np.flatnonzero(table[START])
    return {"steps": steps.ravel().tolist(), "classes": classes, "openers": openers.tolist()}


def clauses(store: Store, runner: Runner, segments: Query) -> Query:
    if len(found := layers.found_clauses(store)):
        with runner.lent(incoming_clauses=found):
            runner.stage("found_clauses", rows_of("incoming_clauses"))
        segments = sql("storage/layers/with_found_clauses", typed_segments=segments)
    return sql("storage/layers/clauses", typed_segments=segments)


def use_window(store: Store, runner: Runner, window: int | None, direction: str | None) -> None:
    """Have this runner's windows be those of a corpus built with other settings."""
    changes = {
        name: value
        for name, value in (("window", window), ("direction", direction))
        if value is not None
    }
    if changes:
        runner.stage(
            "distance_weights",
            sql("storage/distance_weights"),
            **window_of(store.settings.changed(changes)),
        )
        runner.stand_ins = {n: q for n, q in runner.stand_ins.items() if n != "distance_weights"}


def near_tokens(store: Store) -> Query:
    """The tokens in the windows of the table `hits`."""
    places = "closed_hit_places" if store.settings.gaps == "close" else "hit_places"
    return sql("storage/near_tokens", places=sql(f"storage/{places}"))


def window_shares(store: Store) -> Query:
    """What each token of the selected segments adds to its column of the matrix."""
    segments = selected_segments()
    if store.settings.gaps == "close":
        segments = sql("storage/closed_segments", tokens_by_id=segments)
    near_gaps = sql("storage/near_tokens", places=sql("storage/gap_places", tokens_by_id=segments))
    return sql("queries/collocates/window_shares", near_gaps=near_gaps, tokens_by_id=segments)


def _leaves(test: Test) -> list[Is]:
    return (
        [leaf for part in test.tests for leaf in _leaves(part)]
        if isinstance(test, Logic)
        else [test]
    )


def _longest(pattern: Pattern) -> float:
    if isinstance(pattern, Series | Either):
        return (sum if isinstance(pattern, Series) else max)([_longest(p) for p in pattern.parts])
    if isinstance(pattern, Repeat):
        return (
            _longest(pattern.part) * pattern.most
            if pattern.most
            else 0
            if pattern.most == 0
            else np.inf
        )
    return 1
