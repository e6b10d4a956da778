"""The tables about one word or query."""

from contextlib import suppress

from wordstats.errors import UnknownWordError
from wordstats.errors.cures import Message
from wordstats.explorer.panel import Panel, call, panel
from wordstats.explorer.panels.shared import (
    RATES,
    SOURCES,
    by_group,
    default_group,
    hidden_words,
    leading,
    lines_link,
    scope_of,
    word_list,
)
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped

LINES_A_PAGE = 50
ORDERS = {
    "reading": "Reading order",
    "L1,L2,L3": "Words before",
    "R1,R2,R3": "Words after",
    "match": "The match",
    "random": "At random",
}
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


@panel("Frequency")
def frequency(state: State) -> Panel:
    return Panel(
        call("frequency", state.query(), **scope_of(state)),
        link=lambda row, column: lines_link(state),
        template="headline.html",
    )


@panel("Where it is used")
def groups(state: State) -> Panel:
    return by_group(
        state,
        default_group(state),
        lambda group_by: call("frequency", state.query(), group_by, **scope_of(state)),
        {"name": "", **RATES},
        lambda row: {},
    )


@panel("What it matches")
def matches(state: State) -> Panel:
    asked = call("word_list", state.query(), k=state.number("k", 10), **scope_of(state))
    return word_list(state, asked, lambda row, column: lines_link(state, match=row["word"]))


@panel("Collocates")
def collocates(state: State) -> Panel:
    k = state.number("k", 15)
    asked = call("collocates", state.query(), k=k, exclude=hidden_words(state), **scope_of(state))
    return Panel(
        asked,
        f"The words within {state.corpus.settings.window} tokens, most typical first. A PMI above "
        "0 means that they meet more often than by chance.",
        {"context": "Word", "count": "Count", "log_dice": "logDice", "pmi": "PMI", **SOURCES},
        leading(state, "context", lambda row, column: lines_link(state, near=row["context"])),
        chart=asked,
        k=k,
    )


@panel("Word sketch")
def sketch(state: State) -> Panel:
    k, lemma = state.number("k", 5), str(state.query())
    # A lemma may never stand in the text as it is.
    with suppress(UnknownWordError):
        lemma = state.corpus.lookup(lemma)["lemma"][0]
    return Panel(
        call("sketch", lemma, k=k, **scope_of(state)),
        f"The words in each grammatical relation with any form of “{lemma}”.",
        {"collocate": "Word", "count": "Count", "log_dice": "logDice", **SOURCES},
        lambda row, _: lines_link(state, q=lemma, relation=row["relation"], near=row["collocate"]),
        k=k,
        extras={
            "split_by": "relation",
            "glosses": _RELATIONS,
            "parts": None if state.get("k") else _RELATIONS_AT_FIRST,
        },
    )


@panel("Neighbours")
def neighbours(state: State) -> Panel:
    k, space = state.number("k", 15), state.corpus.contents.best_space
    advice = Message("Vectors would give better neighbours.", "Run {update()}.", dimensions=300)
    # Only vectors can follow a word into some of the documents.
    where = None if space == "ppmi" else state.where()
    whose = "it" if where is None else "its uses in these documents"
    return Panel(
        call("most_similar", state.query(), k=k, where=where),
        f"Words that keep like company to {whose}. Their counts are of the whole corpus.",
        {"word": "Word", "similarity": "Similarity", "frequency": "Uses", **SOURCES},
        leading(
            state,
            "word",
            lambda row, column: (
                lines_link(state.only(["c"]), q=escaped(row["word"]))
                if column != "similarity" or "about" in row
                else state.lasting().link("/why", other=row["word"])
            ),
        ),
        chart=call("neighbours", state.query(), k=k, where=where),
        k=k,
        extras={"advice": advice if space == "ppmi" else None},
    )


@panel("Shared contexts")
def shared(state: State) -> Panel:
    a, b, k = str(state.query()), str(state.query("other")), state.number("k", 20)
    # The cells are those of the whole corpus, so their lines are too.
    whole = state.only(["c"])
    return Panel(
        call("explain", a, b, k=k),
        "The best-attested contexts that both words favour, in the whole corpus. They are examples "
        "of the company behind the similarity, which also weighs contexts that are merely alike.",
        {"context": "Context", "count_a": f"With {a}", "count_b": f"With {b}"}
        | {"ppmi_a": f"PPMI with {a}", "ppmi_b": f"PPMI with {b}"},
        leading(
            state,
            "context",
            lambda row, name: lines_link(
                whole, q=b if name.endswith("_b") else a, near=row["context"]
            ),
        ),
        k=k,
        empty="These words favour no context in common.",
    )


def _concordance(state: State, k: int, skip: int, order: str, empty: str) -> Panel:
    searched = state.searched()
    narrowing = {name: state.get(name) for name in ("near", "relation", "match", "punctuation")}
    asked = {"where": state.where(state.get("side")), "width": 12, "order": order, **narrowing}
    return Panel(
        call("concordance", searched, k=k, skip=skip or None, **asked),
        link=lambda row, column: state.lasting().link(
            "/document",
            doc=row["doc_id"],
            segment=row["segment_id"],
            position=row["position"],
            length=len(row["match"]),
        ),
        template="lines.html",
        extras={"skip": skip, "is_paged": k == LINES_A_PAGE},
        empty=empty,
    )


@panel("Examples")
def examples(state: State) -> Panel:
    return _concordance(state, 10, 0, "random", "No hits. Try fewer filters, or a wildcard.")


@panel("Lines")
def lines(state: State) -> Panel:
    skip, order = state.number("skip", 0), state.get("order") or "reading"
    empty = "The hits end before this page." if skip else "No hits. Try fewer filters."
    return _concordance(state, LINES_A_PAGE, skip, order, empty)
