"""The inner loops, compiled by Numba on first use and cached on disk.

Each row of a result is summed by one call, in one order, so the number of threads changes no bit.
A sparse loop takes four cells at a time, and walks the columns in panels: the rows of a block then
find a panel's vectors in the cache.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
_PANEL = 256


def compiled(function: F) -> F:
    options: dict[str, Any] = {
        "nogil": True,
        "error_model": "numpy",
        "fastmath": {"reassoc", "contract", "nsz", "nnan", "ninf", "arcp"},
    }
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # there is no folder that the cache could go in
        return cast(F, numba.njit(**options)(function))


@compiled
def add_product(bounds: Any, columns: Any, values: Any, dense: Any, out: Any) -> None:
    """out += the sparse rows @ dense."""
    at, width = bounds[:-1].copy(), dense.shape[1]
    for limit in range(_PANEL, len(dense) + _PANEL, _PANEL):
        for row in range(len(at)):
            cell, last, own = at[row], bounds[row + 1] - 3, out[row]
            while cell < last and columns[cell] < limit:
                a, b = dense[columns[cell]], dense[columns[cell + 1]]
                c, d = dense[columns[cell + 2]], dense[columns[cell + 3]]
                p, q, r, s = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
                for k in range(width):
                    own[k] += p * a[k] + q * b[k] + r * c[k] + s * d[k]
                cell += 4
            at[row] = cell
    for row in range(len(at)):
        own = out[row]
        for cell in range(at[row], bounds[row + 1]):
            a, p = dense[columns[cell]], values[cell]
            for k in range(width):
                own[k] += p * a[k]


@compiled
def cell_products(bounds: Any, columns: Any, left: Any, dense: Any, out: Any) -> None:
    """For each cell of the sparse rows: left[row] @ dense[column]."""
    at, width = bounds[:-1].copy(), dense.shape[1]
    for limit in range(_PANEL, len(dense) + _PANEL, _PANEL):
        for row in range(len(at)):
            cell, last, own = at[row], bounds[row + 1] - 3, left[row]
            while cell < last and columns[cell] < limit:
                a, b = dense[columns[cell]], dense[columns[cell + 1]]
                c, d = dense[columns[cell + 2]], dense[columns[cell + 3]]
                p = q = r = s = np.float32(0)
                for k in range(width):
                    p += own[k] * a[k]
                    q += own[k] * b[k]
                    r += own[k] * c[k]
                    s += own[k] * d[k]
                out[cell], out[cell + 1], out[cell + 2], out[cell + 3] = p, q, r, s
                cell += 4
            at[row] = cell
    for row in range(len(at)):
        own = left[row]
        for cell in range(at[row], bounds[row + 1]):
            a, p = dense[columns[cell]], np.float32(0)
            for k in range(width):
                p += own[k] * a[k]
            out[cell] = p


@compiled
def dense_residuals(
    odds: Any, word_shapes: Any, context_shapes: Any, head: Any, information: Any
) -> Any:
    """Overwrite `odds` with each cell's residual as if its count were 0, and weigh `head` by the
    chance of failure. Gives each row's sum of `information`."""
    masses = np.empty(len(odds), np.float32)
    for row in range(len(odds)):
        own, met, known, mass = odds[row], head[row], information[row], np.float32(0)
        for k in range(len(met)):
            met[k] /= np.float32(1) + own[k]
        for k in range(len(own)):
            failure = np.float32(1) / (np.float32(1) + own[k])
            own[k] *= -failure * context_shapes[k] * word_shapes[row]
            known[k] = failure * own[k]
            mass += known[k]
        masses[row] = mass
    return masses


@compiled
def add_windows(
    bounds: Any, windows: Any, weights: Any, dense: Any, out: Any, totals: Any, beside: Any
) -> None:
    """For each cell's windows of rows of `dense`, or of -1: add those rows to `out`, their weights
    to `totals`, and the two middle ones to the tallies `beside`, whose last is for all others."""
    weight_of, met = np.zeros(len(dense), np.float32), np.empty(len(dense), np.int32)
    middle, others = len(weights) // 2, beside.shape[2] - 1
    for cell in range(len(out)):
        count = 0
        for window in windows[bounds[cell] : bounds[cell + 1]]:
            for place, row in enumerate(window):
                if row >= 0 and middle - 1 <= place <= middle:
                    beside[cell, place - middle + 1, min(row, others)] += 1
                if row >= 0 and weights[place]:
                    if not weight_of[row]:
                        met[count], count = row, count + 1
                    weight_of[row] += weights[place]
        # A common word has most contexts many times, and each one's vector is read only once.
        own = out[cell]
        for row in met[:count]:
            vector, weight = dense[row], weight_of[row]
            for k in range(len(own)):
                own[k] += weight * vector[k]
            totals[cell] += weight
            weight_of[row] = 0
