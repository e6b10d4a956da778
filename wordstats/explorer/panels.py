"""Each table of the explorer, as a function of the address."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import polars as pl

from wordstats.errors import QueryError, UnknownWordError
from wordstats.errors.cures import Message
from wordstats.explorer.facets import metadata
from wordstats.explorer.state import State
from wordstats.explorer.table import Call, Row, Table
from wordstats.syntax.cql import Cql
from wordstats.syntax.plain import escaped

LINES_A_PAGE = 50
ORDERS = {
    "reading": "Reading order",
    "L1,L2,L3": "Words before",
    "R1,R2,R3": "Words after",
    "match": "The match",
    "random": "At random",
}
_MOST_BARS, _MOST_POINTS = 25, 400
_RELATIONS_AT_FIRST = 9
# Universal Dependencies' labels, and those of spaCy's English models.
_RELATIONS = {
    "amod": "adjectives that describe it",
    "amod_of": "nouns that it describes",
    "advmod": "adverbs that modify it",
    "advmod_of": "words that it modifies",
    "nsubj": "its subjects",
    "nsubj_of": "what it is the subject of",
    **dict.fromkeys(["obj", "dobj"], "its objects"),
    **dict.fromkeys(["obj_of", "dobj_of"], "verbs with it as object"),
    "pobj_of": "prepositions before it",
    "prep": "prepositions after it",
    "det": "its determiners",
    "relcl": "verbs of its relative clauses",
    "attr_of": "verbs with it as complement",
    "conj": "words that follow it in a list",
    "conj_of": "words that it follows in a list",
    "compound": "nouns that modify it",
    "compound_of": "nouns that it modifies",
}
_SOURCES = {"sources": "Sources"}
_TESTED = (
    "The test shuffles whole sources, so one long text cannot make a difference look real. "
    "“Holds across sources” allows for all the words tested, so it asks more than an interval "
    "does: at most about 1 in 20 such rows is chance."
)

PANELS: dict[str, tuple[str, Callable[[State], Table]]] = {}


def panel(title: str) -> Callable[[Callable[[State], Table]], Callable[[State], Table]]:
    return lambda function: PANELS.setdefault(function.__name__, (title, function))[1]


def scope_of(state: State) -> dict[str, Any]:
    return {"where": state.where(), "across": state.across()}


def lines_link(state: State, changes: Row | None = None, **more: Any) -> str | None:
    if not state.corpus.settings.has_text:
        return None
    return (state if "side" in more else state.lasting()).link("/concordance", changes, **more)


def _word(state: State, word: str) -> str:
    return state.lasting().link("/word", q=escaped(word))


def _leading(state: State, label: str, lines: Callable[[Row, str], str | None]) -> Any:
    """A word leads to its own page, and its numbers to their lines."""
    return lambda row, column: _word(state, row[label]) if column == label else lines(row, column)


@panel("Frequency")
def frequency(state: State) -> Table:
    return Table(
        state.call("frequency", state.query(), **scope_of(state)),
        headings={"word": "Query", "frequency": "Hits", "per_million": "Per million", **_SOURCES},
        link=lambda row, column: lines_link(state),
    )


def default_group(state: State) -> str | None:
    """Time, if there is any, or else a column with few enough values to draw."""
    facets = sorted(metadata(state.facets), key=lambda facet: not facet.is_range)
    return state.column("by") or next((f.name for f in facets if _is_drawn(state, f.name)), None)


def _is_drawn(state: State, column: str) -> bool:
    facet = state.facet(column)
    most = _MOST_POINTS if facet.is_range else _MOST_BARS
    return len(facet.values) <= most or step_of(state, column) > 1


def step_of(state: State, column: str, for_shares: bool = False) -> int:
    """A share needs more sources than a rate does, and so wider steps."""
    steps = state.facet(column).steps
    asked = state.number("step", 0)
    return asked if asked in steps else steps[-1] * (2 if for_shares and steps[1:] else 1)


@panel("Frequency by group")
def groups(state: State) -> Table:
    return by_group(state, state.query(), lambda row: {})


def by_group(state: State, query: Any, searched: Callable[[Row], Row]) -> Table:
    """`searched` gives the part of an address that names a row's query."""
    by, k = default_group(state), state.number("k", _MOST_POINTS)
    if by is None:
        raise QueryError("Choose a column to count by.")
    facet, step = state.facet(by), step_of(state, by)
    group_by = facet.stepped(step)

    def shown(found: pl.DataFrame) -> pl.DataFrame:
        found = facet.spelt_out(found, step, "group").with_columns(value=found.to_series(1))
        is_long = len(found) > _MOST_POINTS
        return (found.sort("frequency", descending=True) if is_long else found).head(k)

    def link(row: Row, column: str) -> str | None:
        own = facet.filter_for(row["value"], step)
        return lines_link(state.lasting(), own | searched(row), side="a")

    named = {} if isinstance(query, str | Cql) else {"word": "Category"}
    return Table(
        state.call("frequency", query, group_by, **scope_of(state)),
        shape=shown,
        saved=lambda found: facet.spelt_out(found, step, found.columns[1]),
        headings={**named, "group": by, "frequency": "Hits", "per_million": "Per million"}
        | _SOURCES,
        link=link,
        chart=state.call("plot.frequency", query, group_by, **scope_of(state)),
        shows_chart=_is_drawn(state, by),
        extras={"as_written": ["word", "group"]},
        k=k,
    )


