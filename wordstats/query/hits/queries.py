"""What a user asks for, read against a corpus's own words."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, listing, warn
from wordstats.query.hits import sheets
from wordstats.query.hits.categories import Category, read_categories
from wordstats.query.hits.finding import Findable
from wordstats.query.hits.lines import Lines
from wordstats.query.vocabulary import vocabulary_of
from wordstats.syntax import plain
from wordstats.syntax.cql import Cql, OneQuery, Queries
from wordstats.syntax.patterns import ANY_TOKEN, Is, Logic, Pattern, either, series


class Asked(NamedTuple):
    label: str
    pattern: Findable

    @property
    def word(self) -> str | None:
        """The one word that is asked for, if it is no more than that."""
        if isinstance(self.pattern, Is) and self.pattern == Is("word", self.pattern.value):
            return self.pattern.value
        return None


def read_each(store: Store, queries: Queries, punctuation: str = "ignore") -> list[Asked]:
    if is_frame(queries):
        store.require_text()
        with store.runner() as runner:
            return _by_label(sheets.located(runner, queries))
    with_marks = punctuation == "token"
    if isinstance(queries, Mapping):
        categories = read_categories(
            store,
            queries,
            with_marks,
            lambda entry: _Reader(store, [entry], with_marks).read(entry).pattern,
        )
        return [Asked(*named) for named in categories.items()]
    listed = as_queries(queries)
    reader = _Reader(store, [q for q in listed if isinstance(q, str)], with_marks)
    each = (
        Asked(q.text, q.pattern) if isinstance(q, Cql) else Asked(*reader.read(str(q)))
        for q in listed
    )
    return list({asked.label: asked for asked in each}.values())


def is_one_query(given: Any) -> bool:
    return isinstance(given, OneQuery | Mapping) or is_frame(given)


def as_queries(given: Any) -> list[Any]:
    """A dictionary or some labelled lines count as one."""
    if is_one_query(given):
        return [given]
    listed = list(given) if isinstance(given, Iterable) else []
    if not listed or not all(isinstance(query, OneQuery) for query in listed):
        raise SettingsError(
            f"Expected a word, a phrase, a CQL pattern or a list of those, not {given!r:.80}."
        )
    return listed


def is_frame(given: Any) -> bool:
    return hasattr(type(given), "columns")


def _by_label(sheet: pl.DataFrame) -> list[Asked]:
    """Lines that have no labels yet are one query."""
    if not sheet["label"].count():
        return [Asked("lines", Lines(sheet))]
    parts = sheets.labelled(sheet).partition_by("label", as_dict=True)
    return [Asked(str(label), Lines(rows)) for (label,), rows in parts.items()]


def as_one(asked: list[Asked]) -> Asked:
    if len(asked) == 1:
        return asked[0]
    label, parts = "|".join(one.label for one in asked), [one.pattern for one in asked]
    if lines := [part.rows.select("line") for part in parts if isinstance(part, Lines)]:
        return Asked(label, Lines(pl.concat(lines)))
    if categories := [part for part in parts if isinstance(part, Category)]:
        slots = pl.concat(category.slots for category in categories).unique()
        return Asked(label, Category(slots, sum((c.patterns for c in categories), ())))
    return Asked(label, either([part for part in parts if isinstance(part, Pattern)]))


def read(store: Store, queries: Queries, punctuation: str = "ignore") -> Asked:
    """Several queries count as one."""
    return as_one(read_each(store, queries, punctuation))


class _Part(NamedTuple):
    label: str
    pattern: Pattern


class _Reader:
    """Of plain queries. Whatever the corpus has just as it is typed is taken so."""

    def __init__(self, store: Store, queries: list[str], with_marks: bool) -> None:
        self._vocabulary, self._with_marks = vocabulary_of(store), with_marks
        self._has_phrases = bool(store.settings.merge_phrases)
        self._is_parsed = store.layers["pos"]
        self._known: dict[str, Pattern | None] = {}
        # One look-up serves all the queries.
        typed = [
            text
            for query in map(self._vocabulary.wildcards_apart, queries)
            for text in (query, *query.split())
        ]
        self._look_up(self._vocabulary.normalize(typed))

    def read(self, query: str) -> _Part:
        query = self._vocabulary.wildcards_apart(query)
        whole, *chunks = self._vocabulary.normalize([query, *query.split()])
        if not self._known[whole] and re.search(r'\[\s*\w+\s*!?=\s*"', query):
            raise SettingsError(f"{query!r} is a CQL pattern.", "Mark it as one with {cql()}.")
        if self._known[whole] or not chunks:
            return _Part(whole, self._word(whole))
        parts: list[_Part] = []
        for is_plain, run in groupby(chunks, self._is_plain):
            listed = list(run)
            parts += [self._phrase(listed)] if is_plain else map(self._choice, listed)
        label = " ".join(part.label for part in parts)
        return _Part(label, series([part.pattern for part in parts]))

    def _is_plain(self, chunk: str) -> bool:
        return bool(self._known[chunk]) or not plain.SPECIAL.search(chunk)

    def _look_up(self, words: list[str]) -> None:
        words = [word for word in words if word not in self._known]
        entries, splits = self._vocabulary.find(words), self._vocabulary.splits(words)
        for word in words:
            ways: list[Pattern] = [Is("word", word)] if word in entries else []
            ways += [_split(word, len(tokens)) for tokens in splits.get(word, ())]
            # A parser may keep e-mail whole in one place, and part it at the hyphen in another.
            parts = [Is("form", part) for part in word.split("-")]
            if self._is_parsed and ways and len(parts) > 1 and all(p.value for p in parts):
                hyphenated = [test for part in parts for test in (Is("form", "-"), part)][1:]
                ways.append(series(hyphenated if self._with_marks else parts))
            self._known[word] = either(ways) if ways else None

    def _word(self, word: str) -> Pattern:
        self._look_up([word])
        return self._known[word] or Is("word", self._vocabulary.seen(word).word)

    def _phrase(self, chunks: list[str]) -> _Part:
        text, tokenizer = " ".join(chunks), self._vocabulary.tokenizer
        tokens = [token for chunk in chunks for token in self._tokens(chunk)] or [(text, False)]
        if self._has_phrases:
            marks = {token for token, is_mark in tokens if is_mark}
            merged = tokenizer.words_of_tokens(token for token, _ in tokens)
            tokens = [(token, token in marks) for token in merged]
        label = " ".join(token for token, _ in tokens)
        self._look_up([token for token, is_mark in tokens if not is_mark])
        pattern = series([Is("form", t) if is_mark else self._word(t) for t, is_mark in tokens])
        if "".join(label.split()) != "".join(text.split()):
            warn(
                f"{text!r} is looked up as {label!r}: this corpus's words do not have the other "
                "characters."
            )
        return _Part(label, pattern)

    def _tokens(self, chunk: str) -> list[tuple[str, bool]]:
        """Each with whether it is a mark."""
        self._look_up([chunk])
        if self._known[chunk]:
            return [(chunk, False)]
        found = self._vocabulary.tokenizer.words_and_marks(chunk)
        return [(token, is_mark) for token, is_mark in found if self._with_marks or not is_mark]

    def _choice(self, chunk: str) -> _Part:
        options: list[Pattern] = []
        unknown: dict[str, UnknownWordError] = {}
        for characters in plain.choices(chunk):
            if characters == [(True, "*")]:
                options.append(ANY_TOKEN)
            elif any(is_wild for is_wild, _ in characters):
                options.append(Is("word", plain.as_like(characters), "wildcard"))
            else:
                text = "".join(character for _, character in characters)
                try:
                    options.append(self._phrase([text]).pattern)
                except UnknownWordError as error:
                    unknown[text] = error
        if not options:
            raise next(iter(unknown.values()))
        if unknown:
            warn(f"Of {chunk!r}, this corpus never has {listing(list(unknown))}.")
        return _Part(chunk, either(options))


def _split(word: str, parts: int) -> Pattern:
    """The tokens that a parser made of a written word."""
    return series(
        [Logic("all", (Is("written", word), Is("part", f"{n + 1}/{parts}"))) for n in range(parts)]
    )
