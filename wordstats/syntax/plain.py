"""Plain queries: words, with * and ? as wildcards, | for a choice, and a backslash to escape."""

import re

from wordstats.syntax.patterns import fault

SPECIAL = re.compile(r"[*?|\\]")
_PIECE = re.compile(r"\\(.)|(.)", re.DOTALL)


def escaped(word: str) -> str:
    """The query for a word just as it is."""
    return SPECIAL.sub(r"\\\g<0>", word)


def choices(chunk: str) -> list[list[tuple[bool, str]]]:
    """What stands between two spaces: for each choice, its characters as (is wild, character)."""
    found: list[list[tuple[bool, str]]] = [[]]
    for piece in _PIECE.finditer(chunk):
        after_backslash, plain = piece.groups()
        is_stray_bar = plain == "|" and (not found[-1] or piece.end() == len(chunk))
        if plain == "\\" or is_stray_bar:
            problem = r"| needs a word on each side, and \ a character after it"
            raise fault(chunk, piece.start(), problem)
        if plain == "|":
            found.append([])
        else:
            found[-1].append((plain in ("*", "?"), plain or after_backslash))
    return found


def as_like(characters: list[tuple[bool, str]]) -> str:
    """A choice with wildcards, for SQL's LIKE."""
    return "".join(
        {"*": "%", "?": "_"}[text] if is_wild else re.sub(r"[%_\\]", r"\\\g<0>", text)
        for is_wild, text in characters
    )
