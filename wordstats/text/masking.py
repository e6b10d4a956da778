"""Show the tokenizer a segment as a reader takes it. Each character keeps its place, so the stored
text stays as it was written, and a token can still be found in it."""

import re
from functools import lru_cache, partial

import polars as pl

from wordstats.settings import Settings
from wordstats.text.patterns import ELIDED_ANYWHERE, ELISION_MARK, UNSPACED

# A token runs on across this, and its word is without it.
SOFT_HYPHEN = "\u00ad"
_RAISED = "⁰¹²³⁴-⁹"
_DIVIDED = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([-‐\u00ad¬⸗])([ \t]*\r?\n[ \t]*)(?=([^\W\d_]+))")
_WRAPPED = re.compile(rf"(?<=[{UNSPACED}])\r?\n(?=[{UNSPACED}])")
# m² and x² are no footnotes.
_FOOTNOTE = re.compile(rf"(?:(?<=\w{{3}})|(?<=[.,;:!?)”’\"']))(?:[{_RAISED}]+|\[\d{{1,3}}\])")
_MAY_NEED_IT = rf"\n|[{_RAISED}]|\[[0-9]"
_CONJUNCTIONS = ("and", "or", "und", "oder", "et", "ou", "och", "og")
# After one of these, the hyphen was typed for a dash.
_SHORT_WORDS = ("a", "he", "if", "it", "my", "no", "so", "to", "we")
_VOWEL = "aeiouhàâéèêëîïìôòûùœ"
_ROMANCE_WORDS = "le|la|les|des|du|une?|est|et|que|qui|dans|pour|de|il|che|di|en|je|pas"
_ENGLISH_WORDS = "the|and|of|to|was|is|that|with|his|her|you|it|he|she|in|said"


def masked(texts: pl.Series, settings: Settings) -> pl.Series:
    rows = texts.str.contains(_MAY_NEED_IT).arg_true()
    suspects = texts.gather(rows)
    # Most segments with a line end are just wrapped.
    has_more = suspects.str.contains(rf"[-‐\u00ad¬⸗{UNSPACED}][ \t]*\r?\n|[{_RAISED}]|\[[0-9]")
    mend = partial(_mended, settings=settings)
    texts = texts.clone().scatter(
        rows.filter(has_more), pl.Series(map(mend, suspects.filter(has_more)), dtype=pl.String)
    )
    return _with_elisions(texts) if settings.language is None else texts


def _mended(text: str, settings: Settings) -> str:
    def undivided(found: re.Match[str]) -> str:
        first, hyphen, line_end, second = found.groups()
        if hyphen in "-‐" and second in _CONJUNCTIONS:  # pre- and post-war
            return found[0]
        if hyphen not in "-‐" or not _is_compound(first, second, settings.language):
            return first + SOFT_HYPHEN * len(hyphen + line_end)
        return (
            first + hyphen + SOFT_HYPHEN * len(line_end) if settings.hyphens == "keep" else found[0]
        )

    text = _WRAPPED.sub(lambda found: SOFT_HYPHEN * len(found[0]), _DIVIDED.sub(undivided, text))
    return _FOOTNOTE.sub(lambda found: " " * len(found[0]), text)


@lru_cache(maxsize=1 << 16)
def _is_compound(first: str, second: str, language: str | None) -> bool:
    """Whether the hyphen would be there in the middle of a line too, as in well-known."""
    import simplemma  # slow to load, and most texts divide no word

    def is_known(word: str) -> bool:
        try:
            return bool(simplemma.is_known(word.lower(), language or "en"))
        except ValueError:  # a language without a dictionary
            return False

    if second[0].isupper():
        return not first.isupper()
    if is_known(f"{first}-{second}") or is_known(first + second):
        return is_known(f"{first}-{second}")
    return (
        first.islower()
        and (min(len(first), len(second)) > 2 or second in _SHORT_WORDS)
        and is_known(first)
        and is_known(second)
    )


def _with_elisions(texts: pl.Series) -> pl.Series:
    """The l' of l'eau is a word of its own, unless its segment reads as English: D'Arcy."""
    elided = rf"(?:^|[^A-Za-z])(?i:{ELIDED_ANYWHERE})['’]"
    rows = texts.str.contains(f"['’][{_VOWEL}{_VOWEL.upper()}y]").arg_true()
    some = texts.gather(rows)
    is_romance = some.str.contains(f"{elided}[{_VOWEL}]") | (
        some.str.contains(elided) & some.str.contains(f"(?:^| )(?:{_ROMANCE_WORDS}) ")
    )
    english, romance = (
        some.str.count_matches(f" (?:{words}) ") for words in (_ENGLISH_WORDS, _ROMANCE_WORDS)
    )
    chosen = is_romance & (english <= romance)
    marked = some.filter(chosen).str.replace_all(f"['’]((?i:[{_VOWEL}])|y )", f"{ELISION_MARK}$1")
    return texts.scatter(rows.filter(chosen), marked)
