"""Notice text that the settings suit badly, from a sample of each batch."""

import polars as pl

from wordstats.errors import warn
from wordstats.settings import Settings

_SAMPLE_DOCUMENTS = 100
_SAMPLE_CHARACTERS = 10_000
# Runs longer than nearly any word of these scripts, so text with spaces put in does not match.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20,}"


class Advice:
    """Gives each warning once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._given: set[str] = set()

    def consider(self, documents: pl.DataFrame, about: pl.DataFrame) -> None:
        texts = documents.filter(pl.col("given_tokens").is_null(), pl.col("text") != "")["text"]
        if texts.is_empty():
            return
        sample = texts.gather_every(len(texts) // _SAMPLE_DOCUMENTS + 1)
        sample = sample.str.head(_SAMPLE_CHARACTERS)
        pattern = self._settings.token_pattern
        if self._settings.boundary == "line" and _share(_hard_wrapped(sample)) >= 0.1:
            self._say(
                "The text looks hard-wrapped, and no pair is counted across a line end. "
                'Use `--boundary paragraph` (boundary="paragraph") to count those pairs.'
            )
        by_words = pattern is None and self._settings.tokenizer == "words"
        if by_words and _share(_unspaced(sample)) >= 0.05:
            self._say(
                "The text looks like Chinese, Japanese or Thai, where the `words` tokenizer takes "
                'whole clauses for words. Use `--tokenizer icu` (tokenizer="icu").'
            )
        if sample.str.contains(r"\x1b\[[0-9;]*m").any():
            self._say(
                "The text has terminal colour codes, which cling to words as in `31mword`. "
                "Save it again without colours."
            )
        if pattern and self._settings.lowercase and _cuts_capitals(sample, pattern):
            self._say(
                "token_pattern is matched before lower-casing, and passes over capitals in this "
                "text. Start it with (?i) if it should match them."
            )

    def finish(self) -> None:
        self._given.clear()

    def _say(self, message: str) -> None:
        if message not in self._given:
            self._given.add(message)
            warn(message)


def _share(flags: pl.Series) -> float:
    return float(flags.sum()) / len(flags)


def _unspaced(texts: pl.Series) -> pl.Series:
    in_long_runs = texts.str.extract_all(_UNSPACED).list.join("").str.len_chars()
    return in_long_runs > 0.2 * texts.str.len_chars()


def _hard_wrapped(texts: pl.Series) -> pl.Series:
    """Most lines stop at about one margin, many in mid-sentence, and sentences end inside lines."""
    lengths = texts.str.extract_all(r"[^\r\n]+").list.eval(pl.element().str.len_chars())
    length, margin = pl.element(), pl.element().quantile(0.9)
    near_margin = (length >= 0.8 * margin) & margin.is_between(35, 130)
    full_lines = lengths.list.eval(near_margin).list.sum()
    broken_sentences = texts.str.count_matches(r"[\p{L},;] *\r?\n *\p{Ll}")
    return (
        (full_lines >= 4)
        & (full_lines >= 0.4 * lengths.list.len())
        & (broken_sentences >= 0.4 * full_lines)
        & texts.str.contains(r"[.!?,] +\p{L}")
    )


def _cuts_capitals(texts: pl.Series, pattern: str) -> bool:
    found = texts.str.extract_all(pattern)
    has_capitals = found.list.join("").str.contains(r"\p{Lu}").any()
    return not has_capitals and not found.equals(texts.str.extract_all(f"(?i){pattern}"))
