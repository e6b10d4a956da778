"""A condition or a grouping on the documents, in words."""

import re
from typing import Any

from wordstats.display.steps import rounding
from wordstats.display.values import as_cell

_QUOTED = re.compile(r"""('(?:[^']|'')*'|"(?:[^"]|"")*")""")
_WORDS = {
    r"::(DATE|DOUBLE|TIMESTAMP|BIGINT)\b": "",
    r"\bIS NOT NULL\b": "is given",
    r"\bIS NULL\b": "is missing",
    r"\bNOT IN\b": "is none of",
    r"\bIN\b": "is one of",
    r"(?<!NOT )\bBETWEEN\b": "is between",
    r"\s*(<>|!=)\s*": " is not ",
    r"\s*>=\s*": " is at least ",
    r"\s*<=\s*": " is at most ",
    r"\s*>\s*": " is over ",
    r"\s*<\s*": " is under ",
    r"\s*==?\s*": " is ",
    r"\bAND\b": "and",
    r"\bOR\b": "or",
}


def in_words(condition: Any) -> str:
    """Brackets stay wherever they may matter."""
    parts = _QUOTED.split(str(condition))
    has_brackets = re.search(r"(?i)\b(or|not)\b|\w\(|[+*/%]|[\w)] *-", " ".join(parts[::2]))
    for number, part in enumerate(parts):
        if number % 2:
            plain = part[1:-1].replace(part[0] * 2, part[0])
            parts[number] = f"“{plain}”" if part[0] == "'" else plain
            continue
        for pattern, words in _WORDS.items():
            part = re.sub(f"(?i){pattern}", words, part)
        parts[number] = part if has_brackets else re.sub("[()]", "", part)
    return as_cell("".join(parts).strip())


def grouping_in_words(expression: Any) -> str:
    if stepped := rounding(expression):
        return f"{in_words(stepped['value'])}, in steps of {stepped['width']}"
    if truncated := re.fullmatch(
        r"(?i)date_trunc\('(\w+)', (.+?)\)(::DATE)?( AS .*)?", str(expression)
    ):
        return f"the {truncated[1]} of {in_words(truncated[2])}"
    alias = re.search(r"""(?i) AS (\w+|"[^"]*")$""", str(expression))
    return in_words(alias[1] if alias else expression)
