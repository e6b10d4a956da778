"""The one account of an answer. It is made from the call that ran, and from nothing else."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wordstats.arguments import Scope
from wordstats.corpus import Corpus
from wordstats.display import presenter
from wordstats.display.conditions import grouping_in_words, in_words
from wordstats.display.headings import TITLES
from wordstats.display.measures import measure
from wordstats.display.values import as_cell
from wordstats.errors import counted
from wordstats.settings import Settings, descriptions
from wordstats.settings.stop_lists import LANGUAGE_CODES, stop_list
from wordstats.syntax.cql import Cql
from wordstats.syntax.dictionaries import Dictionary

# A longer list is counted, and not spelt out.
_MOST_LISTED = 150
_OF_WORDS = ("tokens", "vocabulary")
_OF_PAIRS = (*_OF_WORDS, "pairs", "cooccurrence", "marginals")
_COUNTING_WORDS = ("frequency", "word_list", "ngrams", "keyness", "periods", "shares", "trends")
_COUNTING_PAIRS = ("collocates", "network", "contrast", "concordance", "sketch", "pmi")
_IN_PROSE = ("lowercase", "min_count", "window", "boundary", "stop_words", "dimensions")
_LABELLED = {
    "topics": "those topics, among which each passage is divided",
    "senses": "those senses",
}
_SEGMENTS = {"auto": "line or wrapped paragraph"}
# The arguments that narrow an answer, and how each is told.
_NARROWING = {
    "of": "It is of {}.",
    "other": "The second query is {}.",
    "positive": "The scale's upper end is {}.",
    "negative": "Its lower end is {}.",
    "relation": "The relation is {}.",
    "match": "Only the match {} is shown.",
    "shape": "Only the shape {} is shown.",
    "use": "Only what is used {} the reference's rate is shown.",
    "exclude": "It leaves out {}.",
    "min_frequency": "It leaves out words with under {} uses.",
    "min_sources": "It leaves out rows with under {} sources.",
    "sample": "It is a random sample of {} lines.",
    "order": "The lines are in the order {}.",
    "skip": "The first {} are passed over.",
}


@dataclass(frozen=True)
class Derived:
    """Rows that another question gave, in the place of an argument."""

    method: str
    call: str
    sentences: list[str]


@dataclass(frozen=True)
class Facts:
    """The corpus as it was at the call. It may since have been changed or closed."""

    path: Path | None
    own_files: set[str]
    settings: Settings
    sizes: dict[str, Any]
    best_space: str
    selections: dict[str, str]  # `where` and `against`, in words and with their sizes


def facts_of(corpus: Corpus, arguments: dict[str, Any]) -> Facts:
    contents, selections = corpus.contents, {}
    for name in ("where", "against"):
        if not isinstance(condition := arguments.get(name), Corpus | os.PathLike | None):
            tokens = corpus.documents(condition)["token_count"]
            size = f"{counted(len(tokens), 'document')}, {counted(int(tokens.sum()), 'token')}"
            selections[name] = f"{in_words(condition)} ({size})"
    sizes, space = contents.sizes, contents.best_space
    return Facts(corpus.path, contents.own_files, corpus.settings, sizes, space, selections)


@dataclass(frozen=True)
class Note:
    corpus: Facts
    method: str
    arguments: dict[str, Any]  # all of them, defaults too
    chosen: list[str]  # the names of those that are not the defaults
    rows: pl.DataFrame
    warnings: list[str]

    @property
    def title(self) -> str:
        named = {name: _named(value, 4) for name, value in self.arguments.items()}
        named |= {"by": grouping_in_words(self.arguments.get("by"))}
        kind = "word_list" if self.arguments.get("n") == 1 else self.method
        kind = "matches" if kind == "word_list" and "query" in self.chosen else kind
        title = TITLES.get(kind, kind.replace("_", " ").capitalize()).format(**named)
        title += f", near {named['near']}" if "near" in self.chosen else ""
        return f"{title}, by {self._groups}" if self._groups else title

    @property
    def scope(self) -> list[str]:
        """Which documents the rows are of, and what is held equal: a chart's caption."""
        where, against = self.arguments.get("where"), self.arguments.get("against")
        said = [] if where is None else [f"Documents: {self.corpus.selections['where']}."]
        if isinstance(against, Corpus | os.PathLike):
            said.append(f"Compared with {_named(against)}.")
        elif against is not None:
            said.append(f"Compared with: {self.corpus.selections['against']}.")
        elif "against" in self.arguments and self.arguments.get("other") is None:
            said.append(
                "Each is compared with the rest." if self._groups else "Compared with the rest."
            )
        if controls := Scope(group_by=self.arguments.get("control")).keys:
            said.append(f"Held equal: {', '.join(map(in_words, controls))}.")
        for value in self.arguments.values():
            said.append(presenter.sample_note(value) or "")
        sources = presenter.sources_note(self.rows) if self.method != "sql" else None
        return [as_cell(sentence) for sentence in (*said, sources) if sentence]

    @property
    def sentences(self) -> list[str]:
        """All but the corpus and the call."""
        given, said = self.arguments, []
        for value in given.values():
            said += value.sentences if isinstance(value, Derived) else []
        if self.method == "labels":
            lines = counted(self.rows["line"].n_unique(), "labelled line")
            said.append(f"The sample “{given['name']}” has {lines}.")
            said += filter(None, [presenter.sample_note(self.rows)])
        first = next(iter(given.values()), None)
        if isinstance(first, Mapping | list | tuple) and self.method not in ("scale", "shares"):
            said.append(f"It is of {_named(first)}.")
        for name, sentence in _NARROWING.items():
            if name in self.chosen:
                is_whole_scale = name == "positive" and isinstance(given[name], Mapping)
                told = "The scale is {}." if is_whole_scale else sentence
                said.append(told.format(_described(name, given[name])))
        settings = self.corpus.settings
        values = {"dimensions": settings.dimensions, **given}
        values["space"] = given.get("space") or self.corpus.best_space
        said += [*self.scope, *measure(self.method, values, self.rows)]
        if given.get("k") and self.method not in ("senses", "topics", "periods"):
            each = " of each group" if self._groups or self.method == "sketch" else ""
            said.append(f"At most {counted(given['k'], 'row')}{each} are given.")
        return [*said, *self.warnings]

    @property
    def call(self) -> str:
        listed = (f"{name}={as_python(self.arguments[name])}" for name in self.chosen)
        return f"corpus.{self.method}({', '.join(listed)})"

    def paragraph(self, sentences: Sequence[str], call: str) -> str:
        sizes, path, own = self.corpus.sizes, self.corpus.path, version("wordstats")
        facts = [counted(sizes["documents"], "document"), counted(sizes["tokens"], "token")]
        if sizes["built_with"] not in (own, None):
            facts.append(f"built with wordstats {sizes['built_with']}")
        corpus = f"the corpus “{path.stem}”" if path else "a corpus"
        opening = f"{self.title}. Computed with wordstats {own} from {corpus} ({', '.join(facts)})."
        return as_cell(" ".join([opening, *self._settings(), *sentences, f"The call was {call}."]))

    @property
    def _groups(self) -> str:
        keys = Scope(group_by=self.arguments.get("group_by")).keys
        return " and ".join(map(grouping_in_words, keys))

    def _settings(self) -> list[str]:
        """Those that can decide these rows: in words, or by name if they are not the defaults."""
        settings = self.corpus.settings
        steps: tuple[str, ...] | None = None
        if self.method in _COUNTING_WORDS and self.arguments.get("near") is None:
            steps = _OF_WORDS
        elif self.method in (*_COUNTING_PAIRS, *_COUNTING_WORDS):
            steps = _OF_PAIRS
        kept = f"Words were {'lower-cased' if settings.lowercase else 'counted with their case'}"
        kept += f", and kept if used {counted(settings.min_count or 1, 'time')} or more."
        said = [kept]
        if settings.stop_words:
            said.append(f"The stop words were {_described('exclude', settings.stop_words)}.")
        if steps is not _OF_WORDS:
            window = counted(self.arguments.get("window") or settings.window, "token")
            segment = _SEGMENTS.get(settings.boundary, settings.boundary)
            said.append(f"A word's contexts lie within {window} of it, in the same {segment}.")
            if settings.keep_text == "counts" and (settings.min_count or 1) < 5:
                said.append("This copy has no pairs of words with under 5 uses, which moves PMI.")
        told = _IN_PROSE if steps is not _OF_WORDS else set(_IN_PROSE) - {"boundary"}
        others = [
            f"{name} {_named(value)}"
            for name, about in descriptions(Settings).items()
            if about.step and about.step in (steps or [about.step]) and name not in told
            if (value := getattr(settings, name)) != getattr(Settings, name)
        ]
        rest = (
            f"Other settings were the defaults{', but for ' if others else ''}{'; '.join(others)}."
        )
        return [*said, rest]


