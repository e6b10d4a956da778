"""Sentences, by sentencex."""

from functools import lru_cache

import polars as pl
import sentencex

_CLOSING = "\"'“”‘’«»‹›」』)\\]）》"
_OPENING = "\"'“‘„«‹「『([（《_"
# sentencex ends no sentence inside quotes or brackets, so one stray mark swallows pages. It is
# shown the text without them, and without the line ends of hard wrapping, character for character.
_UNSEEN = [*{*_CLOSING, *_OPENING, *"<>`\r\n\t\u2028\u00a0\u202f"} - {"\\"}]
# The stop in `"Go!" he said`, and a point that stands right before a letter without case.
_NO_END = rf"[.!?…]([{_CLOSING}] +\p{{Ll}})|\.(\p{{Lo}})"
# These end a sentence with no space after them, which sentencex minds only between ideographs.
_UNSPACED = r"(?s).*?(?:[。！？।]+[”’」』）》]*\s*|\z)"


def sentences(paragraphs: pl.Series, language: str | None) -> pl.Series:
    """A list for each paragraph, which joined is that paragraph."""
    masked = paragraphs.str.replace_many(["\r", "\n"], [" ", " "])
    masked = masked.str.replace_all(_NO_END, ",$1$2").str.replace_many(
        _UNSEEN, [" "] * len(_UNSEEN)
    )
    code = _rules(language)
    lists = [
        _cut(text, sentencex.segment(code, mask))
        for text, mask in zip(paragraphs, masked, strict=True)
    ]
    found = pl.Series(lists, dtype=pl.List(pl.String))
    if not paragraphs.str.contains("[。！？।]").any():
        return found
    return found.list.eval(pl.element().str.extract_all(_UNSPACED).explode())


@lru_cache(maxsize=1 << 16)
def is_abbreviation(spelling: str, language: str | None) -> bool:
    """Whether a full stop after this token, before a name, leaves the sentence open."""
    return len(sentencex.segment(_rules(language), f"a {spelling}. Ramsay")) == 1


def _rules(language: str | None) -> str:
    # The library's rules for these two end a sentence at any point, as in G.D.P.
    return "en" if language in (None, "zh", "ja") else str(language)


def _cut(text: str, masked: list[str]) -> list[str]:
    pieces, start, end = [], 0, 0
    for sentence in masked[:-1]:
        cut = end = end + len(sentence)
        # Masked as spaces, the marks that open the next sentence went with this one.
        while cut > start and text[cut - 1] in _OPENING:
            cut -= 1
        if cut < end and not text[cut - 1].isspace() and text[end - 1] in "\"'“‘«‹_":
            cut = end
        elif text[cut - 2 : cut - 1] == "«" and text[cut - 3 : cut - 2].isspace():
            cut -= 2
        pieces.append(text[start:cut])
        start = cut
    return [*pieces, text[start:]]
