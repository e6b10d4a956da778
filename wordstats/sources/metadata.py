"""Join a table to text files by file name."""

import unicodedata
from collections.abc import Sequence
from pathlib import PurePath, PureWindowsPath

import polars as pl

from wordstats.columns import metadata_names
from wordstats.errors import SourceError, counted, listing, warn


def metadata_for(names: Sequence[str], table: pl.DataFrame) -> pl.DataFrame:
    """One row for each file. The key is the column that names the most of them."""
    spellings = [_spellings(name) for name in names]
    # Numbers can name files too (12 for 12.txt), but only if no column of strings does as well.
    columns = [c for c in table if c.dtype == pl.String] + [
        c for c in table if c.dtype.is_integer()
    ]
    matches = [(column, _rows(column, spellings)) for column in columns]
    key, rows = max(matches, key=lambda m: sum(map(bool, m[1])), default=(pl.Series(), []))
    if not any(rows):
        raise SourceError(
            f"No column of the metadata names any of the files ({listing(names, 3)}). "
            "Add a column of file names."
        )
    for name, found in zip(names, rows, strict=True):
        if len(found) > 1:
            raise SourceError(
                f"{len(found)} rows of the metadata name {name} in column {key.name!r}. "
                "Keep one, or tell them apart by their folders."
            )
    chosen = pl.Series([found[0] if found else None for found in rows], dtype=pl.Int64)
    if lacking := [name for name, found in zip(names, rows, strict=True) if not found]:
        warn(f"The metadata has no row for {counted(len(lacking), 'file')}: {listing(lacking)}.")
    if unused := sorted(set(range(len(table))) - set(chosen)):
        keys = listing(key.gather(unused).to_list())
        warn(f"No file matches {counted(len(unused), 'row')} of the metadata: {keys}.")
    if shared := chosen.drop_nulls().filter(chosen.drop_nulls().is_duplicated()).unique().to_list():
        keys = listing(key.gather(shared).to_list())
        warn(f"Several files take their metadata from one row: {keys}. Add folders to the names.")
    renamed = metadata_names(table.columns)
    return pl.DataFrame([column.gather(chosen).alias(renamed[column.name]) for column in table])


def _canonical(name: str) -> str:
    return PureWindowsPath(unicodedata.normalize("NFC", name.strip())).as_posix()


def _spellings(name: str) -> list[str]:
    """How a table might name a file, the most telling first."""
    parts = PurePath(_canonical(name)).parts
    tails = [PurePath(*parts[start:]).as_posix() for start in range(len(parts))]
    unzipped = [tail.removesuffix(".gz") for tail in tails]
    return tails + unzipped + [tail.removesuffix(PurePath(tail).suffix) for tail in unzipped]


def _rows(column: pl.Series, spellings: Sequence[list[str]]) -> list[list[int]]:
    rows_by_key: dict[str, list[int]] = {}
    for row, cell in enumerate(column):
        if cell is not None:
            rows_by_key.setdefault(_canonical(str(cell)), []).append(row)
    return [next((rows_by_key[s] for s in file if s in rows_by_key), []) for file in spellings]
