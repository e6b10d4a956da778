"""Bring a stored matrix into SciPy, as integer ids and floats."""

from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array

from wordstats.arguments import SPARSE_SPACES
from wordstats.db.runner import Runner
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.settings import Settings, one_of


def is_symmetric(settings: Settings, space: str) -> bool:
    return settings.symmetric_counts if space == "counts" else settings.symmetric_ppmi


def cell_count(runner: Runner, settings: Settings, space: str) -> int:
    """At most this many cells are not zero."""
    return runner.count(sql("storage/matrix", space=space)) * (1 + is_symmetric(settings, space))


def load_matrix(
    runner: Runner, settings: Settings, space: str, dtype: Any
) -> tuple[csr_array, pl.Series, pl.Series]:
    """The matrix, its words and its contexts."""
    axes = runner.frame(sql("storage/matrix_axes"))
    contexts = axes.filter("is_context")
    row_of, column_of = _places(axes["word_id"]), _places(contexts["word_id"])
    query = sql("storage/matrix", space=space)
    stored = runner.count(query)
    # Filled a batch at a time, so that no second copy of the cells is ever held.
    rows, columns = np.empty(stored, np.int32), np.empty(stored, np.int32)
    values = np.empty(stored, dtype)
    filled = 0
    for batch in runner.stream(query, 1 << 18):
        part = slice(filled, filled + len(batch))
        rows[part] = row_of[batch["word_id"].to_numpy()]
        columns[part] = column_of[batch["context_id"].to_numpy()]
        values[part] = batch["value"].to_numpy()
        filled = part.stop
    if is_symmetric(settings, space):
        # Adding the transpose counts the diagonal twice.
        values[rows == columns] /= 2
    matrix = coo_array((values, (rows, columns)), shape=(len(axes), len(contexts))).tocsc()
    del rows, columns, values
    if is_symmetric(settings, space):
        matrix = matrix.T + matrix.tocsr()
    return csr_array(matrix), axes["word"], contexts["word"]


def labelled_matrix(store: Store, space: str) -> tuple[csr_array, list[str], list[str]]:
    one_of("space", space, SPARSE_SPACES)
    with store.runner() as runner:
        matrix, words, contexts = load_matrix(runner, store.settings, space, np.float64)
    return matrix, words.to_list(), contexts.to_list()


def _places(word_ids: pl.Series) -> np.ndarray[Any, np.dtype[np.int32]]:
    ids = word_ids.to_numpy()
    places = np.zeros(ids.max() + 1, np.int32)
    places[ids] = np.arange(len(ids))
    return places


def load_positional(runner: Runner, settings: Settings, words: int, contexts: int) -> csr_array:
    """Words by contexts at each of four offsets."""
    cells = runner.frame(
        sql("storage/positional_cells", contexts=contexts, direction=settings.direction)
    )
    rows, columns, values = (column.to_numpy() for column in cells)
    return csr_array(
        coo_array((values, (rows, columns)), shape=(words, 4 * min(words, contexts))).tocsc()
    )
