"""A sparse matrix that lies on disk, and is read a block of rows at a time.

Every fit goes through its matrix row by row, so memory then has to hold only the vectors.
"""

import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from wordstats.linalg.cells import Cells
from wordstats.linalg.threads import in_threads

# What one thread reads at a time.
_BLOCK_CELLS = 2**20


@dataclass(frozen=True)
class SparseRows:
    """Has what the fits use of SciPy's `csr_array`, so either can be passed to them."""

    shape: tuple[int, int]
    indptr: NDArray[np.int64]
    read: Callable[[slice], csr_array]
    scratch: "Scratch | None" = None

    @property
    def nnz(self) -> int:
        return int(self.indptr[-1])

    def __getitem__(self, rows: slice) -> csr_array:
        return self.read(slice(*rows.indices(self.shape[0])))


Matrix: TypeAlias = SparseRows | csr_array


def transpose(matrix: Matrix) -> Matrix:
    if not isinstance(matrix, SparseRows):
        return csr_array(matrix.T)

    def swapped() -> Iterator[Cells]:
        for rows in row_blocks(matrix.indptr):
            block = matrix[rows].tocoo()
            yield block.col, block.row + rows.start, block.data

    assert matrix.scratch is not None
    return matrix.scratch.sorted(swapped, matrix.shape[::-1])


def row_blocks(indptr: NDArray[np.integer], cells: int = _BLOCK_CELLS) -> list[slice]:
    """Runs of rows with about so many cells."""
    blocks, start, height = [], 0, len(indptr) - 1
    while start < height:
        stop = min(int(np.searchsorted(indptr, int(indptr[start]) + cells)), height)
        blocks.append(slice(start, stop))
        start = stop
    return blocks


@dataclass(frozen=True)
class Scratch:
    """A folder for matrices, and how many cells may be in memory while one is being sorted."""

    folder: Path
    cells_at_once: int
    threads: int = 1

    def matrix(self, cells: Iterable[Cells], shape: tuple[int, int], mirror: bool) -> SparseRows:
        """From cells in any order, each given once. `mirror` completes a triangle."""
        with tempfile.TemporaryFile(dir=self.folder) as file:
            sizes = []
            for batch in cells:
                sizes.append(len(batch[0]))
                file.writelines(np.ascontiguousarray(array).data for array in batch)

            def read_again() -> Iterator[Cells]:
                file.seek(0)
                for size in sizes:
                    rows, columns, values = (_read(file, size, kind) for kind in "iif")
                    yield rows, columns, values
                    if mirror:
                        is_off_diagonal = rows != columns
                        yield (
                            columns[is_off_diagonal],
                            rows[is_off_diagonal],
                            values[is_off_diagonal],
                        )

            return self.sorted(read_again, shape)

    def sorted(self, cells: Callable[[], Iterable[Cells]], shape: tuple[int, int]) -> SparseRows:
        """Goes through the cells once to count them, and once more for each band of rows."""
        indptr = np.zeros(shape[0] + 1, np.int64)
        for rows, _, _ in cells():
            indptr[1:] += np.bincount(rows, minlength=shape[0])
        np.cumsum(indptr, out=indptr)
        stored = _StoredRows(self.folder, indptr, shape[1])
        for band in row_blocks(indptr, self.cells_at_once):
            bounds = indptr[band.start : band.stop + 1] - indptr[band.start]
            shares = row_blocks(bounds, max(_BLOCK_CELLS, -(-int(bounds[-1]) // self.threads)))
            parts = [slice(band.start + own.start, band.start + own.stop) for own in shares]
            unsorted = _gathered(cells(), parts, indptr, shape[1])
            for block in in_threads(self.threads, _in_order, unsorted):
                stored.append(block)
        return SparseRows(shape, indptr, stored.read, self)


class _StoredRows:
    def __init__(self, folder: Path, indptr: NDArray[np.int64], width: int) -> None:
        self._indptr, self._width, self._lock = indptr, width, threading.Lock()
        self._columns, self._values = (tempfile.TemporaryFile(dir=folder) for _ in range(2))  # noqa: SIM115
        weakref.finalize(self, self._columns.close)
        weakref.finalize(self, self._values.close)

    def append(self, rows: csr_array) -> None:
        self._columns.write(rows.indices.astype(np.int32, copy=False).data)
        self._values.write(rows.data.data)

    def read(self, rows: slice) -> csr_array:
        first = int(self._indptr[rows.start])
        bounds = (self._indptr[rows.start : rows.stop + 1] - first).astype(np.int32)
        with self._lock:
            self._columns.seek(4 * first)
            self._values.seek(4 * first)
            columns, values = (
                _read(self._columns, bounds[-1], "i"),
                _read(self._values, bounds[-1], "f"),
            )
        return csr_array((values, columns, bounds), shape=(len(bounds) - 1, self._width))


def _read(file: Any, size: int, kind: str) -> NDArray[Any]:
    array = np.empty(size, kind)
    file.readinto(array.data)
    return array


def _gathered(
    cells: Iterable[Cells], parts: list[slice], indptr: NDArray[np.int64], width: int
) -> list[list[coo_array]]:
    """The cells of each run of rows, in a list from which `_in_order` can take and free them."""
    arrays = [[np.empty(indptr[p.stop] - indptr[p.start], kind) for kind in "iif"] for p in parts]
    filled = [0] * len(parts)
    for batch in cells:
        for number, part in enumerate(parts):
            inside = np.flatnonzero((batch[0] >= part.start) & (batch[0] < part.stop))
            for array, given in zip(arrays[number], batch, strict=True):
                given.take(inside, out=array[filled[number] :][: len(inside)], mode="clip")
            filled[number] += len(inside)
    found = []
    for part, (rows, columns, values) in zip(parts, arrays, strict=True):
        rows -= part.start
        found.append([coo_array((values, (rows, columns)), (part.stop - part.start, width))])
    return found


def _in_order(held: list[coo_array]) -> csr_array:
    # No cell repeats, so SciPy need not sort to find any. Going by way of the columns
    # leaves each row's cells in order.
    held[0].has_canonical_format = True
    return held.pop().tocsc().tocsr()
