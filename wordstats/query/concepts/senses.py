"""Label each hit of a query by the company that it keeps."""

from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.arguments import Scope
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, counted
from wordstats.linalg import senses as clustering
from wordstats.linalg.blend import unit
from wordstats.linalg.permutation import Floats, Indexes
from wordstats.query import hits
from wordstats.query.concepts.labels import with_text
from wordstats.query.hits import lines, sheets
from wordstats.query.question import Question, asking
from wordstats.query.vectors.space import best_space, get_space
from wordstats.settings import whole_number
from wordstats.settings.stop_lists import FUNCTION_WORDS, stop_list
from wordstats.syntax.cql import Queries

_REACH = 25
# The senses are found in a sample, and then all hits are labelled a batch at a time.
_HITS_AT_ONCE = 3_000
_LEAST_HITS_A_SENSE = 5
_WORDS_A_LABEL = 3
_LEAST_SURPLUS = 0.1
_COMMON_SHARE, _DISTANCE_POWER, _RELEVANCE = 1e-3, 0.3, 3


def senses(
    store: Store, query: Queries, k: int | None, examples: Any, scope: Scope
) -> pl.DataFrame:
    store.require_text()
    if k is not None:
        whole_number("k", k, 1, 50)
        if examples is not None:
            raise SettingsError("The examples have the labels.", "Leave {k} out.")
    asked = hits.read(store, query)
    with asking(store, scope) as question:
        found = hits.find(question, asked.pattern)
        numbered = question.runner.frame(sql("queries/concepts/numbered_hits", hits=found.in_words))
        needed = 1 if examples is not None else _LEAST_HITS_A_SENSE * (k or 1)
        if len(numbered) < needed:
            raise QueryError(
                f"{asked.label!r} has {counted(len(numbered), 'hit')} here, and this takes "
                f"{needed}.",
                "Lower {k}, or widen the query.",
            )
        batches = list(numbered.sort("hit_id").iter_slices(_HITS_AT_ONCE))
        company = _Company(question, batches[0])
        centres, names = company.found(k) if examples is None else company.taught(examples)
        labels = [company.labels(batch, centres, names) for batch in batches]
        rows = pl.concat(batches).with_columns(label=pl.concat(labels)).sort("segment_id", "slot")
        places = lines.places_of(question, rows, found.layer.has_marks)
        return with_text(question.runner, places.insert_column(1, rows["label"]))


