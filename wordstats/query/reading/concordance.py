"""From a query, or a row of any table, back to the text."""

from collections.abc import Sequence
from dataclasses import asdict

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.store import Store
from wordstats.errors import SettingsError, collected_warnings
from wordstats.query import hits
from wordstats.query.hits import lines, sheets
from wordstats.query.question import Question, asking
from wordstats.query.reading.filters import LineFilter, filtered_hits
from wordstats.query.reading.paging import Page, shown_hits
from wordstats.syntax.columns import metadata_names, quoted
from wordstats.syntax.cql import Queries

__all__ = ["LineFilter", "Page", "concordance"]

_OF_PAIRS = {"distance": "INTEGER", "weight": "DOUBLE"}
_TEXT = {name: f"shown_hits.{quoted(name)}" for name in ("left", "match", "right")}
_TRAILING = ("source_path", "segment_id", "position", "total_hits")
OWN_COLUMNS = ("doc_id", *_TEXT, *_OF_PAIRS, *_TRAILING)


def concordance(
    store: Store, query: Queries, punctuation: str, only: LineFilter, page: Page, scope: Scope
) -> pl.DataFrame:
    store.require_text()
    if scope.keys and page.sample is None:
        raise SettingsError("No sample is asked for.", "Give {sample} too, or leave out {per}.")
    with asking(store, scope) as question:
        found, has_marks = filtered_hits(question, query, punctuation, only)
        shown = shown_hits(question, found, page)
        cut = cut_lines(shown, lines.spans_of(question, shown, has_marks), page.width, only.pairs)
        if page.sample is None:
            return _table(question, cut, _columns_of_hits(only.pairs))
        sheet = _to_label(question, shown, has_marks).with_columns(
            *_table(question, cut, _TEXT, sheets.COLUMNS),
            query=pl.lit(_described(store, query, punctuation, only, scope)),
            selection=pl.lit(None if scope.where is None else str(scope.where), pl.String),
        )
        return sheets.with_fingerprints(question.runner, sheet)


def cut_lines(shown: Query, spans: Query, width: object, has_pairs: bool) -> Query:
    return sql(
        "queries/reading/cut_lines",
        hits_in_segments=sql("queries/hits/hits_in_segments", hits=shown, segments=spans),
        width=width,
        other=Fragment("near_position" if has_pairs else "NULL"),
    )


def _columns_of_hits(has_pairs: bool) -> dict[str, str]:
    return _TEXT | {
        name: f"shown_hits.{name}" if has_pairs else f"NULL::{kind}"
        for name, kind in _OF_PAIRS.items()
    }


def _described(
    store: Store, query: Queries, punctuation: str, only: LineFilter, scope: Scope
) -> str:
    """All but the documents that decides which hits a sample stands for."""
    with collected_warnings():
        label = hits.read(store, query, punctuation).label
    choices = asdict(only) | {"punctuation": punctuation, "per": " and ".join(map(str, scope.keys))}
    usual = {"by": "word", "punctuation": "ignore"}
    named = [
        f"{name} {value}" for name, value in choices.items() if value and value != usual.get(name)
    ]
    return ", ".join([label, *named])


def _table(
    question: Question, shown: Query, of_hits: dict[str, str], added: Sequence[str] = ()
) -> pl.DataFrame:
    """Each line's place and metadata, with some columns `of_hits`. The caller's are `added`."""
    metadata = list(question.runner.column_types(table("documents")))[3:]
    names = metadata_names(metadata, ["doc_id", *added, *of_hits, *_TRAILING])
    columns = [
        "documents.doc_id",
        *(f"{value} AS {quoted(name)}" for name, value in of_hits.items()),
        *(f"documents.{quoted(name)} AS {quoted(alias)}" for name, alias in names.items()),
    ]
    rows = sql("queries/reading/lines", shown_hits=shown, columns=Fragment(", ".join(columns)))
    return question.runner.answer(rows, f"Python adds {', '.join(added)}." if added else "")


def _to_label(question: Question, shown: Query, has_marks: bool) -> pl.DataFrame:
    """Each line's name and an empty label. One from a group has its stratum and weight too."""
    drawn = question.runner.frame(shown).sort("line")
    named = lines.places_of(question, drawn, has_marks).select(
        "line", label=pl.lit(None, pl.String)
    )
    if not question.selection.group_names:
        return named
    number = pl.col("group_id").rank("dense")
    stratum = sheets.stratum_name(number, number.max(), pl.col("group_hits"))
    return named.hstack(drawn.select(stratum, weight="sample_weight"))
