"""Which words go with a word, and which go together as phrases."""

import numbers
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from wordstats.arguments import MARGINALS, MEASURES, Scope, Words, as_list
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, table, union
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import answer, counts, hits
from wordstats.query.answer.evidence import warn_if_thin
from wordstats.query.hits import Asked, layers
from wordstats.query.hits.queries import as_one
from wordstats.query.hits.types import of_words
from wordstats.query.question import Question, asking
from wordstats.settings import SMALL_CORPUS_TOKENS, one_of, row_limit
from wordstats.syntax.cql import Queries

_TOKENS_A_PHRASE_HIT = 50_000


@dataclass(frozen=True)
class Counting:
    """How contexts are counted."""

    window: int | None = None
    direction: str | None = None
    marginals: str = "matrix"
    punctuation: str = "ignore"


@dataclass(frozen=True)
class Ranking:
    """Which contexts are shown."""

    k: int | None
    sort_by: str | None = None
    min_pair_count: float | None = None
    pos: Words | None = None
    exclude: Any = None
    min_sources: int = 0


def collocates(
    store: Store, queries: Queries, counting: Counting, ranking: Ranking, scope: Scope
) -> pl.DataFrame:
    each = hits.read_each(store, queries, counting.punctuation)
    with asking(store, _possible(store, scope)) as question:
        return answer.evidence_table(question, _collocates(question, each, counting, ranking))


def network(
    store: Store, queries: Queries, k: int | None, exclude: Any, scope: Scope
) -> pl.DataFrame:
    ranking = Ranking(k, exclude=exclude)
    with asking(store, _possible(store, scope)) as question:
        each = hits.read_each(store, queries)
        edges = [_collocates(question, [asked], Counting(), ranking) for asked in each]
        rows = sql(
            "queries/collocation/edges",
            collocates=union("collocates", [question.runner.keep(edge) for edge in edges]),
            labels=[asked.label for asked in each],
        )
        return answer.table(question, rows)


def _possible(store: Store, scope: Scope) -> Scope:
    """Without the text, no pair can be traced to its source."""
    has_none = scope.across is None and not store.settings.has_text
    return replace(scope, across=False) if has_none else scope


def find_phrases(store: Store, k: int | None, min_pair_count: float | None) -> pl.DataFrame:
    least = _least_count(store, min_pair_count)
    if min_pair_count is None:
        least = max(least, store.tokens // _TOKENS_A_PHRASE_HIT)
    pairs = table("pairs_by_id")
    # Under gaps="close", stored pairs at distance 1 may have had dropped words between them.
    if store.settings.has_text or store.settings.gaps == "close":
        pairs = sql("queries/collocation/adjacent_pairs", min_pair_count=least)
    tables = sql("queries/collocation/phrase_contingency", pairs_by_id=pairs, min_pair_count=least)
    with store.runner() as runner:
        return runner.answer(sql("queries/collocation/phrases", contingency=tables, k=row_limit(k)))


def _collocates(
    question: Question, each: list[Asked], counting: Counting, ranking: Ranking
) -> Query:
    store, selection = question.store, question.selection
    words = [question.vocabulary.kept(a.word) for a in each if a.word is not None]
    label, pattern = as_one(each)
    window = windows.asked(store.settings, counting.window, counting.direction)
    by_frequency = one_of("marginals", counting.marginals, MARGINALS) == "frequency"
    least = _least_count(store, ranking.min_pair_count)
    min_sources = selection.checked_least(ranking.min_sources)
    found = hits.find(question, pattern, counting.punctuation)
    by_source = counts.of_contexts(question, found, window)

    is_as_stored = selection.scope.is_whole and window.is_stored and not by_frequency
    if is_as_stored and len(words) == len(each) and selection.across is None:
        # The matrix has these rows, even in a corpus without its text.
        types, uses, _ = of_words(question, [word.word for word in words])
        tables = sql("queries/collocation/word_contingency", types=types, min_pair_count=least)
    else:
        by_source, uses = question.runner.keep(by_source), question.runner.count(found.rows)
        margins = counts.Margins(question, window, by_frequency)
        tables = contingency(question, found, by_source, margins, least, min_sources)
    warn_if_thin(store, label, uses, "collocates")
    own = [word.word for word in words] if ranking.sort_by is None else []
    scored = _scored(question, tables, label, ranking, own)
    return best_contexts(question, scored, by_source, row_limit(ranking.k), ranking.sort_by)


def contingency(
    question: Question,
    found: hits.Hits,
    by_source: Query,
    margins: counts.Margins,
    min_pair_count: float,
    min_sources: int = 0,
) -> Query:
    enough = {"min_sources": min_sources, "min_pair_count": min_pair_count}
    cells = sql("queries/collocation/cells", context_counts=by_source, **enough)
    cells = question.runner.keep(cells)
    return sql(
        "queries/collocation/group_contingency",
        cells=cells,
        columns=margins.columns(cells),
        group_totals=margins.totals(found, by_source),
    )


def best_contexts(
    question: Question, scored: Query, by_source: Query, k: object, sort_by: str | None = None
) -> Query:
    basis = answer.Basis("context_id", by_source, counts.context_sizes(question, by_source))
    return sql(
        "queries/collocation/collocates",
        bounded_rows=answer.bounded(question, question.runner.keep(scored), basis),
        by_evidence=sort_by is None,
        sort_by=Fragment(one_of("sort_by", sort_by or "log_dice", MEASURES)),
        k=k,
    )


def usual_pair_count(tokens: int) -> int:
    return 2 if tokens < SMALL_CORPUS_TOKENS else 3


def _scored(
    question: Question, tables: Query, label: str, ranking: Ranking, own: list[str]
) -> Query:
    words = table("vocabulary")
    if ranking.pos is not None:
        layers.require(question.store, "pos")
        tags = [tag.upper() for tag in as_list(ranking.pos)]
        words = sql("queries/collocation/tagged_words", pos=tags)
    return sql(
        "queries/collocation/scored_contexts",
        contingency=tables,
        vocabulary=words,
        label=label,
        exclude=[*own, *question.vocabulary.word_list("exclude", ranking.exclude)],
    )


def _least_count(store: Store, given: object) -> float:
    if given is None:
        return usual_pair_count(store.tokens)
    if not isinstance(given, numbers.Real) or not float(given) >= 0:
        raise SettingsError(f"{given!r} is no count.", "For {min_pair_count}, give 0 or more.")
    return float(given)
