"""Bring a stored matrix into Python, as integer ids and floats."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from wordstats.arguments import SPARSE_SPACES
from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.linalg.cells import Cells
from wordstats.settings import Settings, one_of

_CELLS_AT_ONCE = 2**20


def is_symmetric(settings: Settings, space: str) -> bool:
    return settings.symmetric_counts if space == "counts" else settings.symmetric_ppmi


def streamed(runner: Runner, cells: Query, dtype: Any) -> Iterator[Cells]:
    """A relation of three columns, a batch at a time."""
    for batch in runner.stream(cells, _CELLS_AT_ONCE):
        rows, columns, values = (column.to_numpy() for column in batch)
        yield rows, columns, values.astype(dtype, copy=False)


def matrix_cells(
    runner: Runner, settings: Settings, space: str, axes: pl.DataFrame, dtype: Any
) -> Iterator[Cells]:
    """The cells among some rows of matrix_axes. Of a symmetric matrix, only one triangle."""
    # One extra slot covers all higher ids.
    beyond = axes["word_id"].to_numpy().max(initial=0) + 1
    row_of = places(axes["word_id"], beyond)
    column_of = places(axes.filter("is_context")["word_id"], beyond)
    stored = {"count_cells": table("cooccurrence_by_id")} if is_symmetric(settings, space) else {}
    cells = sql("storage/count_values" if space == "counts" else "storage/ppmi_cells", **stored)
    for word_ids, context_ids, values in streamed(runner, cells, dtype):
        rows, columns = row_of.take(word_ids, mode="clip"), column_of.take(context_ids, mode="clip")
        is_inside = (rows >= 0) & (columns >= 0)
        yield rows[is_inside], columns[is_inside], values[is_inside]


def load_matrix(
    runner: Runner, settings: Settings, space: str
) -> tuple[csr_array, pl.Series, pl.Series]:
    """The whole matrix in memory, its words and its contexts."""
    axes = runner.frame(sql("storage/matrix_axes"))
    contexts = axes.filter("is_context")
    none = np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0)
    batches = matrix_cells(runner, settings, space, axes, np.float64)
    rows, columns, values = map(np.concatenate, zip(none, *batches, strict=True))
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
        matrix, words, contexts = load_matrix(runner, store.settings, space)
    return matrix, words.to_list(), contexts.to_list()


def places(word_ids: pl.Series, highest_id: int) -> NDArray[np.int32]:
    """For every id up to the highest, its place among these, or -1."""
    found = np.full(highest_id + 1, -1, np.int32)
    found[word_ids.to_numpy()] = np.arange(len(word_ids))
    return found
