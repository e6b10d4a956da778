"""What each page holds. Its tables arrive one by one, so that a slow one holds up no other."""

import re
from typing import Any

import polars as pl

from wordstats.errors import QueryError, UnknownWordError, listing
from wordstats.explorer import panels
from wordstats.explorer.facets import metadata
from wordstats.explorer.state import State
from wordstats.settings.stop_lists import stop_list

Page = dict[str, Any]
DOCUMENTS_A_PAGE = 25
_SUGGESTED_WORDS = 8


def corpus(state: State) -> Page:
    if name := state.get("c"):
        state.site.shelf.warm(name)
    common = state.function_words
    words = state.corpus.sql(
        "SELECT word FROM vocabulary WHERE kept AND length(word) > 4 AND word NOT IN "
        "(SELECT unnest(?::VARCHAR[])) "
        "ORDER BY frequency * sqrt(frequency / document_count) DESC, word LIMIT ?",
        [list(stop_list(common) or ()) if isinstance(common, str) else common, _SUGGESTED_WORDS],
    )
    facets = [facet for facet in metadata(state.facets) if facet.name != "source_path"]
    return {
        "title": "The corpus",
        "panels": ["word_list", "ngrams", "documents", "settings"],
        "size": state.size(state.where()),
        "suggested": words["word"].to_list(),
        "span": next((facet for facet in facets if facet.is_range and facet.name != "part"), None),
        "grouping": min(
            (f for f in facets if f.choices and not f.is_range),
            key=lambda f: len(f.values),
            default=None,
        ),
    }


def word(state: State) -> Page:
    query = state.get("q") or ""
    is_word = query in state.corpus or not re.search(r"[\s*?|\[<]", query)
    is_parsed = "relation" in state.corpus.contents.attributes
    by = panels.default_group(state)
    shown = ["frequency", *["groups"] * bool(by), "collocates"]
    shown += (
        ["neighbours", "examples", *["sketch"] * is_parsed] if is_word else ["matches", "examples"]
    )
    steps = _step_options(state, by)
    page = {"title": query or "Word", "panels": shown if query else [], "by": by, "steps": steps}
    if is_parsed and _is_only_a_lemma(state, query):
        return page | {"panels": ["sketch"]}
    return page | _unknown(state, "q")


def concordance(state: State) -> Page:
    title = state.get("sense") or state.get("q") or state.get("category") or state.get("label")
    page = {"title": title or "Concordance", "panels": ["lines"] if title else []}
    return page if state.get("relation") else page | _unknown(state, "q")


def why(state: State) -> Page:
    return {"title": f"{state.get('q') or ''} and {state.get('other') or ''}", "panels": ["shared"]}


def compare(state: State) -> Page:
    page: Page = {"title": "Compare", "panels": [], "others": _other_corpora(state)}
    if state.get("other"):
        if unknown := _unknown(state, "q") or _unknown(state, "other"):
            return page | unknown
        panels.require_two_words(state)
        return page | {"panels": ["contrast", "shared"]}
    if state.is_comparing:
        sizes = [state.size(state.where(side)) for side in "ab"]
        shown = ["keywords", *["contrast"] * bool(state.get("q")), "meaning"]
        return page | {"panels": shown, "sizes": sizes} | _unknown(state, "q")
    return page | {"panels": ["keywords"] * bool(state.get("reference"))}


def concepts(state: State) -> Page:
    shown, by = [], panels.default_group(state)
    if state.get("dictionary") or state.get("lexicon"):
        shown = ["categories", *["category_groups"] * bool(by), "entries"]
    elif state.get("topics"):
        shown = ["topics", *["passages"] * bool(state.get("topic"))]
    elif state.get("senses"):
        return {"title": "Concepts", "panels": ["senses"], "by": by} | _unknown(state, "q")
    steps = _step_options(state, by)
    return {"title": "Concepts", "panels": shown, "by": by, "steps": steps}


