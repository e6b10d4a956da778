"""The settings of a corpus: one frozen object, validated once."""

import dataclasses
import difflib
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.errors import SettingsError, option
from wordstats.limits import MAX_DIMENSIONS, MAX_WINDOW
from wordstats.sources.decode import read_lines
from wordstats.text.english import FUNCTION_WORDS

CHOICES = {
    "tokenizer": ("words", "whitespace", "icu"),
    "boundary": ("line", "paragraph", "sentence", "document"),
    "weighting": ("flat", "linear", "harmonic"),
    "direction": ("both", "left", "right"),
    "gaps": ("keep", "close"),
}
WORD_LISTS = ("merge_phrases", "stop_words", "contexts")
WHOLE_NUMBERS = {
    "window": (1, MAX_WINDOW),
    "min_count": (1, 10**15),
    "max_words": (1, 2**31 - 1),
    "dimensions": (0, MAX_DIMENSIONS),
    "seed": (0, 2**63 - 1),
}
REAL_NUMBERS = {"smoothing": (0, 4), "shift": (1e-9, 1e9), "singular_power": (-1, 2)}
SMALL_CORPUS_TOKENS = 10_000


@dataclass(frozen=True)
class Settings:
    """How text is counted. `None` for `min_count` or `dimensions` means automatic."""

    tokenizer: str = "words"
    token_pattern: str | None = None
    lowercase: bool = True
    merge_phrases: tuple[str, ...] | None = None
    boundary: str = "line"
    window: int = 5
    weighting: str = "flat"
    direction: str = "both"
    min_count: int | None = None
    max_words: int | None = None
    stop_words: tuple[str, ...] | None = None
    contexts: tuple[str, ...] | None = None
    gaps: str = "keep"
    smoothing: float = 1.0
    shift: float = 1.0
    dimensions: int | None = None
    singular_power: float = 0.5
    seed: int = 0
    keep_text: bool = True

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, field.name, _validated(field.name, value))
        if self.token_pattern is not None and self.tokenizer != "words":
            raise SettingsError(
                f"{option('token_pattern')} takes the place of the tokenizer, "
                f"so it cannot go with tokenizer={self.tokenizer!r}. Give one of them."
            )

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with some settings replaced."""
        names = list(self.as_dict())
        for name in changes.keys() - names:
            close = difflib.get_close_matches(name, names, n=1)
            cure = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(names)}."
            raise SettingsError(f"There is no setting {name!r}. {cure}")
        # A tokenizer and a pattern are two answers to one question: a new one replaces the other.
        displaced: dict[str, Any] = {}
        if "tokenizer" in changes:
            displaced["token_pattern"] = None
        if changes.get("token_pattern") is not None:
            displaced["tokenizer"] = "words"
        return dataclasses.replace(self, **{**displaced, **changes})

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def min_count_for(self, tokens: int) -> int:
        return self.min_count or (1 if tokens < SMALL_CORPUS_TOKENS else 5)

    def dimensions_for(self, kept_words: int) -> int:
        wanted = min(300, kept_words // 3) if self.dimensions is None else self.dimensions
        return min(wanted, kept_words)

    @property
    def symmetric_counts(self) -> bool:
        return self.direction == "both" and self.contexts is None

    @property
    def symmetric_ppmi(self) -> bool:
        return self.symmetric_counts and self.smoothing == 1


def whole_number(name: str, value: object, least: int, most: int = 2**63 - 1) -> int:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):  # noqa: SIM102
        if least <= int(value) <= most:
            return int(value)
    bounds = f"from {least} to {most:,}" if most < 2**31 - 1 else f"of {least} or more"
    raise SettingsError(f"{name} must be a whole number {bounds}, not {value!r}.")


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise SettingsError(f"{name} must be one of {', '.join(choices)}; not {value!r}.")
    return value


def row_limit(k: object) -> int | None:
    return None if k is None else whole_number("k", k, 0)


def _validated(name: str, value: Any) -> object:
    if name in CHOICES:
        return one_of(name, value, CHOICES[name])
    if name in WORD_LISTS:
        return _word_list(name, value)
    if name in WHOLE_NUMBERS:
        return whole_number(name, value, *WHOLE_NUMBERS[name])
    if name in REAL_NUMBERS:
        least, most = REAL_NUMBERS[name]
        number = math.nan if isinstance(value, bool) else value
        if not isinstance(number, numbers.Real) or not least <= float(number) <= most:
            raise SettingsError(f"{name} must be a number from {least} to {most:g}, not {value!r}.")
        return float(number)
    if name == "token_pattern":
        return _pattern(value)
    if not isinstance(value, bool):
        raise SettingsError(f"{name} must be True or False, not {value!r}.")
    return value


def _word_list(name: str, value: object) -> tuple[str, ...] | None:
    if isinstance(value, os.PathLike):
        value = read_lines(Path(value))
    elif name == "stop_words" and isinstance(value, str) and value == "english":
        value = FUNCTION_WORDS
    elif isinstance(value, pl.DataFrame) and "phrase" in value.columns:
        value = value["phrase"]
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    words: list[Any] = list(value) if is_list else [None]  # type: ignore[call-overload]
    if not all(isinstance(word, str) for word in words):
        english = ", 'english'" if name == "stop_words" else ""
        raise SettingsError(
            f"{name} must be a list of words{english} or a pathlib.Path to a file with one "
            f"a line, not {value!r:.80}."
        )
    distinct = tuple(sorted({word.strip() for word in words} - {""}))
    if name == "contexts" and not distinct:
        raise SettingsError("contexts lists no word. Leave it out to use every kept word.")
    return distinct or None


def _pattern(value: object) -> str:
    if not isinstance(value, str):
        raise SettingsError(f"token_pattern must be a string, not {value!r}.")
    try:
        matches_nothing = pl.Series([""]).str.contains(value).item()
    except pl.exceptions.PolarsError as error:
        raise SettingsError(
            f"token_pattern {value!r} is not a valid regular expression (the syntax is that of "
            f"Rust's regex, without look-around): {str(error).split('This error')[0].strip()}"
        ) from error
    if matches_nothing:
        raise SettingsError(
            f"token_pattern {value!r} matches the empty string. Use + where it has * or ?."
        )
    return value
