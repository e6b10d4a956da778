"""The two steps that turn a stored matrix into stored vectors."""

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordstats.build.run import Run
from wordstats.db.matrix import cell_count, load_matrix
from wordstats.db.statements import sql
from wordstats.errors import option
from wordstats.linalg import pmi_model
from wordstats.linalg.svd import truncated_svd

# Shorter than this beside the longest, a vector is rounding error, and its direction is noise.
_ZERO_LENGTH = 1e-5


def require_memory(run: Run, words: int, cells: int) -> None:
    dimensions = run.settings.dimensions_for(words)
    if dimensions:
        # The matrix twice over while it is put together; later, with a second set of values,
        # beside four dense blocks.
        needed = max(16 * cells, 12 * cells + 4 * 4 * words * (dimensions + 20))
        run.resources.require(
            needed,
            f"The SVD of {words:,} words in {dimensions} dimensions",
            f"Lower {option('max_words')} or {option('dimensions')} (0 builds no vectors)",
        )


def fit_svd(run: Run) -> None:
    settings, threads = run.settings, run.resources.workers
    words, vectors = pl.Series(dtype=pl.String), np.zeros((0, 0), np.float32)
    if dimensions := _dimensions(run):
        with run.resources.given_to_python(run.runner), threadpool_limits(threads):
            matrix, words, _ = load_matrix(run.runner, settings, "ppmi", np.float32)
            vectors, singular_values = truncated_svd(
                matrix, dimensions, settings.seed, threads, settings.symmetric_ppmi
            )
            del matrix
            vectors *= singular_values**settings.singular_power
    run.automatic["dimensions"] = vectors.shape[1]
    _store_vectors(run, "vectors", words, vectors)


def fit_pmi_model(run: Run) -> None:
    settings, threads = run.settings, run.resources.workers
    words, vectors = pl.Series(dtype=pl.String), np.zeros((0, 0), np.float32)
    signs = np.zeros(0, np.int8)
    if settings.symmetric_counts and (dimensions := _dimensions(run)):
        with run.resources.given_to_python(run.runner), threadpool_limits(threads):
            counts, words, _ = load_matrix(run.runner, settings, "counts", np.float32)
            vectors, signs = pmi_model.fit(counts, dimensions, settings.seed, threads)
            del counts
    _store_vectors(run, "pmi_model_vectors", words, vectors)
    numbers = np.arange(1, len(signs) + 1, dtype=np.int32)
    table = pl.DataFrame({"dimension": numbers, "sign": signs.astype(np.int32)})
    run.runner.store_frame("pmi_model_signs", table)


def _dimensions(run: Run) -> int:
    words = run.runner.row(sql("queries/overview/vocabulary_sizes"))["kept_words"]
    # The counts have every cell that PPMI has, so this refuses before either is begun.
    cells = cell_count(run.runner, run.settings, "counts")
    require_memory(run, words, cells)
    return run.settings.dimensions_for(words) if cells else 0


def _store_vectors(run: Run, table: str, words: pl.Series, vectors: NDArray[np.float32]) -> None:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    present = lengths > _ZERO_LENGTH * lengths.max(initial=0)
    flat = vectors[present].astype(np.float32, copy=False).ravel()
    # DuckDB has no array of length 0, so a table without vectors has the type FLOAT[1].
    arrays = pa.FixedSizeListArray.from_arrays(flat, max(1, vectors.shape[1]))
    rows = pa.table({"word": words.filter(present).to_arrow(), "vector": arrays})
    run.runner.store_frame(table, rows)
