"""Truncated decompositions of large sparse matrices, in float32 and with bounded memory."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from wordstats.linalg.sparse_rows import Matrix, row_blocks, transpose
from wordstats.linalg.threads import in_threads

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

# Few enough rows that their sums stay in the cache.
_PRODUCT_ROWS = 1024
# Below this many cells, SciPy is done before Numba has loaded.
_COMPILED_CELLS = 200_000
_CACHE_LINE = 64
_BLOCK_ROWS = 8192
_OVERSAMPLING = 20
# A matrix with no side longer than this is decomposed exactly.
_EXACT_SIZE = 1000
# Below this share of the largest, a singular value cannot be told from float32 rounding.
_RANK_TOLERANCE = 1e-5
# More products bring the last singular vectors closer, which small corpora need most and can
# afford: beyond the fewest, as many are made as touch this many cells. The dense work on a row
# takes as long as some hundreds of cells.
_SPARE_CELLS, _CELLS_A_ROW = 20_000_000, 200
_FEWEST_PRODUCTS, _MOST_PRODUCTS = 6, 20


def bytes_a_row(k: int) -> int:
    """A decomposition holds three dense blocks at once, and no later step holds more."""
    return 3 * 4 * (k + _OVERSAMPLING)


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A kernel reads a row a quarter faster if it starts on a cache line."""
    spare = np.zeros(rows * columns + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + rows * columns].reshape(rows, columns)


def aligned(dense: Floats) -> Floats:
    """Itself or a copy, which starts on a cache line."""
    if dense.flags.c_contiguous and not dense.ctypes.data % _CACHE_LINE:
        return dense
    return np.add(dense, 0, out=aligned_zeros(*dense.shape))


def sparse_product(matrix: Matrix, dense: Floats, threads: int) -> Floats:
    """Return `matrix @ dense`. Threads share out rows, so their number changes no bit."""
    if matrix.nnz < _COMPILED_CELLS:
        return np.asarray(matrix[:] @ dense, np.float32)
    from wordstats.linalg.kernels import add_product

    dense = aligned(dense)
    result = aligned_zeros(matrix.shape[0], dense.shape[1])

    def multiply(rows: slice) -> None:
        block, out = matrix[rows], result[rows]
        for part in _blocks(len(out), _PRODUCT_ROWS):
            bounds = block.indptr[part.start : part.stop + 1]
            add_product(bounds, block.indices, block.data, dense, out[part])

    in_threads(threads, multiply, row_blocks(matrix.indptr))
    return result


def _blocks(rows: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]


