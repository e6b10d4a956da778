"""Which words go with a word, and which go together as phrases."""

import numbers
from dataclasses import dataclass
from typing import Any

import polars as pl

from wordstats.arguments import DELTA_P, MARGINALS, MEASURES, Evidence, Scope, Words, as_list
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, table, union
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import answer, counts, hits
from wordstats.query.hits import Asked, layers
from wordstats.query.hits.queries import as_one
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
    sort_by: str = "log_dice"
    min_pair_count: float | None = None
    pos: Words | None = None
    exclude: Any = None


def collocates(
    store: Store,
    queries: Queries,
    counting: Counting,
    ranking: Ranking,
    scope: Scope,
    evidence: Evidence,
) -> pl.DataFrame:
    evidence.check(scope)
    each = hits.read_each(store, queries, counting.punctuation)
    with asking(store, scope) as question:
        rows, estimate = _collocates(question, each, counting, ranking, evidence.min_sources)
        hidden = ["context_id", *(() if ranking.sort_by in DELTA_P else DELTA_P)]
        return answer.table(
            question, rows, estimate, hidden=hidden, name_source=evidence.name_source
        )


def network(
    store: Store, queries: Queries, k: int | None, exclude: Any, scope: Scope
) -> pl.DataFrame:
    ranking = Ranking(k, exclude=exclude)
    with asking(store, scope) as question:
        each = hits.read_each(store, queries)
        edges = [_collocates(question, [asked], Counting(), ranking)[0] for asked in each]
        rows = sql(
            "queries/collocation/edges",
            collocates=union("collocates", [question.runner.keep(edge) for edge in edges]),
            labels=[asked.label for asked in each],
        )
        return question.runner.answer(rows)


def find_phrases(store: Store, k: int | None, min_pair_count: float | None) -> pl.DataFrame:
    least = _least_count(store, min_pair_count)
    if min_pair_count is None:
        least = max(least, store.tokens // _TOKENS_A_PHRASE_HIT)
    pairs = table("pairs_by_id")
    # Under gaps="close", stored pairs at distance 1 may have had dropped words between them.
    if store.settings.keep_text or store.settings.gaps == "close":
        pairs = sql("queries/collocation/adjacent_pairs", min_pair_count=least)
    tables = sql("queries/collocation/phrase_contingency", pairs_by_id=pairs, min_pair_count=least)
    with store.runner() as runner:
        return runner.answer(sql("queries/collocation/phrases", contingency=tables, k=row_limit(k)))


def _collocates(
    question: Question,
    each: list[Asked],
    counting: Counting,
    ranking: Ranking,
    min_sources: int = 0,
) -> tuple[Query, answer.Estimate | None]:
    store, runner, scope = question.store, question.runner, question.selection.scope
    word_ids = [question.vocabulary.kept(a.word).word_id for a in each if a.word is not None]
    label, pattern = as_one(each)
    window = windows.asked(store.settings, counting.window, counting.direction)
    by_frequency = one_of("marginals", counting.marginals, MARGINALS) == "frequency"
    least = {"min_pair_count": _least_count(store, ranking.min_pair_count)}
    found = hits.find(question, pattern, counting.punctuation)

    is_as_stored = scope.is_whole and window.is_stored and not by_frequency
    if is_as_stored and len(word_ids) == len(each) and scope.across is None:
        # The matrix has these rows, even in a corpus without its text.
        tables = sql("queries/collocation/word_contingency", word_ids=word_ids, **least)
        return _ranked(question, tables, label, ranking), None

    by_source = runner.keep(counts.of_contexts(question, found, window))
    margins = counts.Margins(question, window, by_frequency)
    totals = runner.keep(margins.totals(found, by_source))
    cells = runner.keep(
        sql("queries/collocation/cells", context_counts=by_source, min_sources=min_sources, **least)
    )
    columns = margins.columns(cells, by_source=False)
    tables = sql(
        "queries/collocation/group_contingency", cells=cells, columns=columns, source_totals=totals
    )

    def terms(shown_rows: Query) -> Query:
        return sql(
            "queries/answer/pmi_terms",
            shown_rows=shown_rows,
            context_counts=by_source,
            source_columns=margins.columns(shown_rows, by_source=True),
            source_totals=totals,
        )

    return _ranked(question, tables, label, ranking), answer.Estimate("pmi", terms)


def _ranked(question: Question, contingency: Query, label: str, ranking: Ranking) -> Query:
    words = table("vocabulary")
    if ranking.pos is not None:
        layers.require(question.store, "pos")
        tags = [tag.upper() for tag in as_list(ranking.pos)]
        words = sql("queries/collocation/tagged_words", pos=tags)
    return sql(
        "queries/collocation/collocates",
        contingency=contingency,
        vocabulary=words,
        label=label,
        sort_by=Fragment(one_of("sort_by", ranking.sort_by, MEASURES)),
        k=row_limit(ranking.k),
        exclude=question.vocabulary.word_list("exclude", ranking.exclude),
    )


def _least_count(store: Store, given: object) -> float:
    if given is None:
        return 2 if store.tokens < SMALL_CORPUS_TOKENS else 3
    if not isinstance(given, numbers.Real) or not float(given) >= 0:
        raise SettingsError(f"min_pair_count must be a number of 0 or more, not {given!r}.")
    return float(given)
