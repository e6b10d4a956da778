"""The steps that turn stored matrices into stored vectors."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl
import pyarrow as pa
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordstats.build.run import Run
from wordstats.db.matrix import cell_count, load_matrix, load_positional
from wordstats.db.statements import sql, table
from wordstats.errors import option
from wordstats.linalg import pmi_model
from wordstats.linalg.blend import blended, by_position
from wordstats.linalg.svd import Floats, truncated_svd

# Shorter than this beside the longest, a vector is rounding error, and its direction is noise.
_ZERO_LENGTH = 1e-5
# Rarer contexts would add little to the positional matrix but time and memory.
_POSITIONAL_CONTEXTS = 30_000
_NONE = np.zeros((0, 0), np.float32)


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
    vectors = _svd(run) if "svd" in run.settings.spaces else _NONE
    _store_vectors(run, "vectors", vectors)


def fit_pmi_model(run: Run) -> None:
    vectors, signs = _model(run) if "pmi_model" in run.settings.spaces else (_NONE, np.zeros(0))
    _store_vectors(run, "pmi_model_vectors", vectors)
    numbers = np.arange(1, len(signs) + 1, dtype=np.int32)
    run.runner.store_frame(
        "pmi_model_signs", pl.DataFrame({"dimension": numbers, "sign": signs.astype(np.int32)})
    )


def fit_blend(run: Run) -> None:
    settings, vectors = run.settings, _NONE
    if "blend" in settings.spaces and (dimensions := _dimensions(run)):
        axes = run.runner.frame(sql("storage/matrix_axes"))
        with run.resources.given_to_python(run.runner, still_joining=True):
            positional = load_positional(run.runner, settings, len(axes), _POSITIONAL_CONTEXTS)
        with _computing(run) as threads:
            by_place = by_position(positional, dimensions, settings.seed, threads)
        del positional
        # The model is the better account of a word's company, but needs a symmetric matrix.
        if settings.symmetric_counts:
            company = (
                _stored(run, "pmi_model_vectors")
                if "pmi_model" in settings.spaces
                else _model(run)[0]
            )
        else:
            company = _stored(run, "vectors") if "svd" in settings.spaces else _svd(run)
        if company.any():
            with _computing(run) as threads:
                vectors = blended(
                    company, by_place, axes["word"].to_list(), axes["frequency"].to_numpy(), threads
                )
    _store_vectors(run, "blend_vectors", vectors)
    run.automatic["dimensions"] = run.runner.row(sql("storage/vector_length"))["dimensions"]


def _svd(run: Run) -> Floats:
    settings = run.settings
    if not (dimensions := _dimensions(run)):
        return _NONE
    with _computing(run) as threads:
        vectors, values = truncated_svd(
            _matrix(run, "ppmi"), dimensions, settings.seed, threads, settings.symmetric_ppmi
        )
        vectors *= values**settings.singular_power
        return vectors


def _model(run: Run) -> tuple[Floats, np.ndarray[tuple[int, ...], np.dtype[np.int8]]]:
    if not run.settings.symmetric_counts or not (dimensions := _dimensions(run)):
        return _NONE, np.zeros(0, np.int8)
    with _computing(run) as threads:
        return pmi_model.fit(_matrix(run, "counts"), dimensions, run.settings.seed, threads)


@contextmanager
def _computing(run: Run) -> Iterator[int]:
    with run.resources.given_to_python(run.runner), threadpool_limits(run.resources.workers):
        yield run.resources.workers


def _matrix(run: Run, space: str) -> csr_array:
    return load_matrix(run.runner, run.settings, space, np.float32)[0]


def _words(run: Run) -> pl.Series:
    return run.runner.frame(sql("storage/matrix_axes"))["word"]


def _dimensions(run: Run) -> int:
    words = run.runner.row(sql("storage/vocabulary_sizes"))["kept_words"]
    if not run.settings.dimensions_for(words):
        return 0
    # The counts have every cell that PPMI has, so this refuses before either is begun.
    cells = cell_count(run.runner, run.settings, "counts")
    require_memory(run, words, cells)
    return run.settings.dimensions_for(words) if cells else 0


def _stored(run: Run, name: str) -> Floats:
    """A row for each kept word, in the matrix's order."""
    words, rows = _words(run), run.runner.frame(table(name))
    if rows.is_empty():
        return _NONE
    vectors = np.zeros((len(words), rows["vector"].arr.len()[0]), np.float32)
    vectors[rows["word"].cast(pl.Enum(words)).to_physical()] = rows["vector"].to_numpy()
    return vectors


def _store_vectors(run: Run, name: str, vectors: Floats) -> None:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    present = np.flatnonzero(lengths > _ZERO_LENGTH * lengths.max(initial=0))
    flat = vectors[present].astype(np.float32, copy=False).ravel()
    # DuckDB has no array of length 0, so a table without vectors has the type FLOAT[1].
    arrays = pa.FixedSizeListArray.from_arrays(flat, max(1, vectors.shape[1]))
    run.runner.store_frame(
        name, pa.table({"word": _words(run).gather(present).to_arrow(), "vector": arrays})
    )
