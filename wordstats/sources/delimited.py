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
from wordstats.sources.cell_types import column_titles, written_rows
from wordstats.sources.table import Table

_SEPARATORS = ",;\t"
# DuckDB sets memory aside for the longest row that it may meet, so the bound rises only on need.
_ROW_BYTES = (1 << 22, 1 << 27, MAX_DOCUMENT_BYTES + (1 << 20))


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
    options = {
        "path": literal_path(path),
        "separator": separator,
        "skip": above,
        "columns": {f"c{number}": "VARCHAR" for number in range(len(titles))},
    }

    def read() -> Iterator[pl.DataFrame]:
        yield pl.DataFrame(schema=dict.fromkeys(titles, pl.String))
        try:
            with duckdb.connect(config={"threads": 1}) as connection:
                rows = connection.sql(sql("sources/delimited"), params=options)
                for batch in rows.to_arrow_reader(2048):
                    yield pl.DataFrame(batch.rename_columns(titles))
        except (duckdb.InvalidInputException, duckdb.NotImplementedException, OSError) as error:
            raise _UnreadableError(error) from error

    for row_bytes in _ROW_BYTES:
        options["row_bytes"] = row_bytes
        try:
            schema, rows, frames = written_rows(name, read)
        except _UnreadableError as error:
            reason = str(error).splitlines()[0]
            if _longest_row(path, name, separator, above) * 4 < row_bytes:
                break
        else:
            return Table(name, schema, frames, rows, has_header_row=True)
    raise SourceError(f"Cannot read {name} as a table ({reason}). Save it as CSV again.")


class _UnreadableError(Exception):
    pass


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


def _longest_row(path: Path, name: str, separator: str, above: int) -> int:
    """In characters. Raises at the first row that does not fit the header."""
    longest = width = 0
    for line, row in _rows(path, name, separator, above):
        width = width or len(row)
        if row and (len(row) < width or any(row[width:])):
            raise SourceError(
                f"{name}, line {line:,}: this row has {counted(len(row), 'cell')}, but the header "
                f"on line {above + 1} has {width}. Delete any title above the header, and put "
                f"cells that contain {separator!r} in quotes."
            )
        longest = max(longest, sum(map(len, row)))
    return longest
