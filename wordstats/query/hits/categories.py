"""The categories of a dictionary. Thousands of entries are looked up, and found, at once."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, listing, warn
from wordstats.query.hits.types import Types
from wordstats.query.question import Question
from wordstats.query.vocabulary import vocabulary_of
from wordstats.syntax import plain
from wordstats.syntax.cql import Cql, OneQuery
from wordstats.syntax.dictionaries import as_dictionary
from wordstats.syntax.patterns import Pattern, Test
from wordstats.syntax.spellings import first_spellings

_LONG_LIST = 10
_SLOTS = {"entry": pl.Int32, "place": pl.Int32, "length": pl.Int32, "spelling": pl.String}


class InCapitals(NamedTuple):
    """An entry such as US, which in a lower-cased corpus only the text can tell from us."""

    pattern: Pattern
    capitals: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Category:
    # For each place in each plain entry, every word that can stand there.
    slots: pl.DataFrame
    patterns: tuple[Pattern | InCapitals, ...]  # the other entries
    rivals: "Category | None" = None  # the entries of other categories that may enclose these


def read_categories(
    store: Store, dictionary: Mapping[Any, Any], with_marks: bool, read: Callable[[str], Pattern]
) -> dict[str, Category]:
    """`read` takes any plain query, but slowly."""
    entries: dict[str, list[OneQuery]] = {}
    rules = as_dictionary(dictionary)
    names = first_spellings(map(str, {**rules, **rules.hidden}))
    for name, given in {**rules, **rules.hidden}.items():
        entries.setdefault(names[str(name)], []).extend(_entries(name, given))
    if not entries:
        raise SettingsError("The dictionary has no category.", "Give it one, with some words.")
    every = list(dict.fromkeys(entry for listed in entries.values() for entry in listed))
    capitals = _capitals(entries) if store.settings.lowercase and store.settings.has_text else {}
    typed = [entry for entry in every if isinstance(entry, str) and entry not in capitals]
    spelt = _spellings(store, [e for e in typed if not (with_marks and re.search(r"[^\w\s*]", e))])
    numbers = {entry: number for number, entry in enumerate(every)}
    slots = _slots(store, spelt, numbers)
    if rules.is_liwc and not rules.nested:
        slots = _most_specific(slots, every)
    patterns: dict[OneQuery, Pattern | InCapitals] = {}
    for entry in every:
        if entry not in spelt:
            try:
                pattern = entry.pattern if isinstance(entry, Cql) else read(entry)
            except UnknownWordError:
                continue
            patterns[entry] = InCapitals(pattern, capitals[entry]) if entry in capitals else pattern
    possible = set(slots["entry"])
    if absent := [e for e in every if numbers[e] not in possible and e not in patterns]:
        warn(
            f"{len(absent):,} of the dictionary's {len(every):,} entries count zero, since this "
            f"corpus lacks their words: {listing(absent)}."
        )
    phrases = slots.filter(pl.col("length") > 1)
    longer = {e: p for e, p in patterns.items() if not isinstance(getattr(p, "pattern", p), Test)}

    def category(listed: list[OneQuery]) -> Category:
        is_own = pl.col("entry").is_in([numbers[entry] for entry in listed])
        own = Category(slots.filter(is_own), tuple(patterns[e] for e in listed if e in patterns))
        others = phrases.filter(~is_own)
        if not own.patterns:
            shares_a_word = pl.col("word_id").is_in(own.slots["word_id"].implode())
            others = others.filter(shares_a_word.any().over("entry"))
        rivals = Category(others, tuple(p for e, p in longer.items() if e not in listed))
        has_rivals = not rules.nested and (len(others) or rivals.patterns)
        return replace(own, rivals=rivals) if has_rivals else own

    return {name: category(entries[name]) for name in (names[str(name)] for name in rules)}


def plain_entries(store: Store, entries: list[str]) -> pl.DataFrame:
    """The slots of those that are only words and wildcards, numbered as they are listed."""
    numbers = {entry: number for number, entry in enumerate(entries)}
    return _slots(store, _spellings(store, [e for e in entries if e.strip()]), numbers)


def _slots(store: Store, spelt: dict[str, list[str]], numbers: Mapping[Any, int]) -> pl.DataFrame:
    places = [
        (numbers[entry], place, len(spellings), spelling)
        for entry, spellings in spelt.items()
        for place, spelling in enumerate(spellings)
    ]
    with store.runner() as runner:
        wanted = runner.keep_frame("entries", pl.DataFrame(places, _SLOTS, orient="row"))
        return runner.frame(sql("queries/hits/entry_words", entries=wanted))


def _capitals(entries: dict[str, list[OneQuery]]) -> dict[OneQuery, tuple[str, ...]]:
    """The words in capitals of each entry, unless capitals are just how a list was typed."""
    typed = [[entry for entry in own if isinstance(entry, str)] for own in entries.values()]
    if not any(letter.islower() for own in typed for entry in own for letter in entry):
        return {}
    lists = (own for own in typed if len(own) < _LONG_LIST or not "".join(own).isupper())
    found = {e: tuple(filter(_is_acronym, e.split())) for own in lists for e in own}
    return {entry: words for entry, words in found.items() if words}


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word.isupper()


def _most_specific(slots: pl.DataFrame, every: list[OneQuery]) -> pl.DataFrame:
    """LIWC gives `happen` to the entry happen*, and not to happ* as well."""
    lengths = [len(str(entry)) if str(entry).endswith("*") else 10**6 for entry in every]
    spelt = pl.lit(pl.Series(lengths)).gather(pl.col("entry")).alias("spelt")
    is_best = pl.col("spelt") == pl.col("spelt").max().over("word_id", "length")
    return slots.with_columns(spelt).filter(is_best | (pl.col("length") > 1)).drop("spelt")


def single_words(question: Question, category: Category) -> Types:
    words = category.slots.filter(length=1).unique("word_id").sort("word_id")
    rows = words.select("word", "word_id", pl.col("word_id").alias("type_id"), "frequency")
    return Types(question.runner.keep_frame("entry_words", rows), int(words["frequency"].sum()))


def entry_matches(question: Question, category: Category) -> Query:
    slots = question.runner.keep_frame("slots", category.slots)
    return sql("queries/hits/entry_matches", slots=slots)


def _entries(name: object, given: Any) -> list[OneQuery]:
    is_one = isinstance(given, OneQuery | Mapping) or not isinstance(given, Iterable)
    listed = [given] if is_one else list(given)
    if isinstance(given, int | float):
        raise SettingsError("This dictionary has weights, and no categories.", "Use {scale()}.")
    if odd := [entry for entry in listed if not isinstance(entry, OneQuery)]:
        raise SettingsError(
            f"The category {name!r} must list words, phrases or CQL patterns, not {odd[0]!r:.60}."
        )
    if not (listed := [entry for entry in listed if isinstance(entry, Cql) or entry.strip()]):
        raise SettingsError(f"The category {name!r} has no entry. Add one, or leave it out.")
    return listed


def _spellings(store: Store, entries: list[str]) -> dict[str, list[str]]:
    """For each entry that is only words and wildcards: its tokens, in LIKE's terms."""
    vocabulary = vocabulary_of(store)
    tidy = (vocabulary.wildcards_apart(" ".join(entry.split())) for entry in entries)
    typed = dict(zip(entries, vocabulary.normalize(tidy), strict=True))
    chunks = {chunk for text in typed.values() for chunk in text.split()}
    known, split = vocabulary.find([*typed.values(), *chunks]), vocabulary.splits(list(chunks))
    texts = list({*typed.values(), *chunks} - known.keys())
    tokens = dict(zip(texts, vocabulary.tokenizer.words_of(texts) if texts else [], strict=True))

    def of_text(text: str) -> list[str]:
        # `a+` is not the word `a`, though `well-known` is the words `well` and `known`.
        is_whole = text in known or re.sub(r"[\s.,'-]", "", text) != re.sub(
            r"[\s.,'-]", "", "".join(tokens[text])
        )
        words = [text] if is_whole else tokens[text] or [text]
        return [plain.as_like([(False, letter) for letter in word]) for word in words]

    def of_chunk(chunk: str) -> list[str]:
        is_wild = chunk not in known and plain.SPECIAL.search(chunk)
        return [plain.as_like(plain.choices(chunk)[0])] if is_wild else of_text(chunk)

    found = {}
    for entry, text in typed.items():
        if "|" in text or "*" in text.split() or split.keys() & text.split():
            continue
        is_one_text = text in known or (
            store.settings.merge_phrases and not plain.SPECIAL.search(text)
        )
        found[entry] = (
            of_text(text) if is_one_text else [s for c in text.split() for s in of_chunk(c)]
        )
    return found
