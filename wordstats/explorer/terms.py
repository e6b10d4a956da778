"""Errors and warnings in the page's own terms. Advice that the page cannot follow is left out."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from wordstats.display.values import as_cell, inert
from wordstats.errors.cures import Message, Terms
from wordstats.settings import Settings, descriptions
from wordstats.sources.options import ReadOptions

READING = {
    "text_column": "Column with the text",
    "name_pattern": "Metadata from the names of the files",
    "sheet": "Sheet",
    "skip_rows": "Rows to skip",
    "decimal": "Decimal mark",
    "date_format": "Format of dates",
    "encoding": "Encoding",
    "quoting": "Quotation marks",
    "input_format": "Format",
    "columns": "Columns of a vertical file",
    "allow_duplicates": "Add files that the corpus has",
    "on": "Column that names the documents",
}
SETTINGS = {
    "language": "Language",
    "boundary": "Words keep company within a",
    "window": "Window",
    "min_count": "Least uses of a kept word",
    "max_words": "Most kept words",
    "lowercase": "Ignore capitals",
    "hyphens": "Hyphens",
    "tokenizer": "Kind of tokens",
    "dimensions": "Dimensions of the vectors",
}
ASKING = {
    "min_frequency": "Least uses",
    "control": "Hold equal",
    "across": "Count as one source each",
}
VALUES = {"true": "yes", "false": "no", "auto": "line or wrapped paragraph"}
# What a task that failed can be tried again with.
RETRYING = READING | {"drop_labels": "Delete their labels too"}
_LABELS = RETRYING | SETTINGS | ASKING
# The settings that a cure can become a button for.
ADVISED = (*SETTINGS, "stop_words", "spaces", "annotate")
_OTHERS = {
    "overwrite": "“Replace”",
    "where": "the filters",
    "against": "group B",
    "group_by": "“Count by”",
    "by": "column",
    "split": "“One document is”",
    "metadata": "“A table that describes the files”",
    "stop_words": "the stop words",
}
_PLACES = {
    "build": "“Make a corpus” on the start page",
    "add": "“Add texts” on the page Manage",
    "remove": "“Remove”",
    "duplicates": "“Duplicates” on the page Manage",
    "disagreements": "“Lines on which the coders differ”, under the sample's results",
    "set_metadata": "“A table of metadata” on the page Manage",
    "keyness": "the page Compare",
    "scale": "“A scale” on the page Concepts",
}
_LACKING = "`"


class Field(NamedTuple):
    name: str
    label: str
    choices: list[str] | None
    is_switch: bool
    example: str = ""


def field_for(name: str, example: Any = None, among: Any = None) -> Field:
    about = (descriptions(ReadOptions) | descriptions(Settings)).get(name)
    choices = among or (list(about.kind) if about and isinstance(about.kind, tuple) else None)
    choices = ["true", "false"] if about and about.kind is bool else choices
    is_switch = name in ("allow_duplicates", "drop_labels")
    return Field(name, _LABELS[name], choices, is_switch, as_cell(example))


def fields(message: Message | str, possible: Collection[str]) -> list[Field]:
    """The controls to put beside a message: for those options of its cure that a form can take."""
    if isinstance(message, str):
        return []
    values, names = message.cure.values, dict.fromkeys(message.cure.options)
    return [
        field_for(name, values.get(name), values.get("among") if number == 0 else None)
        for number, name in enumerate(names)
        if name in possible
    ]


class _Labels(Terms):
    def __init__(self, has_button: bool) -> None:
        self._has_button = has_button

    def option(self, name: str) -> str:
        label = _LABELS.get(name)
        return f"“{label}”" if label else _OTHERS.get(name, _LACKING)

    def choice(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return f"{self.option(name)} turned {'on' if value else 'off'}"
        return f"{self.option(name)} set to {as_cell(value) or 'none'}"

    def call(self, method: str, values: Mapping[str, Any]) -> str:
        if method == "update" and self._has_button:
            return "the update below"
        choices = " and ".join(self.choice(name, value) for name, value in values.items())
        place = (
            "“Settings” on the page Manage" if method == "update" else _PLACES.get(method, _LACKING)
        )
        return f"{place} with {choices}" if choices else place


def worded(message: Message | str, has_button: bool = False) -> str:
    if isinstance(message, str):
        return inert(message)
    sentences = re.split(r"(?<=\.) (?=[A-Z])", message.cure.worded(_Labels(has_button)))
    return inert(" ".join([message.cause, *(s for s in sentences if _LACKING not in s)]).strip())


def advised(message: Message | str) -> dict[str, str]:
    """The settings that a message's cure would update, if a page may change them."""
    if isinstance(message, str) or not message.cure.calls("update"):
        return {}
    values = message.cure.values
    if values.keys() - set(ADVISED) or values.get("annotate", "lemma") != "lemma":
        return {}
    return {name: as_cell(value) or "none" for name, value in values.items()}


def unexpected(error: Exception) -> str:
    return f"wordstats failed here, through a fault of its own: {type(error).__name__}: {error}"[
        :500
    ]