@panel("What it matches")
def matches(state: State) -> Table:
    k = state.number("k", 10)
    return _listed(
        state,
        state.call("word_list", state.query(), k=k, **scope_of(state)),
        k,
        lambda row, column: lines_link(state, match=row["word"]),
    )


def _listed(state: State, asked: Call, k: int, link: Callable[[Row, str], str | None]) -> Table:
    spread = _SOURCES if state.corpus.contents.across else {"documents": "Documents"}
    return Table(
        asked,
        headings={"word": "Words", "frequency": "Hits", "per_million": "Per million", **spread},
        link=_leading(state, "word", link),
        k=k,
    )


def _hidden_words(state: State) -> str | list[str] | None:
    return None if state.get("all") else state.function_words or None


@panel("Collocates")
def collocates(state: State) -> Table:
    k = state.number("k", 15)
    exclude = _hidden_words(state)
    return Table(
        state.call("collocates", state.query(), k=k, exclude=exclude, **scope_of(state)),
        f"The words within {state.corpus.settings.window} tokens, most typical first. A PMI above "
        "0 means that they meet more often than by chance.",
        {"context": "Word", "count": "Count", "log_dice": "logDice", "pmi": "PMI", **_SOURCES},
        _leading(state, "context", lambda row, column: lines_link(state, near=row["context"])),
        chart=state.call("plot.collocates", state.query(), k=k, exclude=exclude, **scope_of(state)),
        k=k,
    )


@panel("Word sketch")
def sketch(state: State) -> Table:
    k, lemma = state.number("k", 5), str(state.query())
    # A lemma may never stand in the text as it is.
    with suppress(UnknownWordError):
        lemma = state.corpus.lookup(lemma)["lemma"][0]
    return Table(
        state.call("sketch", lemma, k=k, **scope_of(state)),
        f"The words in each grammatical relation with any form of “{lemma}”.",
        {"collocate": "Word", "count": "Count", "log_dice": "logDice", **_SOURCES},
        lambda row, _: lines_link(state, q=lemma, relation=row["relation"], near=row["collocate"]),
        k=k,
        extras={
            "split_by": "relation",
            "glosses": _RELATIONS,
            "parts": None if state.get("k") else _RELATIONS_AT_FIRST,
        },
    )