def _described(name: str, value: Any) -> str:
    if name == "exclude":
        listed = set(value) if isinstance(value, list | tuple) else None
        for language, code in LANGUAGE_CODES.items():
            if value in (language, code) or (listed and listed == set(stop_list(code) or ())):
                return f"the function words of {language.title()}"
    if name == "of" and isinstance(value, int):
        return f"runs of {value} words"
    return value if name == "use" else _named(value)


def _named(value: Any, most: int = _MOST_LISTED) -> str:
    if isinstance(value, Corpus):
        return f"the corpus “{value.path.stem}”" if value.path else "another corpus"
    if isinstance(value, os.PathLike):
        return f"the file “{os.path.basename(value)}”"
    if isinstance(value, Derived) and value.method in _LABELLED:
        return _LABELLED[value.method]
    if isinstance(value, Derived) or hasattr(type(value), "columns"):
        return "the labelled lines"
    if isinstance(value, Mapping):
        return _dictionary(value, most)
    if isinstance(value, list | tuple | set | pl.Series):
        names = [_named(item) for item in (sorted(value) if isinstance(value, set) else value)]
        return ", ".join(names) if len(names) <= most else f"a list of {len(names):,}"
    return f"“{getattr(value, 'text', value)}”" if isinstance(value, str | Cql) else as_cell(value)


