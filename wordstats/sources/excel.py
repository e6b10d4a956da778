"""Spreadsheets, through calamine. A cell with an error such as #N/A is empty."""

from pathlib import Path
from typing import Any

from wordstats.errors import SourceError, import_extra, listing, note, warn
from wordstats.sources.archives import check_unpacked_size
from wordstats.sources.grid import Grid
from wordstats.sources.options import ReadOptions

_LONGEST_COVER = 30


def excel_grid(path: Path, name: str, options: ReadOptions) -> Grid:
    calamine = import_extra("python_calamine", "excel", "Reading Excel files")
    check_unpacked_size(path, name)
    try:
        with path.open("rb") as stream:
            book = calamine.CalamineWorkbook.from_filelike(stream)
        if options.is_given("sheet") and options.sheet not in book.sheet_names:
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
        names = [options.sheet] if options.sheet in book.sheet_names else visible
        sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    except calamine.CalamineError as error:
        reason = str(error).splitlines()[0]
        raise SourceError(f"Cannot read {name} ({reason}). Save it as .xlsx again.") from error
    if not sheets:
        return Grid(name, list)
    chosen = next(
        sheet for n, sheet in enumerate(sheets) if not _is_a_cover(sheet, sheets[n + 1 :])
    )
    name = f"sheet {chosen.name!r} of {name}"
    note("Passed over {} before a table.", "cover sheet", sheets.index(chosen))
    if others := [sheet.name for sheet in sheets[sheets.index(chosen) + 1 :]]:
        warn(f"Reading {name}, and not {listing(others)}.", "Choose another with {sheet}.")
    rows = [
        (number, number, [_written(value, options.decimal or ".") for value in values])
        for number, values in enumerate(chosen.to_python(), chosen.start[0] + 1)
    ]
    return Grid(name, lambda: rows)


def _is_a_cover(sheet: Any, later: list[Any]) -> bool:
    """A few lines before a wider or a longer table."""
    is_small = sheet.width <= 2 and sheet.height <= _LONGEST_COVER
    if not is_small or "text" in [str(cell).lower() for cell in sheet.to_python()[0]]:
        return False
    return any(other.width > sheet.width or other.height > _LONGEST_COVER for other in later)


def _written(value: object, decimal: str) -> str:
    """As a CSV file would have it, with nothing lost: a column can mix numbers and text."""
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < 1e16
        return str(int(value)) if is_whole else repr(value).replace(".", decimal)
    return str(value).lower() if isinstance(value, bool) else str(value)
