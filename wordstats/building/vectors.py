"""The steps that turn the counts into stored vectors."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordstats.building.pairs import all_pairs
from wordstats.building.run import Run
from wordstats.building.vector_shape import vector_shape
from wordstats.db import batches
from wordstats.db.matrix import is_symmetric, matrix_cells, streamed
from wordstats.db.statements import sql, table
from wordstats.linalg import blend, pmi_model
from wordstats.linalg.pmi_model.model import Signs
from wordstats.linalg.sparse_rows import Scratch, SparseRows
from wordstats.linalg.svd import Floats, truncated_svd
from wordstats.query.vectors.families import family_numbers

# Shorter than this beside the longest, a vector is rounding error, and its direction is noise.
_ZERO_LENGTH = 1e-5
# Rarer contexts would add little to the positional matrix but time and memory.
_POSITIONAL_CONTEXTS = 8_000
_VECTORS_AT_ONCE = 10_000
_NONE = np.zeros((0, 0), np.float32)


def fit_svd(run: Run) -> None:
    vectors = _svd(run) if "svd" in run.settings.spaces else _NONE
    _store_vectors(run, "svd_vectors", vectors)


def fit_pmi_model(run: Run) -> None:
    vectors, signs = _model(run) if "pmi_model" in run.settings.spaces else (_NONE, np.zeros(0))
    _store_vectors(run, "pmi_model_vectors", vectors)
    numbers = np.arange(1, len(signs) + 1, dtype=np.int32)
    run.runner.store_frame(
        "pmi_model_signs", pl.DataFrame({"dimension": numbers, "sign": signs.astype(np.int32)})
    )


def fit_blend(run: Run) -> None:
    vectors = _blend(run) if "blend" in run.settings.spaces else _NONE
    _store_vectors(run, "blend_vectors", vectors)
    run.automatic["dimensions"] = run.runner.row(sql("storage/vector_length"))["dimensions"]


def _svd(run: Run) -> Floats:
    settings = run.settings
    if not (dimensions := _dimensions(run)):
        return _NONE
    matrix = _matrix(run, "ppmi")
    with _computing(run) as threads:
        vectors, values = truncated_svd(
            matrix, dimensions, settings.seed, threads, settings.symmetric_ppmi
        )
        vectors *= values**settings.singular_power
        return vectors


def _model(run: Run) -> tuple[Floats, Signs]:
    if not run.settings.symmetric_counts or not (dimensions := _dimensions(run)):
        return _NONE, np.zeros(0, np.int8)
    matrix = _matrix(run, "counts")
    with _computing(run) as threads:
        return pmi_model.fit(matrix, dimensions, run.settings.seed, threads)


def _blend(run: Run) -> Floats:
    if not (dimensions := _dimensions(run)):
        return _NONE
    axes, positional = _axes(run), _positional_matrix(run)
    frequencies = axes["frequency"].to_numpy()
    with _computing(run) as threads:
        by_place = blend.by_position(positional, dimensions, run.settings.seed, threads)
    del positional
    if not (vectors := _company(run)).any():
        return _NONE
    families = family_numbers(run.runner, run.settings, axes["word"]).to_numpy()
    with _computing(run) as threads:
        vectors = blend.pooled(vectors, families, frequencies, threads)
        vectors = blend.joined(vectors, by_place, frequencies)
        del by_place
        blend.add_spelling(vectors, axes["word"].to_list(), frequencies, threads)
    return vectors


def _company(run: Run) -> Floats:
    """The model is the better account of a word's company, but needs a symmetric matrix."""
    spaces = run.settings.spaces
    if run.settings.symmetric_counts:
        return _stored(run, "pmi_model_vectors") if "pmi_model" in spaces else _model(run)[0]
    return _stored(run, "svd_vectors") if "svd" in spaces else _svd(run)


@contextmanager
def _computing(run: Run) -> Iterator[int]:
    with run.resources.given_to_python(run.runner), threadpool_limits(run.resources.workers):
        yield run.resources.workers


def _matrix(run: Run, space: str) -> SparseRows:
    axes = _axes(run)
    cells = matrix_cells(run.runner, run.settings, space, axes, np.float32)
    shape = len(axes), int(axes["is_context"].sum())
    with run.resources.given_to_python(run.runner, still_working=True):
        return _scratch(run).matrix(cells, shape, mirror=is_symmetric(run.settings, space))


def _positional_matrix(run: Run) -> SparseRows:
    """Words by contexts at each of four offsets."""
    runner, words = run.runner, vector_shape(run).words
    contexts = min(words, _POSITIONAL_CONTEXTS)
    wanted = {"words": words, "contexts": contexts, "direction": run.settings.direction}
    parts = [sql("storage/positional_counts", counted_pairs=p, **wanted) for p in all_pairs(run, 2)]
    counts = runner.keep(parts[0], empty=True)
    for band in batches.summed_cells(runner, parts, run.resources.rows_at_once, lambda _: None):
        runner.append(counts, band)
    cells = streamed(runner, sql("storage/positional_cells", positional_counts=counts), np.float32)
    with run.resources.given_to_python(runner, still_working=True):
        matrix = _scratch(run).matrix(cells, (words, 4 * contexts), mirror=False)
    runner.drop(counts)
    return matrix


def _scratch(run: Run) -> Scratch:
    return Scratch(run.scratch, 2 * run.resources.rows_at_once, run.resources.workers)


def _axes(run: Run) -> pl.DataFrame:
    return run.runner.frame(sql("storage/matrix_axes")).head(vector_shape(run).words)


def _dimensions(run: Run) -> int:
    has_cells = run.runner.row(table("totals"))["grand_total"]
    return vector_shape(run).dimensions if has_cells else 0


def _stored(run: Run, name: str) -> Floats:
    """A row for each word, in the matrix's order."""
    words, vectors = pl.Enum(_axes(run)["word"]), _NONE
    with run.resources.given_to_python(run.runner):
        for batch in map(pl.DataFrame, run.runner.stream(table(name), _VECTORS_AT_ONCE)):
            rows = batch["vector"].to_numpy()
            if vectors is _NONE:
                vectors = np.zeros((len(words.categories), rows.shape[1]), np.float32)
            vectors[batch["word"].cast(words).to_physical()] = rows
    return vectors


def _store_vectors(run: Run, name: str, vectors: Floats) -> None:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    present = np.flatnonzero(lengths > _ZERO_LENGTH * lengths.max(initial=0))
    words = _axes(run)["word"]

    def rows(chosen: NDArray[np.integer]) -> pa.Table:
        flat = pl.Series(vectors[chosen].astype(np.float32, copy=False).ravel()).to_arrow()
        # DuckDB has no array of length 0, so a table without vectors has the type FLOAT[1].
        arrays = pa.FixedSizeListArray.from_arrays(flat, max(1, vectors.shape[1]))
        return pa.table({"word": words.gather(chosen).to_arrow(), "vector": arrays})

    run.runner.store_frame(name, rows(present[:0]))
    with run.resources.given_to_python(run.runner, still_working=True):
        for start in range(0, len(present), _VECTORS_AT_ONCE):
            run.runner.append_frame(table(name), rows(present[start : start + _VECTORS_AT_ONCE]))
