"""A sparse matrix as a table of its cells."""

from typing import Any

import numpy as np
import polars as pl
import scipy.sparse
from numpy.typing import NDArray

# Some cells, as their rows, their columns and their values.
Cells = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[Any]]


def cells_frame(
    matrix: scipy.sparse.csr_array, words: list[Any], contexts: list[str], name: str
) -> pl.DataFrame:
    cells = matrix.tocoo()
    if name == "documents":
        labels = np.array(words).reshape(len(words), -1)[cells.row]
        rows = pl.DataFrame(labels, ["doc_id", "chunk"][: labels.shape[1]], orient="row")
        return rows.with_columns(word=pl.Series(contexts).gather(cells.col), count=cells.data)
    return pl.DataFrame(
        {
            "word": pl.Series(words).gather(cells.row),
            "context": pl.Series(contexts).gather(cells.col),
            "count" if name == "counts" else name: cells.data,
        }
    )
