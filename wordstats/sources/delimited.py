"""CSV and TSV, through Python's reader in its strict mode."""

import csv
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from wordstats.errors import SourceError, counted
from wordstats.settings import MAX_DOCUMENT_BYTES
from wordstats.sources.documents import BATCH_BYTES
from wordstats.sources.grid import column_titles, grid_table
from wordstats.sources.table import Table


def read_delimited(path: Path, name: str, tabs: bool) -> Table:
    """`path` is UTF-8 with plain line ends."""
    with path.open(encoding="utf-8") as lines:
        above, header = next(((n, line) for n, line in enumerate(lines) if line.strip()), (0, ""))
        if not header:
            return Table(name, {"text": pl.String()}, [])
        if header.lower().startswith("sep=") and len(header) == len("sep=;\n"):
            above, separator = above + 1, header[4]
        else:
            separator = max(
                "\t,;" if tabs else ",;\t", key=lambda s: (s in header, tabs or header.count(s))
            )
    titles = column_titles(next(_rows(path, name, separator, above), (0, ["text"]))[1])
    schema = dict.fromkeys(titles, pl.String)

    def read() -> Iterator[pl.DataFrame]:
        rows, size, batch = _rows(path, name, separator, above), 0, []
        next(rows, None)
        for line, row in rows:
            if (len(row) < len(titles) or any(row[len(titles) :])) and "".join(row).strip():
                raise SourceError(
                    f"{name}, line {line:,}: this row has {counted(len(row), 'cell')}, but the "
                    f"header on line {above + 1} has {len(titles)}. Delete any title above the "
                    f"header, and put cells that contain {separator!r} in quotes."
                )
            batch.append([cell or None for cell in (row + [""] * len(titles))[: len(titles)]])
            size += sum(map(len, row)) + len(row)
            if size >= BATCH_BYTES:
                yield pl.DataFrame(batch, schema, orient="row")
                size, batch = 0, []
        yield pl.DataFrame(batch, schema, orient="row")

    return grid_table(name, read)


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
