"""Lists of words and counts, as AntConc, Sketch Engine and spreadsheets save them."""

import re
import tempfile
from pathlib import Path

import polars as pl

from wordstats.disk.paths import read_lines
from wordstats.errors import SourceError, warn
from wordstats.sources.delimited import delimited_grid
from wordstats.sources.excel import excel_grid
from wordstats.sources.files import kind_of
from wordstats.sources.grid import SAMPLE_ROWS, Row, filled
from wordstats.sources.options import ReadOptions

_WORD_COLUMNS = ("word", "type", "item", "lemma", "token", "term", "word form", "wordform")
_COUNT_COLUMNS = ("frequency", "freq", "count", "no. of occurrences", "occurrences")
_COUNT = re.compile(r"\d+(\.0)?|\d(\.\d+)?[eE]\+?\d\d?|\d{1,3}([,.' \u00a0\u202f]\d{3})+")
# The size that AntConc 3 or CQPweb states, which a list that was cut short does not sum to.
_STATED_SIZE = re.compile(r"(?i)(?:#Word Tokens:|Total:?)\s+(\d[\d,]*)\s*")
_ANTCONC = ("#Word", "#Sear")  # how the lines above its list start
_RULE = re.compile(r"[-_=\s]{5,}")


def read_frequency_list(path: Path) -> tuple[pl.DataFrame, int]:
    """Rows of word and count, and the number of tokens that they were counted in."""
    every = [(line, [cell.strip() for cell in cells]) for _, line, cells in _rows(path)]
    rows = [
        (n, cells) for n, cells in every if filled(cells) and not _RULE.fullmatch("".join(cells))
    ]
    stated = [0]
    word, count, start = _columns(path, [cells for _, cells in rows[:SAMPLE_ROWS]])
    # `total` is a word too, unless it is last and at least the sum of the others.
    for place in (*range(start), len(rows) - 1):
        if size := _STATED_SIZE.fullmatch(" ".join(rows[place][1]).strip()):
            others = sum(_number(cells[count]) for _, cells in rows[start:-1] if cells[count:])
            if place < start or _number(size[1]) >= others:
                stated.append(_number(size[1]))
                rows = rows if place < start else rows[:-1]
    rows = rows[start:]
    for number, cells in rows:
        if len(cells) <= max(word, count) or not _COUNT.fullmatch(cells[count]):
            raise SourceError(
                f"{path}, line {number:,}: expected a word and its count as a whole number. "
                "Correct the line, or name the two columns `word` and `frequency` in a header."
            )
    counts = [_number(cells[count]) for _, cells in rows]
    if not sum(counts):
        raise SourceError(f"{path} counts no words. Give a word and its count on each line.")
    if len(counts) > 2 and counts == list(range(1, len(counts) + 1)):
        raise SourceError(f"{path} has only ranks. Give a word and its count on each line.")
    if min(counts) > 1:
        warn(
            f"{path} has no word with under {min(counts):,} uses, so it was probably cut short. "
            "Words that it lacks count as unused there, and will look more key than they are."
        )
    listed = pl.DataFrame({"word": [cells[word] for _, cells in rows], "count": counts})
    return listed.filter(pl.col("count") > 0), max(sum(counts), *stated)


def _number(cell: str) -> int:
    """pandas writes 1200.0, and R 1e+05."""
    is_real = re.fullmatch(r"\d+\.0|[\d.]+[eE]\+?\d\d?", cell)
    return int(float(cell) if is_real else re.sub(r"\D", "", cell) or 0)


def _rows(path: Path) -> list[Row]:
    if kind_of(path) == "excel":
        return list(excel_grid(path, str(path), ReadOptions()).read())
    text = "\n".join(read_lines(path))
    # A quotation mark is an entry like any other, unless the program that wrote it quotes cells.
    has_quotes = all(line.count('"') % 2 == 0 for line in text.split("\n"))
    options = ReadOptions(quoting="standard" if has_quotes else "none")
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "list")).write_text(text, encoding="utf-8")
        rows = list(delimited_grid(copy, str(path), options, tabs=True).read())
    is_spaced = all(len(cells) < 2 for *_, cells in rows)
    return [(n, line, "".join(cells).split()) for n, line, cells in rows] if is_spaced else rows


def _columns(path: Path, top: list[list[str]]) -> tuple[int, int, int]:
    """The places of the word and of its count, and the first row that has them."""
    for number, cells in enumerate(top):
        header = [cell.lower().rstrip(".") for cell in cells]
        words, counts = (
            [header.index(n) for n in names if n in header]
            for names in (_WORD_COLUMNS, _COUNT_COLUMNS)
        )
        if words and counts and not any(map(_COUNT.fullmatch, cells)):
            return words[0], counts[0], number + 1
    entries = (
        number
        for number, cells in enumerate(top)
        if len(filled(cells)) > 1
        and any(map(_COUNT.fullmatch, cells))
        and cells[0][:5] not in _ANTCONC
    )
    if (start := next(entries, None)) is None:
        raise SourceError(f"{path} lists no words. Give a word and its count on each line.")
    return *_unnamed_columns(path, [cells for cells in top[start:] if len(cells) > 1]), start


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
