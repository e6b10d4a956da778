"""The tables that set two sides apart."""

from typing import Any

from wordstats.errors import QueryError
from wordstats.explorer import facets
from wordstats.explorer.panel import Call, Link, Panel, Row, call, panel
from wordstats.explorer.panels.shared import EVIDENCE, leading, lines_link
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped

_LOG_RATIO = (
    "A log ratio of 1 is twice as common in the first, and −1 half as common. “Holds across "
    "sources” allows for all the words tested, so at most about 1 in 20 such rows is chance. "
    "“Agreeing” counts the sources of the first that lean the row's way, by use or by absence."
)


def _sides(state: State) -> dict[str, Any]:
    is_rest = not (state.filters("b") or state.filters("f"))
    against = state.reference() or (None if is_rest else state.where("b"))
    return {"where": state.where("a"), "against": against, **_testing(state)}


def _testing(state: State) -> dict[str, Any]:
    least = state.number("min_frequency", 0) or None
    return {"across": state.across(), "control": state.column("control"), "min_frequency": least}


def require_two_words(state: State) -> None:
    first, second = state.query(), state.query("other")
    are_kept = first in state.corpus and second in state.corpus
    if first == second or (
        are_kept and len(state.corpus.lookup([str(first), str(second)]).unique()) == 1
    ):
        raise QueryError(
            f"“{state.get('q')}” and “{state.get('other')}” are one word here. Choose another."
        )


def _difference(asked: Call, names: dict[str, str], link: Link) -> Panel:
    headings = names | {"log_ratio": "Log ratio", "agreeing": "Agreeing", **EVIDENCE}
    return Panel(asked, _LOG_RATIO, headings, link, chart=asked, k=asked.kwargs["k"])


def _side(row: Row, column: str) -> str:
    """A count leads to its own side's lines, and a score to the side that has more."""
    if column in ("frequency", "count", "reference_frequency", "other_count"):
        return "a" if column in ("frequency", "count") else "b"
    return "b" if (row.get("log_ratio") or 0) < 0 else "a"


def _by_text(state: State, word: str, chosen: dict[str, Any]) -> str:
    """A word's page for some of the documents, counted text by text."""
    by = next(
        (name for name in ("title", "source_path") if name in dict(facets.options(state.facets))),
        None,
    )
    return state.lasting().link("/word", chosen, q=escaped(word), by=by)


@panel("Keywords")
def keywords(state: State) -> Panel:
    across = state.across() or state.corpus.contents.across
    own = state.filters("a")
    is_one_source = (
        len(own) == 1 and own[0].facet.name == across and len(own[0].tests.get("is", ())) == 1
    )

    def link(row: Row, column: str) -> str | None:
        side, word = _side(row, column), escaped(row["word"])
        if column == "top_source":
            is_named = row["across"] in dict(facets.options(state.facets))
            chosen = {f"f.is.{row['across']}": row["top_source"]} if is_named else {}
            return _by_text(state, row["word"], chosen)
        if column == "word" and is_one_source and side == "a":
            return _by_text(state, row["word"], {f"f.is.{across}": own[0].tests["is"][0]})
        if column == "word":
            return state.lasting().link("/word", q=word, by=own[0].facet.name if own else None)
        if side == "b" and (other := state.get("reference")):
            return lines_link(state.only([]), c=other, q=word)
        return lines_link(state, q=word, side=side)

    asked = call("keyness", **_sides(state), k=state.number("k", 20))
    names = {"word": "Word", "frequency": "In A", "reference_frequency": "In B"}
    return _difference(asked, names, link)


@panel("Contrasting collocates")
def contrast(state: State) -> Panel:
    k, other = state.number("k", 20), state.get("other")
    if other:
        require_two_words(state)
    names = ("In A", "In B") if other is None else (f"With {state.get('q')}", f"With {other}")

    def link(row: Row, column: str) -> str | None:
        side, near = _side(row, column), row["context"]
        if other is None:
            return lines_link(state, near=near, side=side)
        return lines_link(state, near=near, q=other if side == "b" else state.get("q"))

    if other is None:
        asked = call("contrast", state.query(), **_sides(state), k=k)
    else:
        given = {"where": state.where(), **_testing(state)}
        asked = call("contrast", state.query(), state.query("other"), **given, k=k)
    headings = {"context": "Word", "count": names[0], "other_count": names[1]}
    return _difference(asked, headings, leading(state, "context", link))


@panel("Change of meaning")
def meaning(state: State) -> Panel:
    k, word = state.number("k", 15), state.get("q") and [state.query()]

    def link(row: Row, column: str) -> str | None:
        side = "b" if column.startswith("other_") else "a"
        near = row.get("item") if column.endswith("contexts") else None
        query = state.get("q") or escaped(row["word"])
        return lines_link(state, q=query, near=near, side=side)

    return Panel(
        call("meaning_change", **_sides(state), words=word, k=k),
        "Words whose company differs more between the groups than that of other words as common.",
        {
            "word": "Word",
            "change": "Change",
            "neighbours": "In A, like",
            "other_neighbours": "In B, like",
            "contexts": "In A, near",
            "other_contexts": "In B, near",
            **EVIDENCE,
        },
        leading(state, "word", link),
        k=k,
        empty="No word is used often enough in two sources of each group.",
    )
