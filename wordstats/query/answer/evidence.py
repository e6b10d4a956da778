"""What a row rests on, and how sure it is when sources and not tokens are independent."""

from typing import NamedTuple

from wordstats.arguments import LEAST_SOURCES
from wordstats.db.statements import Fragment, Query, sql
from wordstats.db.store import Store
from wordstats.errors import counted, warn
from wordstats.query.answer.tables import numbered
from wordstats.query.question import Question
from wordstats.settings import SMALL_CORPUS_TOKENS

# Under this many uses, a word's company is mostly luck.
FEW_USES = 50


class Basis(NamedTuple):
    """The counts behind some rows, each of which is known by its group_id and its column `item`."""

    item: str
    counts: Query  # group_id, source_id, the item and count
    sources: Query  # as in sql/queries/scope/sources.sql

    def of(self, rows: Query) -> Query:
        given = {"scored_rows": rows, "source_counts": self.counts, "item": Fragment(self.item)}
        return sql("queries/answer/item_counts", **given)


def supported(question: Question, rows: Query, basis: Basis) -> Query:
    """With their sources, the top one of those, and a verdict on that spread."""
    if question.selection.across is None:
        return sql("queries/answer/unsupported_rows", scored_rows=rows)
    return sql(
        "queries/answer/supported_rows",
        scored_rows=rows,
        item_counts=basis.of(rows),
        sources=basis.sources,
        item=Fragment(basis.item),
    )


def bounded(question: Question, rows: Query, basis: Basis) -> Query:
    """Supported, and with the limits of their rates."""
    if question.selection.across is None:
        return supported(question, rows, basis)
    rows = question.runner.keep(supported(question, rows, basis))
    variances = rate_variances(rows, basis.of(rows), basis.sources)
    limits = sql("queries/answer/rate_limits", rate_variances=variances)
    return sql("queries/answer/bounded_rows", supported_rows=rows, limits=limits)


def rate_variances(items: Query, item_counts: Query, sources: Query) -> Query:
    given = {"items": items, "item_counts": item_counts, "sources": sources}
    return sql("queries/answer/rate_variances", least_sources=LEAST_SOURCES, **given)


def rated(question: Question, rows: Query, source_counts: Query) -> Query:
    """For rows with group_id, word and per_million."""
    basis = Basis("word", source_counts, question.selection.sources)
    rows = bounded(question, numbered(question, rows), basis)
    return sql("queries/answer/rated_rows", bounded_rows=rows)


def warn_if_thin(store: Store, label: str, uses: int, what: str) -> None:
    """In a toy corpus every word is rare, and the warning would tell nothing."""
    if 0 < uses < FEW_USES and store.tokens >= SMALL_CORPUS_TOKENS:
        warn(
            f"{label!r} occurs only {counted(uses, 'time')}, so its {what} rest on thin evidence.",
            "Read its lines in a concordance." if store.settings.has_text else "",
        )
