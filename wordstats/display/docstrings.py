"""What a public docstring says, for the commands' help and for the manual."""

import inspect
import re
from typing import NamedTuple


class Docstring(NamedTuple):
    description: str
    arguments: dict[str, str]
    returns: str


def docstring_of(documented: object) -> Docstring:
    text, _, returns = (inspect.getdoc(documented) or "").partition("\nReturns:\n")
    text, _, arguments = text.partition("\nArgs:\n")
    entries = re.findall(r"^    (\w+): (.*(?:\n        .*)*)", arguments, re.MULTILINE)
    meanings = {name: " ".join(about.split()) for name, about in entries}
    return Docstring(text.strip(), meanings, " ".join(returns.split()))
