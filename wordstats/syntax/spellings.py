"""Names that people type, such as labels and categories, are one whatever their case or spaces."""

import unicodedata
from collections.abc import Iterable


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def first_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the first of those that are one with it."""
    first: dict[str, str] = {}
    return {name: first.setdefault(folded(name), name.strip()) for name in names}
