"""Find segments by the words that they share with a text (BM25), and by their vectors as well."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array

from wordstats.arguments import (
    Scope,
    Words,
)
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError
from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query.question import Question, asking
from wordstats.query.vectors.space import best_space, get_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import row_limit
from wordstats.text.stems import stems

# A hybrid search ranks anew this many of the segments that its words and their neighbours find.
_CANDIDATES = 500
_NEIGHBOURS = 20
_FEEDBACK_SEGMENTS = 3
_VECTOR_WEIGHT = 0.5
_FEEDBACK_WEIGHT = 0.25


class _Index(NamedTuple):
    by_word: csr_array  # BM25 weights, with a row for each word id and a column for each segment id
    word_ids: dict[str, int]  # of the word that each counts as


class _Vectors(NamedTuple):
    by_segment: csr_array  # the same weights, with a column for each row of `vectors`
    vectors: Floats
    word_ids: Indexes
    rows: dict[int | None, int]  # by word id
    rarities: Floats


def search(store: Store, text: Words, k: int | None, scope: Scope, is_hybrid: bool) -> pl.DataFrame:
    index, limit = store.loaded(("bm25", is_hybrid), lambda: _index(store, is_hybrid)), row_limit(k)
    asked = [word for word in vocabulary_of(store).of_passage(text) if word in index.word_ids]
    if not asked:
        raise UnknownWordError(
            f"No word of {text!r:.80} is in this corpus, stop words aside. The relation "
            f"`vocabulary` lists them."
        )
    with asking(store, scope) as question:
        allowed = np.ones(index.by_word.shape[1], np.float32)
        if not question.selection.is_everything:
            segments = question.selection.within(table("segment_texts"))
            listed = sql("queries/retrieval/segment_ids", segments=segments)
            chosen = question.runner.frame(listed)["segment_id"].to_numpy()
            allowed = np.isin(np.arange(len(allowed)), chosen).astype(np.float32)
        ids, times = np.unique([index.word_ids[word] for word in asked], return_counts=True)
        scores = times.astype(np.float32) @ index.by_word[ids] * allowed
        if is_hybrid:
            found, scores = _hybrid(store, index, asked, scores, allowed, limit)
        else:
            found = _best(scores, limit)
            scores = scores[found]
        best = pl.DataFrame({"segment_id": found, "score": scores.astype(np.float64)})
        best = best.sort(["score", "segment_id"], descending=[True, False])[:limit]
        return with_text(question, best)


def with_text(question: Question, best: pl.DataFrame) -> pl.DataFrame:
    with question.runner.lent("best_segments", best) as scored:
        found = sql("queries/retrieval/found_segments", best_segments=scored)
        return question.runner.answer(found, "Python chose and scored these segments.")


def _hybrid(
    store: Store, index: _Index, asked: list[str], bm25: Floats, allowed: Floats, k: int | None
) -> tuple[Indexes, Floats]:
    """BM25 over stems, plus the cosine with the text, plus that with the best segments so far."""
    known = store.loaded("hybrid", lambda: _vectors(store, index))
    rows = [known.rows[term] for term in map(index.word_ids.get, asked) if term in known.rows]
    query = unit(np.asarray(known.rarities[rows][None] @ known.vectors[rows], np.float32))[0]
    # A segment that has none of the words can still be found through their neighbours.
    neighbours = _best(known.vectors @ query, _NEIGHBOURS)
    related = (
        np.ones(len(neighbours), np.float32) @ index.by_word[known.word_ids[neighbours]] * allowed
    )
    size = None if k is None else max(k, _CANDIDATES)
    found = np.union1d(_best(bm25, size), _best(related, size and size // 5))
    segments = unit(known.by_segment[found] @ known.vectors)
    scores = _standard(bm25[found]) + _VECTOR_WEIGHT * _standard(segments @ query)
    feedback = segments[np.argsort(-scores)[:_FEEDBACK_SEGMENTS]].sum(axis=0)
    return found, scores + _FEEDBACK_WEIGHT * _standard(segments @ feedback)


def _standard(scores: Floats) -> Floats:
    return (scores - scores.mean()) / max(float(scores.std()), 1e-9) if len(scores) else scores


def _best(scores: Floats, k: int | None) -> Indexes:
    """The places of the `k` highest positive scores. Ties go to the earliest."""
    found = np.flatnonzero(scores > 0)
    if k and k < len(found):
        found = found[scores[found] >= np.partition(scores[found], -k)[-k]]
    return found[np.argsort(-scores[found], kind="stable")[:k]]


def _index(store: Store, by_stem: bool) -> _Index:
    stop_words = vocabulary_of(store).normalize(store.settings.stop_words or ())
    vocabulary = vocabulary_of(store).table
    terms = vocabulary.filter(~pl.col("word").is_in(stop_words))
    spelt = stems(terms["word"], store.settings.language) if by_stem else terms["word"]
    terms = terms.with_columns(stem=spelt).select(
        "word", "word_id", term_id=pl.first("word_id").over("stem")
    )
    with store.runner() as runner, runner.lent("terms", terms.drop("word")) as searched:
        cells = runner.frame(sql("queries/retrieval/bm25_weights", terms=searched))
    segments, word_ids, weights = (column.to_numpy() for column in cells)
    shape = vocabulary["word_id"].to_numpy().max() + 1, segments.max() + 1
    matrix = csr_array(coo_array((weights, (word_ids, segments)), shape=shape).tocsc())
    return _Index(matrix, dict(zip(terms["word"], terms["term_id"], strict=True)))


def _vectors(store: Store, index: _Index) -> _Vectors:
    """A stem has the vector of its commonest word, which comes first in a space."""
    space = get_space(store, best_space(store, dense=True))
    word_ids, firsts = np.unique([index.word_ids[word] for word in space.labels], return_index=True)
    weights = index.by_word[word_ids]
    rarities = np.log((weights.shape[1] + 1) / (np.diff(weights.indptr) + 0.5)).astype(np.float32)
    # Less their mean, texts are not all alike through their common words.
    vectors, mass = unit(space.vectors[firsts]), weights.sum(axis=1)
    vectors -= mass @ vectors / mass.sum()
    rows = {word_id: row for row, word_id in enumerate(word_ids.tolist())}
    return _Vectors(csr_array(weights.T), vectors, word_ids, rows, rarities)
