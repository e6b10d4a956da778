"""Print results as a table, CSV or JSON."""

import csv
import json
import math
import re
import sys
from typing import Any

import polars as pl
from tabulate import tabulate

from wordstats.ui.display import CONTROLS, as_cell, inert

_COUNTS = re.compile(r"(^|_)(count|total|weight)$")
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")


def print_frame(frame: pl.DataFrame, style: str) -> None:
    frame = pl.DataFrame([_whole_if_counted(column) for column in frame])
    if style == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, frame.columns))
        writer.writerows(map(_csv_cell, row) for row in frame.iter_rows())
    elif style == "json":
        sys.stdout.write("[")
        for number, row in enumerate(frame.iter_rows(named=True)):
            sys.stdout.write(("," if number else "") + "\n" + _json(row))
        sys.stdout.write("\n]\n")
    else:
        sys.stdout.writelines(f"{line}\n" for line in _table(frame))
    sys.stdout.flush()


def print_value(name: str, value: Any, style: str) -> None:
    if style == "csv":
        print_frame(pl.DataFrame({name: [value]}), style)
    else:
        print(_json(value) if style == "json" else as_cell(value), flush=True)


def _whole_if_counted(column: pl.Series) -> pl.Series:
    """Counts are floats because they can be weighted."""
    is_count = column.dtype.is_float() and _COUNTS.search(column.name)
    return (
        column.cast(pl.Int64)
        if is_count and (column % 1 == 0).all() and (column.abs() < 1e18).all()
        else column
    )


def _table(frame: pl.DataFrame) -> list[str]:
    # A concordance lines up on its match.
    sides = ["right" if c.dtype.is_numeric() or c.name == "left" else "left" for c in frame]
    table: str = tabulate(
        list(zip(*map(_cells, frame), strict=True)),
        [as_cell(name) for name in frame.columns],
        colalign=sides if len(frame) else None,
        disable_numparse=True,
        preserve_whitespace=True,
    )
    return table.split("\n")


def _cells(column: pl.Series) -> list[str]:
    values = column.to_list()
    if column.dtype.is_float() and not (column == column.round()).all():
        return [
            f"{value:.4f}" if value is not None and not 0 < abs(value) < 1e-3 else as_cell(value)
            for value in values
        ]
    return [as_cell(value) for value in values]


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return _json(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    return ("'" if _FORMULA.match(value) else "") + inert(value.replace("\r\n", "\n"))


def _json(value: Any) -> str:
    text = json.dumps(_finite(value), ensure_ascii=False, default=str)
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it is written as a string."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
