"""What passages are about, as a few topics with weights."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.arguments import Scope
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, counted, warn
from wordstats.linalg.permutation import Floats
from wordstats.linalg.topics import factorised
from wordstats.query.concepts.labels import with_text
from wordstats.query.hits.lines import line_name
from wordstats.query.question import asking
from wordstats.settings import whole_number
from wordstats.settings.stop_lists import stop_list

_USUAL_CHUNK, _LONGEST_WHOLE = 300, 1500
_MOST_WORDS, _MOST_SHARE = 20_000, 0.3
_WORDS_A_LABEL = 10
_LEAST_WEIGHT = 0.05


def topics(store: Store, k: int, chunk: int | None, scope: Scope) -> pl.DataFrame:
    store.require_text()
    whole_number("k", k, 1, 500)
    longest = _LONGEST_WHOLE if chunk is None else whole_number("chunk", chunk, 1)
    with asking(store, scope) as question:
        runner, settings = question.runner, store.settings
        offsets = sql("queries/hits/segment_offsets", wanted_documents=question.selection.documents)
        cut = {"chunk": chunk or _USUAL_CHUNK, "longest": longest}
        passages = runner.keep(sql("queries/concepts/passages", segment_offsets=offsets, **cut))
        places = runner.frame(sql("queries/concepts/passage_places", passages=passages))
        common = [*(stop_list(settings.language or "en") or ()), *(settings.stop_words or ())]
        cells = runner.frame(
            sql(
                "queries/concepts/passage_terms",
                passages=passages,
                stop_words=question.vocabulary.normalize(common),
                # With few topics, each one's own words are in many passages.
                most_share=max(_MOST_SHARE, min(1.5 / k, 0.6)),
                most_words=_MOST_WORDS,
            )
        )
        terms = cells.select("term_id", "word_id").unique().sort("term_id")
        if min(len(places), len(terms)) <= k:
            raise QueryError(
                f"There are {counted(len(places), 'passage')} with {counted(len(terms), 'word')} "
                f"that recur, which is too few for {k} topics.",
                "Lower {k}, or set a smaller {chunk}.",
            )
        at = cells["passage_id"].to_numpy(), cells["term_id"].to_numpy()
        matrix = csr_array((cells["weight"].to_numpy(), at), shape=(len(places), len(terms)))
        matrix.sort_indices()
        loadings, by_word = factorised(matrix, k)
        words = terms.join(question.vocabulary.table, "word_id", maintain_order="left")["word"]
        rows = _weighted(loadings, _names(by_word, words)).join(
            places, "passage_id", maintain_order="left"
        )
        if unplaced := len(places) - rows["passage_id"].n_unique():
            warn(f"Left out {counted(unplaced, 'passage')} without a word of any topic.")
        rows = rows.select(line_name(), "label", "weight", "doc_id", "start", "stop")
        return with_text(runner, rows, as_one=True)


def _names(by_word: Floats, words: pl.Series) -> list[str]:
    names: list[str] = []
    for own in by_word.T:
        best = np.argsort(-own, kind="stable")[:_WORDS_A_LABEL]
        name = ", ".join(words.gather(best[own[best] > 0]))
        names.append(name if name not in names else f"{name} ({len(names) + 1})")
    return names


def _weighted(loadings: Floats, names: list[str]) -> pl.DataFrame:
    """The largest topic first, and each topic's most typical passages first."""
    least = np.minimum(_LEAST_WEIGHT * loadings.sum(axis=1), loadings.max(axis=1))[:, None]
    passage_id, topic = np.nonzero((loadings >= least) & (loadings > 1e-9))
    rows = pl.DataFrame(
        {
            "passage_id": passage_id.astype(np.int32),
            "label": pl.Series(names).gather(topic),
            "loading": loadings[passage_id, topic].astype(float),
        }
    )
    rows = rows.with_columns(weight=pl.col("loading") / pl.col("loading").sum().over("passage_id"))
    size, typical = (
        pl.col("weight").sum().over("label").round(6),
        pl.col("loading") * pl.col("weight"),
    )
    return rows.sort(size, "label", typical, "passage_id", descending=[True, False, True, False])
