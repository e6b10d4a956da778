"""Each label's share of some lines or hits, with an interval that allows for their sources."""

from typing import Any

import numpy as np
import polars as pl
from scipy.special import betaincinv, chdtrc, ndtri, stdtrit

from wordstats.arguments import FALSE_DISCOVERIES, LEAST_SOURCES, Scope
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError
from wordstats.linalg.permutation import q_values
from wordstats.query import answer, counts, hits
from wordstats.query.answer.tables import EVIDENCE, warn_of_missing_intervals
from wordstats.query.hits import sheets
from wordstats.query.question import Question, asking

_WORKINGS = ("group_sources", "degrees_of_freedom", "effective_size")


def shares(store: Store, of: Any, scope: Scope) -> pl.DataFrame:
    store.require_text()
    with asking(store, scope) as question:
        label_counts, labels = _counted(question, of)
        label_counts = question.runner.keep(label_counts)
        rows = sql("queries/concepts/shares", label_counts=label_counts, labels=labels)
        basis = answer.Basis("label", label_counts, question.selection.sources)
        rows = answer.supported(question, answer.numbered(question, rows), basis)
        added = "Python turns the sizes into low, high, p_value and q_value, and a test's verdict."
        found = answer.evidence_table(question, rows, added=added)
    if found.is_empty():
        raise QueryError("These documents have none of the lines or hits.", "Widen {where}.")
    found = _with_interval(found)
    found = found.join(_tests(found), "label", maintain_order="left")
    differs = pl.when(pl.col("q_value") < FALSE_DISCOVERIES).then(pl.lit("Differs by group"))
    chance = differs.when(pl.col("q_value").is_not_null()).then(pl.lit("Could be chance"))
    found = found.with_columns(verdict=chance.otherwise("verdict"))
    own = [name for name in found.columns if name not in (*_WORKINGS, *EVIDENCE)]
    return found.select(*own, *(name for name in EVIDENCE if name in found.columns))


def _counted(question: Question, of: Any) -> tuple[Query, list[str]]:
    if not hits.is_frame(of):
        each = hits.read_each(question.store, of)
        if len(each) < 2:
            raise SettingsError("Shares are of two or more things, such as thou and you.")
        by_source = counts.of_queries(question, each, "ignore")
        return sql("queries/concepts/query_counts", source_counts=by_source), [
            a.label for a in each
        ]
    rows = sheets.labelled(sheets.located(question.runner, of))
    rows = rows.select("line", "doc_id", "label", "weight")
    labels = rows.group_by("label").agg(pl.col("weight").sum().round(6))
    given = question.runner.keep_frame("lines", rows)
    documents = question.selection.documents
    counted = sql("queries/concepts/label_counts", lines=given, selected_documents=documents)
    return counted, labels.sort("weight", "label", descending=[True, False])["label"].to_list()


def _with_interval(found: pl.DataFrame) -> pl.DataFrame:
    """Korn and Graubard's: the exact binomial one for the effective size, cut for few sources."""
    share, freedom = (
        found["share"].to_numpy(),
        np.maximum(found["degrees_of_freedom"].to_numpy(), 1),
    )
    size = found["effective_size"].to_numpy() * (ndtri(0.975) / stdtrit(freedom, 0.975)) ** 2
    has, lacks = np.maximum(size * share, 1e-9), np.maximum(size * (1 - share), 1e-9)
    enough = pl.when(pl.col("group_sources") >= LEAST_SOURCES)
    found = found.with_columns(
        effective_size=enough.then(size),
        low=enough.then(np.minimum(betaincinv(has, lacks + 1, 0.025), share)),
        high=enough.then(np.maximum(betaincinv(has + 1, lacks, 0.975), share)),
    )
    warn_of_missing_intervals(found)
    return found


def _tests(found: pl.DataFrame) -> pl.DataFrame:
    """Whether each label's share is the same in all groups: a Wald test on the arcsine scale."""
    size = pl.col("effective_size")
    angle = ((pl.col("share") * size + 3 / 8) / (size + 3 / 4)).sqrt().arcsin()
    spread = (4 * size * (angle - (size * angle).sum() / size.sum()) ** 2).sum()
    tests = found.group_by("label", maintain_order=True).agg(spread=spread, groups=size.count())
    testable = tests.filter(pl.col("groups") > 1)
    p = chdtrc(testable["groups"].to_numpy() - 1, testable["spread"].to_numpy())
    tested = testable.select("label").with_columns(p_value=p, q_value=q_values(p))
    return tests.select("label").join(tested, "label", "left")
