"""Errors and warnings in the page's own terms."""

from collections.abc import Mapping
from typing import Any

from wordstats.display.values import as_cell, inert
from wordstats.errors.cures import Message, Terms

# The settings that a cure can become a button for.
ADVISED = ("min_count", "max_words", "dimensions", "stop_words", "spaces", "language", "annotate")
_LABELS = {
    "across": "source under “Filter the documents”",
    "overwrite": "“Replace”",
    "drop_labels": "“Delete their labels too”",
    "where": "the filters",
}
_PLACES = {
    "build": "“Make a corpus” on the start page",
    "add": "“Add texts” on the page Mend",
    "disagreements": "“Lines on which the coders differ”, under the sample's results",
    "set_metadata": "“A table of metadata” on the page Mend",
}


class _Labels(Terms):
    def __init__(self, has_button: bool) -> None:
        self._has_button = has_button

    def option(self, name: str) -> str:
        return _LABELS.get(name, f"“{name.replace('_', ' ')}”")

    def choice(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return f"{self.option(name)} turned {'on' if value else 'off'}"
        return f"{self.option(name)} set to {as_cell(value) or 'none'}"

    def call(self, method: str, values: Mapping[str, Any]) -> str:
        if method == "update" and self._has_button:
            return "the update below"
        choices = " and ".join(self.choice(name, value) for name, value in values.items())
        place = _PLACES.get(method, f"wordstats' {method.replace('_', ' ')}")
        return f"{place} with {choices}" if choices else place


def worded(message: Message | str, has_button: bool = False) -> str:
    return inert(message if isinstance(message, str) else message.worded(_Labels(has_button)))


def advised(message: Message | str) -> dict[str, str]:
    """The settings that a message's cure would update, if a page may change them."""
    if isinstance(message, str) or not message.cure.calls("update"):
        return {}
    values = message.cure.values
    if values.keys() - set(ADVISED) or values.get("annotate", "lemma") != "lemma":
        return {}
    return {name: as_cell(value) or "none" for name, value in values.items()}
