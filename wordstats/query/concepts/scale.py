"""Where texts, or some words as those texts use them, lie between two poles."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl
import scipy

from wordstats.arguments import FALSE_DISCOVERIES, Scope, Words
from wordstats.db import windows
from wordstats.db.statements import Query, sql, union
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, warn
from wordstats.linalg.permutation import Floats
from wordstats.query import answer, counts, hits
from wordstats.query.answer import samples as sampling
from wordstats.query.comparison.items import context_counts
from wordstats.query.concepts import means
from wordstats.query.concepts.poles import Values, from_seeds, from_weights
from wordstats.query.hits import layers
from wordstats.query.hits.categories import Category, entry_matches
from wordstats.query.question import Question, asking
from wordstats.syntax.cql import Queries

_CARRYING_WORDS = 6
_TERMS = "queries/concepts/scale_terms"
_ROW = ["word", "group_id"]


def scale(
    store: Store, positive: Any, negative: Words | None, of: Queries | None, scope: Scope
) -> pl.DataFrame:
    if not isinstance(positive, Mapping):
        values = from_seeds(store, positive, negative, of is not None)
    elif negative is None:
        values = from_weights(store, positive)
    else:
        raise SettingsError("A dictionary has both ends of its scale.", "Leave out {negative}.")
    each = None if of is None else hits.read_each(store, of)
    with asking(store, scope) as question:
        runner, has_sources = question.runner, question.selection.across is not None
        split = sampling.split(question) if scope.terms else None
        valued = _valued(split.question if split else question, values, each)
        sums = runner.keep(sql("queries/concepts/scale_sums", valued_counts=valued))
        rows = runner.frame(
            sql(
                "queries/concepts/scale_scores",
                valued_counts=valued,
                sources=question.selection.sources,
                labels=[""] if each is None else [asked.label for asked in each],
                k=_CARRYING_WORDS,
            )
        )
        if not rows["score"].count():
            raise QueryError("These documents have nothing to score.", "Widen {where}.")
        rows = _with_intervals(question, split, rows, runner.frame(sums), has_sources)
        _warn_of_a_deciding_word(question, valued, values, rows)
        by_source = split.rejoined(sums, "word") if split else sums
        basis = answer.Basis("word", by_source, question.selection.sources)
        scored = runner.keep_frame("scores", rows.with_row_index("row_id"))
        supported = answer.supported(question, scored, basis)
        found = answer.evidence_table(question, supported, expects_intervals=False)
    found = means.with_tests(found, "word", "score")
    return found.with_columns(pl.col("word").replace("", None))


def _valued(question: Question, values: Values, each: list[hits.Asked] | None) -> Query:
    """group_id, source_id, the query as `word`, and each `term` with its weight and its value."""
    runner, entries = question.runner, values.entries
    if each is not None:
        parts = list(_terms_near(question, entries, each))
    elif entries is None or entries.slots["length"].max() == 1:
        parts = [sql(_TERMS, source_words=counts.of_words(question), label="")]
    else:
        by_source = counts.of_matches(question, _longest_matches(question, entries))
        parts = [sql("queries/concepts/scale_matches", source_counts=by_source)]
    known = pl.DataFrame(
        {"term": values.words, "weight": values.weights, "value": values.values[:, 0]}
    )
    return runner.keep(
        sql(
            "queries/concepts/valued_counts",
            term_counts=union("term_counts", parts),
            term_values=runner.keep_frame("term_values", known.with_row_index("term_id")),
        )
    )


def _terms_near(
    question: Question, entries: Category | None, each: list[hits.Asked]
) -> Iterator[Query]:
    window = windows.stored(question.store.settings)
    matches = entries and question.runner.keep(_longest_matches(question, entries).labelled("word"))
    for one in each:
        if matches:
            yield sql(
                "queries/concepts/near_matches",
                matches=matches,
                near_tokens=counts.near(hits.find(question, one.pattern), window),
                selected_documents=question.selection.documents,
                label=one.label,
            )
        else:
            contexts = context_counts(question, one, window, "ignore")
            yield sql(_TERMS, source_words=contexts, label=one.label)


def _longest_matches(question: Question, entries: Category) -> hits.Hits:
    matches = question.runner.keep(entry_matches(question, entries))
    outermost = sql("queries/hits/outermost_matches", matches=matches, rivals=matches)
    return hits.Hits(outermost, layers.layer_for(question.store, ["word"]))


def _with_intervals(
    question: Question,
    split: sampling.Split | None,
    rows: pl.DataFrame,
    sums: pl.DataFrame,
    has_sources: bool,
) -> pl.DataFrame:
    sums = sums.sort("word", "group_id", "source_id")
    samples = split.described(sums) if split else sums.with_columns(whole_id="source_id")
    fits = pl.concat(
        means.group_means(question, own if has_sources else own[:0]).with_columns(word=pl.lit(word))
        for (word,), own in samples.partition_by("word", as_dict=True).items()
    )
    rows = rows.join(fits, _ROW, "left", maintain_order="left")
    reach = (
        scipy.special.stdtrit(rows["degrees_of_freedom"].to_numpy(), 0.975)
        * rows["variance"].sqrt().to_numpy()
    )
    score = pl.col("mean" if split else "score")
    rows = rows.with_columns(score=score, low=score - reach, high=score + reach)
    return rows.drop("mean", "variance", "degrees_of_freedom").fill_nan(None)


def _warn_of_a_deciding_word(
    question: Question, valued: Query, values: Values, rows: pl.DataFrame
) -> None:
    """One without which less than half is left of how the rows differ, or of a lone row's score."""
    rows = rows.drop_nulls("score")
    # Groups that do not differ have no pattern to decide.
    if rows["word"].n_unique() == 1 and (rows["p_value"] >= FALSE_DISCOVERIES).any():
        return
    numbered = question.runner.keep_frame("rows", rows.select(_ROW).with_row_index("row_id"))
    cells = sql("queries/concepts/scale_shares", valued_counts=valued, scored_rows=numbered)
    shares = sampling.matrix(question.runner, cells, (len(rows), len(values.words)))

    def pattern(scores: Floats) -> Floats:
        return scores - scores.mean(axis=0) if len(scores) > 1 else scores

    whole, *others = pattern(shares @ values.values).T if len(rows) else [np.zeros(0)]
    if values.entries is None:
        names, parts = values.seeds, [(whole - other) @ whole for other in others]
    else:
        names, parts = values.words.to_list(), list(whole @ shares * values.values[:, 0])
    if len(parts) > 1 and max(parts) > whole @ whole / 2 > 0:
        warn(
            f"{names[int(np.argmax(parts))]!r} alone decides these scores: without it, under half "
            "of their pattern is left.",
            "Read its lines, and try the scale without it.",
        )