class _Company:
    """The uses of hits, as vectors. It learns from the first batch what the query is about."""

    def __init__(self, question: Question, first: pl.DataFrame) -> None:
        store, self._question = question.store, question
        has_svd = "svd" in store.settings.spaces
        self._space = get_space(store, "svd" if has_svd else best_space(store, dense=True))
        self._row_of, self._weights, self._vectors = store.loaded("senses", self._word_vectors)
        around = question.runner.keep(self._around(first))
        tokens = self._rows(around)
        own = tokens.filter(pl.col("distance") <= 0)["row"].to_numpy()
        # A context that is itself like the word says most about which sense is meant.
        likeness = self._vectors @ unit(self._vectors[own].sum(axis=0, keepdims=True))[0]
        self._relevance = self._weights * np.exp(_RELEVANCE * likeness)
        self._relevance[own] = 0
        contexts = self._matrix(tokens, len(first))
        self._contexts = contexts[contexts.sum(axis=1) > 0]
        if not self._contexts.nnz:
            raise QueryError(
                "No hit has a word with a vector beside it.", "Use a wider {boundary}."
            )
        self._known = unit(self._contexts @ self._vectors)
        self._sample = clustering.steadied(self._known, self._known)
        words = self._rows(sql("queries/concepts/context_surplus", hit_contexts=around))
        self._surplus = np.zeros(len(self._vectors), np.float32)
        self._surplus[words["row"].to_numpy()] = words["surplus"].to_numpy()

    def found(self, k: int | None) -> tuple[Floats, list[str]]:
        rows = np.flatnonzero(self._surplus > _LEAST_SURPLUS)
        collocates = csr_array(self._contexts[:, rows] * self._surplus[rows])
        labels = clustering.clustered(self._sample, k, collocates, self._vectors[rows])
        return clustering.centres(self._sample, labels), self._names(labels)

    def taught(self, examples: Any) -> tuple[Floats, list[str]]:
        sheet = sheets.labelled(sheets.located(self._question.runner, examples))
        given = sheet.select("line", "label")
        placed = lines.words_of(self._question, lines.Lines(given)).join(given, "line")
        placed = placed.sort("line", "label")
        uses = self._uses(placed)
        placed = placed.filter(np.asarray(uses.any(axis=1)))
        if lacking := set(given["label"]) - set(placed["label"]):
            raise QueryError(f"No example of {min(lacking)!r} has any company. Add another.")
        names, labels = np.unique(placed["label"].to_numpy(), return_inverse=True)
        return clustering.taught(self._sample, uses[uses.any(axis=1)], labels), names.tolist()

    def labels(self, batch: pl.DataFrame, centres: Floats, names: list[str]) -> pl.Series:
        uses = self._uses(batch)
        # The best guess for a hit without company is the commonest sense.
        commonest = np.bincount((self._sample @ centres.T).argmax(axis=1)).argmax()
        nearest = np.where(uses.any(axis=1), (uses @ centres.T).argmax(axis=1), commonest)
        return pl.Series(names).gather(nearest)

    def _uses(self, batch: pl.DataFrame) -> Floats:
        uses = unit(self._matrix(self._rows(self._around(batch)), len(batch)) @ self._vectors)
        return np.asarray(clustering.steadied(uses, self._known) * uses.any(axis=1, keepdims=True))

    def _around(self, batch: pl.DataFrame) -> Query:
        places = batch.select("segment_id", "position", "length").with_row_index("hit_id")
        given = self._question.runner.keep_frame("hits", places)
        placed = sql("queries/hits/hits_in_segments", hits=given, segments=table("tokens_by_id"))
        return sql("queries/concepts/hit_contexts", hits_in_segments=placed, reach=_REACH)

    def _rows(self, words: Query) -> pl.DataFrame:
        found = self._question.runner.frame(words)
        rows = self._row_of[found["word_id"].to_numpy()]
        return found.with_columns(row=rows).filter(rows >= 0)

    def _matrix(self, tokens: pl.DataFrame, size: int) -> csr_array:
        tokens = tokens.filter(pl.col("distance") > 0).sort("hit_id", "row", "distance")
        hit, row, distance = (tokens[name].to_numpy() for name in ("hit_id", "row", "distance"))
        weights = (self._relevance[row] * distance**-_DISTANCE_POWER).astype(np.float32)
        return csr_array((weights, (hit, row)), shape=(size, len(self._vectors)))

    def _word_vectors(self) -> tuple[Indexes, Floats, Floats]:
        vocabulary = self._question.vocabulary
        known = vocabulary.rows_for(self._space.words)
        shares = (known["frequency"] / known["frequency"].sum()).to_numpy()
        weights = _COMMON_SHARE / (_COMMON_SHARE + shares)
        vectors, mass = unit(self._space.vectors), (weights * shares).astype(np.float32)
        return (
            vocabulary.places_of(known["word_id"]),
            weights,
            unit(vectors - mass @ vectors / mass.sum()),
        )

    def _names(self, labels: Indexes) -> list[str]:
        """The collocates that weigh more in a sense's uses than in the others'."""
        members = np.eye(labels.max() + 1)[labels]
        means = (members / members.sum(axis=0)).T @ self._contexts.sqrt()
        # A few hits may have no collocate at all, and still need a name.
        scores = (2 * means - means.sum(axis=0)) * (self._surplus + 0.01)
        language = self._question.store.settings.language
        common = set(stop_list(language or "en") or FUNCTION_WORDS)
        names: list[str] = []
        for own in scores:
            best = (
                self._space.labels[row]
                for row in np.argsort(-own, kind="stable")[:50]
                if own[row] > 0
            )
            name = ", ".join([w for w in best if w not in common][:_WORDS_A_LABEL]) or "other"
            names.append(name if name not in names else f"{name} ({len(names) + 1})")
        return names
