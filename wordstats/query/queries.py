"""What a user asks for, read against a corpus's own words."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, listing, warn
from wordstats.query import words
from wordstats.query.patterns import ANY_TOKEN, Cql, Is, Pattern, choices, either, series

OneQuery = str | Cql
Queries = OneQuery | Iterable[OneQuery]
_SPECIAL = re.compile(r"[*?|\\]")


class Asked(NamedTuple):
    label: str
    pattern: Pattern

    @property
    def word(self) -> str | None:
        """The one word that is asked for, if it is no more than that."""
        pattern = self.pattern
        is_word = isinstance(pattern, Is) and pattern.attribute == "word" and not pattern.is_regex
        return pattern.value if is_word else None  # type: ignore[union-attr]


def read_each(store: Store, queries: Queries) -> list[Asked]:
    listed = (
        [queries]
        if isinstance(queries, OneQuery) or not isinstance(queries, Iterable)
        else list(queries)
    )
    if not listed or not all(isinstance(query, OneQuery) for query in listed):
        raise SettingsError(
            f"Expected a word, a phrase, a cql() or a list of those, not {queries!r:.80}."
        )
    return list(
        {asked.label: asked for asked in (_read(store, query) for query in listed)}.values()
    )


def as_one(asked: list[Asked]) -> Asked:
    return Asked("|".join(one.label for one in asked), either([one.pattern for one in asked]))


def read(store: Store, queries: Queries) -> Asked:
    """Several queries count as one."""
    return as_one(read_each(store, queries))


def escaped(word: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", word)


def _read(store: Store, query: OneQuery) -> Asked:
    if isinstance(query, Cql):
        return Asked(query.text, query.pattern)
    whole, *chunks = words.tokenizer(store).normalize([query, *query.split()])
    known = words.find(store, [whole, *chunks])
    if whole in known or not chunks:
        return Asked(whole, Is("word", (known.get(whole) or words.seen(store, whole)).word))
    parts: list[Asked] = []
    for is_plain, run in groupby(
        chunks, lambda chunk: chunk in known or not _SPECIAL.search(chunk)
    ):
        if is_plain:
            parts.append(_phrase(store, " ".join(run), known))
        else:
            parts += [_choice(store, chunk) for chunk in run]
    return Asked(" ".join(part.label for part in parts), series([part.pattern for part in parts]))


def _phrase(store: Store, text: str, known: dict[str, words.Entry]) -> Asked:
    found = words.of_text(store, text) or [text]
    for word in found:
        if word not in known:
            words.seen(store, word)
    label = " ".join(found)
    if "".join(label.split()) != "".join(text.split()):
        warn(
            f"{text!r} is looked up as {label!r}: this corpus's words do not have the other "
            f"characters."
        )
    return Asked(label, series([Is("word", word) for word in found]))


def _choice(store: Store, chunk: str) -> Asked:
    options: list[Pattern] = []
    unknown: dict[str, UnknownWordError] = {}
    for runs in choices(chunk):
        if runs == [(True, "*")]:
            options.append(ANY_TOKEN)
        elif any(is_wild for is_wild, _ in runs):
            wild = {"*": ".*", "?": "."}
            regex = "".join(wild[text] if is_wild else _inert(text) for is_wild, text in runs)
            options.append(Is("word", f"(?s-i){regex}", is_regex=True))
        else:
            text = "".join(text for _, text in runs)
            try:
                options.append(_phrase(store, text, {}).pattern)
            except UnknownWordError as error:
                unknown[text] = error
    if not options:
        raise next(iter(unknown.values()))
    if unknown:
        warn(f"Of {chunk!r}, this corpus never has {listing(list(unknown))}.")
    return Asked(chunk, either(options))


def _inert(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
