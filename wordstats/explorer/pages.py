"""What each page holds. Its tables arrive one by one, so that a slow one holds up no other."""

import re
from typing import Any

import polars as pl

from wordstats.arguments import SHAPES
from wordstats.display import steps
from wordstats.errors import QueryError, UnknownWordError, listing
from wordstats.explorer import facets
from wordstats.explorer.facets import Facet
from wordstats.explorer.panels import comparing, time
from wordstats.explorer.panels.shared import default_group
from wordstats.explorer.state import State

Page = dict[str, Any]

DOCUMENTS_A_PAGE = 25
_THEMES, _TYPE_SIZES, _PROFILES, _BARS = 36, 5, 4, 7


def corpus(state: State) -> Page:
    documents, themes = state.documents(state.where()), state.corpus.contents.themes(_THEMES)
    sizes = (_TYPE_SIZES * (pl.col("frequency").rank() - 1) / pl.len()).floor().cast(pl.Int32)
    telling = [
        facet
        for facet in facets.metadata(state.facets)
        if len(facet.values) < len(facet.cells) or facet.name.lower() in ("year", "date")
    ]
    has_text = state.corpus.settings.has_text
    return {
        "title": state.corpus.path.stem if state.corpus.path else "This corpus",
        "panels": ["words", *(["ngrams"] if has_text else []), "documents"],
        "documents": documents,
        "themes": themes.with_columns(size=sizes).sort("word").to_dicts(),
        "profiles": [_profile(facet, documents) for facet in telling[:_PROFILES]],
    }


def _profile(facet: Facet, documents: pl.DataFrame) -> Page:
    """How the documents fall on a column: along it, or by its commonest values."""
    cells = documents[facet.name].drop_nulls()
    step = steps.steps_for(facet.values, 2 * _BARS)[-1]
    counts = steps.starts_of(cells, step).alias("value").value_counts()
    is_ordered = facet.is_range and len(counts) <= 3 * _BARS
    counts = (
        counts.sort("value")
        if is_ordered
        else counts.sort(-pl.col("count").cast(pl.Int64), "value")
    )
    shown = counts if is_ordered else counts.head(_BARS)
    return {
        "facet": facet,
        "step": step,
        "is_ordered": is_ordered,
        "more": len(counts) - len(shown),
        "bars": shown.with_columns(
            name=steps.spelt_out(shown["value"], facet.stepped(step)),
            share=100 * pl.col("count") / pl.max("count"),
        ).to_dicts(),
    }


def word(state: State) -> Page:
    query, by = state.get("q") or "", default_group(state)
    is_word = query in state.corpus or not re.search(r"""[\s*?|\[<"“]""", query)
    is_parsed, settings = "relation" in state.corpus.contents.attributes, state.corpus.settings
    wanted = {
        "frequency": True,
        "groups": by and settings.has_counts,
        "collocates": True,
        "neighbours" if is_word else "matches": True,
        "examples": settings.has_text,
        "sketch": is_word and is_parsed and settings.has_text,
    }
    page = {"title": query or "Word", "panels": _chosen(wanted) if query else [], "by": by}
    unknown = _unknown(state, "q")
    if unknown and is_parsed and _is_a_lemma(state, query):
        return page | {"panels": ["sketch"]}
    return page | unknown


def concordance(state: State) -> Page:
    title = state.get("sense") or state.get("q") or state.get("category") or state.get("label")
    page = {"title": title or "Concordance", "panels": ["lines"] if title else []}
    return page if state.get("relation") else page | _unknown(state, "q")


def why(state: State) -> Page:
    return {"title": f"{state.get('q') or ''} and {state.get('other') or ''}", "panels": ["shared"]}


def change(state: State) -> Page:
    ranges = [(facet.name, facet.name) for facet in facets.ranges(state.facets)]
    shown = _chosen({"trends": ranges, "periods": ranges and not state.get("near")})
    page = {"title": "Time", "panels": shown, "ranges": ranges, "shapes": SHAPES}
    return page | {"by": time.along(state) if ranges else None} | _unknown(state, "near")


