"""Corpora whose counts are known by construction."""

import polars as pl

from tests.helpers import counted


def books(counts, size=2000, **metadata):
    """A document for each dict of words and their counts, filled up to `size` tokens with x."""
    sizes = size if isinstance(size, list) else [size] * len(counts)
    texts = [
        "".join(f"{word} " * n for word, n in own.items()) + "x " * (most - sum(own.values()))
        for own, most in zip(counts, sizes, strict=True)
    ]
    return counted(pl.DataFrame({"text": texts, **metadata}), window=1, min_count=1)
