"""Stems, and the families of forms that they gather."""

from contextlib import suppress

import polars as pl
import Stemmer

from wordstats.errors import SettingsError
from wordstats.text.annotation import lemmatizer


def stems(words: pl.Series, language: str | None) -> pl.Series:
    try:
        stemmer = Stemmer.Stemmer(language or "en", 0)
    except KeyError:  # Snowball has no rules for the language
        return words
    return pl.Series(stemmer.stemWords(words.to_list()), dtype=pl.String)


def families(words: pl.Series, lemmas: dict[str, str], language: str | None) -> pl.Series:
    """The stem of each word's lemma, so that `went`, `goes` and `going` have one value.

    `lemmas` are the corpus's own, which go before a dictionary's.
    """
    plain = words.str.replace(r"(.)'s$", "$1")
    if not lemmas:
        with suppress(SettingsError):
            look_up = lemmatizer(language or "en")
            lemmas = {word: look_up(word) for word in plain}
    found = pl.Series([lemmas.get(word, word) for word in plain], dtype=pl.String)
    return stems(found.str.to_lowercase(), language)
