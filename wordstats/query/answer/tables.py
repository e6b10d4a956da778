"""Finish a question's rows: name their groups, and say how sure each is."""

from collections.abc import Collection

import polars as pl

from wordstats.db.statements import Fragment, Query, sql
from wordstats.query.answer.intervals import Estimate, with_interval
from wordstats.query.question import Question
from wordstats.syntax.columns import metadata_names, quoted


def table(
    question: Question,
    rows: Query,
    estimate: Estimate | None = None,
    *,
    hidden: Collection[str] = (),
    name_source: bool = False,
    added: str = "",
    taken: Collection[str] = (),
) -> pl.DataFrame:
    """The rows in their own order, with the groups' columns in the place of group_id.

    With `across`, each gains its sources and an interval of the `estimate`. `added` tells the
    reader of the SQL what else Python will add, whose names are `taken` from the groups.
    """
    runner, selection = question.runner, question.selection
    rows = runner.keep(sql("queries/answer/numbered_rows", ordered=rows))
    names = [name for name in runner.column_types(rows) if name not in ("row_id", *hidden)]
    terms = None
    if estimate and selection.scope.across is not None:
        terms = runner.keep(estimate.terms(shown_rows=rows))
        sources = estimate.sources or selection.sources
        rows = sql("queries/answer/sourced_rows", shown_rows=rows, terms=terms, sources=sources)
        named = ["top_source", "text_share"] * name_source
        names += [name for name in ("sources", "top_share", *named) if name not in hidden]
        added += (
            f" Python adds low and high, the 95% interval of {estimate.column}, from the step"
            f" {terms.origin and terms.origin.name}: see sql/queries/answer/jackknife.sql."
        )
    columns = [quoted(name) for name in names if name != "group_id"]
    if selection.group_names:
        rows = sql("queries/answer/grouped_rows", shown_rows=rows, documents=selection.documents)
        at = names.index("group_id")
        used = [*names, *taken, *(["low", "high"] if terms else [])]
        columns[at:at] = _group_columns(selection.group_names, used)
    shown = sql("queries/answer/answer", shown_rows=rows, columns=Fragment(", ".join(columns)))
    found = runner.answer(shown, added.strip())
    return with_interval(runner, found, terms, estimate) if terms and estimate else found


def _group_columns(names: tuple[str, ...], taken: list[str]) -> list[str]:
    used, columns = [name for name in taken if name != "group_id"], []
    for number, name in enumerate(names, 1):
        used.append(metadata_names([name], taken=used)[name])
        columns.append(f"key_{number} AS {quoted(used[-1])}")
    return columns
