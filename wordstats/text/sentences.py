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
# Some of the library's rules, the French among them, know neither initials nor these titles.
_BEFORE_A_NAME = r"\b(\p{Lu}|Mmes?|Mlles?|Mgr|Dr|Pr|Prof|Ste?|Mrs?)\.( +\p{Lu})"
# German writes an ordinal with a point. It follows an article, or comes before a month.
_GERMAN_ORDINALS = (
    r"\b((?i:[aiu]m|[aiu]ns|vom|zu[mr]|beim|d(?:er|ie|as|e[mns])|[sk]?eine?[mnrs]?|ihre?[mnrs]?)"
    r" +\d{1,3})\.( )",
    r"\b(\d{1,2})\.( +(?:Jan|Feb|März|Apr|Mai\b|Ju[nl]i\b|Aug|Sep|Okt|Nov|Dez|Jahrhundert|Jh\b))",
)
# These end a sentence with no space after them, which sentencex minds only between ideographs.
_UNSPACED = r"(?s).*?(?:[。！？।]+[”’」』）》]*\s*|\z)"


def sentences(paragraphs: pl.Series, language: str | None) -> pl.Series:
    """A list for each paragraph, which joined is that paragraph."""
    masked = paragraphs.str.replace_many(["\r", "\n"], [" ", " "])
    masked = masked.str.replace_all(_NO_END, ",$1$2")
    for ordinal in _GERMAN_ORDINALS if language == "de" else ():
        masked = masked.str.replace_all(ordinal, "$1,$2")
    code = _rules(language)
    # A match takes up the letter that the next would start with, as in J. R. R. Tolkien.
    for _ in range(2):
        if not _knows_initials(code):
            masked = masked.str.replace_all(_BEFORE_A_NAME, "$1,$2")
        if language in ("zh", "ja"):
            masked = masked.str.replace_all(r"\.(\S)", ",$1")
    masked = masked.str.replace_many(_UNSEEN, [" "] * len(_UNSEEN))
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
    code, text = _rules(language), f"a {spelling}. Ramsay"
    if not _knows_initials(code) and pl.Series([text]).str.contains(_BEFORE_A_NAME)[0]:
        return True
    return len(sentencex.segment(code, text)) == 1


@lru_cache
def _knows_initials(code: str) -> bool:
    return len(sentencex.segment(code, "a J. Ramsay")) == 1


def _rules(language: str | None) -> str:
    # The library's rules for these two end a sentence at any point, as in G.D.P.
    return "en" if language in (None, "zh", "ja") else str(language)


def _cut(text: str, masked: list[str]) -> list[str]:
    pieces, start, end = [], 0, 0
    for sentence in masked[:-1]:
        cut = end = end + len(sentence)
        # Masked as spaces, the marks that open the next sentence went with this one.
        # After a space, a closing quote is the apostrophe of a word such as ’Tis.
        if text[cut - 1 : cut] == "’" and text[cut - 2 : cut - 1].isspace():
            cut -= 1
        while cut > start and text[cut - 1] in _OPENING:
            cut -= 1
        if cut < end and not text[cut - 1].isspace() and text[end - 1] in "\"'“‘«‹_":
            cut = end
        elif text[cut - 2 : cut - 1] == "«" and text[cut - 3 : cut - 2].isspace():
            cut -= 2
        pieces.append(text[start:cut])
        start = cut
    return [*pieces, text[start:]]