@panel("Neighbours")
def neighbours(state: State) -> Table:
    k, space = state.number("k", 15), state.corpus.contents.best_space
    advice = Message("Vectors would give better neighbours.", "Run {update()}.", dimensions=300)
    return Table(
        state.call("most_similar", state.query(), k=k),
        "Words used in like company, in the whole corpus. Well-attested ones come first. A number "
        "leads to their shared company.",
        {"word": "Word", "similarity": "Similarity", "frequency": "Uses", **_SOURCES},
        _leading(state, "word", lambda row, _: state.lasting().link("/why", other=row["word"])),
        chart=state.call("plot.neighbours", state.query(), k=k),
        k=k,
        extras={"advice": advice if space == "ppmi" else None},
    )


@panel("Shared contexts")
def shared(state: State) -> Table:
    a, b, k = str(state.query()), str(state.query("other")), state.number("k", 20)
    # The cells are those of the whole corpus, so their lines are too.
    whole = state.only(["c"])
    return Table(
        state.call("explain", a, b, k=k),
        "The best-attested contexts that both words favour, in the whole corpus. They are examples "
        "of the company behind the similarity, which also weighs contexts that are merely alike.",
        {"context": "Context", "count_a": f"With {a}", "count_b": f"With {b}"}
        | {"ppmi_a": f"PPMI with {a}", "ppmi_b": f"PPMI with {b}"},
        _leading(
            state,
            "context",
            lambda row, name: lines_link(
                whole, q=b if name.endswith("_b") else a, near=row["context"]
            ),
        ),
        k=k,
        empty="These words favour no context in common.",
    )


def _concordance(state: State, k: int, skip: int, order: str, empty: str) -> Table:
    searched = state.searched()
    narrowing = {name: state.get(name) for name in ("near", "relation", "match", "punctuation")}
    asked = {"where": state.where(state.get("side")), "width": 12, "order": order, **narrowing}
    return Table(
        state.call("concordance", searched, k=k, skip=skip or None, **asked),
        link=lambda row, column: state.lasting().link(
            "/document",
            doc=row["doc_id"],
            segment=row["segment_id"],
            position=row["position"],
            length=len(row["match"]),
        ),
        whole=state.call("concordance", searched, k=k, **asked).with_all_rows(),
        template="lines.html",
        extras={"skip": skip, "is_paged": k == LINES_A_PAGE},
        empty=empty,
    )


@panel("Examples")
def examples(state: State) -> Table:
    return _concordance(state, 10, 0, "random", "No hits. Try fewer filters, or a wildcard.")


@panel("Lines")
def lines(state: State) -> Table:
    skip, order = state.number("skip", 0), state.get("order") or "reading"
    empty = "The hits end before this page." if skip else "No hits. Try fewer filters."
    return _concordance(state, LINES_A_PAGE, skip, order, empty)


def _sides(state: State) -> dict[str, Any]:
    against = state.reference() or state.where("b")
    return {"where": state.where("a"), "against": against, "across": state.across()}


def require_two_words(state: State) -> None:
    first, second = state.query(), state.query("other")
    are_kept = first in state.corpus and second in state.corpus
    if first == second or (
        are_kept and len(state.corpus.lookup([str(first), str(second)]).unique()) == 1
    ):
        raise QueryError(
            f"“{state.get('q')}” and “{state.get('other')}” are one word here. Choose another."
        )


def _difference(state: State, asked: Call, names: dict[str, str], lines: Any, **more: Any) -> Table:
    return Table(
        asked,
        f"A log ratio of 1 is twice as common in the first, and -1 half as common. Agreeing "
        f"counts the first's sources that lean the same way. {_TESTED}",
        names
        | {"log_ratio": "Log ratio", "agreeing": "Agreeing", **_SOURCES, "q_value": "Evidence"},
        _leading(state, next(iter(names)), lines),
        **more,
    )


def _side(row: Row, column: str) -> str:
    """A count leads to its own side's lines, and a score to the side that has more."""
    if column in ("frequency", "count", "reference_frequency", "other_count"):
        return "a" if column in ("frequency", "count") else "b"
    return "b" if row.get("log_ratio", 0) < 0 else "a"


