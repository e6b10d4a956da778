"""CSV and TSV, through Python's reader in its strict mode."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from wordstats.errors import SourceError, warn
from wordstats.settings import MAX_DOCUMENT_BYTES
from wordstats.sources.grid import SAMPLE_ROWS, Grid, Row, filled, is_lone_header
from wordstats.sources.options import ReadOptions


def delimited_grid(path: Path, name: str, options: ReadOptions, tabs: bool) -> Grid:
    """`path` is UTF-8 with plain line ends."""
    with path.open(encoding="utf-8") as lines:
        declared = re.fullmatch(r"(?i)sep=(.)\n", lines.readline(8))

    def rows(separator: str, quoting: str | None) -> Iterator[Row]:
        return _rows(path, name, separator, quoting != "none", above=bool(declared))

    def cells_of(separator: str, quoting: str | None) -> Iterator[list[str]]:
        chosen = (cells for n, _, cells in rows(separator, quoting) if n not in options.skip_rows)
        return filter(filled, chosen)

    def merit(separator: str) -> tuple[int, bool, int]:
        """How many rows have its usual width. A title and a note mislead DuckDB's sniffer."""
        widths = Counter({1: 0})
        with suppress(SourceError):
            widths.update(map(len, islice(cells_of(separator, options.quoting), SAMPLE_ROWS)))
        total = widths.total()
        times, width = max(((n, width) for width, n in widths.items() if width > 1), default=(0, 1))
        is_usual = separator == usual
        return (
            times if is_usual or 2 * times > total else 0,
            is_usual and (tabs or not times),
            width,
        )

    usual = "\t" if tabs else ","
    is_one_column = is_lone_header(next(cells_of(usual, "none"), []))
    separator = declared[1] if declared else usual if is_one_column else max(",;\t|", key=merit)
    quoting = options.quoting or _quoting(
        name, separator, cells_of(separator, "standard"), cells_of(separator, "none")
    )
    return Grid(name, lambda: rows(separator, quoting), separator)


def _quoting(
    name: str, separator: str, quoted: Iterator[list[str]], plain: Iterator[list[str]]
) -> str:
    """Most programs that write tabs never quote, so a quotation mark there may well be text."""
    quoted, plain = (dropwhile(lambda cells: len(cells) == 1, rows) for rows in (quoted, plain))
    width = len(next(plain, []))
    plain_rows = 0
    for cells in plain:
        if len(cells) != width:
            return "standard"
        plain_rows += 1
    try:
        quoted_rows = sum(1 for _ in quoted) - 1
    except SourceError:
        return "none" if separator == "\t" else "standard"
    doubt = (
        f"{name} has {quoted_rows:,} rows if quotation marks enclose cells, and {plain_rows:,} if "
        f"they are text."
    )
    cure = "Set {quoting} to standard or to none."
    if 0 <= quoted_rows < plain_rows and separator == "\t":
        raise SourceError(doubt, cure)
    if 0 <= quoted_rows < plain_rows:
        warn(f"{doubt} The first is taken.", cure)
    return "standard"


def _rows(path: Path, name: str, separator: str, has_quotes: bool, above: int) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    with path.open(encoding="utf-8") as lines:
        reader = csv.reader(
            islice(lines, above, None),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if has_quotes else csv.QUOTE_NONE,
            strict=True,
            skipinitialspace=separator != " ",
        )
        line = above + 1
        try:
            for number, cells in enumerate(reader, 1):
                yield number, line, cells
                line = above + reader.line_num + 1
        except csv.Error as error:
            raise SourceError(
                f"{name}, line {line:,}: a quotation mark is out of place or never closed.",
                'Put the whole cell in quotes and double the quotes inside it (""); or, if no cell '
                "is quoted, use {quoting}.",
                quoting="none",
            ) from error
