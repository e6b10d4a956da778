"""Dictionaries of categories, from the files that people have."""

import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.sources.decode import read_utf8
from wordstats.sources.files import InputFile, find_files, unpacked
from wordstats.sources.options import ReadOptions
from wordstats.sources.reading import read_table

Entries = Iterator[tuple[str, str]]  # a category, and one of its entries
_CATEGORY_COLUMNS = ("category", "label", "sentiment", "concept", "class", "topic", "key")
_ENTRY_COLUMNS = ("word", "entry", "term", "phrase", "pattern", "query", "token", "words")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".parquet", ".json")


def read_dictionary(source: Any, encoding: str) -> dict[str, list[str]]:
    options = ReadOptions(encoding=encoding)
    found: dict[str, dict[str, None]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for category, entry in _entries(source, options, Path(folder)):
            found.setdefault(category, {})[" ".join(entry.split())] = None
    if not found:
        raise SourceError(f"The dictionary {source!s:.200} has no entry. Check the file.")
    if empty := [name for name, entries in found.items() if not any(entries)]:
        raise SourceError(f"No entry is in {listing(empty)}. Add one, or take the category out.")
    return {name: list(filter(None, entries)) for name, entries in found.items()}


def _entries(source: Any, options: ReadOptions, scratch: Path) -> Entries:
    if not isinstance(source, str | os.PathLike | list | tuple):
        yield from _of_table(read_table(source, options, scratch, "A dictionary"), "the table")
        return
    paths = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise SettingsError("A dictionary is read from a path, a list of paths or a table.")
    for given in find_files(paths, "text", scratch):
        for file in unpacked(given, "text", scratch) if given.kind == "zip" else [given]:
            if not re.match("(?i)readme|licen[cs]e", Path(file.name).name):
                yield from _of_file(file, options, scratch)


def _of_file(file: InputFile, options: ReadOptions, scratch: Path) -> Entries:
    name = Path(file.name)
    if name.suffix.lower() in _TABLES and file.archive is None:
        return _of_table(read_table(file.path, options, scratch, "A dictionary"), file.name)
    text = read_utf8(file.path, options.encoding, file.name).decode()
    if name.suffix.lower() == ".dic":
        return _of_liwc(text, file.name)
    if name.suffix.lower() in (".yml", ".yaml"):
        try:
            # This loader keeps `no` and `on` as the words that they are.
            tree = yaml.load(text, yaml.BaseLoader)
        except yaml.YAMLError as error:
            raise SourceError(
                f"{file.name} is not valid YAML: {error}. Quote any entry that starts with *."
            ) from error
        if not isinstance(tree, dict):
            raise SourceError(f"{file.name} must list entries under each category's name.")
        return _of_tree(tree, ())
    lines = [line for line in text.split("\n") if not re.match(r";|#(\s|#|$)", line)]
    if name.suffix.lower() in _TABLES or any("\t" in line.strip() for line in lines):
        raise SourceError(
            f"{file.name} has several columns, and a word list has one entry a line. Save a table "
            "of categories and entries as a .tsv or .csv file of its own."
        )
    return ((name.stem, line) for line in lines)


def _of_liwc(text: str, name: str) -> Entries:
    sections = re.split(r"(?m)^%\s*?$", text)
    if len(sections) != 3:
        raise SourceError(
            f"{name} is not a LIWC dictionary: two lines of % enclose its categories."
        )
    listed = (re.match(r"\s*(\d+)\s+([^\t(]*[^\t( ])", line) for line in sections[1].split("\n"))
    names = {int(found[1]): found[2] for found in listed if found}
    first, conditional = text.count("\n", 0, len(text) - len(sections[2])) + 1, []
    for number, line in enumerate(sections[2].split("\n"), first):
        if re.search(r"\([\d ]+\)|<\w+>\d", line):
            conditional.append(line.split("\t")[0])
        elif line.strip():
            found = re.fullmatch(r"\s*(\S[^\t]*?)((?:\s+\d+)+)\s*", line)
            if not found or not all(int(key) in names for key in found[2].split()):
                raise SourceError(
                    f"{name}, line {number:,}: expected an entry, and the numbers of categories "
                    "that the file lists. Correct the line."
                )
            yield from ((names[int(key)], found[1]) for key in found[2].split())
    if conditional:
        warn(
            f"{name} has {counted(len(conditional), 'rule')} about a neighbour's category. "
            f"They are left out: {listing(conditional)}."
        )


def _of_tree(tree: Any, above: tuple[str, ...]) -> Entries:
    """Nested categories are named as quanteda names them: economy.tax."""
    if isinstance(tree, dict):
        for name, below in tree.items():
            yield from _of_tree(below, (*above, name))
    elif isinstance(tree, list):
        for item in tree or [""]:
            yield from _of_tree(item, above)
    else:
        yield ".".join(above), tree


def _of_table(table: pl.DataFrame, name: str) -> Entries:
    def named(choices: tuple[str, ...]) -> pl.Series | None:
        return next((column for column in table if column.name.strip().lower() in choices), None)

    categories, entries = named(_CATEGORY_COLUMNS), named(_ENTRY_COLUMNS)
    rows: list[tuple[Any, Any]] = []
    if table.width == 2 and (categories is None or entries is None):
        fewer, more = sorted(table, key=lambda column: column.n_unique())
        is_swapped = categories is more or entries is fewer
        if categories is None and entries is None:
            # A first row whose category comes again is no header.
            if fewer.name not in fewer.cast(pl.String):
                raise _unclear(name)
            rows.append((fewer.name, more.name))
        elif categories is not None:
            is_swapped = categories.name == more.name
        elif entries is not None:
            is_swapped = entries.name == fewer.name
        categories, entries = (more, fewer) if is_swapped else (fewer, more)
    if categories is None or entries is None:
        raise _unclear(name)
    rows += zip(categories.cast(pl.String), entries.cast(pl.String), strict=True)
    if lacking := [entry for category, entry in rows if entry and not category]:
        raise SourceError(f"In {name}, {listing(lacking)} has no category. Fill it in.")
    return ((category.strip(), entry or "") for category, entry in rows if category)


def _unclear(name: str) -> SourceError:
    return SourceError(
        f"Which column of {name} is which? Name them `category` and `word` in a header."
    )
