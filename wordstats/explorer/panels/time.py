"""The tables of what changes along a number or a date."""

from wordstats.errors import QueryError
from wordstats.explorer import facets
from wordstats.explorer.panel import Panel, Row, call, panel
from wordstats.explorer.panels.shared import hidden_words, lines_link, scope_of
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped


def along(state: State) -> str:
    if not (ranges := facets.ranges(state.facets)):
        raise QueryError(
            "These documents have no year, date or number. Add one on the page Manage."
        )
    return state.column("by") or ranges[0].name


@panel("What changed")
def trends(state: State) -> Panel:
    by, near = along(state), state.query("near") if state.get("near") else None
    given = {
        "near": near,
        "shape": state.get("shape"),
        "exclude": hidden_words(state),
        **scope_of(state),
    }
    facet, k = state.facet(by), state.number("k", 15)

    def link(row: Row, column: str) -> str | None:
        if near is not None:
            return lines_link(state, q=state.get("near"), near=row["word"])
        if "stop" in row:
            period = {f"a.from.{by}": row["group"], f"a.under.{by}": row["stop"]}
            own = facet.filter_for(row["group"], 1) if row["stop"] == row["group"] else period
            return lines_link(state.lasting(), own, q=escaped(row["word"]), side="a")
        if column == "word":
            return state.lasting().link("/word", q=escaped(row["word"]), by=by)
        return lines_link(state, q=escaped(row["word"]))

    names = {"word": "Word", "frequency": "Hits", "shape": "Shape", "at": "At"}
    return Panel(
        call("trends", by, **given, k=k),
        "The surest changes come first. A log ratio of 1 is a doubling from one end to the other, "
        "or at the peak.",
        names | {"log_ratio": "Log ratio", "verdict": "Evidence"},
        link,
        chart=call("trends", by, **given, k=6 if near is None else k),
        shows_chart=True,
        k=k,
        empty="No word has that shape.",
    )


@panel("Periods")
def periods(state: State) -> Panel:
    by = along(state)
    asked = call("periods", by, k=state.number("periods", 0) or None, **scope_of(state))

    def link(row: Row, column: str) -> str | None:
        of = "a" if "item" in row else "f"
        own = {f"{of}.from.{by}": row["first"], f"{of}.to.{by}": row["last"]}
        if "item" in row:
            return lines_link(state.lasting(), own, q=escaped(row["item"]), side="a")
        return state.lasting().link("/corpus", own)

    return Panel(
        asked,
        "The stretches in which the vocabulary holds together. One period means no clear break.",
        {
            "first": "From",
            "last": "To",
            "documents": "Documents",
            "words": "Marked by",
            "verdict": "Its start",
        },
        link,
        chart=asked,
        shows_chart=True,
    )
