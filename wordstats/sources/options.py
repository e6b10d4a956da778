"""What describes one source. A corpus remembers those of its build, for `add`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from wordstats.errors import SettingsError, listing, warn
from wordstats.settings import described, descriptions, validate, whole_number
from wordstats.sources.decode import check_encoding
from wordstats.sources.files import SUFFIXES

_COLUMNS = (
    "_",
    "word",
    "tag",
    "pos",
    "lemma",
    "lempos",
    "feats",
    "entity",
    "relation",
    "head",
    "written",
)


@dataclass(frozen=True)
class ReadOptions:
    # fmt: off
    text_column: str | None = described(
        None, str,
        "The column that holds the text, or lists of tokens; `post.body` is a nested field. By "
        "default the one named `text` in any letter case, else the only one of running text.")
    encoding: str = described(
        "utf-8", str, "Of every file that does not declare its own. It is never guessed.")
    metadata: Any = described(
        None, object,
        "A table to join to files. The key is the column that names the most of them, as `emma`, "
        "`emma.txt` or `austen/emma.txt`.")
    sheet: str | None = described(
        None, str, "The sheet of a workbook. By default the first visible one that is no cover.")
    input_format: str | None = described(
        None, tuple(SUFFIXES), "For standard input (`-`), or to overrule a suffix.")
    skip_rows: Any = described(
        None, object,
        "Rows of a CSV file or sheet to pass over: `2` is the first two. A list such as `[2, 3]`, "
        "`2,3` or `2-3` is those rows, numbered from 1. A title is passed over by itself.")
    quoting: str | None = described(
        None, ("standard", "none"),
        "Whether a quotation mark can enclose a cell (`standard`), or is always text (`none`). By "
        "default `standard`, but a TSV file that fits only `none` is read so.")
    decimal: str | None = described(
        None, (".", ","), "The decimal mark in cells. The other one then groups thousands.")
    date_format: str | None = described(
        None, str, "How cells write dates, in the codes of strftime: `%d/%m/%Y`.")
    markup: str | None = described(
        None, ("html", "none"),
        "`html` reads all the text as a browser would, and `none` counts it just as it stands. By "
        "default, plain tags and entities are read, and Project Gutenberg's licence is left out.")
    on_error: str = described(
        "stop", ("stop", "skip"),
        "Whether a file that cannot be read stops the work, or is left out and listed.")
    split: str | None = described(
        None, str,
        "Make several documents of one: `speech`, `article`, `element:NAME` or `pattern:REGEX`.")
    name_pattern: str | None = described(
        None, str, "Metadata from each file's path: `{section}/{author}_{year}.txt`.")
    columns: Any = described(
        None, object,
        "The columns of a vertical file that does not declare them: `word,tag,lemma`.")
    # fmt: on
    # Those that come from the corpus's build, and give way where they do not apply.
    inherited: tuple[str, ...] = ()
    earlier_column: str | None = None  # the one in which the corpus's first table had its text

    def __post_init__(self) -> None:
        validate(self)
        check_encoding(self.encoding)
        object.__setattr__(self, "skip_rows", _row_numbers(self.skip_rows))
        if isinstance(self.columns, str):
            object.__setattr__(self, "columns", tuple(re.split(r"[,\s]+", self.columns.strip())))
        if self.columns is not None:
            _check_columns(self.columns)
        if self.split is not None:
            _check_split(self.split)
        if self.date_format is not None and not re.search("%[YyFD]", self.date_format):
            raise SettingsError(
                f"date_format must say where the year stands, as '%d/%m/%Y' does; "
                f"{self.date_format!r} does not."
            )

    @property
    def split_elements(self) -> tuple[str, ...]:
        """The elements of XML, or structures of a vertical file, that are each a document."""
        if self.split == "speech":
            return ("sp", "u")
        kind, _, name = (self.split or "").partition(":")
        return (name,) if kind == "element" else ()

    def is_given(self, name: str) -> bool:
        return getattr(self, name) is not None and name not in self.inherited

    def remembered(self) -> dict[str, Any]:
        """What new sources will have in common with this one, as JSON can hold it."""
        own = {name: getattr(self, name) for name in (*descriptions(self), "earlier_column")}
        own |= {"metadata": None, "on_error": None, "skip_rows": sorted(self.skip_rows)}
        return {name: value for name, value in own.items() if value}

    @classmethod
    def after(cls, remembered: Mapping[str, Any], arguments: dict[str, Any]) -> "ReadOptions":
        """Takes its arguments out, and has the remembered ones where those say nothing."""
        given = {n: v for n in descriptions(cls) if (v := arguments.pop(n, None)) is not None}
        inherited = {name: value for name, value in remembered.items() if name not in given}
        return cls(**given, **inherited, inherited=tuple(inherited))

    @classmethod
    def only(cls, arguments: dict[str, Any], method: str) -> "ReadOptions":
        options = cls.taken_from(arguments)
        if arguments:
            raise SettingsError(f"{method} takes no {listing(list(arguments))}.")
        return options

    @classmethod
    def taken_from(cls, arguments: dict[str, Any], *leading: Any) -> "ReadOptions":
        """Leaves the other arguments behind."""
        return cls(*leading, **{n: arguments.pop(n) for n in descriptions(cls) if n in arguments})


def _check_columns(columns: object) -> None:
    given = list(columns) if isinstance(columns, list | tuple) else [columns]
    names = [str(name).lower() for name in given]
    if "word" not in names:
        raise SettingsError(
            f"columns must have word among them, as word,tag,lemma; not {columns!r}."
        )
    if odd := [name for name in names if name not in _COLUMNS]:
        warn(f"The columns {listing(odd)} are passed over. It reads {listing(_COLUMNS[1:], 9)}.")


def _check_split(split: str) -> None:
    if not re.fullmatch(r"(?s)speech|article|element:[^\W\d][\w.-]*|pattern:.+", split):
        raise SettingsError(
            "split must be speech, article, an element such as element:div, or a regular "
            f"expression such as pattern:^CHAPTER (?P<chapter>.*); not {split!r}."
        )
    try:
        if split.startswith("pattern:") and re.fullmatch(split.removeprefix("pattern:"), ""):
            raise SettingsError(f"split {split!r} matches nothing at all, and so would everywhere.")
    except re.error as error:
        raise SettingsError(f"split {split!r} is not a regular expression: {error}.") from error


def _row_numbers(given: object) -> frozenset[int]:
    if isinstance(given, str) and re.fullmatch(
        r"\d{1,6}(-\d{1,6})?(,\d{1,6}(-\d{1,6})?)*,?", given
    ):
        if given.isdigit():
            return _row_numbers(int(given))
        spans = (part.split("-") for part in given.split(",") if part)
        given = [row for span in spans for row in range(int(span[0]), int(span[-1]) + 1)]
    if isinstance(given, Iterable) and not isinstance(given, str):
        return frozenset(whole_number("Each of skip_rows", row, 1) for row in given)
    return frozenset(range(1, whole_number("skip_rows", given or 0, 0, 10**6) + 1))