def truncated_svd(
    matrix: Matrix,
    k: int,
    seed: int,
    threads: int,
    symmetric: bool = False,
    least_products: int = _FEWEST_PRODUCTS,
) -> tuple[Floats, Floats]:
    """Return the leading left singular vectors and values: at most `k`, and at most the rank.

    `symmetric` promises that the matrix is its own transpose, which is faster to multiply by.
    """
    cells = max(matrix.nnz + _CELLS_A_ROW * matrix.shape[0], 1)
    products = min(least_products + _SPARE_CELLS // cells, _MOST_PRODUCTS)
    left, values, *_ = _subspace_iteration(matrix, k, seed, threads, symmetric, products)
    return _oriented(left[:, :k]), values[:k]


def truncated_eigh(
    matrix: Matrix, k: int, seed: int, threads: int, products: int
) -> tuple[Floats, Floats]:
    """Return a symmetric matrix's eigenvectors and eigenvalues, largest in magnitude first."""
    left, values, basis, turn = _subspace_iteration(matrix, k, seed, threads, True, products)
    # Singular vectors mix the eigenvectors of +x and -x. The matrix as seen from the basis `left`
    # separates them, and costs no further sparse product.
    small = values[:, None] * (turn.T @ (basis.T @ left))
    del basis
    eigenvalues, rotation = np.linalg.eigh((small + small.T) / 2)
    order = np.argsort(-np.abs(eigenvalues), kind="stable")[:k]
    return _oriented(_transform(left, rotation[:, order])), eigenvalues[order].astype(np.float32)


def principal_components(parts: list[Floats], k: int, whitening: float) -> Floats:
    """Of some matrices side by side: the first `k`, uncentred, each divided by its spread to the
    power `whitening`. They are written over the first matrix, which has `k` columns or more."""

    def side_by_side(rows: slice) -> Floats:
        return np.hstack([part[rows] for part in parts])

    values, rotation = _axes(side_by_side, len(parts[0]))
    values, rotation = values[:k], rotation[:, :k]
    factor = (rotation / values * (values / values[:1]) ** (1 - whitening)).astype(np.float32)
    result = parts[0][:, : len(values)]
    for rows in _blocks(len(result), _BLOCK_ROWS):
        result[rows] = side_by_side(rows) @ factor
    return _oriented(result)


def _subspace_iteration(
    matrix: Matrix, k: int, seed: int, threads: int, symmetric: bool, products: int
) -> tuple[Floats, Floats, Floats, Doubles]:
    """Return (left, values, basis, turn), where matrix @ basis @ turn = left * values."""
    rows, columns = matrix.shape
    momentum, transposed = None, matrix if symmetric else transpose(matrix)
    width = (
        max(rows, columns)
        if max(rows, columns) <= _EXACT_SIZE
        else -(-(k + _OVERSAMPLING) // 16) * 16
    )
    if columns <= width:
        basis, products = np.eye(columns, dtype=np.float32), 1
    elif rows <= width:
        basis, products = np.eye(rows, dtype=np.float32), 2
    else:
        shape = (columns if products % 2 else rows, width)
        basis = aligned_zeros(*shape)
        np.random.default_rng(seed).standard_normal(dtype=np.float32, out=basis)
    for remaining in range(products - 1, 0, -1):
        operator = transposed if remaining % 2 else matrix
        image = sparse_product(operator, basis, threads)
        if momentum is not None:
            image -= momentum
        image, values, rotation = _thin_svd(image)
        # Chebyshev's recurrence, x[n+1] = M x[n] - (s/2)^2 x[n-1], damps all singular values below
        # s, here the least found so far. A basis that has lost columns is exact already, and the
        # random start is left out because it reaches outside the matrix's range.
        if len(values) == width and 1 < remaining < products - 1:
            momentum = _transform(basis, rotation * (values[-1] / 2) ** 2 / values)
        else:
            momentum = None
        basis = image
    left, values, rotation = _thin_svd(sparse_product(matrix, basis, threads))
    return left, values, basis, rotation


def _thin_svd(tall: Floats) -> tuple[Floats, Floats, Doubles]:
    """Decompose `tall`, overwriting it with its left singular vectors."""
    values, rotation = _axes(tall.__getitem__, len(tall))
    return _transform(tall, rotation / values), values.astype(np.float32), rotation


def _axes(read: Callable[[slice], Floats], height: int) -> tuple[Doubles, Doubles]:
    """The singular values and right singular vectors of a tall matrix, through its Gram matrix.

    This costs about as much as Cholesky QR, and unlike it can drop dependent columns.
    """
    # Squaring in float32 loses all below 1/3000 of the largest value, which seldom is anything.
    for precision in (np.float32, np.float64)[height <= _EXACT_SIZE :]:
        gram = np.zeros((read(slice(0)).shape[1],) * 2)
        for rows in _blocks(height, _BLOCK_ROWS):
            block: Floats = read(rows).astype(precision, copy=False)
            gram += block.T @ block
        squares, rotation = np.linalg.eigh(gram)
        if squares.min(initial=np.inf) > 1e-4 * squares.max(initial=0):
            break
    kept = np.flatnonzero(squares > _RANK_TOLERANCE**2 * squares.max(initial=0))[::-1]
    return np.sqrt(squares[kept]), rotation[:, kept]


def _transform(tall: Floats, small: Doubles) -> Floats:
    """Return `tall @ small`, written over the first columns of `tall`."""
    factor = small.astype(np.float32)
    result = tall[:, : factor.shape[1]]
    for rows in _blocks(len(tall), _BLOCK_ROWS):
        result[rows] = tall[rows] @ factor
    return result


def _oriented(vectors: Floats) -> Floats:
    """Make each column's largest entry positive, since LAPACK's choice of sign is arbitrary."""
    flipped = vectors.max(axis=0, initial=0) < -vectors.min(axis=0, initial=0)
    vectors *= np.where(flipped, np.float32(-1), np.float32(1))
    return vectors
