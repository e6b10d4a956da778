"""Concordance lines as they are laid out on a page."""

import re
import unicodedata
from typing import Any

import polars as pl

from wordstats.explorer.facets import metadata
from wordstats.explorer.state import State

_CONTEXT_CHARACTERS = 90
_DIRECTION_MARKS = "[\u202a-\u202e\u2066-\u2069]"


def laid_out(state: State, lines: pl.DataFrame) -> list[dict[str, Any]]:
    """Each with the text beyond its segment, its collocate marked, its direction and its source."""
    ids = lines["segment_id"]
    beside = state.corpus.contents.segments(pl.concat([ids - 1, ids, ids + 1]))
    texts = {(doc_id, number): _plain(text) for doc_id, number, text in beside.rows()}
    found = []
    for row in lines.iter_rows(named=True):
        before, own, after = (
            texts.get((row["doc_id"], row["segment_id"] + n), "") for n in (-1, 0, 1)
        )
        left, match, right = (_plain(row[part]) for part in ("left", "match", "right"))
        whole = left + match + right
        found.append(
            {
                "row": row,
                "earlier": before[-_CONTEXT_CHARACTERS:] * own.startswith(whole),
                "left": _marked(left, state.get("near")),
                "match": match,
                "right": _marked(right, state.get("near")),
                "later": after[:_CONTEXT_CHARACTERS] * own.endswith(whole),
                "is_right_to_left": _is_right_to_left(whole),
                "source": _source(state.document(row["doc_id"]), shown_columns(state)),
            }
        )
    return found


def shown_columns(state: State) -> list[str]:
    chosen = [state.facet(name).name for name in state.all("show")]
    names = [facet.name for facet in metadata(state.facets)]
    first = sorted(names, key=lambda name: name != "title")[:2]
    return chosen or sorted(first, key=lambda name: state.facet(name).is_range)


def _source(document: dict[str, Any], columns: list[str]) -> list[Any]:
    document = document | {"source_path": (document["source_path"] or "").split("/")[-1] or None}
    values = [document[name] for name in columns if document[name] is not None]
    return values or [f"document {document['doc_id']}"]


def _plain(text: str) -> str:
    """The page sets each line's direction itself."""
    return re.sub(_DIRECTION_MARKS, "", text)


def _marked(text: str, word: str | None) -> list[str]:
    """Pieces, of which every second is the word."""
    return re.split(rf"(?i)(?<!\w)({re.escape(word)})(?!\w)", text) if word else [text]


def _is_right_to_left(text: str) -> bool:
    kinds = [unicodedata.bidirectional(letter) for letter in text]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")
