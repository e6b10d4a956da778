"""A dictionary of categories, with its rule for entries that overlap."""

from collections.abc import Mapping
from typing import Any

from wordstats.syntax.spellings import folded


class Dictionary(dict[str, Any]):
    """Unless it is `nested`, a match within a longer one of another category does not count. In one
    that `is_liwc`, a word also belongs only to the entry that spells most of it."""

    def __init__(
        self, categories: Mapping[str, Any], nested: bool = False, is_liwc: bool = False
    ) -> None:
        super().__init__(categories)
        self.nested, self.is_liwc = nested, is_liwc
        self.hidden: dict[str, Any] = {}

    def filter(self, category: str) -> "Dictionary":
        """One category, whose matches still give way to those of the others."""
        own = {name: v for name, v in self.items() if folded(str(name)) == folded(category)}
        one = Dictionary(own or {category: []}, self.nested, self.is_liwc)
        one.hidden = {name: v for name, v in (self.hidden | self).items() if name not in own}
        return one


def as_dictionary(given: Mapping[Any, Any]) -> Dictionary:
    return given if isinstance(given, Dictionary) else Dictionary(given)
