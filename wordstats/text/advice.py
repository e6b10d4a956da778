"""Notice text that the settings suit badly, from a sample of each batch."""

import locale
from collections.abc import Mapping
from typing import Any

import polars as pl

from wordstats.errors import warn
from wordstats.settings import Settings

UNSPLIT_SENTENCES = (
    "The ready-made tokens look like unsplit sentences. Pass each document as one string, or split "
    "each sentence into its words."
)
_SAMPLE_DOCUMENTS = 100
_SAMPLE_CHARACTERS = 10_000


def look_like_sentences(sizes: Mapping[str, int]) -> bool:
    return sizes["spaced_tokens"] > sizes["tokens"] / 2


class Advice:
    """Gives each warning once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._given: set[str] = set()
        code = settings.language
        if (
            code
            and code != "la"
            and not any(key.split("_")[0] == code for key in locale.locale_alias)
        ):
            warn(
                f"No rules are known for language {code!r}, so general ones apply. Check the code."
            )

    def consider(self, documents: pl.DataFrame) -> None:
        texts = documents.filter(pl.col("given_tokens").is_null(), pl.col("text") != "")
        if texts.is_empty() or "sentences" in texts:
            return
        texts = texts.gather_every(len(texts) // _SAMPLE_DOCUMENTS + 1)
        sample = texts["text"].str.head(_SAMPLE_CHARACTERS)
        pattern = self._settings.token_pattern
        if sample.str.contains("[ÂÃ][\u00a0-\u00bf]|â€").any():
            self._say(
                "The text has pairs such as Ã© or Â£, so some of it is UTF-8 that was read in "
                "another encoding.",
                "Build those files as UTF-8, and use {add()} with an {encoding} for the others.",
            )
        if pattern and self._settings.lowercase and _cuts_capitals(sample, pattern):
            self._say(
                "The pattern is matched before lower-casing, and misses capitals in this text.",
                "Start the {token_pattern} with (?i) if it should match them.",
            )

    def _say(self, cause: str, cure: str = "", **values: Any) -> None:
        if cause not in self._given:
            self._given.add(cause)
            warn(cause, cure, **values)


def _cuts_capitals(texts: pl.Series, pattern: str) -> bool:
    found = texts.str.extract_all(pattern)
    has_capitals = found.list.join("").str.contains(r"\p{Lu}").any()
    return not has_capitals and not found.equals(texts.str.extract_all(f"(?i){pattern}"))
