"""Dictionaries that give each entry a number, as AFINN and VADER do."""

import os
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import polars as pl

from wordstats.errors import SourceError, listing
from wordstats.sources.decode import read_text
from wordstats.sources.options import ReadOptions
from wordstats.sources.reading import read_table

_WEIGHT_COLUMNS = ("weight", "score", "value", "valence", "polarity", "rating")
TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".parquet", ".dicx")
_NUMBER = r"[-+−]?\d*[.,]?\d+(?:[eE][-+]?\d+)?"
_MISSING = ["", "NA", "N/A", "NaN"]


def read_weights(source: Any, options: ReadOptions, scratch: Path) -> dict[str, float]:
    """Nothing, if it is a dictionary of categories. An entry that comes twice has its mean."""
    found = defaultdict(list)
    for entry, weight in _pairs(source, options, scratch):
        if entry and weight:
            found[" ".join(entry.split())].append(float(weight.replace("−", "-").replace(",", ".")))
    return {entry: fmean(weights) for entry, weights in found.items()}


def _pairs(source: Any, options: ReadOptions, scratch: Path) -> list[tuple[str, str]]:
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if not path.is_file() or path.suffix.lower() not in (*TABLES, ".txt", ""):
            return []
        if path.suffix.lower() in (".txt", ".tsv", ""):
            # These have no header and no quoting, and their entries may be quotation marks.
            lines = read_text(path, options.encoding, path.name).split("\n")
            pairs = [re.match(rf"([^\t]+)\t *({_NUMBER}) *(\t|$)", x) for x in lines if x.strip()]
            if all(pairs) and not {pair[2] for pair in pairs if pair} <= {"0", "1"}:
                return [(pair[1], pair[2]) for pair in pairs if pair]
            if not all("\t" in line for line in lines if line.strip()):
                return []
    elif isinstance(source, list | tuple):
        return []
    return _of_table(read_table(source, options, scratch, "A dictionary", True))


def _of_table(table: pl.DataFrame) -> list[tuple[str, str]]:
    columns = [column.cast(pl.String).str.strip_chars() for column in table]
    # NA may be an entry, in the first column.
    columns[1:] = [column.replace(_MISSING, None) for column in columns[1:]]
    numeric = [c for c in columns if c.count() and c.str.contains(f"^{_NUMBER}$").all()]
    words = [c for c in columns if c.name not in [other.name for other in numeric]]
    # Columns of 0 and 1 are ticks under categories, and so are the numbers of a `category`.
    unnamed = [c for c in numeric if set(c) - {None, "0", "1"} and c.name.lower() != "category"]
    named = [c for c in unnamed if c.name.strip().lower() in _WEIGHT_COLUMNS]
    for column in (c for c in words if c.name.strip().lower() in _WEIGHT_COLUMNS):
        if (is_number := column.str.contains(f"^{_NUMBER}$")).any():
            raise SourceError(
                f"The dictionary has {column.filter(~is_number)[0]!r} among the numbers under "
                f"{column.name!r}. Make it a number, or leave the cell empty."
            )
    if not (words and named) and not (len(words) == 1 and unnamed):
        return []
    weights = named or [c for c in numeric if c.name.lower() != "category"]
    words.sort(key=lambda column: column.name.strip().lower() not in ("word", "term", "entry"))
    if len(weights) > 1:
        raise SourceError(
            f"The dictionary has weights under {listing([c.name for c in weights])}, and a scale "
            "takes one such column. Name that one `weight`, or delete the others."
        )
    first = [(words[0].name, weights[0].name)] if re.fullmatch(_NUMBER, weights[0].name) else []
    return [*first, *zip(words[0], weights[0], strict=True)]
