"""The metadata columns that a reader can filter and group by."""

import re
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

from wordstats.corpus import Corpus
from wordstats.display import steps
from wordstats.syntax.columns import OWN_COLUMNS, quoted

_MOST_CHOICES = 60
_IDENTIFIER = re.compile(
    r"(?i:(\b|_)id$|^(respondent|participant)\b\W*(no|nr|number)?\W*$)|[a-z]I[Dd]$"
)
_FEWEST_STEPS, _MOST_STEPS = 10, 25


@dataclass(frozen=True)
class Facet:
    name: str
    cells: pl.Series  # one for each document
    values: pl.Series  # distinct and sorted

    @property
    def has_gaps(self) -> bool:
        return self.cells.has_nulls()

    @property
    def is_range(self) -> bool:
        return self.values.dtype.is_numeric() or steps.is_date(self.values)

    @property
    def is_time(self) -> bool:
        return steps.is_date(self.values) or "year" in self.name.lower()

    @property
    def choices(self) -> list[str]:
        """None, if there are too many to tick."""
        return list(map(str, self.values)) if len(self.values) <= _MOST_CHOICES else []

    @property
    def steps(self) -> list[Any]:
        """The last is the default, since a single year seldom has the sources for an interval."""
        most = min(_MOST_STEPS, max(_FEWEST_STEPS, self.cells.count() // 6))
        return steps.steps_for(self.values, most)

    def stepped(self, step: Any) -> str:
        """What to give as `group_by`. The library quotes a name that is exactly a column's."""
        return self.name if step == 1 else steps.stepped(quoted(self.name), step)

    def filter_for(self, value: Any, step: Any, of: str = "a") -> dict[str, Any]:
        """The part of an address that chooses one group. A chart has its dates as text."""
        if value is None:
            return {f"{of}.none.{self.name}": 1}
        if isinstance(value, str) and steps.is_date(self.values):
            moment = pl.Series([value.removesuffix("Z")]).str.to_datetime()
            value = moment.cast(self.values.dtype if step == 1 else pl.Date)[0]
        if (stops := steps.stops_of(pl.Series([value]), self.stepped(step))) is None:
            return {f"{of}.is.{self.name}": value}
        return {f"{of}.from.{self.name}": value, f"{of}.to.{self.name}": steps.last_of(stops[0])}

    def containing(self, text: str, k: int) -> list[str]:
        values = self.values.cast(pl.String)
        found = values.filter(values.str.to_lowercase().str.contains(text.lower(), literal=True))
        return found.head(k).to_list()


# A corpus has new contents after each change, so these never go stale.
_FACETS: WeakKeyDictionary[object, dict[str, Facet]] = WeakKeyDictionary()


def facets_of(corpus: Corpus) -> dict[str, Facet]:
    if (contents := corpus.contents) not in _FACETS:
        _FACETS[contents] = {
            column.name: Facet(column.name, column, column.drop_nulls().unique().sort())
            for column in corpus.documents()
            if not column.dtype.is_nested() and column.dtype not in (pl.Binary, pl.Null)
        }
    return _FACETS[contents]


def metadata(facets: dict[str, Facet]) -> list[Facet]:
    """Those that tell documents apart: the user's own columns first."""
    own = [facet for name, facet in facets.items() if name not in OWN_COLUMNS]
    return [f for f in [*own, facets["source_path"]] if len(f.values) + f.has_gaps > 1]


def ranges(facets: dict[str, Facet]) -> list[Facet]:
    """Those with an order, the likeliest to be time first. One that numbers the rows is last."""

    def rank(facet: Facet) -> tuple[bool, bool]:
        return not facet.is_time, len(facet.values) == len(facet.cells)

    ordered = (f for f in metadata(facets) if f.is_range and not _IDENTIFIER.search(f.name))
    return sorted(ordered, key=rank)


def options(facets: dict[str, Facet]) -> list[tuple[str, str]]:
    """For a list to choose a column from."""
    return [(f.name, "file" if f.name == "source_path" else f.name) for f in metadata(facets)]
