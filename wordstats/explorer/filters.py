"""A form's filters as DuckDB's expressions, in which no name or value is ever parsed."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import polars as pl
from duckdb import ColumnExpression, ConstantExpression, Expression
from duckdb.sqltypes import DATE

from wordstats.errors import QueryError
from wordstats.explorer.facets import Facet


class FilterError(QueryError):
    """`field` is the start of the names of the form's fields that it is about."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def all_of(conditions: Iterable[Expression | None]) -> Expression | None:
    given = [condition for condition in conditions if condition is not None]
    return reduce(Expression.__and__, given) if given else None


@dataclass(frozen=True)
class Filter:
    """What one set of filters asks of one column. `none` lets missing values in as well."""

    of: str
    facet: Facet
    tests: dict[str, list[str]]

    @property
    def condition(self) -> Expression:
        column, parts = ColumnExpression(self.facet.name), []
        if chosen := [ConstantExpression(self._value(text)) for text in self.tests.get("is", ())]:
            parts.append(column.isin(*chosen) if chosen[1:] else column == chosen[0])
        ends = {
            t: self._value(self.tests[t][0]) for t in ("from", "to", "under") if t in self.tests
        }
        if "from" in ends and "to" in ends and self._is_reversed(ends["from"], ends["to"]):
            raise self._fault("The range ends before it starts. Swap its ends.")
        for test, value in ends.items():
            is_day = type(value) is datetime.date and self.facet.values.dtype == pl.Datetime
            own, end = column.cast(DATE) if is_day else column, ConstantExpression(value)
            parts.append({"from": own >= end, "to": own <= end, "under": own < end}[test])
        found = all_of(parts)
        if "none" in self.tests:
            return column.isnull() if found is None else found | column.isnull()
        assert found is not None
        return found

    @property
    def described(self) -> str:
        words = {"is": "is", "from": "from", "to": "up to", "under": "under"}
        parts = [
            f"{word} {' or '.join(self.tests[test])}"
            for test, word in words.items()
            if test in self.tests
        ]
        missing = ["or missing" if parts else "is missing"] * ("none" in self.tests)
        return " ".join([self.facet.name, *parts, *missing])

    @property
    def keys(self) -> list[str]:
        return [f"{self.of}.{test}.{self.facet.name}" for test in self.tests]

    def _value(self, text: str) -> Any:
        dtype = self.facet.values.dtype
        if dtype.is_numeric():
            if not re.fullmatch(r"\s*-?[0-9]{1,38}(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?\s*", text):
                raise self._fault(f"{text!r:.40} is not a number. Write one such as 1900 or 4.5.")
            return int(text) if re.fullmatch(r"\s*-?[0-9]{1,18}\s*", text) else float(text)
        if dtype in (pl.Date, pl.Datetime):
            kind = datetime.date if len(text.strip()) <= 10 else datetime.datetime
            try:
                return kind.fromisoformat(text.strip().removesuffix("Z"))
            except ValueError:
                raise self._fault(f"{text!r:.40} is not a date. Write it as 2023-01-31.") from None
        if "\0" in text or (dtype == pl.Boolean and text.lower() not in ("true", "false")):
            raise self._fault(f"No document has {text!r:.40}. Choose a value from the list.")
        return text.lower() == "true" if dtype == pl.Boolean else text

    @staticmethod
    def _is_reversed(start: object, end: object) -> bool:
        if isinstance(start, int | float) and isinstance(end, int | float):
            return start > end
        return str(start)[: len(str(end))] > str(end)

    def _fault(self, message: str) -> FilterError:
        return FilterError(message, f"{self.of}.{self.facet.name}")
