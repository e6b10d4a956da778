"""What several panels have in common: their scope, their links, and counting by a column."""

from collections.abc import Callable
from typing import Any

import polars as pl

from wordstats.display import steps
from wordstats.errors import QueryError
from wordstats.explorer import facets
from wordstats.explorer.panel import Call, Link, Panel, Row
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped

SOURCES = {"sources": "Sources"}
EVIDENCE = {**SOURCES, "verdict": "Evidence"}
RATES = {"frequency": "Hits", "per_million": "Per million", **SOURCES}
_MOST_BARS, _MOST_POINTS = 60, 400


def scope_of(state: State) -> dict[str, Any]:
    return {"where": state.where(), "across": state.across()}


def hidden_words(state: State) -> str | list[str] | None:
    return None if state.get("all") else state.corpus.contents.function_words or None


def lines_link(state: State, changes: Row | None = None, **more: Any) -> str | None:
    if not state.corpus.settings.has_text:
        return None
    return (state if "side" in more else state.lasting()).link("/concordance", changes, **more)


def leading(state: State, label: str, lines: Link) -> Link:
    """A word leads to its own page, and its numbers to their lines."""

    def link(row: Row, column: str) -> str | None:
        if column == label:
            return state.lasting().link("/word", q=escaped(row[label]))
        return lines(row, column)

    return link


def word_list(state: State, asked: Call, link: Link) -> Panel:
    spread = SOURCES if state.corpus.contents.across else {"documents": "Documents"}
    headings = {"word": "Words", "frequency": "Hits", "per_million": "Per million", **spread}
    return Panel(asked, "", headings, leading(state, "word", link), k=asked.kwargs.get("k"))


def default_group(state: State) -> str | None:
    """Time, if there is any, or else the column with the fewest values."""
    others = sorted(facets.metadata(state.facets), key=lambda facet: len(facet.values))
    ranges = [facet for facet in facets.ranges(state.facets) if facet.is_time]
    drawn = (facet.name for facet in [*ranges, *others] if _is_drawn(state, facet.name))
    return state.column("by") or next(drawn, None)


def step_of(state: State, column: str) -> Any:
    choices = state.facet(column).steps
    return next((step for step in choices if str(step) == state.get("step")), choices[-1])


def _is_drawn(state: State, column: str) -> bool:
    facet = state.facet(column)
    most = _MOST_POINTS if facet.is_range else _MOST_BARS
    return len(facet.values) <= most or step_of(state, column) != 1


def by_group(
    state: State,
    by: str | None,
    asking: Callable[[str], Call],
    headings: dict[str, str],
    searched: Callable[[Row], Row],
    note: str = "",
) -> Panel:
    """`asking` takes a group_by, and `searched` gives the part of an address that names a row."""
    if by is None:
        raise QueryError("Choose a column to count by.")
    facet, step, k = state.facet(by), step_of(state, by), state.number("k", _MOST_POINTS)
    asked = asking(facet.stepped(step))

    def shown(found: pl.DataFrame) -> pl.DataFrame:
        groups = found.to_series(1)
        found = found.drop(groups.name).with_columns(
            group=groups, name=steps.spelt_out(groups, facet.stepped(step))
        )
        size = "frequency" if "frequency" in found else "count"
        return (found.sort(size, descending=True) if len(found) > _MOST_POINTS else found).head(k)

    def link(row: Row, column: str) -> str | None:
        own = facet.filter_for(row["group"], step)
        return lines_link(state.lasting(), own | searched(row), side="a")

    headings = {
        key: dict(facets.options(state.facets)).get(by, by) if key == "name" else text
        for key, text in headings.items()
    }
    return Panel(asked, note, headings, link, shown, asked, _is_drawn(state, by), k)
