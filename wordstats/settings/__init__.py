"""The settings of a corpus. Each is described once, here: validation, flags, help and the manual's
table all come from that description."""

import dataclasses
import difflib
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import polars as pl

from wordstats.disk.paths import read_lines
from wordstats.errors import SettingsError
from wordstats.settings.stop_lists import LANGUAGE_CODES, stop_list

# Bounds far above real use. Past them, work is refused before it can exhaust the machine.
MAX_WINDOW = 1_000
MAX_DIMENSIONS = 4_096
MAX_TOKEN_CHARACTERS = 100_000
MAX_NGRAM = 50
MAX_DOCUMENT_BYTES = 1_000_000_000
SMALL_CORPUS_TOKENS = 10_000
FITTED_SPACES = ("svd", "pmi_model", "blend")
VECTOR_TABLES = {space: f"{space}_vectors" for space in FITTED_SPACES}
WordList = tuple[str, ...]


class About(NamedTuple):
    """`kind` is bool, str, `list` for a list of words, a tuple of choices, or a `range`, or the
    list of a real number's bounds. `step` is the first step of a build that reads the value."""

    kind: Any
    meaning: str
    step: str = ""
    unset: str = "none"  # what None means


def described(default: Any, *about: Any) -> Any:
    return dataclasses.field(default=default, metadata={"about": About(*about)})


def descriptions(options: Any) -> dict[str, About]:
    return {f.name: f.metadata["about"] for f in dataclasses.fields(options) if f.metadata}


def validate(options: Any) -> None:
    """Check each field of a described dataclass, and put it in its one spelling."""
    for name, about in descriptions(options).items():
        value = getattr(options, name)
        if value is not None or getattr(type(options), name) is not None:
            object.__setattr__(options, name, checked(name, value, about.kind))


