"""From a spelling to its word."""

import polars as pl

from wordstats.settings import Settings
from wordstats.text.patterns import ELISION_MARK, INVISIBLE

# NFKC takes this Thai and Lao vowel apart, and nobody types it so.
_AM = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


def normalized(spellings: pl.Series, settings: Settings) -> pl.Series:
    if settings.lowercase and settings.language in ("tr", "az"):
        return _unicode(spellings, settings)
    # Most words are ASCII, which needs only lower-casing.
    plain = spellings.str.to_lowercase() if settings.lowercase else spellings.clone()
    others = (spellings.str.len_bytes() != spellings.str.len_chars()).arg_true()
    return plain.scatter(others, _unicode(spellings.gather(others), settings))


def same_characters(settings: Settings) -> dict[str, str]:
    """Those that a word is without, or has another in place of."""
    same = {"\u00ad": "", "’": "'", "‘": "'"}
    if not settings.cuts_at_word_marks:
        same |= dict.fromkeys(INVISIBLE, "") | {"\u05f3": "'", "\u05f4": '"'}
    if not settings.cuts_as_written:
        same[ELISION_MARK] = "'"
    if settings.tokenizer == "social":
        same["\ufe0f"] = ""  # asks only for the coloured form of an emoji
    if settings.hyphens == "keep":
        same |= {"‐": "-", "‑": "-", "︲": "-"}
    return same


def _unicode(words: pl.Series, settings: Settings) -> pl.Series:
    same = same_characters(settings)
    # Normalising can bring out one of those characters, and dropping one can let two compose.
    words = _composed(_composed(words, settings).str.replace_many(same), settings)
    if not settings.lowercase:
        return words
    if settings.language in ("tr", "az"):
        words = words.str.replace_all("I", "ı", literal=True)
    # Turkish İ lowers to an i with a second dot.
    return _composed(words.str.to_lowercase().str.replace_all("i\u0307+", "i"), settings)


def _composed(words: pl.Series, settings: Settings) -> pl.Series:
    if settings.unicode_form == "NFC":
        return words.str.normalize("NFC")
    return words.str.normalize("NFKC").str.replace_many(_AM)
