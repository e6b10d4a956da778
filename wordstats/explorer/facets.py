"""The metadata columns that a reader can filter and group by."""

import re
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

from wordstats.corpus import Corpus
from wordstats.syntax.columns import quoted

_MOST_CHOICES, _MOST_STEPS = 60, 40
# Fewer values than this make a chart as they are.
_FEW_VALUES = 12


@dataclass(frozen=True)
class Facet:
    name: str
    column: str  # as SQL has it
    values: pl.Series  # distinct and sorted
    has_gaps: bool
    documents: int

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
        if len(self.values) <= _FEW_VALUES or not self.values.dtype.is_integer():
            return [1]
        least, greatest = self.values[0], self.values[-1]
        # Dividing rounds larger numbers.
        span = greatest - least if max(-least, greatest) < 2**50 else 0
        widths = [unit * 10**power for power in range(16) for unit in (1, 5)]
        most = min(_MOST_STEPS, max(_FEW_VALUES, self.documents // 4))
        enough = next(width for width in widths if span <= width * most)
        return [1, *[width for width in widths if 1 < width <= enough][-3:]]

    def stepped(self, step: int) -> str:
        """What to give as `group_by`."""
        name = self.column
        return self.name if step == 1 else f"floor({name} / {step})::BIGINT * {step} AS {name}"

    def spelt_out(self, found: pl.DataFrame, step: int, name: str) -> pl.DataFrame:
        """Rows whose second column has the first value of each step, with the whole span there."""
        first = pl.nth(1)
        span = pl.format("{} to {}", first, first + step - 1) if step > 1 else first
        return found.select(pl.nth(0), span.alias(name), pl.nth(range(2, found.width)))

    def filter_for(self, value: Any, step: int) -> dict[str, Any]:
        """The part of an address that makes one group the side A."""
        if value is None:
            return {f"a.none.{self.name}": 1}
        if step == 1:
            return {f"a.is.{self.name}": value}
        return {f"a.from.{self.name}": value, f"a.to.{self.name}": value + step - 1}

    def containing(self, text: str, k: int) -> list[str]:
        values = self.values.cast(pl.String)
        found = values.filter(values.str.to_lowercase().str.contains(text.lower(), literal=True))
        return found.head(k).to_list()


# A corpus has new contents after each change, so these never go stale.
_FACETS: WeakKeyDictionary[object, dict[str, Facet]] = WeakKeyDictionary()


def facets_of(corpus: Corpus) -> dict[str, Facet]:
    if (contents := corpus.contents) not in _FACETS:
        keywords = set(
            corpus.sql("FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'")[
                "keyword_name"
            ]
        )

        def spelt(name: str) -> str:
            is_plain = re.fullmatch("[a-z_][a-z_0-9]*", name) and name not in keywords
            return name if is_plain else quoted(name)

        _FACETS[contents] = {
            column.name: Facet(
                column.name,
                spelt(column.name),
                column.drop_nulls().unique().sort(),
                column.has_nulls(),
                column.count(),
            )
            for column in corpus.sql("FROM documents")
            if not column.dtype.is_nested() and column.dtype not in (pl.Binary, pl.Null)
        }
    return _FACETS[contents]


def metadata(facets: dict[str, Facet]) -> list[Facet]:
    """Those that tell documents apart: the user's own columns first."""
    own = [f for name, f in facets.items() if name not in ("doc_id", "source_path", "token_count")]
    return [
        facet for facet in [*own, facets["source_path"]] if len(facet.values) + facet.has_gaps > 1
    ]


def options(facets: dict[str, Facet]) -> list[tuple[str, str]]:
    """For a list to choose a column from."""
    return [(facet.name, facet.name) for facet in metadata(facets)]
