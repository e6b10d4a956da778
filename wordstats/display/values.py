"""Values as text for people. Nothing from a corpus may act on the screen that shows it."""

import csv
import json
import math
import re
import shlex
import sys
from collections.abc import Iterable
from typing import Any, TextIO

import polars as pl

# Terminal controls, and the controls that reorder the text after them.
# XML has no U+FFFE or U+FFFF.
CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_BREAKS = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")
_COUNTS = re.compile(r"(^|_)(count|total|weight)$")
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_INNER_FORMULA = re.compile(r'([;\t\n])(?="*[-=+@])')


def inert(text: str) -> str:
    """With control characters spelt out. Tabs and newlines stay."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def as_cell(value: object) -> str:
    """On one line."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e16 else f"{value:.6g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(as_cell, value))
    return inert(_BREAKS.sub(" ", str(value)))


def as_number(value: float) -> str:
    """With no more digits than a reader takes in."""
    if not math.isfinite(value):
        return str(value)
    if value == round(value) or abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}"


def whole_if_counted(column: pl.Series) -> pl.Series:
    """Counts are floats because they can be weighted."""
    is_count = column.dtype.is_float() and _COUNTS.search(column.name)
    return (
        column.cast(pl.Int64)
        if is_count and (column % 1 == 0).all() and (column.abs() < 1e18).all()
        else column
    )


def write_csv(frame: pl.DataFrame, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_csv_cell, frame.columns))
    rows = pl.DataFrame([whole_if_counted(column) for column in frame]).iter_rows()
    writer.writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return as_json(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    # Where semicolons or tabs separate cells, what follows one in a text is a cell too.
    text = _INNER_FORMULA.sub(r"\1'", inert(value.replace("\r\n", "\n")))
    return ("'" if _FORMULA.match(value) else "") + text


def as_json(value: Any) -> str:
    text = json.dumps(_finite(value), ensure_ascii=False, default=str)
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it is written as a string."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def as_command(words: Iterable[str]) -> str:
    """To paste into a terminal. Windows' takes no single quotes, and all take double ones."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w./:=+-]+", word):
            return word
        if sys.platform == "win32":
            return '"' + word.replace('"', '\\"') + '"'
        return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'

    return " ".join(map(quoted, words))
