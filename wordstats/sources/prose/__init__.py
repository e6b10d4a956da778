"""Files that are one document each. A reader gives its body text, and what it says of itself."""

import datetime
import re
from collections.abc import Iterable
from typing import Any, NamedTuple


class Prose(NamedTuple):
    text: str
    title: str | None = None
    author: str | None = None
    date: str | None = None  # starts with a year, then perhaps a month and a day

    def about(self) -> dict[str, Any]:
        """A file may give a year and no day."""
        found = re.search(r"(\d{4})(?:-?(\d\d)-?(\d\d))?", self.date or "")
        try:
            day = datetime.date(*map(int, found.groups())) if found and found[2] else None
        except ValueError:
            day = None
        names = {
            key: " ".join((getattr(self, key) or "").split()) or None for key in ("title", "author")
        }
        return {**names, "date": day, "year": found and int(found[1])}


def paragraphs(texts: Iterable[str]) -> str:
    """Set out so that every boundary finds them."""
    return "\n\n".join(filter(None, map(str.strip, texts)))
