"""Dictionaries of categories, from the files that people have."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.sources.decode import read_text
from wordstats.sources.files import InputFile, find_files, unpacked
from wordstats.sources.options import ReadOptions
from wordstats.sources.reading import read_table
from wordstats.sources.weights import TABLES, read_weights
from wordstats.syntax.dictionaries import Dictionary
from wordstats.syntax.spellings import first_spellings

Entries = Iterator[tuple[str, str]]  # a category, and one of its entries
_CATEGORY_COLUMNS = ("category", "label", "sentiment", "concept", "class", "topic", "key")
_ENTRY_COLUMNS = (
    "word",
    "entry",
    "term",
    "phrase",
    "pattern",
    "query",
    "token",
    "words",
    "dicterm",
)
_DEEPEST = 10
# Lexicoder's, Yoshikoder's and WordStat's.
_UNREAD = (".lc3", ".lcd", ".ykd", ".cat", ".xml", ".rds", ".rda", ".pdf", ".docx")
_MOST_ALIASES = 12


def read_dictionary(source: Any, encoding: str, nested: bool) -> Dictionary:
    if isinstance(source, Mapping):
        return Dictionary(source, nested)
    options = ReadOptions(encoding=encoding)
    found: dict[str, dict[str, None]] = {}
    with tempfile.TemporaryDirectory() as folder:
        if weights := read_weights(source, options, Path(folder)):
            return Dictionary(weights)
        rows = list(_entries(source, options, Path(folder)))
    names = first_spellings(category for category, _ in rows)
    for category, entry in rows:
        found.setdefault(names[category], {})[" ".join(entry.split())] = None
    if not found:
        raise SourceError(f"The dictionary {source!s:.200} has no entry. Check the file.")
    if empty := [name for name, entries in found.items() if not any(entries)]:
        raise SourceError(f"No entry is in {listing(empty)}. Add one, or take the category out.")
    is_liwc = str(source).lower().endswith((".dic", ".dicx"))
    return Dictionary({n: list(filter(None, own)) for n, own in found.items()}, nested, is_liwc)


def _entries(source: Any, options: ReadOptions, scratch: Path) -> Entries:
    if not isinstance(source, str | os.PathLike | list | tuple):
        yield from _of_table(read_table(source, options, scratch, "A dictionary"), "the table")
        return
    paths = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise SettingsError("A dictionary is read from a path, a list of paths or a table.")
    for given in find_files(paths, "text", scratch):
        for file in unpacked(given, "text", scratch) if given.kind == "zip" else [given]:
            if not re.fullmatch("(?i)readme|licen[cs]e", Path(file.name).stem):
                yield from _of_file(file, options, scratch)


def _of_file(file: InputFile, options: ReadOptions, scratch: Path) -> Entries:
    name = Path(file.name)
    if name.suffix.lower() in TABLES and file.archive is None:
        return _of_table(read_table(file.path, options, scratch, "A dictionary", True), file.name)
    text = (
        "<" if name.suffix.lower() in _UNREAD else read_text(file.path, options.encoding, file.name)
    )
    if re.match(r"\s*<(\?xml|dictionary|$)", text):
        raise SourceError(
            f"{file.name} is in a format of dictionary that wordstats does not read. Save it as a "
            "table with the columns `category` and `word`."
        )
    if name.suffix.lower() == ".dic":
        return _of_liwc(text, file.name)
    if name.suffix.lower() in (".yml", ".yaml", ".json"):
        try:
            # Each alias can double what the file stands for.
            if sum(isinstance(e, yaml.AliasEvent) for e in yaml.parse(text)) > _MOST_ALIASES:
                raise SourceError(f"{file.name} has over {_MOST_ALIASES} aliases. Spell them out.")
            # As nodes, `no` and `on` stay words, and a category that is named twice keeps both.
            tree = yaml.compose(text, yaml.BaseLoader)
        except yaml.YAMLError as error:
            raise SourceError(
                f"{file.name} is not valid YAML: {error}. Quote any entry that starts with *."
            ) from error
        if not isinstance(tree, yaml.MappingNode):
            raise SourceError(f"{file.name} must list entries under each category's name.")
        return _of_tree(tree, ())
    lines = [line for line in text.split("\n") if not re.match(r";|#(\s|#|$)", line)]
    if name.suffix.lower() in TABLES or any("\t" in line.rstrip() for line in lines):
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
            apart = r"\t" if "\t" in line.strip() else " "
            found = re.fullmatch(rf"\s*(\S[^\t]*?){apart}((?:\s*\d+\b)+)\s*", line)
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
    if len(above) > _DEEPEST:
        raise SourceError(f"The category {above[0]!r} is nested over {_DEEPEST} deep. Flatten it.")
    if isinstance(tree, yaml.MappingNode):
        for name, below in tree.value:
            yield from _of_tree(below, (*above, str(name.value)))
    elif isinstance(tree, yaml.SequenceNode) and tree.value:
        for item in tree.value:
            if isinstance(item, yaml.SequenceNode):
                raise SourceError(f"The category {above[0]!r} has a list in a list. Flatten it.")
            yield from _of_tree(item, above)
    else:
        yield ".".join(above), "" if tree.value in ("~", []) else tree.value


def _of_table(table: pl.DataFrame, name: str) -> Entries:
    def named(choices: tuple[str, ...]) -> pl.Series | None:
        by_name = {column.name.strip().lower(): column for column in table}
        return next((by_name[choice] for choice in choices if choice in by_name), None)

    categories, entries = named(_CATEGORY_COLUMNS), named(_ENTRY_COLUMNS)
    rows: list[tuple[Any, Any]] = []
    first, *others = (column.cast(pl.String).str.strip_chars() for column in table)
    are_ticks = all(set(column) <= {None, "X", "x", "1", "0"} for column in others)
    # One column of 0 and 1 is two categories.
    if categories is None and are_ticks and (others[1:] or (others and "0" not in others[0])):
        # As LIWC-22 has them: a row for each entry, and a column for each category.
        ticked = ((c.name, first.filter(c.is_in(["X", "x", "1"])).drop_nulls()) for c in others)
        return ((category, entry) for category, own in ticked for entry in own)
    if table.width == 2:
        fewer, more = sorted(table, key=lambda column: column.n_unique())
        # A first row whose category comes again is no header.
        if fewer.name in fewer.cast(pl.String):
            categories, entries, rows = fewer, more, [(fewer.name, more.name)]
        elif categories is not None and entries is None:
            entries = table.drop(categories.name).to_series()
        elif entries is not None and categories is None:
            categories = table.drop(entries.name).to_series()
    for column in table.get_columns() if table.width > 2 else ():
        if set(column.cast(pl.String)) == {"0", "1"}:
            raise SourceError(
                f"In {name}, the column {column.name!r} may say which rows count. Keep those "
                "rows, and delete that column."
            )
    if categories is None or entries is None:
        raise SourceError(
            f"Which column of {name} is which? Name them `category` and `word` in a header."
        )
    rows += zip(categories.cast(pl.String), entries.cast(pl.String), strict=True)
    if lacking := [entry for category, entry in rows if entry and not category]:
        raise SourceError(f"In {name}, {listing(lacking)} has no category. Fill it in.")
    return ((category.strip(), entry or "") for category, entry in rows if category)
