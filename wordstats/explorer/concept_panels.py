"""The tables of dictionaries, senses and topics, and of a corpus's duplicates."""

from typing import Any

import polars as pl

from wordstats.explorer.panels import (
    by_group,
    default_group,
    lines_link,
    panel,
    scope_of,
    step_of,
)
from wordstats.explorer.state import State
from wordstats.explorer.table import Call, Row, Table

SHARE = {"count": "Count", "share": "Share", "sources": "Sources"}


def _carried(state: State) -> dict[str, Any]:
    return {name: state.get(name) for name in ("dictionary", "lexicon", "senses", "topics")}


@panel("Categories")
def categories(state: State) -> Table:
    return Table(
        state.call("frequency", state.dictionary(), **scope_of(state)),
        headings={"word": "Category", "frequency": "Hits", "per_million": "Per million"}
        | {"sources": "Sources"},
        link=lambda row, _: lines_link(state, q=None, category=row["word"], **_carried(state)),
    )


@panel("Categories by group")
def category_groups(state: State) -> Table:
    return by_group(
        state,
        state.dictionary(),
        lambda row: {"q": None, "category": row["word"], **_carried(state)},
    )


@panel("The words that carry each category")
def entries(state: State) -> Table:
    k = state.number("k", 5)

    def link(row: Row, _: str) -> str | None:
        return lines_link(
            state, q=None, category=row["category"], match=row["word"], **_carried(state)
        )

    return Table(
        state.call("word_list", state.dictionary(), k=k, **scope_of(state)),
        "Read these: one ambiguous word often carries a whole category.",
        {"category": "Category", "word": "Words", "frequency": "Hits", "sources": "Sources"},
        link,
        k=k,
    )


def _shares(state: State, lines: Call, note: str, link: Any, heading: str) -> Table:
    chart = None
    if by := default_group(state):
        group_by = state.facet(by).stepped(step_of(state, by, for_shares=True))
        chart = state.call("plot.shares", lines, group_by, across=state.across())
    return Table(
        state.call("shares", lines, across=state.across()),
        note,
        {"label": heading, **SHARE},
        link,
        chart=chart,
        shows_chart=chart is not None,
        whole=lines,
    )


@panel("Senses")
def senses(state: State) -> Table:
    return _shares(
        state,
        state.senses(),
        "Kinds of use, named after their most telling company. Read the lines of each.",
        lambda row, _: lines_link(state, sense=row["label"], senses=state.get("senses")),
        "Sense",
    )


def _topics(state: State) -> Call:
    return state.call("topics", state.number("topics", 10), where=state.where())


@panel("Topics")
def topics(state: State) -> Table:
    def link(row: Row, _: str) -> str:
        return state.link("/concepts", topic=row["label"], k=None) + "#passages"

    return _shares(
        state, _topics(state), "A topic leads to its most typical passages.", link, "Topic"
    )


@panel("Typical passages")
def passages(state: State) -> Table:
    k, lines = state.number("k", 5), _topics(state).filtered(label=state.get("topic"))

    def shown(rows: pl.DataFrame) -> pl.DataFrame:
        first = rows.head(k).with_columns(pl.col("text").str.head(1200))
        return first.with_columns(document=state.corpus.contents.names_of(first["doc_id"]))

    return Table(
        lines,
        state.get("topic") or "",
        {"document": "Document", "weight": "Weight", "text": "Passage"},
        lambda row, column: (
            state.lasting().link("/document", doc=row["doc_id"], line=row["line"])
            if column == "document"
            else None
        ),
        shown,
        k=k,
    )


@panel("Duplicates")
def duplicates(state: State) -> Table:
    k = state.number("k", 10)

    def described(doc_id: int) -> Row:
        about = state.corpus.sql("FROM documents WHERE doc_id = ?", [doc_id]).row(0, named=True)
        start = " ".join(state.corpus.passage(doc_id, reach=10)["text"])
        return {"doc_id": doc_id, "about": about, "text": start}

    return Table(
        state.call("duplicates"),
        "Documents that share 80% of their text. Two people can give the same short answer, so "
        "read both and tick only what should go.",
        shape=lambda rows: rows.head(k).with_columns(total=len(rows)),
        k=k,
        template="duplicates.html",
        extras={"described": described},
        empty="No document repeats another.",
    )
