"""Lists of words and counts, as AntConc, Sketch Engine and spreadsheets save them."""

import csv
import re
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.disk.paths import read_lines
from wordstats.errors import SourceError, warn

_WORD_COLUMNS = ("word", "type", "item", "lemma", "token", "term")
_COUNT_COLUMNS = ("frequency", "freq", "count")
_COUNT = re.compile(r"\d+|\d{1,3}(,\d{3})+")
# The size that AntConc 3 states, which a list that was cut short does not sum to.
_STATED_SIZE = re.compile(r"#Word Tokens: *(\d+)")
_PREAMBLE = re.compile(r'#\S.*:|"?(corpus|subcorpus)"?[,\t]"?\D')


def read_frequency_list(path: Path) -> tuple[pl.DataFrame, int]:
    """Rows of word and count, and the number of tokens that they were counted in."""
    lines = read_lines(path)
    numbered = [(n, line) for n, line in enumerate(lines, 1) if line.strip()]
    while numbered and _PREAMBLE.match(numbered[0][1]):
        numbered.pop(0)
    if not numbered:
        raise SourceError(f"{path} lists no words. Give a word and its count on each line.")
    # A list may start with a mark, so the separator is the first that every line has.
    separator = next((m for m in "\t;," if all(m in line for _, line in numbered[:100])), " ")
    rows = [(number, _cells(line, separator)) for number, line in numbered]
    header = [cell.lower() for cell in rows[0][1]]
    named = [[header.index(n) for n in ns if n in header] for ns in (_WORD_COLUMNS, _COUNT_COLUMNS)]
    if all(named):
        word, count, rows = named[0][0], named[1][0], rows[1:]
    else:
        word, count = _unnamed_columns(path, [cells for _, cells in rows[:100]])
    for number, cells in rows:
        if len(cells) <= max(word, count) or not _COUNT.fullmatch(cells[count]):
            raise SourceError(
                f"{path}, line {number:,}: expected a word and its count as a whole number. "
                "Correct the line, or name the two columns `word` and `frequency` in a header."
            )
    counts = [int(cells[count].replace(",", "")) for _, cells in rows]
    if not sum(counts):
        raise SourceError(f"{path} counts no words. Give a word and its count on each line.")
    stated = _STATED_SIZE.search("\n".join(lines[:5]))
    if min(counts) > 1:
        warn(
            f"{path} has no word with under {min(counts):,} uses, so it was probably cut short. "
            "Words that it lacks count as unused there, and will look more key than they are."
        )
    listed = pl.DataFrame({"word": [cells[word] for _, cells in rows], "count": counts})
    return listed.filter(pl.col("count") > 0), max(sum(counts), int(stated[1]) if stated else 0)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    # A lone quotation mark is an entry, and opens no quoted cell.
    quoting: Any = csv.QUOTE_NONE if line.count('"') % 2 else csv.QUOTE_MINIMAL
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, quoting=quoting))]


def _unnamed_columns(path: Path, rows: list[list[str]]) -> tuple[int, int]:
    """The places of the word and of its count. A column that rises from 1 is the rank."""
    columns = list(zip(*rows, strict=False))
    numbers = [n for n, cells in enumerate(columns) if _COUNT.fullmatch(cells[0])]
    word = next((n for n in range(len(columns)) if n not in numbers), 0)
    counts = [n for n in numbers if n != word]
    if len(counts) > 1:
        counts = [n for n in counts if columns[n][0] != "1" or len(set(columns[n])) == 1]
    if len(counts) > 1:
        raise SourceError(
            f"{path} has several columns of numbers. Put a header above them that names the "
            "columns `word` and `frequency`."
        )
    return word, counts[0] if counts else word + 1
