"""The tables of dictionaries, scales, senses and topics."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from wordstats.errors import UnknownWordError
from wordstats.explorer.panel import Call, Link, Panel, Row, call, panel
from wordstats.explorer.panels.shared import (
    EVIDENCE,
    RATES,
    SOURCES,
    by_group,
    default_group,
    lines_link,
    scope_of,
)
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped

SHARE = {"count": "Count", "share": "Share", **SOURCES}
_SUGGESTED = 8


def _category(row: Row) -> Row:
    return {"q": None, "category": row["word"]}


@panel("Categories")
def categories(state: State) -> Panel:
    asked = state.dictionary()
    read = (
        f"{name}: {', '.join(getattr(e, 'text', e) for e in own)}" for name, own in asked.items()
    )
    return Panel(
        call("frequency", asked, **scope_of(state)),
        "" if state.get("lexicon") else f"Read as {'; '.join(read)}.",
        {"word": "Category", **RATES},
        lambda row, _: lines_link(state, _category(row)),
    )


@panel("Categories by group")
def category_groups(state: State) -> Panel:
    return by_group(
        state,
        default_group(state),
        lambda group_by: call("frequency", state.dictionary(), group_by, **scope_of(state)),
        {"word": "Category", "name": "", **RATES},
        _category,
    )


@panel("The words that carry each category")
def entries(state: State) -> Panel:
    k = state.number("k", 5)
    return Panel(
        call("word_list", state.dictionary(), k=k, **scope_of(state)),
        "Read these: one ambiguous word often carries a whole category.",
        {"category": "Category", "word": "Words", "frequency": "Hits", **SOURCES},
        lambda row, _: lines_link(state, q=None, category=row["category"], match=row["word"]),
        k=k,
    )


def suggested_entries(state: State) -> dict[str, list[str]]:
    """For each typed category, the words that are used most like its own."""
    found = {}
    for name, own in state.dictionary().items():
        with suppress(UnknownWordError):
            if kept := [entry for entry in own if entry in state.corpus]:
                found[name] = state.corpus.most_similar(kept, _SUGGESTED)["word"].to_list()
    return found


@panel("Scores")
def scale(state: State) -> Panel:
    by, placed = state.column("by"), state.listed("placed")
    poles = (
        (state.dictionary(), None)
        if state.get("weighted")
        else map(state.listed, ("upper", "lower"))
    )
    given = [*poles, placed]
    more = {"control": state.column("control") if by else None, **scope_of(state)}
    names = {"word": "Query"} if placed else {}
    numbers = {"score": "Score", "words": "Carried by", **EVIDENCE}
    note = "A score above 0 leans to the upper end. A word that carries it leads to its lines."

    def searched(row: Row) -> Row:
        if placed:
            return {"q": row["word"], "near": row.get("item")}
        carrying = [row["item"]] if "item" in row else row["words"]
        return {"q": "|".join(escaped(word) for word in carrying if " " not in word) or None}

    if by is not None:
        return by_group(
            state,
            by,
            lambda group_by: call("scale", *given, group_by, **more),
            names | {"name": ""} | numbers,
            searched,
            note,
        )
    asked = call("scale", *given, **more)
    return Panel(
        asked,
        note,
        names | numbers,
        lambda row, _: lines_link(state, searched(row)),
        chart=asked,
        shows_chart=bool(placed),
    )


def _shares(state: State, lines: Call, note: str, heading: str, link: Link) -> Panel:
    headings = {"label": heading, **SHARE}
    asked = call("shares", lines, across=state.across())
    return Panel(asked, note, headings, link, extras={"lines": lines})


def _shares_by_group(state: State, lines: Call, heading: str, searched: Any) -> Panel:
    return by_group(
        state,
        default_group(state),
        lambda group_by: call("shares", lines, group_by, across=state.across()),
        {"label": heading, "name": "", **SHARE, "verdict": "Evidence"},
        searched,
    )


def _sense(state: State, row: Row) -> Row:
    return {"sense": row["label"], "senses": state.get("senses")}


@panel("Senses")
def senses(state: State) -> Panel:
    note = "Kinds of use, named after their most telling company. Read the lines of each."
    return _shares(
        state, state.senses(), note, "Sense", lambda row, _: lines_link(state, _sense(state, row))
    )


@panel("Senses by group")
def sense_groups(state: State) -> Panel:
    # The senses are those of all the filtered documents, whichever group's lines are shown.
    return _shares_by_group(state, state.senses(), "Sense", lambda row: _sense(state, row))


def _topics(state: State) -> Call:
    return call("topics", state.number("topics", 10), where=state.where())


@panel("Topics")
def topics(state: State) -> Panel:
    def link(row: Row, _: str) -> str:
        return state.link("/concepts", topic=row["label"], k=None) + "#passages"

    return _shares(
        state, _topics(state), "A topic leads to its most typical passages.", "Topic", link
    )


@panel("Topics by group")
def topic_groups(state: State) -> Panel:
    found = _shares_by_group(state, _topics(state), "Topic", lambda row: {})
    return replace(found, link=topics(state).link)


@panel("Typical passages")
def passages(state: State) -> Panel:
    k, lines = state.number("k", 5), _topics(state).filtered(label=state.get("topic"))

    def shown(rows: pl.DataFrame) -> pl.DataFrame:
        first = rows.head(k).with_columns(pl.col("text").str.head(1200))
        return first.with_columns(document=state.corpus.contents.names_of(first["doc_id"]))

    def link(row: Row, column: str) -> str | None:
        place = {"doc": row["doc_id"], "line": row["line"]}
        return state.lasting().link("/document", place) if column == "document" else None

    headings = {"document": "Document", "weight": "Weight", "text": "Passage"}
    return Panel(lines, state.get("topic") or "", headings, link, shown, k=k)