def compare(state: State) -> Page:
    others = [p.stem for p in state.site.shelf.listed() if p.resolve() != state.corpus.path]
    page: Page = {"title": "Compare", "panels": [], "others": others}
    if state.get("other"):
        if unknown := _unknown(state, "q") or _unknown(state, "other"):
            return page | unknown
        comparing.require_two_words(state)
        return page | {"panels": ["contrast", "shared"]}
    if state.is_comparing:
        settings = state.corpus.settings
        wanted = {
            "keywords": True,
            "contrast": state.get("q") and settings.has_text,
            "meaning": settings.has_text and settings.dimensions,
        }
        sides = [state.documents(state.where(side)) for side in "ab"]
        return page | {"panels": _chosen(wanted), "sides": sides} | _unknown(state, "q")
    return page | {"panels": _chosen({"keywords": state.get("reference")})}


def concepts(state: State) -> Page:
    by = default_group(state)
    page: Page = {"title": "Concepts", "panels": [], "by": by}
    if state.get("upper") or state.get("weighted"):
        return page | {"panels": ["scale"], "by": state.column("by")}
    if state.get("topics"):
        wanted = {"topics": True, "passages": state.get("topic"), "topic_groups": by}
        return page | {"panels": _chosen(wanted)}
    if state.get("senses"):
        shown = _chosen({"senses": True, "sense_groups": by})
        return page | {"panels": shown} | _unknown(state, "q")
    if state.get("dictionary") or state.get("lexicon"):
        return page | {
            "panels": _chosen({"categories": True, "category_groups": by, "entries": True})
        }
    return page


def mend(state: State) -> Page:
    skip, documents = state.number("skip", 0), state.documents(state.where())
    rows = documents.slice(skip, DOCUMENTS_A_PAGE)
    columns = [
        name for name in rows.columns[3:] if name in state.facets or rows[name].dtype == pl.Null
    ]
    return {
        "title": "Manage the corpus",
        "panels": _chosen({"duplicates": state.corpus.settings.has_text}),
        "rows": list(
            zip(state.corpus.contents.names_of(rows["doc_id"]), rows.to_dicts(), strict=True)
        ),
        "stored": rows.columns[3:],
        "columns": list(dict.fromkeys([*columns[:40], *_new_columns(state, rows.columns)])),
        "skip": skip,
        "step": DOCUMENTS_A_PAGE,
        "total": len(documents),
        "labels": state.corpus.samples()["labelled"].sum(),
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
    about, marks = state.document(doc_id), _marks(state, doc_id)
    centre = state.number("around", 0) if state.get("around") else min(marks, default=None)
    return {
        "title": state.corpus.contents.names_of(pl.Series([doc_id]))[0],
        "panels": [],
        "about": about,
        "segments": state.corpus.passage(doc_id, centre).to_dicts(),
        "marks": marks,
    }


def _marks(state: State, doc_id: int) -> dict[int, tuple[int, int]]:
    """For each segment, the characters that the address points at. A passage has several."""
    places = []
    if line := state.get("line"):
        hits = state.corpus.concordance(pl.DataFrame({"line": [line]}), k=None, width=0)
        places = hits.select("segment_id", "position", pl.col("match").str.len_chars()).rows()
    elif state.get("segment"):
        places = [tuple(state.number(name, 0) for name in ("segment", "position", "length"))]
    return {
        segment: (start, start + length)
        for segment, position, length in places
        for start in state.corpus.passage(doc_id, segment, position, reach=0)["start"].drop_nulls()
    }


def _chosen(wanted: dict[str, Any]) -> list[str]:
    return [name for name, is_wanted in wanted.items() if is_wanted]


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
        state.corpus.frequency(query, across=False)


def _is_a_lemma(state: State, query: str) -> bool:
    try:
        return not state.corpus.sketch(query, k=1, across=False).is_empty()
    except UnknownWordError:
        return False


PAGES = {
    page.__name__: page
    for page in (corpus, word, concordance, why, compare, concepts, mend, document)
} | {"time": change}
