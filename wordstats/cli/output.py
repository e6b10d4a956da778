"""Print results as a table, CSV or JSON."""

import sys
from typing import Any

import polars as pl

from wordstats.display.values import as_cell, as_json, whole_if_counted, write_csv


def print_frame(frame: pl.DataFrame, style: str) -> None:
    frame = pl.DataFrame([whole_if_counted(column) for column in frame])
    if style == "csv":
        write_csv(frame, sys.stdout)
    elif style == "json":
        sys.stdout.write("[")
        for number, row in enumerate(frame.iter_rows(named=True)):
            sys.stdout.write(("," if number else "") + "\n" + as_json(row))
        sys.stdout.write("\n]\n")
    else:
        sys.stdout.writelines(f"{line}\n" for line in _table(frame))
    sys.stdout.flush()


def print_value(name: str, value: Any, style: str) -> None:
    if style == "csv":
        print_frame(pl.DataFrame({name: [value]}), style)
    else:
        print(as_json(value) if style == "json" else as_cell(value), flush=True)


def _table(frame: pl.DataFrame) -> list[str]:
    from tabulate import tabulate  # slow to import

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
