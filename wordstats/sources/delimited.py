"""CSV and TSV, through DuckDB's reader in its strict mode."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl

from wordstats.errors import SourceError, counted
from wordstats.limits import MAX_DOCUMENT_BYTES
from wordstats.runner import Runner, literal_path, sql
from wordstats.sources.documents import rows_a_batch
from wordstats.sources.grid import column_titles, grid_table
from wordstats.sources.table import Table

_SEPARATORS = ",;\t"
_SPARE_BYTES = 1 << 22


def read_delimited(path: Path, name: str, tabs: bool) -> Table:
    """`path` is UTF-8 with plain line ends."""
    with path.open(encoding="utf-8") as lines:
        above, header = next(((n, line) for n, line in enumerate(lines) if line.strip()), (0, ""))
        if not header:
            return Table(name, {"text": pl.String()}, [])
        if header.lower().startswith("sep=") and len(header) == len("sep=;\n"):
            above, separator = above + 1, header[4]
        else:
            separator = _separator(path, header, tabs)
    titles = column_titles(next(_rows(path, name, separator, above), (0, ["text"]))[1])
    # DuckDB passes over some faults, such as a quote that is never closed, so they are found first.
    rows, longest_row = _checked_size(path, name, separator, above)
    options = {
        "path": literal_path(path),
        "separator": separator,
        "skip": above,
        "row_bytes": _SPARE_BYTES + 2 * longest_row,
        "columns": {f"c{number}": "VARCHAR" for number in range(len(titles))},
    }

    def read() -> Iterator[pl.DataFrame]:
        yield pl.DataFrame(schema=dict.fromkeys(titles, pl.String))
        try:
            with duckdb.connect(config={"threads": 1}) as connection:
                batch_rows = rows_a_batch(rows, path.stat().st_size)
                for batch in Runner(connection).stream(
                    sql("sources/delimited"), batch_rows, **options
                ):
                    yield pl.DataFrame(batch.rename_columns(titles))
        except (duckdb.InvalidInputException, duckdb.NotImplementedException, OSError) as error:
            reason = str(error).splitlines()[0]
            raise SourceError(f"Cannot read {name} ({reason}). Save it as CSV again.") from error

    return grid_table(name, read)


def _separator(path: Path, header: str, tabs: bool) -> str:
    with duckdb.connect() as connection, suppress(duckdb.Error):
        for (found,) in Runner(connection).run(sql("sources/separator"), path=literal_path(path)):
            if not tabs and found in _SEPARATORS and found in header:
                return str(found)
    # DuckDB takes a ragged file for one column. The header's own separator leads to the bad line.
    return max(
        "\t,;" if tabs else _SEPARATORS, key=lambda s: (s in header, tabs or header.count(s))
    )


def _rows(path: Path, name: str, separator: str, above: int) -> Iterator[tuple[int, list[str]]]:
    """Rows with their line numbers, which DuckDB cannot give once a cell has several lines."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    with path.open(encoding="utf-8") as lines:
        for _ in range(above):
            next(lines)
        reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
        line = above + 1
        try:
            for row in reader:
                yield line, row
                line = above + reader.line_num + 1
        except csv.Error as error:
            raise SourceError(
                f"{name}, line {line:,}: a quotation mark is out of place or never closed. Put "
                'the whole cell in quotes and double the quotes inside it ("").'
            ) from error


def _checked_size(path: Path, name: str, separator: str, above: int) -> tuple[int, int]:
    """The number of rows, and the bytes in the longest. Raises at one that does not fit."""
    rows = longest = width = 0
    for line, row in _rows(path, name, separator, above):
        width = width or len(row)
        if (len(row) < width or any(row[width:])) and "".join(row).strip():
            raise SourceError(
                f"{name}, line {line:,}: this row has {counted(len(row), 'cell')}, but the header "
                f"on line {above + 1} has {width}. Delete any title above the header, and put "
                f"cells that contain {separator!r} in quotes."
            )
        longest = max(longest, len(separator.join(row).encode()))
        rows += 1
    return rows, longest
