"""Notice text that the settings suit badly, from a sample of each batch."""

import locale
from collections.abc import Mapping
from typing import Any

import polars as pl

from wordstats.errors import listing, warn
from wordstats.settings import Settings
from wordstats.text.patterns import uses_icu

UNSPLIT_SENTENCES = (
    "The ready-made tokens look like unsplit sentences. Pass each document as one string, or split "
    "each sentence into its words."
)
_SAMPLE_DOCUMENTS = 100
_SAMPLE_CHARACTERS = 10_000
# Runs longer than nearly any word of these scripts, so text with spaces put in does not match.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20,}"
_TABLE_FILE = r"(?i)\.(csv|tsv|tab|n?d?jsonl?|parquet|pq|xls.?|ods)(\.gz)?$"
_MARKUP = r"&(amp|lt|gt|quot|apos|nbsp|#x?[0-9a-f]+);|</(p|div|a|span|b|i|em|li)>|<br ?/?>"


def look_like_sentences(sizes: Mapping[str, int]) -> bool:
    return sizes["spaced_tokens"] > sizes["tokens"] / 2


class Advice:
    """Gives each warning once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._given: set[str] = set()
        self._seen = self._sampled = 0
        self._wrapped: list[str] = []
        code = settings.language
        if (
            code
            and code != "la"
            and not any(key.split("_")[0] == code for key in locale.locale_alias)
        ):
            warn(
                f"No rules are known for language {code!r}, so general ones apply. Check the code."
            )

    def consider(self, documents: pl.DataFrame, about: pl.DataFrame) -> None:
        texts = documents.with_columns(name=self._names(about, len(documents)))
        texts = texts.filter(pl.col("given_tokens").is_null(), pl.col("text") != "")
        if texts.is_empty() or "sentences" in texts:
            return
        texts = texts.gather_every(len(texts) // _SAMPLE_DOCUMENTS + 1)
        sample = texts["text"].str.head(_SAMPLE_CHARACTERS)
        pattern = self._settings.token_pattern
        if self._settings.boundary == "line":
            self._sampled += len(sample)
            self._wrapped.extend(texts["name"].filter(_hard_wrapped(sample)))
        if _share(sample.str.contains(_MARKUP)) >= 0.05:
            self._say(
                "The text has HTML tags or entities, so `&amp;` counts as the word `amp`.",
                "Use {markup} to read it as a browser would.",
                markup="html",
            )
        tags, chunks = (
            sample.str.count_matches(n) for n in (r"\S[/_][A-Za-z.,$*+-]{1,12}(\s|$)", r"\S+")
        )
        if _share((tags > 0.7 * chunks) & (chunks >= 5)) >= 0.5:
            self._say(
                "The text looks tagged, as in word/TAG, and its tags count as words.",
                "Use {input_format}.",
                input_format="tagged",
            )
        if sample.str.contains("[ÂÃ][\u00a0-\u00bf]|â€").any():
            self._say(
                "The text has pairs such as Ã© or Â£, so some of it is UTF-8 that was read in "
                "another encoding.",
                "Build those files as UTF-8, and use {add()} with an {encoding} for the others.",
            )
        by_words = (
            pattern is None
            and self._settings.tokenizer != "whitespace"
            and not uses_icu(self._settings)
        )
        if by_words and _share(_unspaced(sample)) >= 0.05:
            self._say(
                "The text looks like Chinese, Japanese or Thai, where the `words` tokenizer takes "
                "whole clauses for words.",
                "Name its {language}, or use {tokenizer}.",
                tokenizer="icu",
            )
        if sample.str.contains(r"\x1b\[[0-9;]*m").any():
            self._say(
                "The text has terminal colour codes, which cling to words as in `31mword`. "
                "Save it again without colours."
            )
        if pattern and self._settings.lowercase and _cuts_capitals(sample, pattern):
            self._say(
                "The pattern is matched before lower-casing, and misses capitals in this text.",
                "Start the {token_pattern} with (?i) if it should match them.",
            )

    def finish(self) -> None:
        if self._wrapped and len(self._wrapped) >= 0.1 * self._sampled:
            warn(
                f"No pair is counted across a line end, and these documents look hard-wrapped: "
                f"{listing(self._wrapped)}.",
                "Use {boundary}, which suits any layout. If an empty line ends each paragraph, "
                "the value paragraph suits too.",
                boundary="sentence",
            )

    def _names(self, about: pl.DataFrame, documents: int) -> pl.Series:
        """What a reader would know each document by."""
        self._seen += documents
        numbers = pl.int_range(self._seen - documents, self._seen, eager=True).cast(pl.String)
        numbers = numbers.str.replace("^", "document ")
        for column in about:
            is_name = (
                column.name.lower() in ("source_path", "title", "name")
                and column.dtype == pl.String
            )
            is_table = column.name == "source_path" and column.str.contains(_TABLE_FILE).any()
            if is_name and not is_table and not column.has_nulls():
                return column
        return numbers

    def _say(self, cause: str, cure: str = "", **values: Any) -> None:
        if cause not in self._given:
            self._given.add(cause)
            warn(cause, cure, **values)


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
