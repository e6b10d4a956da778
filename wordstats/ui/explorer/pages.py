"""What each page holds. Its tables arrive one by one, so that a slow one holds up no other."""

import re
from typing import Any

from wordstats.errors import QueryError
from wordstats.ui.explorer import panels
from wordstats.ui.explorer.state import State

Page = dict[str, Any]


def corpus(state: State) -> Page:
    shown = ["word_list", "ngrams", "documents", "settings"]
    return {"title": "The corpus", "panels": shown, "info": state.corpus.info()}


def word(state: State) -> Page:
    query = (state.get("q") or "").strip()
    is_word = query in state.corpus or not re.search(r"[\s*?|\[<]", query)
    by = panels.default_group(state)
    shown = ["frequency", *["groups"] * bool(by), "collocates"]
    shown += ["neighbours", "examples", "sketch"] if is_word else ["matches", "examples"]
    steps = [(step, step) for step in state.facet(by).steps] if by else []
    return {"title": query or "Word", "panels": shown if query else [], "by": by, "steps": steps}


def concordance(state: State) -> Page:
    query = state.get("q")
    return {"title": query or "Concordance", "panels": ["lines"] if query else []}


def why(state: State) -> Page:
    return {"title": f"{state.get('q') or ''} and {state.get('other') or ''}", "panels": ["shared"]}


def compare(state: State) -> Page:
    shown = []
    if state.get("other"):
        shown = ["contrast", "shared"]
    elif state.condition("a") is not None:
        shown = ["keywords", *["contrast"] * bool(state.get("q")), "meaning"]
    return {"title": "Compare", "panels": shown}


def document(state: State) -> Page:
    doc_id = state.number("doc", 0)
    if doc_id not in state.facets["doc_id"].values:
        raise QueryError(f"There is no document {doc_id}. The corpus page lists them all.")
    about = state.corpus.sql("FROM documents WHERE doc_id = ?", [doc_id]).row(0, named=True)
    segment = state.number("segment", 0) if state.get("segment") else None
    centre = state.number("around", 0) if state.get("around") else segment
    start = None
    if segment is not None and state.get("position"):
        own = state.corpus.passage(doc_id, segment, state.number("position", 0), reach=0)
        start = next(iter(own["start"]), None)
    return {
        "title": str(about.get("title") or f"Document {doc_id}"),
        "panels": [],
        "about": about,
        "segments": state.corpus.passage(doc_id, centre).to_dicts(),
        "marked": None if start is None else (segment, start, start + state.number("length", 0)),
    }


PAGES = {page.__name__: page for page in (corpus, word, concordance, why, compare, document)}