def _dictionary(entries: Mapping[Any, Any], most: int) -> str:
    if all(isinstance(value, int | float) for value in entries.values()):
        return f"that of a dictionary of {len(entries):,} weights"
    if most < _MOST_LISTED:
        return _named(list(entries), most)
    return "the categories " + "; ".join(f"{name} ({_named(own)})" for name, own in entries.items())


def as_python(value: Any) -> str:
    """What is too long to repeat has a name, which says what to pass."""
    if isinstance(value, Derived):
        return value.call
    if isinstance(value, Corpus):
        return f"wordstats.open({value.path.name!r})" if value.path else "other_corpus"
    if isinstance(value, os.PathLike):
        return f"Path({os.path.basename(value)!r})"
    if isinstance(value, Dictionary) and value.hidden:
        whole = Dictionary(value | value.hidden, value.nested, value.is_liwc)
        return f"wordstats.dictionary({as_python(whole)}).filter({next(iter(value))!r})"
    if isinstance(value, Mapping):
        sizes = [len(own) if isinstance(own, list | tuple) else 1 for own in value.values()]
        if sum(sizes) > _MOST_LISTED or getattr(value, "is_liwc", False):
            return "your_dictionary"
        text = "{" + ", ".join(f"{n!r}: {as_python(own)}" for n, own in value.items()) + "}"
        return (
            f"wordstats.dictionary({text}, nested=True)"
            if getattr(value, "nested", False)
            else text
        )
    if isinstance(value, list | tuple | set | pl.Series):
        return (
            f"[{', '.join(map(as_python, value))}]" if len(value) <= _MOST_LISTED else "your_list"
        )
    if hasattr(type(value), "columns"):
        return "your_lines"
    if isinstance(value, duckdb.Expression):
        return repr(str(value))
    return f"wordstats.{value!r}" if isinstance(value, Cql) else repr(value)
