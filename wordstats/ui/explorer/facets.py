"""The metadata columns that a reader can filter and group by."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import duckdb
import polars as pl

from wordstats.columns import quoted
from wordstats.corpus import Corpus

_MOST_CHOICES, _MOST_STEPS = 60, 40


@dataclass(frozen=True)
class Facet:
    name: str
    sql_type: Any
    values: pl.Series  # distinct and sorted

    @property
    def is_range(self) -> bool:
        return self.values.dtype.is_numeric() or self.values.dtype in (pl.Date, pl.Datetime)

    @property
    def choices(self) -> list[str]:
        """None, if there are too many to tick."""
        return list(map(str, self.values)) if len(self.values) <= _MOST_CHOICES else []

    @property
    def steps(self) -> list[int]:
        """Round widths to group whole numbers by, such as years by 10. The last is the default.

        A single year seldom has the sources for an interval.
        """
        if len(self.values) <= _MOST_STEPS or not self.values.dtype.is_integer():
            return [1]
        least, greatest = self.values[0], self.values[-1]
        # Dividing rounds larger numbers.
        span = greatest - least if max(-least, greatest) < 2**50 else 0
        widths = [unit * 10**power for power in range(16) for unit in (1, 5)]
        enough = next(width for width in widths if span <= width * _MOST_STEPS)
        return [1, *[width for width in widths if 1 < width <= enough][-3:]]

    def stepped(self, step: int) -> str:
        """What to give as `group_by`."""
        name = quoted(self.name)
        return self.name if step == 1 else f"floor({name} / {step})::BIGINT * {step} AS {name}"

    @property
    def column(self) -> duckdb.Expression:
        # ColumnExpression would split a name at its dots.
        return duckdb.SQLExpression(quoted(self.name))

    def constant(self, text: str) -> duckdb.Expression:
        value = duckdb.ConstantExpression(text)
        return value if self.values.dtype == pl.String else value.cast(self.sql_type)

    def containing(self, text: str, k: int) -> list[str]:
        values = self.values.cast(pl.String)
        found = values.filter(values.str.to_lowercase().str.contains(text.lower(), literal=True))
        return found.head(k).to_list()


# A corpus has new contents after each change, so these never go stale.
_FACETS: WeakKeyDictionary[object, dict[str, Facet]] = WeakKeyDictionary()


def facets_of(corpus: Corpus) -> dict[str, Facet]:
    if (contents := corpus.contents) not in _FACETS:
        table = corpus.connection.table("documents")
        types = dict(zip(table.columns, table.types, strict=True))
        _FACETS[contents] = {
            column.name: Facet(column.name, types[column.name], column.drop_nulls().unique().sort())
            for column in corpus.sql("FROM documents")
            if not column.dtype.is_nested() and column.dtype not in (pl.Binary, pl.Null)
        }
    return _FACETS[contents]


def metadata(facets: dict[str, Facet]) -> list[Facet]:
    """Those that tell documents apart: the user's own columns first."""
    own = [f for name, f in facets.items() if name not in ("doc_id", "source_path", "token_count")]
    return [facet for facet in [*own, facets["source_path"]] if len(facet.values) > 1]
