"""Spreadsheets, through calamine. A cell with an error such as #N/A is empty."""

from pathlib import Path

import polars as pl

from wordstats.errors import SourceError, import_extra, listing, warn
from wordstats.sources.archives import check_unpacked_size
from wordstats.sources.grid import grid_table
from wordstats.sources.options import ReadOptions
from wordstats.sources.table import Table


def read_excel(path: Path, name: str, options: ReadOptions) -> Table:
    calamine = import_extra("python_calamine", "excel", "Reading Excel files")
    check_unpacked_size(path, name)
    try:
        with path.open("rb") as stream:
            book = calamine.CalamineWorkbook.from_filelike(stream)
        if options.sheet is not None and options.sheet not in book.sheet_names:
            raise SourceError(
                f"{name} has no sheet {options.sheet!r}. It has {listing(book.sheet_names)}.",
                "Name one as {sheet}.",
            )
        visible = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        sheets = map(book.get_sheet_by_name, visible if options.sheet is None else [options.sheet])
        filled = [sheet for sheet in sheets if sheet.height]
    except calamine.CalamineError as error:
        reason = str(error).splitlines()[0]
        raise SourceError(f"Cannot read {name} ({reason}). Save it as .xlsx again.") from error
    if not filled:
        return Table(name, {"text": pl.String()}, [])
    name = f"sheet {filled[0].name!r} of {name}"
    if len(filled) > 1:
        others = listing([sheet.name for sheet in filled[1:]])
        warn(f"Reading {name}, and not {others}.", "Choose another with {sheet}.")
    rows = [
        (number, number, [_written(value, options.decimal or ".") for value in values])
        for number, values in enumerate(filled[0].to_python(), filled[0].start[0] + 1)
    ]
    return grid_table(name, lambda: rows, options, separator=None)


def _written(value: object, decimal: str) -> str:
    """As a CSV file would have it, with nothing lost: a column can mix numbers and text."""
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < 1e16
        return str(int(value)) if is_whole else repr(value).replace(".", decimal)
    return str(value).lower() if isinstance(value, bool) else str(value)
