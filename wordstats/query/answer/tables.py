"""Finish a question's rows: order their columns, and name their groups and their sources."""

from collections.abc import Collection

import polars as pl

from wordstats.arguments import LEAST_SOURCES
from wordstats.db.runner import Rows
from wordstats.db.statements import Fragment, Query, sql
from wordstats.errors import counted, warn
from wordstats.query.question import Question
from wordstats.syntax.columns import metadata_names, quoted

# Those of these that a method has come last, in this order.
EVIDENCE = (
    *("agreeing", "compared", "sources", "top_share", "top_source", "text_share"),
    *("low", "high", "p_value", "q_value", "verdict", "across"),
)
_FEW_DOCUMENTS = 1000  # as in sql/queries/scope/document_names.sql
_WORKINGS = (
    *("row_id", "word_id", "item", "doc_id", "is_one_source", "is_tested"),
    *("rate", "log_low", "log_high"),
)


def numbered(question: Question, rows: Query) -> Query:
    return question.runner.keep(sql("queries/answer/numbered_rows", ordered=rows))


def table(
    question: Question, rows: Query, *, hidden: Collection[str] = (), added: str = ""
) -> pl.DataFrame:
    """The rows in their own order, with the groups' columns in the place of group_id.

    `added` tells the reader of the SQL what Python will add.
    """
    rows = numbered(question, rows)
    names = [name for name in question.runner.column_types(rows) if name not in ("row_id", *hidden)]
    return question.runner.answer(_shown(question, rows, names), added)


def evidence_table(
    question: Question,
    rows: Query,
    *,
    hidden: Collection[str] = (),
    added: str = "",
    expects_intervals: bool = True,
) -> pl.DataFrame:
    """As `table`, for supported rows that have a row_id to be ordered by."""
    found = question.runner.answer(laid_out(question, rows, hidden), added)
    if "low" in found.columns and expects_intervals:
        warn_of_missing_intervals(found)
    return found


def laid_out(question: Question, rows: Query, hidden: Collection[str] = ()) -> Query:
    rows = question.runner.keep(rows)
    has = [n for n in question.runner.column_types(rows) if n not in (*_WORKINGS, *hidden)]
    names = [n for n in has if n not in EVIDENCE] + [n for n in EVIDENCE if n in (*has, "across")]
    rows = named(question, rows, _all_names(question))
    return _shown(question, rows, names, taken=(*EVIDENCE, "is_one_source"))


def _all_names(question: Question) -> Query | None:
    """Those of a few documents are the same for every answer."""
    runner, documents = question.runner, Query("documents")

    def load() -> Rows | None:
        names = sql("queries/scope/document_names", chosen=documents)
        return runner.rows(names) if runner.count(documents) <= _FEW_DOCUMENTS else None

    rows = question.store.loaded("document names", load) if question.store.is_constant else None
    return rows and runner.again(rows)


def named(question: Question, rows: Query, names: Query | None = None) -> Query:
    return sql(
        "queries/answer/named_rows",
        shown_rows=rows,
        document_names=names or sql("queries/scope/document_names", chosen=rows),
        across=question.selection.across,
    )


def warn_of_missing_intervals(found: pl.DataFrame) -> None:
    """A few such rows speak for themselves, by their verdicts."""
    lacking = found["low"].null_count()
    if 2 * lacking > len(found) and found["across"].count():
        warn(
            f"{counted(lacking, 'row')} of {len(found):,} {'has' if lacking == 1 else 'have'} no "
            f"interval. It takes {LEAST_SOURCES} sources in the group or on each side, and hits "
            "in more than one source.",
            "Widen the selection or the groups.",
        )


def _shown(question: Question, rows: Query, names: list[str], taken: Collection[str] = ()) -> Query:
    selection = question.selection
    columns = [quoted(name) for name in names if name != "group_id"]
    if selection.group_names and "group_id" in names:
        rows = sql("queries/answer/grouped_rows", shown_rows=rows, documents=selection.documents)
        at = names.index("group_id")
        columns[at:at] = _group_columns(selection.group_names, [*names, *taken])
    return sql("queries/answer/answer", shown_rows=rows, columns=Fragment(", ".join(columns)))


def _group_columns(names: tuple[str, ...], taken: list[str]) -> list[str]:
    used, columns = [name for name in taken if name != "group_id"], []
    for number, name in enumerate(names, 1):
        used.append(metadata_names([name], taken=used)[name])
        columns.append(f"key_{number} AS {quoted(used[-1])}")
    return columns
