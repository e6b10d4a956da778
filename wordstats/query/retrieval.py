"""Find segments by the words that they share with a text (BM25), and by their vectors as well."""

from typing import NamedTuple

import numpy as np
import polars as pl
import Stemmer
from scipy.sparse import coo_array, csr_array

from wordstats.db.selection import Sql, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError
from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query import words
from wordstats.query.space import best_space, get_space
from wordstats.settings import row_limit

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


def search(
    store: Store, text: words.Words, k: int | None, where: Sql | None, is_hybrid: bool
) -> pl.DataFrame:
    index, limit = store.loaded(("bm25", is_hybrid), lambda: _index(store, is_hybrid)), row_limit(k)
    asked = [word for word in words.of_passage(store, text) if word in index.word_ids]
    if not asked:
        raise UnknownWordError(
            f"No word of {text!r:.80} is in this corpus, stop words aside. The relation "
            f"`vocabulary` lists them."
        )
    with store.runner() as runner:
        allowed = np.ones(index.by_word.shape[1], np.float32)
        if where is not None:
            select_documents(runner, where)
            chosen = runner.frame(sql("queries/search/selected_ids"))["segment_id"].to_numpy()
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
        with runner.lent(best_segments=best):
            return runner.frame(sql("queries/search/found"))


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
    stop_words = words.tokenizer(store).normalize(store.settings.stop_words or ())
    with store.runner() as runner:
        vocabulary = runner.frame(rows_of("vocabulary")).sort(
            ["frequency", "word"], descending=[True, False]
        )
        terms = vocabulary.filter(~pl.col("word").is_in(stop_words))
        stems = _stems(terms["word"], store.settings.language) if by_stem else terms["word"]
        terms = terms.with_columns(stem=stems).select(
            "word", "word_id", term_id=pl.first("word_id").over("stem")
        )
        with runner.lent(terms=terms.drop("word")):
            segments, word_ids, weights = (
                c.to_numpy() for c in runner.frame(sql("queries/search/bm25_weights"))
            )
    shape = vocabulary["word_id"].to_numpy().max() + 1, segments.max() + 1
    matrix = csr_array(coo_array((weights, (word_ids, segments)), shape=shape).tocsc())
    return _Index(matrix, dict(zip(terms["word"], terms["term_id"], strict=True)))


def _stems(listed: pl.Series, language: str | None) -> pl.Series:
    try:
        return pl.Series(Stemmer.Stemmer(language or "en", 0).stemWords(listed.to_list()))
    except KeyError:  # Snowball has no rules for the language
        return listed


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
