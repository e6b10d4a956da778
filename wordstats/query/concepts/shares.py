"""Each label's share of some lines or hits, with an interval that allows for their sources."""

from typing import Any

import numpy as np
import polars as pl
import scipy

from wordstats.arguments import LEAST_SOURCES, Scope
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, collected_warnings
from wordstats.query import answer, counts, hits
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.tables import warn_of_missing_intervals
from wordstats.query.concepts import means
from wordstats.query.hits import sheets
from wordstats.query.question import Question, asking

_WORKINGS = ("group_sources", "degrees_of_freedom", "effective_size")


def shares(store: Store, of: Any, scope: Scope) -> pl.DataFrame:
    with asking(store, scope) as question:
        label_counts, labels = _counted(question, of)
        label_counts = question.runner.keep(label_counts)
        rows = sql("queries/concepts/shares", label_counts=label_counts, labels=labels)
        basis = answer.Basis("label", label_counts, question.selection.sources)
        rows = question.runner.keep(
            answer.supported(question, answer.numbered(question, rows), basis)
        )
        added = "Python turns the sizes into low, high, p_value and q_value, and a test's verdict."
        found = answer.evidence_table(question, rows, added=added)
        if found.is_empty():
            raise QueryError("These documents have none of the lines or hits.", "Widen {where}.")
        numbered = question.runner.frame(rows).sort("row_id")
        if scope.terms:
            found = found.with_columns(*_adjusted(question, of, numbered))
        is_named = numbered["group_id"].is_in(means.named_groups(question))
    found = _with_interval(found)
    if not scope.terms:
        found = found.join(_tests(found.filter(is_named)), "label", "left", maintain_order="left")
        found = found.with_columns(pl.when(is_named).then(pl.col("p_value")))
    return means.with_tests(found.drop(_WORKINGS), "label", "share")


def _adjusted(question: Question, of: Any, rows: pl.DataFrame) -> pl.DataFrame:
    """Each group's shares if it were like all the groups together in the controls."""
    split, keys = sampling.split(question), ["group_id", "source_id"]
    with collected_warnings():
        cells = question.runner.frame(_counted(split.question, of)[0])
    samples = split.described(cells.group_by(keys).agg(pl.sum("weight", "count")).sort(keys))

    def of_label(label: str) -> pl.DataFrame:
        own = samples.join(cells.filter(label=label), keys, "left", suffix="_own")
        usual = pl.sum("weight_own") / pl.sum("weight")
        own = own.with_columns(
            outcome=pl.col("weight_own").fill_null(0) / pl.col("weight"),
            noise=usual * (1 - usual) / pl.col("count"),
        )
        return means.group_means(question, own).with_columns(label=pl.lit(label))

    first, *others = rows["label"].unique()
    each = [of_label(first)]
    # All labels have the same groups, so the first has said what there is to say of those.
    with collected_warnings():
        each += map(of_label, others)
    rows = rows.join(pl.concat(each), ["label", "group_id"], "left", suffix="_held").sort("row_id")
    share = pl.col("mean").clip(0, 1) / pl.col("mean").clip(0, 1).sum().over("group_id")
    size = share * (1 - share) / pl.col("variance")
    lines = pl.col("count").sum().over("group_id")
    return rows.select(
        "p_value",
        share=share,
        degrees_of_freedom="degrees_of_freedom_held",
        effective_size=pl.when(size > 1e-6)
        .then(size.clip(upper_bound=lines))
        .otherwise("effective_size"),
        group_sources=pl.when(share.is_not_null()).then("group_sources"),
    )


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
    size = (
        found["effective_size"].to_numpy()
        * (scipy.special.ndtri(0.975) / scipy.special.stdtrit(freedom, 0.975)) ** 2
    )
    has, lacks = np.maximum(size * share, 1e-9), np.maximum(size * (1 - share), 1e-9)
    enough = pl.when(pl.col("group_sources") >= LEAST_SOURCES)
    found = found.with_columns(
        effective_size=enough.then(size),
        low=enough.then(np.minimum(scipy.special.betaincinv(has, lacks + 1, 0.025), share)),
        high=enough.then(np.maximum(scipy.special.betaincinv(has + 1, lacks, 0.975), share)),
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
    p = scipy.special.chdtrc(testable["groups"].to_numpy() - 1, testable["spread"].to_numpy())
    return testable.select("label").with_columns(p_value=p)