@dataclass(frozen=True)
class Settings:
    """How text is counted. `None` for `min_count` or `dimensions` means automatic."""

    # fmt: off
    tokenizer: str = described(
        "words", ("words", "whitespace", "icu", "social"),
        "`whitespace` keeps punctuation; `icu` cuts all scripts by Unicode's rules; `social` makes "
        "one token of each hashtag, mention, URL, e-mail address and emoji.", "tokens")
    token_pattern: str | None = described(
        None, str,
        "A regular expression for one token, in place of `tokenizer`. It has Rust's syntax, "
        "without look-around, and is matched before lower-casing.", "tokens")
    lowercase: bool = described(
        True, bool, "Count King and king as one word, in word lists too.", "tokens")
    merge_phrases: WordList | None = described(
        None, list,
        "Phrases that each count as one token. The longest match from the left wins; punctuation "
        "between the tokens is ignored.", "tokens")
    boundary: str = described(
        "auto", ("auto", "line", "paragraph", "sentence", "document"),
        "What ends a segment, which no window crosses. `auto` is a line end, unless it only wraps "
        "a paragraph. For `paragraph` it is an empty line.", "tokens")
    window: int = described(
        5, range(1, MAX_WINDOW + 1),
        "The greatest distance between two paired tokens. Neighbours are at 1.", "pairs")
    weighting: str = described(
        "flat", ("flat", "linear", "harmonic"),
        "The weight at distance d: 1, (window-d+1)/window, or 1/d.", "cooccurrence")
    direction: str = described(
        "both", ("both", "left", "right"),
        "The side of a word on which its contexts stand.", "cooccurrence")
    min_count: int | None = described(
        None, range(1, 10**15 + 1),
        "Rarer words are dropped. Automatic is 5, or 1 under 10,000 tokens unless `keep_text` "
        "is False.",
        "vocabulary", "auto")
    max_words: int | None = described(
        None, range(1, 2**31),
        "Keep only the commonest words that are not stop words. Ties go by code point.",
        "vocabulary")
    stop_words: WordList | None = described(
        None, list,
        "Words to drop, or the name or code of a language that has a list.", "vocabulary")
    contexts: WordList | None = described(
        None, list, "Use only these words as the matrix's columns.", "vocabulary")
    gaps: str = described(
        "keep", ("keep", "close"), "Whether a dropped word still takes up its position.", "pairs")
    smoothing: float = described(
        1.0, [0, 4], "The exponent on context totals; 0.75 is a common choice.", "marginals")
    shift: float = described(1.0, [1e-9, 1e9], "PPMI subtracts ln(shift).", "svd")
    dimensions: int | None = described(
        None, range(MAX_DIMENSIONS + 1),
        "The vectors' length; 0 builds none. Automatic is 300, and at most a third of the kept "
        "words. Any value is lowered to the matrix's rank.", "spaces", "auto")
    singular_power: float = described(
        0.5, [-1, 2], "The `svd` vectors are U × S^singular_power.", "svd")
    seed: int = described(0, range(2**63), "For the randomised steps.", "spaces")
    keep_text: bool | str = described(
        True, (True, False, "counts"),
        "Store the text and tokens, which concordances and changes need. `counts` stores only "
        "each document's count of each kept word, for frequencies, keywords and trends.")
    language: str | None = described(
        None, str,
        "An ISO 639-1 code such as `fr`. It picks sentence rules, elision, case folding, the "
        "lemmatiser, and `icu` where words have no spaces.", "tokens")
    hyphens: str = described(
        "split", ("split", "keep"), "`keep` makes `well-known` one token.", "tokens")
    unicode_form: str = described(
        "NFKC", ("NFKC", "NFC"),
        "Of words, not of the stored text. NFKC makes one word of `ﬁnal` and `final`.", "tokens")
    annotate: str | None = described(
        None, str,
        "`lemma` looks lemmas up in a dictionary, and needs `language`. `spacy:NAME` tags and "
        "parses with that model.", "tokens")
    unit: str = described(
        "word", ("word", "lemma"), "What is counted. The column `word` always holds it.", "tokens")
    spaces: WordList = described(
        FITTED_SPACES, list, "Which of `svd`, `pmi_model` and `blend` to fit.", "spaces")
    across: str | None = described(
        None, str,
        "The column or expression that names the independent sources. Automatic is `author` or "
        "`speaker` where it has three values or more, and else the documents.", "", "auto")
    # fmt: on
    # No settings: they are true only of an older file's tokens, until its first change.
    cuts_at_word_marks: ClassVar[bool] = False
    cuts_as_written: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if self.spaces is None or isinstance(self.spaces, str):
            object.__setattr__(
                self, "spaces", FITTED_SPACES if self.spaces in (None, "all") else [self.spaces]
            )
        validate(self)
        chosen = [one_of("Each of spaces", space, FITTED_SPACES) for space in self.spaces or ()]
        object.__setattr__(
            self, "spaces", tuple(space for space in FITTED_SPACES if space in chosen)
        )
        if self.annotate is not None and not re.fullmatch(r"lemma|spacy:.+", self.annotate):
            raise SettingsError(
                f"annotate must be lemma, or a model such as spacy:en_core_web_sm; not "
                f"{self.annotate!r}."
            )
        if self.annotate == "lemma" and self.language is None:
            raise SettingsError("Looking lemmas up needs a language.", "Set {language}, as to en.")
        if self.language is not None:
            object.__setattr__(self, "language", _language(self.language))
        if self.hyphens == "keep" and self.token_pattern is not None:
            raise SettingsError(
                "A pattern says what a token is, so the rule for hyphens cannot.",
                "Leave out {hyphens}, and put the hyphen in the {token_pattern}.",
            )
        if self.token_pattern is not None:
            _check_pattern(self.token_pattern)
            if self.tokenizer != "words":
                raise SettingsError(
                    "A pattern takes the place of the tokenizer.",
                    "You have {token_pattern} and {tokenizer}. Give one of them.",
                    tokenizer=self.tokenizer,
                )

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with some settings replaced."""
        names = list(self.as_dict())
        for name in changes.keys() - names:
            close = difflib.get_close_matches(name, names, n=1)
            cure = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(names)}."
            raise SettingsError(f"There is no setting {name!r}. {cure}")
        # A tokenizer and a pattern are two answers to one question: a new one replaces the other.
        implied: dict[str, Any] = {}
        if "tokenizer" in changes:
            implied["token_pattern"] = None
        if changes.get("token_pattern") is not None:
            implied["tokenizer"] = "words"
        return dataclasses.replace(self, **{**implied, **changes})

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in descriptions(self)}

    def min_count_for(self, tokens: int) -> int:
        # The pairs of rare words would spell out their sentences.
        return self.min_count or (1 if tokens < SMALL_CORPUS_TOKENS and self.has_counts else 5)

    def dimensions_for(self, kept_words: int) -> int:
        wanted = min(300, kept_words // 3) if self.dimensions is None else self.dimensions
        return min(wanted, kept_words) if self.spaces else 0

    @property
    def has_text(self) -> bool:
        return self.keep_text is True

    @property
    def has_counts(self) -> bool:
        """Whether words are counted in each document."""
        return self.keep_text is not False

    @property
    def best_space(self) -> str | None:
        """Of those that are fitted. The model needs a symmetric matrix."""
        usable = [name for name in self.spaces if name != "pmi_model" or self.symmetric_counts]
        ranked = [name for name in ("blend", "pmi_model", "svd") if name in usable]
        return ranked[0] if ranked and self.dimensions else None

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
        raise SettingsError(f"{name} must be one of {', '.join(map(str, choices))}; not {value!r}.")
    return value


def row_limit(k: object) -> int | None:
    return None if k is None else whole_number("k", k, 0)


def checked(name: str, value: Any, kind: Any) -> Any:
    if isinstance(kind, tuple):
        if True in kind and isinstance(value, bool):
            return value
        return one_of(name, value, kind)
    if isinstance(kind, range):
        return whole_number(name, value, kind[0], kind[-1])
    if isinstance(kind, list):
        least, most = kind
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not is_number or not least <= float(value) <= most:
            raise SettingsError(f"{name} must be a number from {least} to {most:g}, not {value!r}.")
        return float(value)
    if kind is list:
        return _word_list(name, value)
    if not isinstance(value, kind):
        expected = "True or False" if kind is bool else "a string"
        raise SettingsError(f"{name} must be {expected}, not {value!r}.")
    return value


def _word_list(name: str, value: object) -> WordList | None:
    takes_names = name in ("stop_words", "exclude")
    if isinstance(value, os.PathLike):
        value = read_lines(Path(value))
    elif takes_names and isinstance(value, str):
        value = stop_list(value) or value
    elif isinstance(value, pl.DataFrame) and "phrase" in value.columns:
        value = value["phrase"]
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    words: list[Any] = list(value) if is_list else [None]  # type: ignore[call-overload]
    if not all(isinstance(word, str) for word in words):
        languages = f" Or name a language: {', '.join(LANGUAGE_CODES)}." if takes_names else ""
        raise SettingsError(
            f"{name} must be a list of words or a pathlib.Path to a file with one a line, not "
            f"{value!r:.80}.{languages}"
        )
    distinct = tuple(sorted({word.strip() for word in words} - {""}))
    if name == "contexts" and not distinct:
        raise SettingsError(
            "The list of contexts has no word.", "Leave out {contexts} to use every kept word."
        )
    return distinct or None


def _language(given: str) -> str:
    code = re.split("[-_]", given.lower())[0]
    if not re.fullmatch("[a-z]{2}", code):
        known = LANGUAGE_CODES.get(given.lower())
        cure = f"Write {known!r}." if known else "French is 'fr', and Turkish 'tr'."
        raise SettingsError(f"language must be a two-letter ISO 639-1 code, not {given!r}. {cure}")
    return code


def _check_pattern(pattern: str) -> None:
    try:
        matches_nothing = pl.Series([""]).str.contains(pattern).item()
    except pl.exceptions.PolarsError as error:
        raise SettingsError(
            f"token_pattern {pattern!r} is not a valid regular expression (the syntax is that of "
            f"Rust's regex, without look-around): {str(error).split('This error')[0].strip()}"
        ) from error
    if matches_nothing:
        raise SettingsError(
            f"token_pattern {pattern!r} matches the empty string. Use + where it has * or ?."
        )