def mend(state: State) -> Page:
    skip, where = state.number("skip", 0), state.where()
    chosen = f"FROM documents WHERE {where or 'true'} ORDER BY doc_id LIMIT ? OFFSET ?"
    rows = state.corpus.sql(chosen, [DOCUMENTS_A_PAGE, skip])
    columns = [
        name for name in rows.columns[3:] if name in state.facets or rows[name].dtype == pl.Null
    ]
    return {
        "title": "Mend the corpus",
        "panels": ["duplicates"] * state.corpus.settings.has_text,
        "rows": rows.to_dicts(),
        "columns": list(dict.fromkeys([*columns[:40], *_new_columns(state, rows.columns)])),
        "skip": skip,
        "step": DOCUMENTS_A_PAGE,
        "total": state.size(where)["documents"],
        "unchangeable": state.site.shelf.why_unchangeable(state.corpus),
    }


def _new_columns(state: State, stored: list[str]) -> list[str]:
    typed = [name.strip() for name in state.all("column") if name.strip()]
    for name in typed:
        if alike := [old for old in stored if old != name and old.lower() == name.lower()]:
            raise QueryError(f"There is a column “{alike[0]}” already. Choose another name.")
    return typed


def document(state: State) -> Page:
    doc_id = state.number("doc", 0)
    if doc_id not in state.facets["doc_id"].values:
        raise QueryError(f"There is no document {doc_id}. The corpus page lists them all.")
    about = state.corpus.sql("FROM documents WHERE doc_id = ?", [doc_id]).row(0, named=True)
    segment = state.number("segment", 0) if state.get("segment") else None
    position = state.number("position", 0) if state.get("position") else None
    length, start = state.number("length", 0), None
    if line := state.get("line"):
        for hit in state.corpus.concordance(pl.DataFrame({"line": [line]}), k=1).to_dicts():
            segment, position, length = hit["segment_id"], hit["position"], len(hit["match"])
    centre = state.number("around", 0) if state.get("around") else segment
    if segment is not None and position is not None:
        start = next(iter(state.corpus.passage(doc_id, segment, position, reach=0)["start"]), None)
    return {
        "title": state.corpus.contents.names_of(pl.Series([doc_id]))[0],
        "panels": [],
        "about": about,
        "segments": state.corpus.passage(doc_id, centre).to_dicts(),
        "marked": None if start is None else (segment, start, start + length),
    }


def _step_options(state: State, by: str | None) -> list[tuple[int, int]]:
    return [(step, step) for step in state.facet(by).steps] if by else []


def _unknown(state: State, name: str) -> Page:
    """What to show in the place of the tables, if the corpus lacks a word that was typed."""
    try:
        if state.get(name) and isinstance(query := state.query(name), str):
            _look_up(state, query)
    except UnknownWordError as error:
        # The page offers the suggestions as links.
        cause = error.cause.removesuffix(f" Did you mean {listing(error.suggestions)}?")
        return {"panels": [], "unknown": cause, "meant": error.suggestions, "misspelt": name}
    return {}


def _look_up(state: State, query: str) -> None:
    try:
        state.corpus.lookup(query)
    except UnknownWordError:
        # It may be a phrase or a pattern, which only a search can tell.
        state.corpus.frequency(query)


def _is_only_a_lemma(state: State, query: str) -> bool:
    if not query or not _unknown(state, "q"):
        return False
    found = "FROM annotations WHERE lemma = ? LIMIT 1"
    return bool(
        state.corpus.sql(
            found, [query.lower() if state.corpus.settings.lowercase else query]
        ).height
    )


def _other_corpora(state: State) -> list[str]:
    listed = state.site.shelf.listed()
    return [path.stem for path in listed if path.resolve() != state.corpus.path]


PAGES = {
    page.__name__: page
    for page in (corpus, word, concordance, why, compare, concepts, mend, document)
}
