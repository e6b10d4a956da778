"""CSV and TSV, through Python's reader in its strict mode."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from wordstats.errors import SourceError, warn
from wordstats.settings import MAX_DOCUMENT_BYTES
from wordstats.sources.grid import Row, grid_table
from wordstats.sources.options import ReadOptions
from wordstats.sources.table import Table

_SAMPLE_ROWS = 20


def read_delimited(path: Path, name: str, options: ReadOptions, tabs: bool) -> Table:
    """`path` is UTF-8 with plain line ends."""
    with path.open(encoding="utf-8") as lines:
        declared = re.fullmatch(r"(?i)sep=(.)\n", lines.readline(8))

    def rows(separator: str, quoting: str | None) -> Iterator[Row]:
        return _rows(path, name, separator, quoting != "none", above=bool(declared))

    def filled(separator: str, quoting: str | None) -> Iterator[list[str]]:
        chosen = (cells for n, _, cells in rows(separator, quoting) if n not in options.skip_rows)
        return (cells for cells in chosen if "".join(cells).strip())

    def merit(separator: str) -> tuple[bool, bool, int]:
        widths = []
        with suppress(SourceError):
            for cells in islice(filled(separator, options.quoting), _SAMPLE_ROWS):
                widths.append(len(cells))
        is_even = len(set(widths)) == 1
        width = widths[0] if widths else 0
        return (
            width > 1,
            width > 1 and is_even,
            10**9 if tabs and separator == "\t" else max(width, 1),
        )

    # Where no separator is in the header, the first of these leads to the line that does not fit.
    separator = declared[1] if declared else max("\t,;" if tabs else ",;\t", key=merit)
    quoting = options.quoting
    if quoting is None:
        quoting = _quoting(
            name, separator, filled(separator, "standard"), filled(separator, "none")
        )
    return grid_table(name, lambda: rows(separator, quoting), options, separator)


def _quoting(
    name: str, separator: str, quoted: Iterator[list[str]], plain: Iterator[list[str]]
) -> str:
    """Most programs that write tabs never quote, so a quotation mark there may well be text."""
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
    if 0 <= quoted_rows < plain_rows and width > 1:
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
