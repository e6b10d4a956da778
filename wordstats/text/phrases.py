"""Make each listed phrase one token."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.int64]


def find_matches(
    codes: NDArray[np.int32], offsets: Indexes, phrases: Mapping[tuple[int, ...], int]
) -> tuple[Indexes, Indexes, Indexes]:
    """The start, length and phrase of each match. The longest from the left wins.

    `codes` are the words of all segments in a row, and `offsets` where each segment starts.
    """
    could_start = np.isin(codes[:-1], [phrase[0] for phrase in phrases])
    could_start &= np.isin(codes[1:], [phrase[1] for phrase in phrases])
    starts = np.flatnonzero(could_start)
    segment_ends = offsets[np.searchsorted(offsets, starts, side="right")]
    lengths = sorted({len(phrase) for phrase in phrases}, reverse=True)
    matches, free_from = [], 0
    for start, segment_end in zip(starts.tolist(), segment_ends.tolist(), strict=True):
        if start < free_from:
            continue
        ahead = tuple(codes[start : min(start + lengths[0], segment_end)].tolist())
        for length in lengths:
            if length <= len(ahead) and ahead[:length] in phrases:
                matches.append((start, length, phrases[ahead[:length]]))
                free_from = start + length
                break
    found = np.array(matches, dtype=np.int64).reshape(-1, 3)
    return found[:, 0], found[:, 1], found[:, 2]
