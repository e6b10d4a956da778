"""The lemma, tag and head of each piece of some segments, and from those of each token."""

from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.errors import SettingsError
from wordstats.settings import Settings
from wordstats.text.normalize import normalized

Indexes = NDArray[np.integer]
TYPE_COLUMNS = ("word", "form", "lemma", "pos", "relation")


def is_annotated(segments: pl.DataFrame, settings: Settings) -> bool:
    return settings.annotate == "lemma" or ("parse" in segments and segments["parse"].count() > 0)


def piece_tags(segments: pl.DataFrame, offsets: Indexes) -> pl.DataFrame:
    """For each piece: lemma as spelt, pos, relation, and head as a place among all the pieces."""
    strings = (pl.lit(None, pl.String).alias(name) for name in ("lemma", "pos", "relation"))
    blank = pl.select(piece=pl.int_range(offsets[-1], dtype=pl.Int64))
    if "parse" not in segments or not segments["parse"].count():
        return blank.with_columns(*strings, head=pl.lit(None, pl.Int64)).drop("piece")
    parsed = segments.select("parse", first=offsets[:-1]).filter(pl.col("parse").list.len() > 0)
    tags = (
        parsed.explode("parse")
        .unnest("parse")
        .select(
            "lemma",
            "pos",
            "relation",
            head=pl.col("head") + pl.col("first"),
            piece=pl.col("first") + pl.int_range(pl.len()).over("first"),
        )
    )
    return blank.join(tags, "piece", "left", maintain_order="left").drop("piece")


def piece_lemmas(
    given: pl.Series, spellings: pl.Series, spelt: Indexes, settings: Settings
) -> pl.Series:
    """Normalised. A source's own lemmas go before the dictionary's."""
    if settings.annotate == "lemma":
        look_up = _dictionary(settings.language)
        # The dictionary knows words with straight apostrophes, and tells German nouns by case.
        cased = normalized(spellings, settings.changed({"lowercase": False}))
        found = pl.Series(
            [look_up(word) if word.strip() else word for word in cased], dtype=pl.String
        )
        given = given.fill_null(found.gather(spelt))
    distinct = given.drop_nulls().unique()
    return given.replace_strict(
        distinct, normalized(distinct, settings), default=None, return_dtype=pl.String
    )


def joined(
    values: pl.Series, first: Indexes, last: Indexes, is_token: NDArray[np.bool_]
) -> pl.Series:
    """A value for each token. That of a merged phrase is its parts', joined."""
    merged = np.flatnonzero(last > first)
    if not len(merged):
        return values.gather(first)
    parts = _parts(merged, first, last, is_token)
    parts = parts.with_columns(value=values.gather(parts["piece"]))
    phrases = parts.group_by("token", maintain_order=True).agg(
        pl.col("value").str.join(" ", ignore_nulls=False)
    )
    return values.gather(first).scatter(merged, phrases["value"])


def heading_pieces(
    heads: pl.Series, first: Indexes, last: Indexes, is_token: NDArray[np.bool_]
) -> Indexes:
    """For each token, the piece that gives its tag: of a phrase, the one whose head lies
    outside."""
    chosen, merged = first.copy(), np.flatnonzero(last > first)
    parts = _parts(merged, first, last, is_token)
    parts = parts.with_columns(head=heads.gather(parts["piece"]))
    outside = parts.filter(~pl.col("head").is_between("first", "last").fill_null(False))
    outside = outside.group_by("token").agg(pl.col("piece").last())
    chosen[outside["token"].to_numpy()] = outside["piece"].to_numpy()
    return chosen


def head_positions(heads: pl.Series, first: Indexes, last: Indexes, offsets: Indexes) -> pl.Series:
    """From places among the pieces to positions in the segment. Punctuation has none."""
    pieces = heads.fill_null(-1).to_numpy()
    tokens = np.searchsorted(first, pieces, side="right") - 1
    is_there = (tokens >= 0) & (pieces <= last[tokens]) & (tokens != np.arange(len(tokens)))
    positions = tokens - np.repeat(offsets[:-1], np.diff(offsets))
    return pl.Series(positions, dtype=pl.Int32).set(pl.Series(~is_there), None)


def _parts(
    merged: Indexes, first: Indexes, last: Indexes, is_token: NDArray[np.bool_]
) -> pl.DataFrame:
    spans = pl.DataFrame({"token": merged, "first": first[merged], "last": last[merged]})
    parts = spans.with_columns(piece=pl.int_ranges("first", pl.col("last") + 1)).explode("piece")
    return parts.filter(is_token[parts["piece"].to_numpy()])


@cache
def _dictionary(language: str) -> Any:
    import simplemma  # with its dictionaries, slow to import

    lemmatizer = simplemma.Lemmatizer()
    code = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(language, language)
    try:
        lemmatizer.lemmatize("a", code)
    except ValueError as error:
        raise SettingsError(
            f"There is no dictionary of lemmas for language {language!r}. Annotate with a spaCy "
            "model (annotate='spacy:NAME'), or build from CoNLL-U files."
        ) from error
    return lambda word: lemmatizer.lemmatize(word, code)
