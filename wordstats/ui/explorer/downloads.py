"""A table or a chart as a file. Text stays text in a spreadsheet."""

import io
from typing import Any

import polars as pl

from wordstats.ui.display import write_csv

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


def as_svg(chart: Any) -> bytes:
    text = io.StringIO()
    chart.save(text, format="svg")
    return text.getvalue().encode()