@panel("Keywords")
def keywords(state: State) -> Table:
    k = state.number("k", 20)

    def link(row: Row, column: str) -> str | None:
        side, word = _side(row, column), escaped(row["word"])
        if side == "b" and (other := state.get("reference")):
            return lines_link(state.only([]), c=other, q=word)
        return lines_link(state, q=word, side=side)

    return _difference(
        state,
        state.call("keyness", **_sides(state), k=k),
        {"word": "Word", "frequency": "In A", "reference_frequency": "In B"},
        link,
        chart=state.call("plot.keyness", **_sides(state), k=k),
        k=k,
    )


@panel("Contrasting collocates")
def contrast(state: State) -> Table:
    k, other = state.number("k", 20), state.get("other")
    if other:
        require_two_words(state)
    names = ("In A", "In B") if other is None else (f"With {state.get('q')}", f"With {other}")

    def link(row: Row, column: str) -> str | None:
        side, near = _side(row, column), row["context"]
        if other is None:
            return lines_link(state, near=near, side=side)
        return lines_link(state, near=near, q=other if side == "b" else state.get("q"))

    return _difference(
        state,
        state.call("contrast", state.query(), state.query("other"), **scope_of(state), k=k)
        if other
        else state.call("contrast", state.query(), **_sides(state), k=k),
        {"context": "Word", "count": names[0], "other_count": names[1]},
        link,
        k=k,
    )


@panel("Change of meaning")
def meaning(state: State) -> Table:
    k, word = state.number("k", 15), state.get("q")
    return Table(
        state.call("meaning_change", **_sides(state), words=word and [word], k=k),
        "Words whose company differs more between the groups than that of other words as common.",
        {"word": "Word", "change": "Change", "neighbours": "In A, like"}
        | {
            "other_neighbours": "In B, like",
            "contexts": "In A, near",
            "other_contexts": "In B, near",
        }
        | {**_SOURCES, "q_value": "Evidence"},
        _leading(
            state,
            "word",
            lambda row, column: lines_link(
                state, q=escaped(row["word"]), side="b" if column.startswith("other_") else "a"
            ),
        ),
        k=k,
        empty="No word is used often enough in two sources of each group.",
    )


@panel("Words")
def word_list(state: State) -> Table:
    k = state.number("k", 20)
    asked = state.call("word_list", k=k, **scope_of(state))
    if (hidden := _hidden_words(state)) and state.corpus.settings.has_text:
        asked = state.call("ngrams", 1, k=k, exclude=hidden, **scope_of(state))
    if not state.corpus.settings.has_text and state.where() is None:
        columns = "word, frequency, document_count AS documents"
        listed = f"SELECT {columns} FROM vocabulary ORDER BY frequency DESC, word LIMIT {k}"
        asked = state.call("sql", listed)
    return _listed(state, asked, k, lambda row, column: lines_link(state, q=escaped(row["word"])))


@panel("N-grams")
def ngrams(state: State) -> Table:
    k = state.number("k", 20)
    return _listed(
        state,
        state.call(
            "ngrams", state.number("n", 3), k=k, exclude=_hidden_words(state), **scope_of(state)
        ),
        k,
        lambda row, column: lines_link(state, q=escaped(row["word"]), punctuation="stop"),
    )


@panel("Documents")
def documents(state: State) -> Table:
    k, where = state.number("k", 20), state.where()
    chosen = "" if where is None else f" WHERE {where}"
    shown = {facet.name: facet.name for facet in metadata(state.facets)[:8]}
    return Table(
        state.call("sql", f"FROM documents{chosen} ORDER BY doc_id"),
        shape=lambda rows: rows.head(k),
        headings={"doc_id": "Document", **shown, "token_count": "Tokens"},
        link=lambda row, column: state.lasting().link("/document", doc=row["doc_id"]),
        k=k,
        extras={"as_written": ["doc_id", *shown]},
    )


@panel("Settings")
def settings(state: State) -> Table:
    return Table(state.call("sql", "FROM settings"), headings={"name": "Setting", "value": "Value"})
