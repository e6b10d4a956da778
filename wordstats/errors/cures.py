"""What to do about an error or a warning, as data that each front end words in its own terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any


class Terms:
    """How Python names options and methods. The command and the explorer override these."""

    def option(self, name: str) -> str:
        return f"`{name}`"

    def choice(self, name: str, value: Any) -> str:
        return f"`{name}={value!r}`"

    def call(self, method: str, values: Mapping[str, Any]) -> str:
        owner = "wordstats" if method in ("build", "open", "cql") else "corpus"
        given = ", ".join(f"{name}={value!r}" for name, value in values.items())
        return f"`{owner}.{method}({given})`"


@dataclass(frozen=True)
class Cure:
    """A sentence in which `{window}` is an option, and `{update()}` a call with all the `values`.

    An option that is among the `values` is shown with its value. The sentence is a template, so
    it never holds a user's text, which belongs in the cause or in a value. The value `among` lists
    what the first option could be.
    """

    sentence: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)

    @property
    def options(self) -> list[str]:
        names = (name for _, name, _, _ in Formatter().parse(self.sentence))
        return [name for name in names if name and not name.endswith("()")]

    def calls(self, method: str) -> bool:
        return f"{{{method}()}}" in self.sentence

    def worded(self, terms: Terms) -> str:
        parts = Formatter().parse(self.sentence)
        return "".join(text + self._named(name, terms) for text, name, _, _ in parts)

    def _named(self, name: str | None, terms: Terms) -> str:
        if name is None:
            return ""
        if name.endswith("()"):
            return terms.call(name.removesuffix("()"), self.values)
        return terms.choice(name, self.values[name]) if name in self.values else terms.option(name)


class Message(Exception):
    """A cause, which is plain text, and its cure."""

    def __init__(self, cause: str, cure: str | Cure = "", /, **values: Any) -> None:
        super().__init__(cause)
        self.cause = cause
        self.cure = cure if isinstance(cure, Cure) else Cure(cure, values)

    def worded(self, terms: Terms) -> str:
        return f"{self.cause} {self.cure.worded(terms)}".strip()

    def __str__(self) -> str:
        return self.worded(Terms())
