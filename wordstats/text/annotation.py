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
_GIVEN = ("lemma", "pos", "relation", "tag", "feats", "entity")
TYPE_COLUMNS = ("word", "form", *_GIVEN, "written", "part")
# More tokens than this without a space are a clause of a script that has no spaces.
_MOST_PARTS = 4
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


def is_annotated(segments: pl.DataFrame, settings: Settings) -> bool:
    return settings.annotate == "lemma" or ("parse" in segments and segments["parse"].count() > 0)


def piece_tags(segments: pl.DataFrame, offsets: Indexes) -> pl.DataFrame:
    """For each piece: what its parser gave, with its head as a place among all the pieces."""
    blank = pl.select(piece=pl.int_range(offsets[-1], dtype=pl.Int64))
    if "parse" not in segments or not segments["parse"].count():
        strings = (pl.lit(None, pl.String).alias(name) for name in (*_GIVEN, "written", "part"))
        return blank.with_columns(*strings, head=pl.lit(None, pl.Int64)).drop("piece")
    parsed = segments.select("parse", sentence="text", first=offsets[:-1])
    pieces = parsed.filter(pl.col("parse").list.len() > 0).explode("parse").unnest("parse")
    tags = _with_split_words(pieces).select(
        *_GIVEN,
        "written",
        "part",
        head=pl.col("head") + pl.col("first"),
        piece=pl.col("first") + pl.int_range(pl.len()).over("first"),
    )
    return blank.join(tags, "piece", "left", maintain_order="left").drop("piece")


def _with_split_words(pieces: pl.DataFrame) -> pl.DataFrame:
    """Give the tokens that stand in the text as one word, such as do and n't, that word."""
    start, stop = pl.col("start"), pl.col("stop")
    is_word = pl.col("pos").ne_missing("PUNCT")
    follows = (pl.col("first") == pl.col("first").shift()) & is_word & is_word.shift()
    # The parts of du, de and le, each span the whole of it. It is a word of its own in qu'au too.
    overlaps = (follows & (start < stop.shift())).fill_null(False)
    is_fused = overlaps | overlaps.shift(-1, fill_value=False)
    touches = (follows & (start == stop.shift()) & ~is_fused & ~is_fused.shift()).fill_null(False)
    pieces = pieces.with_columns(run=(~(overlaps | touches)).cum_sum()).with_row_index("row")
    parts = pieces.filter(pl.len().over("run").is_between(2, _MOST_PARTS))
    begin, end = start.min().over("run"), stop.max().over("run")
    split = parts.select(
        "row",
        written=pl.col("sentence").str.slice(begin, end - begin),
        part=pl.format("{}/{}", pl.int_range(1, pl.len() + 1).over("run"), pl.len().over("run")),
    )
    split = split.filter(~pl.col("written").str.contains(_UNSPACED))
    return pieces.join(split, "row", "left", maintain_order="left")


def piece_lemmas(
    given: pl.Series, spellings: pl.Series, spelt: Indexes, offsets: Indexes, settings: Settings
) -> pl.Series:
    """Normalised. A source's own lemmas go before the dictionary's."""
    if settings.annotate == "lemma":
        look_up = lemmatizer(settings.language)
        # The dictionary knows words with straight apostrophes, and tells German nouns by case.
        cased = normalized(spellings, settings.changed({"lowercase": False}))
        found = pl.Series(
            [look_up(word) if word.strip() else word for word in cased], dtype=pl.String
        )
        found = found.gather(spelt)
        if settings.language == "de":
            places = _opening_adjectives(cased, spelt, offsets)
            small = [look_up(word.lower()) for word in cased.gather(spelt[places])]
            found = found.scatter(places, pl.Series(small, dtype=pl.String))
        given = given.fill_null(found)
    return normalized_tags(given, settings)


def _opening_adjectives(spellings: pl.Series, spelt: Indexes, offsets: Indexes) -> Indexes:
    """A capital that opens a sentence and comes before another is seldom that of a German noun."""
    is_capital = spellings.str.contains(r"^\p{Lu}").to_numpy()[spelt]
    opens = np.roll(spellings.str.contains(r"^[.!?:„»\"]+$").to_numpy()[spelt], 1)
    opens[offsets[offsets < len(spelt)]] = True
    return np.flatnonzero((opens & is_capital)[:-1] & is_capital[1:])


def normalized_tags(given: pl.Series, settings: Settings) -> pl.Series:
    """Of values that repeat, and may be missing."""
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
def lemmatizer(language: str) -> Any:
    import simplemma  # with its dictionaries, slow to import

    dictionary = simplemma.Lemmatizer()
    code = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(language, language)
    try:
        dictionary.lemmatize("a", code)
    except ValueError as error:
        raise SettingsError(
            f"There is no dictionary of lemmas for language {language!r}.",
            "Use a spaCy model, as with {annotate}, or build from CoNLL-U files.",
            annotate="spacy:NAME",
        ) from error
    return lambda word: dictionary.lemmatize(word, code)
