"""A frame as an Excel workbook, in which text stays text."""

import datetime
import decimal
import io
import math
from typing import Any

import polars as pl

from wordstats.display.formats.page import Page
from wordstats.display.values import as_cell
from wordstats.errors import QueryError

_MOST_ROWS = 1_048_575
_WIDEST = 70


def as_excel(page: Page) -> bytes:
    """The note goes on a second sheet, so that the first can be sorted, filled in and read back."""
    import xlsxwriter  # slow to import

    frame = page.frame
    if len(frame) > _MOST_ROWS:
        raise QueryError(f"Excel cannot hold {len(frame):,} rows. Save them as CSV.")
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, column in enumerate(frame):
            look = book.add_format(_look(column))
            widest = max(len(as_cell(value)) for value in [column.name, *column[:200]])
            sheet.set_column(place, place, min(max(widest + 2, 12), _WIDEST), look)
            sheet.write_string(0, place, as_cell(column.name))
            for number, value in enumerate(column.to_list(), 1):
                if _is_native(value):
                    sheet.write(number, place, value, look)
                elif value is not None and sheet.write_string(number, place, as_cell(value), look):
                    raise QueryError(
                        f"A cell under {column.name!r} has over 32,767 characters, which Excel "
                        "cannot hold. Save the rows as CSV."
                    )
        sheet, look = book.add_worksheet("Note"), book.add_format(_look(pl.Series([""])))
        sheet.set_column(0, 0, 110)
        sheet.write_string(0, 0, page.note, look)
    return data.getvalue()


def _look(column: pl.Series) -> dict[str, Any]:
    if column.dtype == pl.String:
        # As text, a label such as 1-2 that is typed in does not become a date.
        side = "right" if column.name == "left" else "left"
        return {"text_wrap": True, "valign": "top", "align": side, "num_format": "@"}
    formats = {pl.Date: "yyyy-mm-dd", pl.Datetime: "yyyy-mm-dd hh:mm:ss"}
    written = next((text for kind, text in formats.items() if column.dtype == kind), "General")
    return {"valign": "top", "num_format": written}


def _is_native(value: Any) -> bool:
    """Excel has no dates before 1900, and keeps 15 digits."""
    if isinstance(value, datetime.date):
        return value.year > 1900
    is_number = isinstance(value, int | float | decimal.Decimal)
    return is_number and math.isfinite(value) and abs(value) < 1e15
