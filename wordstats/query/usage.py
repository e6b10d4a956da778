"""Words as some documents use them: their neighbours there, and how their meaning changes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordstats.db.runner import Runner
from wordstats.db.selection import Sql, select_documents, select_sides
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, listing, warn
from wordstats.linalg import usage
from wordstats.linalg.permutation import Floats, Indexes, q_values
from wordstats.query import evidence, hits, words
from wordstats.query.space import Space, best_space, get_space, nearest_lists
from wordstats.settings import row_limit, whole_number

# The words whose contexts teach the map back into the space.
_TEACHING_WORDS = 20_000
_MOST_BUNDLES = 60
_MOST_RESAMPLED = 2_000
_RESAMPLES = 200
_NEIGHBOURS = 5
# Bounds the memory of one pass over the text.
_PAIRS_A_PASS = 12_000_000
_LARGE_CORPUS_TOKENS = 1_000_000


class Contexts(NamedTuple):
    vectors: Floats
    row_of: Indexes  # by word id; -1 without a vector


def contexts_of(store: Store, space: Space) -> Contexts:
    if not isinstance(space.vectors, np.ndarray):
        raise SettingsError(
            f"A word's use in some documents needs vectors, not the {space.name} space."
        )

    def load() -> Contexts:
        with store.runner() as runner:
            vocabulary = runner.frame(rows_of("vocabulary"))
            known = space.words.to_frame().join(vocabulary, "word", maintain_order="left")
            row_of = np.full(vocabulary["word_id"].to_numpy().max() + 1, -1, np.int32)
            row_of[known["word_id"]] = np.arange(len(known))
            with runner.lent(wanted_words=known.select("word_id")[:_TEACHING_WORDS]):
                cells = runner.frame(sql("queries/evidence/rows_of_words"))
        rows, columns = (row_of[cells[name].to_numpy()] for name in ("word_id", "context_id"))
        size, has_vector = min(len(known), _TEACHING_WORDS), columns >= 0
        entries = cells["count"].to_numpy()[has_vector], (rows[has_vector], columns[has_vector])
        counts = csr_array(entries, shape=(size, len(known)))
        shares = (known["frequency"] / known["frequency"].sum()).to_numpy()
        vectors = usage.context_vectors(space.vectors, shares, counts, np.arange(size))
        row_of[known.filter(~pl.col("is_context"))["word_id"].to_numpy()] = -1
        return Contexts(vectors, row_of)

    return store.loaded(("contexts", space.name), load)


def resampled_uses(
    store: Store, space: Space, listed: list[str], where: Sql | None, across: Sql | None, seed: int
) -> Floats:
    """For each word: its use in the documents, and then, with `across`, in each resample of
    them."""
    contexts, entries = contexts_of(store, space), [words.seen(store, word) for word in listed]
    with store.runner() as runner:
        select_documents(runner, where, None, across)
        runner.stage("document_units", sql("queries/evidence/units"), most=_MOST_RESAMPLED)
        sources = runner.frame(rows_of("document_units"))["unit"].n_unique()
        rng = np.random.default_rng(whole_number("seed", seed, 0))
        draws = rng.multinomial(
            sources, np.full(sources, 1 / sources), _RESAMPLES * (across is not None)
        )
        weights = np.vstack([np.ones(sources), draws]).astype(np.float32)
        ids = [entry.word_id for entry in entries]
        found = {
            row: weights[:, units] @ sums
            for row, units, sums, _ in _uses(store, runner, contexts, ids, True)
        }
    if lacking := [entry.word for row, entry in enumerate(entries) if row not in found]:
        raise UnknownWordError(
            f"{listing(lacking)} has no context in these documents. Widen `where`."
        )
    return np.array([found[row] for row in range(len(entries))])


def meaning_change(
    store: Store,
    where: Sql,
    against: Sql | None,
    chosen: words.Words | None,
    k: int | None,
    across: Sql,
    *,
    min_frequency: int | None,
    space: str | None,
    seed: int,
) -> pl.DataFrame:
    store.require_text()
    loaded = get_space(store, space or best_space(store, dense=True))
    contexts = contexts_of(store, loaded)
    if across is None:
        raise SettingsError("meaning_change needs `across`, such as doc_id: it compares sources.")
    if min_frequency is None:
        min_frequency = (
            0
            if chosen is not None
            else 100
            if store.sizes["tokens"] >= _LARGE_CORPUS_TOKENS
            else 20
        )
    asked = (
        None if chosen is None else [words.kept(store, word).word for word in words.as_list(chosen)]
    )
    with store.runner() as runner:
        select_sides(runner, where, against, across)
        runner.stage("document_units", sql("queries/evidence/units"), most=_MOST_BUNDLES)
        units = runner.frame(rows_of("document_units")).unique("unit").sort("unit")
        design, sources = (
            evidence.design_of(units["group_id"], units["bundle"]),
            units["bundle"].to_numpy(),
        )
        kept = runner.frame(sql("storage/matrix_axes"))
        with runner.lent(
            wanted_words=kept if asked is None else kept.filter(pl.col("word").is_in(asked))
        ):
            wanted = runner.frame(sql("queries/evidence/word_uses")).join(
                kept, "word_id", maintain_order="left"
            )
        wanted = wanted.filter(pl.col("uses") >= whole_number("min_frequency", min_frequency, 0))
        passes = pl.col("uses").cum_sum() * 2 * store.settings.window // _PAIRS_A_PASS
        changes = {}
        for part in wanted.with_columns(number=passes).partition_by("number"):
            for row, present, sums, totals in _uses(
                store, runner, contexts, part["word_id"].to_list(), asked is not None
            ):
                if change := usage.change_of(sums, totals, present, design, sources):
                    changes[part["word"][row]] = change
    if lacking := [word for word in asked or () if word not in changes]:
        warn(f"Left out {listing(lacking)}: a word needs two sources on each side.")
    p, z = usage.change_test(list(changes.values()), design, whole_number("seed", seed, 0))
    found = pl.DataFrame(
        {
            "word": pl.Series(list(changes), dtype=pl.String),
            "change": np.array([change.distance for change in changes.values()], float),
            "p_value": p,
            "q_value": q_values(p),
            "z": z,
        }
    )
    found = found.sort(["p_value", "z", "word"], descending=[False, True, False]).drop("z")[
        : row_limit(k)
    ]
    means = np.array([changes[word].means for word in found["word"]]).reshape(
        len(found), 2, contexts.vectors.shape[1]
    )
    lists = [
        nearest_lists(loaded, means[:, side], found["word"].to_list(), _NEIGHBOURS)
        for side in (0, 1)
    ]
    return found.with_columns(neighbours=lists[0], other_neighbours=lists[1])


def _uses(
    store: Store, runner: Runner, contexts: Contexts, word_ids: list[int], are_few: bool
) -> Iterator[tuple[int, Indexes, Floats, Floats]]:
    """For each word: its place, the units that have it, and its contexts' sum and count in each."""
    segments = hits.selected_segments()
    if are_few:
        segments = sql("queries/evidence/segments_with_words", tokens_by_id=segments)
    if store.settings.gaps == "close":
        segments = sql("storage/closed_segments", tokens_by_id=segments)
    wanted = pl.DataFrame({"word_id": word_ids}, {"word_id": pl.Int32}).with_row_index("row_id")
    with runner.lent(wanted_words=wanted):
        cells = runner.frame(sql("queries/evidence/company", tokens_by_id=segments))
    columns = contexts.row_of[cells["context_id"].to_numpy()]
    counts = cells["count"].to_numpy()
    is_useful = (columns >= 0) & (counts > 0)
    units = int(cells["unit"].to_numpy().max(initial=0)) + 1
    rows = cells["row_id"].to_numpy().astype(np.int32) * units + cells["unit"].to_numpy()
    entries = counts[is_useful], (rows[is_useful], columns[is_useful])
    matrix = csr_array(entries, shape=(len(word_ids) * units, len(contexts.vectors)))
    del cells, entries, rows, columns
    for row in range(len(word_ids)):
        own = matrix[row * units : (row + 1) * units]
        totals = own.sum(axis=1)
        if len(present := np.flatnonzero(totals)):
            yield row, present, (own @ contexts.vectors)[present], totals[present]
