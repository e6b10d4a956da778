"""The tables about the corpus as a whole."""

import polars as pl

from wordstats.explorer import facets
from wordstats.explorer.panel import Panel, Row, call, panel
from wordstats.explorer.panels.shared import hidden_words, lines_link, scope_of, word_list
from wordstats.explorer.state import State
from wordstats.syntax.plain import escaped


@panel("Words")
def words(state: State) -> Panel:
    k, settings = state.number("k", 15), state.corpus.settings
    if not settings.has_counts:
        asked = call("lookup", state.corpus.contents.commonest(k)["word"].to_list())
    elif hidden := hidden_words(state):
        asked = call("ngrams", 1, k=k, exclude=hidden, **scope_of(state))
    else:
        asked = call("word_list", k=k, **scope_of(state))
    return word_list(state, asked, lambda row, column: lines_link(state, q=escaped(row["word"])))


@panel("Phrases")
def ngrams(state: State) -> Panel:
    given = {"k": state.number("k", 15), "exclude": hidden_words(state), **scope_of(state)}
    return word_list(
        state,
        call("ngrams", state.number("n", 3), **given),
        lambda row, column: lines_link(state, q=escaped(row["word"]), punctuation="stop"),
    )


@panel("Documents")
def documents(state: State) -> Panel:
    k = state.number("k", 15)
    shown = {f.name: f.name for f in facets.metadata(state.facets)[:8] if f.name != "source_path"}

    def named(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.head(k).with_columns(
            source_path=state.corpus.contents.names_of(rows["doc_id"].head(k))
        )

    return Panel(
        call("documents", state.where()),
        headings={"source_path": "Document", **shown, "token_count": "Tokens"},
        link=lambda row, column: (
            state.lasting().link("/document", doc=row["doc_id"])
            if column == "source_path"
            else None
        ),
        shape=named,
        k=k,
        extras={"as_written": list(shown)},
    )


@panel("Duplicates")
def duplicates(state: State) -> Panel:
    k = state.number("k", 10)

    def described(doc_id: int) -> Row:
        start = " ".join(state.corpus.passage(doc_id, reach=10)["text"])
        return {"doc_id": doc_id, "about": state.document(doc_id), "text": start}

    return Panel(
        call("duplicates"),
        "Documents that share 80% of their text. Two people can give the same short answer, so "
        "read both and tick only what should go.",
        shape=lambda rows: rows.head(k).with_columns(total=len(rows)),
        k=k,
        template="duplicates.html",
        extras={"described": described},
        empty="No document repeats another.",
    )
