"""Bring a stored matrix into Python, as integer ids and floats."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from wordstats.arguments import SPARSE_SPACES
from wordstats.cells import Cells
from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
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
    row_of, column_of = _places(axes["word_id"]), _places(axes.filter("is_context")["word_id"])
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


def _places(word_ids: pl.Series) -> NDArray[np.int32]:
    """The place of each id, or -1. One extra slot covers all higher ids."""
    ids = word_ids.to_numpy()
    places = np.full(ids.max(initial=0) + 2, -1, np.int32)
    places[ids] = np.arange(len(ids))
    return places
