"""The matrix of documents by words."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.settings import whole_number


def document_terms(store: Store, chunk: int | None) -> tuple[csr_array, list[Any], list[str]]:
    size = None if chunk is None else whole_number("chunk", chunk, 1)
    with store.runner() as runner:
        rows = runner.frame(sql("queries/rates/document_chunks", chunk=size))
        columns = runner.frame(sql("storage/matrix_axes"))
        cells = runner.frame(sql("queries/rates/document_terms", chunk=size))
    cells = cells.join(rows.with_row_index("row"), ["doc_id", "chunk"])
    cells = cells.join(columns.with_row_index("column"), "word_id")
    places = cells["row"].to_numpy().astype(np.int32), cells["column"].to_numpy().astype(np.int32)
    matrix = csr_array((cells["count"].to_numpy(), places), shape=(len(rows), len(columns)))
    labels = rows["doc_id"].to_list() if size is None else rows.rows()
    return matrix, labels, columns["word"].to_list()
