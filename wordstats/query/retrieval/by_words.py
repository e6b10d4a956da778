"""Find segments by the words that they share with a text (BM25), and by their vectors as well."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array

from wordstats.arguments import Words
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError, counted, listing, warn
from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query.question import Question
from wordstats.query.vectors.space import best_space, get_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings.stop_lists import stop_list
from wordstats.text.stems import stems

# A hybrid search ranks anew this many of the segments that its words and their neighbours find.
_CANDIDATES = 500
_NEIGHBOURS = 20
_FEEDBACK_SEGMENTS = 3
_VECTOR_WEIGHT = 0.5
_FEEDBACK_WEIGHT = 0.25
# In a hybrid search, a segment gains nothing by being shorter than this share of the mean length.
# Otherwise headings and scraps of lines would lead.
_SHORTEST = 0.5


class _Index(NamedTuple):
    by_word: csr_array  # BM25 weights, with a row for each word id and a column for each segment id
    word_ids: dict[str, int]  # of the word that each word, or each stem, counts as
    rarities: Floats  # the inverse document frequency of each word id


class _Vectors(NamedTuple):
    by_segment: csr_array  # the same weights, with a column for each row of `vectors`
    vectors: Floats
    word_ids: Indexes
    rows: dict[int, int]  # by word id


def best_segments(question: Question, text: Words, k: int | None, is_hybrid: bool) -> pl.DataFrame:
    store = question.store
    index = store.loaded(("bm25", is_hybrid), lambda: _index(store, is_hybrid))
    asked = _terms(store, index, text, is_hybrid)
    allowed = np.ones(index.by_word.shape[1], np.float32)
    if not question.selection.is_everything:
        segments = question.selection.within(table("segment_texts"))
        chosen = question.runner.frame(sql("queries/retrieval/segment_ids", segments=segments))
        allowed *= np.isin(np.arange(len(allowed)), chosen["segment_id"].to_numpy())
    bm25 = np.ones(len(asked), np.float32) @ index.by_word[asked] * allowed
    if is_hybrid:
        found, scores = _hybrid(store, index, asked, bm25, allowed, k)
    else:
        found = _best(bm25, k)
        scores = bm25[found]
    best = pl.DataFrame({"segment_id": found, "score": scores.astype(np.float64)})
    return best.sort(["score", "segment_id"], descending=[True, False])[:k]


def _terms(store: Store, index: _Index, text: Words, is_hybrid: bool) -> list[int]:
    """The word id that each word of the text is searched as."""
    vocabulary, settings = vocabulary_of(store), store.settings
    stop_words = set(vocabulary.normalize(settings.stop_words or ()))
    words = [word for word in vocabulary.of_passage(text) if word not in stop_words]
    spellings = words
    if is_hybrid:
        # "What did they say about" would outweigh the one word that names the subject.
        function_words = set(stop_list(settings.language or "en") or ())
        words = [word for word in words if word.lower() not in function_words] or words
        spellings = stems(pl.Series(words, dtype=pl.String), settings.language).to_list()
    ids = [index.word_ids.get(spelling) for spelling in spellings]
    unknown = list(dict.fromkeys(w for w, found in zip(words, ids, strict=True) if found is None))
    if not (known := [found for found in ids if found is not None]):
        why = f"this corpus lacks {listing(unknown)}" if unknown else "it has no word that counts"
        raise UnknownWordError(f"Cannot search for {text!r:.80}: {why}.", "Try other words.")
    if unknown:
        warn(f"Skipped {counted(len(unknown), 'word')} that this corpus lacks: {listing(unknown)}.")
    return known


def _hybrid(
    store: Store, index: _Index, asked: list[int], bm25: Floats, allowed: Floats, k: int | None
) -> tuple[Indexes, Floats]:
    """BM25 over stems, plus the cosine with the text, plus that with the best segments so far."""
    known = store.loaded("hybrid", lambda: _vectors(store, index))
    size = None if k is None else max(k, _CANDIDATES)
    found, with_vectors = _best(bm25, size), [term for term in asked if term in known.rows]
    if not with_vectors:
        return found, bm25[found]
    rarities, rows = index.rarities[with_vectors], [known.rows[term] for term in with_vectors]
    query = unit(np.asarray(rarities[None] @ known.vectors[rows], np.float32))[0]
    # A segment that has none of the words can still be found through their neighbours.
    neighbours = known.word_ids[_best(known.vectors @ query, _NEIGHBOURS)]
    related = np.ones(len(neighbours), np.float32) @ index.by_word[neighbours] * allowed
    found = np.union1d(found, _best(related, size and size // 5))
    if not len(found):
        return found, bm25[found]
    sums = known.by_segment[found] @ known.vectors
    # A few words make a pure vector, which is no better evidence than a long segment's.
    lengths = np.linalg.norm(sums, axis=1, keepdims=True)
    segments = sums / np.maximum(lengths, max(np.median(lengths), 1e-30))
    # The vectors speak only for the part of the text that has them, and a rare name has none.
    share = rarities.sum() / index.rarities[asked].sum()
    scores = _standard(bm25[found]) + share * _VECTOR_WEIGHT * _standard(segments @ query)
    feedback = segments[np.argsort(-scores)[:_FEEDBACK_SEGMENTS]].sum(axis=0)
    return found, scores + share * _FEEDBACK_WEIGHT * _standard(segments @ feedback)


def _standard(scores: Floats) -> Floats:
    return np.asarray((scores - scores.mean()) / max(float(scores.std()), 1e-9))


def _best(scores: Floats, k: int | None) -> Indexes:
    """The places of the `k` highest positive scores. Ties go to the earliest."""
    found = np.flatnonzero(scores > 0)
    if k and k < len(found):
        found = found[scores[found] >= np.partition(scores[found], -k)[-k]]
    return found[np.argsort(-scores[found], kind="stable")[:k]]


def _index(store: Store, is_hybrid: bool) -> _Index:
    stop_words = vocabulary_of(store).normalize(store.settings.stop_words or ())
    vocabulary = vocabulary_of(store).table
    terms = vocabulary.filter(~pl.col("word").is_in(stop_words))
    spelt = stems(terms["word"], store.settings.language) if is_hybrid else terms["word"]
    terms = terms.with_columns(stem=spelt).select(
        "stem", "word_id", term_id=pl.first("word_id").over("stem")
    )
    with store.runner() as runner, runner.lent("terms", terms.drop("stem")) as searched:
        shortest = _SHORTEST if is_hybrid else 0
        cells = runner.frame(
            sql("queries/retrieval/bm25_weights", terms=searched, shortest=shortest)
        )
    segments, word_ids, weights = (column.to_numpy() for column in cells)
    shape = vocabulary["word_id"].to_numpy().max() + 1, segments.max() + 1
    matrix = csr_array(coo_array((weights, (word_ids, segments)), shape=shape).tocsc())
    rarities = np.log((matrix.shape[1] + 1) / (np.diff(matrix.indptr) + 0.5)).astype(np.float32)
    return _Index(matrix, dict(zip(terms["stem"], terms["term_id"], strict=True)), rarities)


def _vectors(store: Store, index: _Index) -> _Vectors:
    """A stem has the vector of its commonest word, which comes first in a space."""
    space = get_space(store, best_space(store, dense=True))
    terms = [index.word_ids[stem] for stem in stems(space.words, store.settings.language)]
    word_ids, firsts = np.unique(terms, return_index=True)
    weights = index.by_word[word_ids]
    # Less their mean, texts are not all alike through their common words.
    vectors, mass = unit(space.vectors[firsts]), weights.sum(axis=1)
    vectors -= mass @ vectors / mass.sum()
    rows = {word_id: row for row, word_id in enumerate(word_ids.tolist())}
    return _Vectors(csr_array(weights.T), vectors, word_ids, rows)
