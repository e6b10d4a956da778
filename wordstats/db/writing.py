"""Write a handle out as one statement, with a named step for each file that it is made of."""

import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import duckdb

from wordstats.db.statements import Fragment, Query

_DECLARATIONS = re.compile(r"^ *-- (reads|given|defines|noqa):.*\n| +-- noqa.*", re.MULTILINE)
_PARAMETER = re.compile(r"--.*|\$(\w+)")
_INPUT = re.compile(r"--.*|\b(FROM|JOIN|USING|INTO|UPDATE) (\w+)\b(?![.(])( AS\b)?")
_OWN_STEP = re.compile(r"(\w+) AS (?:NOT )?(?:MATERIALIZED )?\(")


class Statement(NamedTuple):
    text: str
    values: dict[str, Any]


def to_run(query: Query, stand_ins: Mapping[str, Query]) -> Statement:
    writer = _Writer(stand_ins, unfold=False)
    text = writer.statement(query)
    bound = {name: v for name, v in writer.values.items() if not isinstance(v, Fragment)}
    return Statement(
        _filled(text, {n: v for n, v in writer.values.items() if n not in bound}), bound
    )


def to_paste(query: Query, stand_ins: Mapping[str, Query]) -> str:
    """With its values, and with each temporary table as the step that filled it."""
    writer = _Writer(stand_ins, unfold=True)
    return with_values(writer.statement(query), writer.values)


def with_values(text: str, values: Mapping[str, Any]) -> str:
    return _filled(text, {name: literal(value) for name, value in values.items()})


def literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, Fragment) or type(value) is int:
        return str(value)
    return str(duckdb.ConstantExpression(value))


def _filled(text: str, spelt: Mapping[str, str]) -> str:
    # Comments are passed over, since a value with a line end must not land in one.
    return _PARAMETER.sub(lambda match: spelt.get(match[1], match[0]), text)


class _Writer:
    def __init__(self, stand_ins: Mapping[str, Query], unfold: bool) -> None:
        self.values: dict[str, Any] = {}
        self._stand_ins, self._unfold = stand_ins, unfold
        self._steps: dict[str, str] = {}  # the name of each, by its text
        self._names: dict[Query, str] = {}
        self._uses: Counter[str] = Counter()
        self._kept: set[str] = set()
        self._taken: set[str] = set()

    def statement(self, query: Query) -> str:
        query = self._opened(query.replacing(self._stand_ins))
        self._reserve_names(query, set())
        if query.text is None:
            return f"SELECT * FROM {query.name}"
        last = self._text_of(query)
        if not self._steps:
            return last
        if re.search(r"^WITH\b", last, re.MULTILINE):
            last = f"SELECT * FROM {self._name_of(query)}"
        steps = (
            f"{name} AS {self._hint(name)}(\n{textwrap.indent(text, '    ')}\n)"
            for text, name in self._steps.items()
        )
        return "WITH " + ",\n\n".join(steps) + f"\n\n{last}"

    def _opened(self, query: Query) -> Query:
        return query.origin if self._unfold and query.origin else query

    def _reserve_names(self, query: Query, visited: set[Query]) -> None:
        """No step may hide a table, or be hidden by a step within a file."""
        if (query := self._opened(query)) not in visited:
            visited.add(query)
            self._taken.update(
                [query.name] if query.text is None else _OWN_STEP.findall(query.text)
            )
            for needed in query.inputs.values():
                self._reserve_names(needed, visited)

    def _name_of(self, handle: Query) -> str:
        query = self._opened(handle)
        if query.text is None:
            return query.name
        if query not in self._names:
            text = self._text_of(query)
            if text not in self._steps:
                self._steps[text] = next(n for n in _spellings(query.name) if n not in self._taken)
                self._taken.add(self._steps[text])
            self._names[query] = self._steps[text]
        name = self._names[query]
        self._uses[name] += 1
        if query is not handle:
            self._kept.add(name)
        return name

    def _text_of(self, query: Query) -> str:
        def with_input(match: re.Match[str]) -> str:
            keyword, declared, has_alias = match.groups()
            if declared not in query.inputs:
                return match[0]
            name = self._name_of(query.inputs[declared])
            alias = has_alias or ("" if name == declared else f" AS {declared}")
            return f"{keyword} {name}{alias}"

        text = _INPUT.sub(with_input, _DECLARATIONS.sub("", query.text or ""))
        return _filled(text, {n: f"${self._parameter(n, v)}" for n, v in query.values.items()})

    def _parameter(self, name: str, value: Any) -> str:
        """Two steps can have different values under one name."""
        return next(
            spelling
            for spelling in _spellings(name)
            if (held := self.values.setdefault(spelling, value)) is value
            or (type(held) is type(value) and held == value)
        )

    def _hint(self, name: str) -> str:
        # Left to itself, DuckDB stores a step that is read twice, and then skips nothing in it.
        is_inline = name not in self._kept and (self._uses[name] > 1 or not self._unfold)
        return "NOT MATERIALIZED " if is_inline else ""


def _spellings(name: str) -> Iterator[str]:
    return itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
