"""Spreadsheets, through fastexcel."""

from pathlib import Path

import polars as pl

from wordstats.errors import SourceError, import_extra, listing, option, warn
from wordstats.sources.grid import column_titles, grid_table
from wordstats.sources.table import Table


def read_excel(path: Path, name: str, sheet: str | None) -> Table:
    fastexcel = import_extra("fastexcel", "excel", "Reading Excel files")
    try:
        book = fastexcel.read_excel(path.read_bytes())
        if sheet is not None and sheet not in book.sheet_names:
            raise SourceError(
                f"{name} has no sheet {sheet!r}. "
                f"Name one of {listing(book.sheet_names)} as {option('sheet')}."
            )
        sheets = [
            book.load_sheet(title, header_row=None, dtypes="string")
            for title in (book.sheet_names if sheet is None else [sheet])
        ]
        filled = [loaded for loaded in sheets if loaded.height]
        if not filled:
            return Table(name, {"text": pl.String()}, [])
        grid, faults = filled[0].to_arrow_with_errors()
    except fastexcel.FastExcelError as error:
        reason = str(error).splitlines()[0]
        raise SourceError(f"Cannot read {name} ({reason}). Save it as .xlsx again.") from error
    name = f"sheet {filled[0].name!r} of {name}"
    if len(filled) > 1:
        others = listing([loaded.name for loaded in filled[1:]])
        warn(f"Reading {name}, and not {others}. Choose another with {option('sheet')}.")
    if faults is not None and faults.errors:
        warn(
            f"{name} has error values such as #N/A in {len(faults.errors):,} cells: read as empty."
        )
    cells = pl.DataFrame(grid)
    header = next((n for n, row in enumerate(cells.iter_rows()) if any(row)), 0)
    body = cells[header + 1 :]
    body.columns = column_titles(cells.row(header))
    return grid_table(name, lambda: [body])
