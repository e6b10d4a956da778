"""A form's filters as SQL that a person could have written. A value is only ever a literal."""

import datetime
import re
from dataclasses import dataclass

import polars as pl

from wordstats.errors import QueryError
from wordstats.explorer.facets import Facet


class FilterError(QueryError):
    """`field` is the start of the names of the form's fields that it is about."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Filter:
    """What one set of filters asks of one column. `none` lets missing values in as well."""

    of: str
    facet: Facet
    tests: dict[str, list[str]]

    @property
    def sql(self) -> str:
        column, parts = self.facet.column, []
        if chosen := [self._literal(text) for text in self.tests.get("is", ())]:
            parts.append(
                f"{column} IN ({', '.join(chosen)})" if chosen[1:] else f"{column} = {chosen[0]}"
            )
        ends = {
            test: self._value(self.tests[test][0]) for test in ("from", "to") if test in self.tests
        }
        if len(ends) == 2 and self._is_reversed(ends["from"], ends["to"]):
            raise self._fault("The range ends before it starts. Swap its ends.")
        for test, value in ends.items():
            is_day = type(value) is datetime.date and self.facet.values.dtype == pl.Datetime
            operator = ">=" if test == "from" else "<="
            parts.append(
                f"{column}{'::DATE' * is_day} {operator} {self._literal(self.tests[test][0])}"
            )
        if "none" in self.tests:
            return f"({' AND '.join(parts)} OR {column} IS NULL)" if parts else f"{column} IS NULL"
        return " AND ".join(parts)

    @property
    def described(self) -> str:
        words = {"is": "is", "from": "from", "to": "up to"}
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

    def _literal(self, text: str) -> str:
        value = self._value(text)
        if isinstance(value, float):
            return text.strip()
        return "'" + str(value).replace("'", "''") + "'"

    def _value(self, text: str) -> float | datetime.date | str:
        dtype = self.facet.values.dtype
        if dtype.is_numeric():
            if not re.fullmatch(r"\s*-?[0-9]{1,38}(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?\s*", text):
                raise self._fault(f"{text!r:.40} is not a number. Write one such as 1900 or 4.5.")
            return float(text)
        if dtype in (pl.Date, pl.Datetime):
            kind = datetime.date if len(text.strip()) <= 10 else datetime.datetime
            try:
                return kind.fromisoformat(text.strip())
            except ValueError:
                raise self._fault(f"{text!r:.40} is not a date. Write it as 2023-01-31.") from None
        if "\0" in text or (dtype == pl.Boolean and text.lower() not in ("true", "false")):
            raise self._fault(f"No document has {text!r:.40}. Choose a value from the list.")
        return text

    @staticmethod
    def _is_reversed(start: object, end: object) -> bool:
        if isinstance(start, float) and isinstance(end, float):
            return start > end
        return str(start)[: len(str(end))] > str(end)

    def _fault(self, message: str) -> FilterError:
        return FilterError(message, f"{self.of}.{self.facet.name}")
