"""How well estimates of PMI hold on text that a model has not seen.

A model is two arrays with a row for each word: its estimate for (a, b) is left[a] @ right[b].
Count matrices share the training corpus's words, commonest first.
"""

import numpy as np
import polars as pl
from scipy.sparse import coo_array

import wordstats

BIN_NATS = 0.5
WELL_FILLED = 1000
LARGEST_ESTIMATE = 40
BLOCK_CELLS = 2**22


def counts_for(words, source, path):
    with wordstats.build(source, path, True, min_count=1, dimensions=0, progress=False) as corpus:
        matrix, own_words, _ = corpus.matrix("counts")
    place = {word: row for row, word in enumerate(words)}
    rows = np.array([place.get(word, -1) for word in own_words])
    cells = matrix.tocoo()
    a, b = rows[cells.row], rows[cells.col]
    known = (a >= 0) & (b >= 0)
    return coo_array((cells.data[known], (a[known], b[known])), shape=(len(words),) * 2).tocsr()


def rows_for(words, table):
    """A relation's vectors in the order of `words`, with zeros for those that have none."""
    vectors = np.zeros((len(words), table["vector"].dtype.size), np.float32)
    vectors[table["word"].cast(pl.Enum(words)).to_physical()] = table["vector"].to_numpy()
    return vectors


def calibration(held_out, left, right):
    """Bin all pairs of different words by their estimate, and compare counts with predictions.

    A pair's prediction is expected * exp(estimate), with `expected` from the held-out totals.
    """
    totals = held_out.sum(axis=1)
    present = np.flatnonzero(totals)
    held_out, totals = held_out[present][:, present], totals[present]
    left, right = left[present], right[present]
    shares = totals / totals.sum()
    middle = int(LARGEST_ESTIMATE / BIN_NATS)
    observed, predicted = np.zeros((2, 2 * middle + 1))
    step = max(1, BLOCK_CELLS // len(present))
    for start in range(0, len(present), step):
        rows = slice(start, start + step)
        estimates = np.clip(left[rows] @ right.T, -LARGEST_ESTIMATE, LARGEST_ESTIMATE)
        bins = np.floor(estimates / BIN_NATS).astype(np.intp) + middle
        predictions = np.exp(estimates) * shares * totals[rows, None]
        np.fill_diagonal(predictions[:, rows], 0)
        predicted += np.bincount(bins.ravel(), predictions.ravel(), len(predicted))
        cells = held_out[rows].tocoo()
        counts = cells.data * (cells.row + start != cells.col)
        observed += np.bincount(bins[cells.row, cells.col], counts, len(observed))
    return [
        {
            "estimate_from": (number - middle) * BIN_NATS,
            "held_out": round(observed[number]),
            "predicted": round(predicted[number]),
            "error": np.log(observed[number] / predicted[number]),
        }
        for number in np.flatnonzero(np.maximum(observed, predicted) >= WELL_FILLED)
    ]
