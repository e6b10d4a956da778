"""Join a table to text files by file name."""

from collections.abc import Sequence

import polars as pl

from wordstats.errors import SourceError, counted, listing, warn
from wordstats.syntax.columns import metadata_names


def metadata_for(names: Sequence[str], table: pl.DataFrame) -> pl.DataFrame:
    """One row for each file. The key is the column that names the most of them."""
    key, chosen = rows_for_files(pl.Series(names, dtype=pl.String), table)
    if key is None:
        raise SourceError(
            f"No column of the metadata names any of the files ({listing(names, 3)}). "
            "Add a column of file names."
        )
    if lacking := [name for name, row in zip(names, chosen, strict=True) if row is None]:
        warn(f"The metadata has no row for {counted(len(lacking), 'file')}: {listing(lacking)}.")
    warn_of_unused(key, chosen, "file")
    renamed = metadata_names(table.columns)
    return pl.DataFrame([column.gather(chosen).alias(renamed[column.name]) for column in table])


def rows_for_files(names: pl.Series, table: pl.DataFrame) -> tuple[pl.Series | None, pl.Series]:
    """The key, if any column names a file; and for each of some different names, its row."""
    spellings = _spellings(names)
    # Numbers can name files too (12 for 12.txt), but only if no column of strings does as well.
    columns = [c for c in table if c.dtype == pl.String] + [
        c for c in table if c.dtype.is_integer()
    ]
    matches = [(column, _matches(column, spellings)) for column in columns]
    key, found = max(matches, key=lambda m: m[1]["file"].n_unique(), default=(None, spellings[:0]))
    if key is None or found.is_empty():
        return None, pl.Series()
    for file, rows in (
        found.group_by("file", maintain_order=True).len().filter(pl.col("len") > 1).rows()
    ):
        raise SourceError(
            f"{rows} rows of the metadata name {names[file]} in column {key.name!r}. "
            "Keep one, or tell them apart by their folders."
        )
    if shared := found.filter(pl.col("row").is_duplicated())["row"].unique().sort().to_list():
        keys = listing(key.gather(shared).to_list())
        warn(f"Several files take their metadata from one row: {keys}. Add folders to the names.")
    return key, pl.repeat(None, len(names), dtype=pl.UInt32, eager=True).scatter(
        found["file"], found["row"]
    )


def warn_of_unused(key: pl.Series, chosen: pl.Series, noun: str) -> None:
    rows = pl.int_range(len(key), dtype=pl.UInt32, eager=True)
    if unused := key.filter(~rows.is_in(chosen.drop_nulls().implode())).to_list():
        warn(f"No {noun} matches {counted(len(unused), 'row')} of the metadata: {listing(unused)}.")


def canonical(names: pl.Series) -> pl.Series:
    plain = names.cast(pl.String).str.strip_chars().str.normalize("NFC")
    return plain.str.replace_all(r"[\\/]+(\./)*", "/").str.strip_prefix("./")


def _spellings(names: pl.Series) -> pl.DataFrame:
    """How a table might name each file, with a rank that is lowest for the most telling."""
    spelling = pl.col("spelling")
    tails = [canonical(names).to_frame("spelling").with_row_index("file")]
    while len(deeper := tails[-1].filter(spelling.str.contains("/", literal=True))):
        tails.append(deeper.with_columns(spelling.str.replace("^[^/]*/", "")))
    unpacked = spelling.str.replace(r"\.(gz|bz2|xz|zst)$", "")
    ways = (spelling, unpacked, unpacked.str.replace(r"([^/])\.[^./]+$", "$1"))
    every = (tail.with_columns(way) for way in ways for tail in tails)
    return pl.concat(tail.with_columns(rank=pl.lit(rank)) for rank, tail in enumerate(every))


def _matches(column: pl.Series, spellings: pl.DataFrame) -> pl.DataFrame:
    found = spellings.join(canonical(column).to_frame("spelling").with_row_index("row"), "spelling")
    return found.filter(pl.col("rank") == pl.col("rank").min().over("file")).sort("file")
