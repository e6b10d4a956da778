"""The words that two sets of documents use more differently than they do other words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from wordstats.arguments import FALSE_DISCOVERIES, Scope
from wordstats.db.statements import Query, sql, union
from wordstats.db.store import Store
from wordstats.errors import SettingsError, listing, warn
from wordstats.linalg import drift
from wordstats.linalg.permutation import Floats, q_values
from wordstats.query import answer, counts, hits
from wordstats.query.answer import samples as sampling
from wordstats.query.answer.significance import design_of
from wordstats.query.comparison.control import with_time_noted
from wordstats.query.hits import Asked
from wordstats.query.question import Question, asking
from wordstats.query.scope import select_sides
from wordstats.query.vectors import usage
from wordstats.query.vectors.families import families_of
from wordstats.query.vectors.space import best_space, get_space
from wordstats.settings import row_limit, whole_number
from wordstats.syntax.cql import Queries
from wordstats.syntax.patterns import ANY_TOKEN, Is

_MOST_BUNDLES = 60
_NEIGHBOURS = 5
# A chosen word is judged among this many commoner words, and as many rarer ones.
_PEERS = 300
_LARGE_CORPUS_TOKENS = 1_000_000
_ANY_WORD = Asked("*", ANY_TOKEN)


@dataclass(frozen=True)
class Candidates:
    """Which words are tested, and what is shown of them."""

    words: Queries | None
    k: int | None
    min_frequency: int | None
    space: str | None
    contexts: int


class _Change(NamedTuple):
    distance: float
    means: Floats  # of the contexts' vectors, on each side
    moves: tuple[drift.Move, drift.Move]


def meaning_change(store: Store, candidates: Candidates, scope: Scope) -> pl.DataFrame:
    store.require_text()
    space = get_space(store, candidates.space or best_space(store, dense=True))
    contexts = usage.contexts_of(store, space)
    whole_number("contexts", candidates.contexts, 0)
    with asking(store, scope, select_sides) as question:
        if question.selection.across is None:
            raise SettingsError("A change is told by comparing sources.", "Leave {across} out.")
        bundles, asked = usage.bundled(question, _MOST_BUNDLES), _asked(question, candidates.words)
        words = _tested_words(question, asked, candidates.min_frequency)
        queries = {word: Asked(word, Is("word", word)) for word in words["word"]} | (asked or {})
        samples, held = _samples(question, bundles)
        least_p = design_of(samples["group_id"], samples["bundle"]).least_p
        is_separable = held is not None or not scope.terms
        changes = dict(_changes(question, bundles, samples, held, contexts, words, queries))
        lacking = set(words.filter("is_asked")["word"]) - set(changes)
        if lacking and asked is not None:
            warn(f"Left out {listing(sorted(lacking))}: a word needs two sources on each side.")
        found = _tested(words.filter(pl.col("word").is_in(list(changes))), changes, least_p)
        found = found[: row_limit(candidates.k)]
        shown = found["word"].to_list()
        means = np.array([changes[word].means for word in shown])
        means = means.reshape(len(shown), 2, contexts.vectors.shape[1])
        near = [families_of(store, space).lists(shown, means[:, n], _NEIGHBOURS) for n in (0, 1)]
        found = found.with_columns(neighbours=near[0], other_neighbours=near[1])
        each = [queries[word] for word in shown]
        found = found.hstack(_telling_contexts(question, bundles, each, candidates.contexts))
        found = with_time_noted(question, _judged(question, found, each or [_ANY_WORD]))
    if is_separable:
        return found
    unknown = dict.fromkeys(("change", "p_value", "q_value"), pl.lit(None, pl.Float64))
    return found.with_columns(**unknown, verdict=pl.lit(sampling.INSEPARABLE))


def _asked(question: Question, given: Queries | None) -> dict[str, Asked] | None:
    if given is None:
        return None
    each = hits.read_each(question.store, given)
    for asked in each:
        if asked.word is not None:
            question.vocabulary.kept(asked.word)
    return {asked.label: asked for asked in each}


def _samples(question: Question, bundles: Query) -> tuple[pl.DataFrame, Floats | None]:
    """Each one's side and bundle, and its documents' mean in the controls, if those can be held."""
    documents = question.runner.frame(bundles)
    samples = documents.unique("sample_id").sort("sample_id")
    if not question.selection.scope.terms:
        return samples, None
    documents = documents.join(question.runner.frame(question.selection.documents), "doc_id")
    size = pl.col("token_count") + 1e-9
    documents = documents.with_columns(
        whole_id="bundle", weight=size / size.sum().over("sample_id")
    )
    if sampling.separable(question, documents).is_empty():
        return samples, None
    is_own = documents["sample_id"].to_numpy() == np.arange(len(samples))[:, None]
    return samples, (is_own * documents["weight"].to_numpy()) @ sampling.controls(documents)


def _judged(question: Question, found: pl.DataFrame, each: list[Asked]) -> pl.DataFrame:
    on_sides = found.with_row_index("row_id").join(pl.DataFrame({"group_id": [0, 1]}), how="cross")
    rows = question.runner.keep_frame("changes", on_sides)
    by_source = question.runner.keep(counts.of_queries(question, each, "ignore"))
    basis = answer.Basis("word", by_source, question.selection.sources)
    rows = sql(
        "queries/comparison/changed_words",
        supported_rows=answer.supported(question, rows, basis),
        item_counts=basis.of(rows),
    )
    rows = sql("queries/comparison/untested_rows", scored_rows=rows)
    rows = sql("queries/answer/tested_rows", bounded_rows=rows, level=FALSE_DISCOVERIES)
    return answer.evidence_table(question, rows, hidden=("agreeing", "compared", "low", "high"))


def _tested_words(
    question: Question, asked: dict[str, Asked] | None, least: int | None
) -> pl.DataFrame:
    if least is None:
        usual = 100 if question.store.tokens >= _LARGE_CORPUS_TOKENS else 20
        least = usual if asked is None else 0
    parts = [sql("queries/comparison/kept_counts", source_words=counts.of_words(question))]
    if others := [one for one in (asked or {}).values() if one.word != one.label]:
        parts.append(counts.of_queries(question, others, "ignore"))
    words = question.runner.frame(
        sql(
            "queries/comparison/tested_words",
            source_counts=union("source_counts", parts),
            words=asked and list(asked),
            peers=_PEERS,
            min_frequency=whole_number("min_frequency", least, 0),
        )
    )
    if lacking := [word for word in asked or () if word not in words["word"]]:
        warn(f"Left out {listing(lacking)}: too few uses in these documents.")
    return words


def _changes(
    question: Question,
    bundles: Query,
    samples: pl.DataFrame,
    held: Floats | None,
    contexts: usage.Contexts,
    words: pl.DataFrame,
    queries: dict[str, Asked],
) -> Iterator[tuple[str, _Change]]:
    is_target, sources = samples["group_id"].to_numpy() == 0, samples["bundle"].to_numpy()
    listed = words["word"].to_list()
    for row, use in usage.uses_of(question, bundles, contexts, [queries[w] for w in listed]):
        side = is_target[use.samples]
        if min(side.sum(), (~side).sum()) < 2:
            continue
        own = None if held is None else held[use.samples]
        sampled = drift.Sampled(side, sources[use.samples], use.totals, own)
        if not sampled.is_estimable:
            continue
        both = sampled.means(np.hstack([use.sums / use.totals[:, None], use.beside]))
        width = use.sums.shape[1]
        means, influences = (part[:, :width] for part in both)
        squared = float(((means[0] - means[1]) ** 2).sum() - (influences**2).sum())
        moves = (
            drift.topical_move(means, influences, contexts.centre),
            drift.grammatical_move(*(part[:, width:] for part in both)),
        )
        yield listed[row], _Change(squared / float((means.mean(0) ** 2).sum()), means, moves)


def _tested(words: pl.DataFrame, changes: dict[str, _Change], least_p: float) -> pl.DataFrame:
    each = [changes[word] for word in words["word"]]
    views = [[change.moves[view] for change in each] for view in (0, 1)]
    z, p = drift.tested(views, words["uses"].to_numpy())
    distances = np.array([change.distance for change in each], float)
    found = words.with_columns(change=distances, p_value=np.maximum(p, least_p), z=z).filter(
        "is_asked"
    )
    found = found.with_columns(q_value=q_values(found["p_value"].to_numpy()))
    found = found.sort(["p_value", "z", "word"], descending=[False, True, False])
    return found.select("word", "change", "p_value", "q_value")


def _telling_contexts(
    question: Question, bundles: Query, words: list[Asked], k: int
) -> pl.DataFrame:
    names = {"contexts": pl.List(pl.String), "other_contexts": pl.List(pl.String)}
    if not words or not k:
        return pl.DataFrame({name: [[]] * len(words) for name in names}, names)
    by_bundle = usage.contexts_by_bundle(question, bundles, words)
    tables = sql("queries/comparison/sided_contexts", contexts_by_bundle=by_bundle, bundles=bundles)
    found = question.runner.frame(
        sql(
            "queries/comparison/telling_contexts",
            contingency=tables,
            source_words=counts.of_words(question),
            k=k,
        )
    )
    rows = pl.select(row_id=pl.int_range(len(words))).join(
        found, "row_id", "left", maintain_order="left"
    )
    return rows.select(pl.col(*names).fill_null([]))
