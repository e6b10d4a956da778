"""Find the segments most related to a text."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.query.question import Question
from wordstats.query.vectors.relatedness import passage_rows, signs
from wordstats.query.vectors.space import Floats, get_space
from wordstats.query.vocabulary import vocabulary_of


@dataclass(frozen=True)
class _Index:
    word_ids: pl.Series  # of each row of the space
    vectors: Floats
    segment_lengths: pl.DataFrame  # the length of each segment's summed vectors


def best_segments(question: Question, text: str, k: int | None) -> pl.DataFrame:
    store, runner = question.store, question.runner
    rows = passage_rows(store, get_space(store, "pmi_model"), text)
    index = store.loaded("search", lambda: _index(store))
    query = index.vectors[rows].sum(axis=0)
    direction = signs(store) * query / max(float(np.linalg.norm(query)), 1e-30)
    scores = index.vectors @ direction.astype(np.float32)
    word_scores = pl.DataFrame({"word_id": index.word_ids, "score": scores})
    best = sql(
        "queries/retrieval/related_segments",
        tokens_by_id=question.selection.within(table("tokens_by_id")),
        word_scores=runner.keep_frame("word_scores", word_scores),
        segment_lengths=runner.keep_frame("segment_lengths", index.segment_lengths),
        k=k,
    )
    return runner.frame(best)


def _index(store: Store) -> _Index:
    space = get_space(store, "pmi_model")
    with store.runner() as runner:
        known = vocabulary_of(store).rows_for(space.words)
        shares = (known["frequency"] / known["frequency"].sum()).to_numpy().astype(np.float32)
        # Without the average token, a text is not related to every other through its function
        # words. Weighting by -ln P(word) lets the rare words say what it is about.
        vectors = (space.vectors - shares @ space.vectors) * -np.log(shares)[:, None]
        row_of = vocabulary_of(store).places_of(known["word_id"])
        parts = []
        for batch in runner.stream(table("tokens_by_id"), 8192):
            lists = batch["word_ids"]
            rows = row_of[lists.flatten().to_numpy()]
            starts = lists.offsets.to_numpy() - lists.offsets[0].as_py()
            cells = ((rows >= 0).astype(np.float32), np.maximum(rows, 0), starts)
            sums = csr_array(cells, shape=(len(batch), len(known))) @ vectors
            lengths = np.linalg.norm(sums, axis=1)
            parts.append(pl.DataFrame({"segment_id": batch["segment_id"], "length": lengths}))
    return _Index(known["word_id"], vectors, pl.concat(parts))
