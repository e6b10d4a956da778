"""A table or a chart as a file. Text stays text in a spreadsheet."""

import datetime
import decimal
import io
import math
from typing import Any

import polars as pl
import xlsxwriter

from wordstats.errors import QueryError
from wordstats.ui.display import as_cell, write_csv

_EXCEL_ROWS = 1_048_575
MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "svg": "image/svg+xml",
}


def as_csv(frame: pl.DataFrame) -> bytes:
    text = io.StringIO()
    write_csv(frame, text)
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")


def as_excel(frame: pl.DataFrame) -> bytes:
    if len(frame) > _EXCEL_ROWS:
        raise QueryError(f"Excel cannot hold {len(frame):,} rows. Download the CSV file.")
    data = io.BytesIO()
    options = {"in_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(data, options) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate([frame.columns, *frame.rows()]):
            for place, value in enumerate(row):
                if _is_native(value):
                    sheet.write(number, place, value)
                elif value is not None:
                    sheet.write_string(number, place, as_cell(value))
    return data.getvalue()


def _is_native(value: Any) -> bool:
    """Excel has no dates before 1900, and keeps 15 digits."""
    if isinstance(value, datetime.date):
        return value.year > 1900
    is_number = isinstance(value, int | float | decimal.Decimal)
    return is_number and math.isfinite(value) and abs(value) < 1e15


def as_svg(chart: Any) -> bytes:
    text = io.StringIO()
    chart.save(text, format="svg")
    return text.getvalue().encode()
