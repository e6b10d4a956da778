"""Look words up as users spell them, and say why one is not there."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.arguments import Words, as_list
from wordstats.db import matrix
from wordstats.db.statements import Fragment, sql, table
from wordstats.db.store import Store
from wordstats.db.writing import literal
from wordstats.errors import SettingsError, UnknownWordError, counted, listing
from wordstats.settings import checked
from wordstats.text.advice import UNSPLIT_SENTENCES, look_like_sentences
from wordstats.text.tokenize import Tokenizer

# Up to here, loading all words takes as long as five look-ups in the file.
_MOST_TOKENS_TO_LOAD = 20_000_000
_HYPHEN = re.compile(r"(?<=[\w*?])-(?=[\w*?])")


@dataclass(frozen=True)
class Entry:
    word_id: int
    word: str
    frequency: int
    document_count: int
    kept: bool
    is_context: bool


def vocabulary_of(store: Store) -> "Vocabulary":
    return store.loaded("vocabulary", lambda: Vocabulary(store))


class Vocabulary:
    """That of a large corpus is loaded only for a question that needs all its words."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.tokenizer = Tokenizer(store.settings)
        self._entries: dict[str, Entry] = {}

    @cached_property
    def table(self) -> pl.DataFrame:
        """Every word, in the matrix's order: the commonest first."""
        with self._store.runner() as runner:
            words = runner.frame(table("vocabulary"))
        return words.sort(["frequency", "word"], descending=[True, False])

    @cached_property
    def _is_kept(self) -> dict[str, bool]:
        return dict(zip(self.table["word"].to_list(), self.table["kept"].to_list(), strict=True))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._is_kept.get(self.normalized(word), False)

    def rows_for(self, words: pl.Series) -> pl.DataFrame:
        return words.to_frame("word").join(self.table, "word", maintain_order="left")

    def places_of(self, word_ids: pl.Series) -> NDArray[np.int32]:
        """For every word id, its place among these, or -1."""
        return matrix.places(word_ids, self.table["word_id"].to_numpy().max())

    def normalize(self, words: Iterable[str]) -> list[str]:
        return self.tokenizer.normalize(words)

    def wildcards_apart(self, query: str) -> str:
        """`self-assur*` is two tokens, unless words of this corpus have hyphens."""
        if not (re.search(r"[*?]", query) and _HYPHEN.search(query)) or self._has_hyphens:
            return query
        return " ".join(c if "|" in c else _HYPHEN.sub(" ", c) for c in query.split())

    @cached_property
    def _has_hyphens(self) -> bool:
        return self.table["word"].str.contains(r"\w-\w").any()

    def word_list(self, name: str, given: object) -> list[str]:
        """An argument that is some words, a file of them or a language's stop words, or None."""
        return self.normalize(() if given is None else checked(name, given, list) or ())

    def normalized(self, word: str) -> str:
        if not isinstance(word, str):
            raise SettingsError(f"Expected one word as a string, not {word!r:.80}.")
        return self.normalize([word])[0]

    def find(self, words: Sequence[str]) -> dict[str, Entry]:
        """Those of some normalised words that occur."""
        if missing := [word for word in dict.fromkeys(words) if word not in self._entries]:
            if self._store.tokens <= _MOST_TOKENS_TO_LOAD:
                rows = self.table.filter(pl.col("word").is_in(missing)).rows()
            else:
                # Written out, a list is a filter on the scan, which is twice as fast as a join.
                rows = self._run("entries", words=Fragment(", ".join(map(literal, missing))))
            self._entries.update({row[1]: Entry(*row) for row in rows})
        return {word: self._entries[word] for word in words if word in self._entries}

    def splits(self, words: Sequence[str]) -> dict[str, list[list[str]]]:
        """For those of some normalised words that a parser split: the tokens of each way."""
        found: dict[str, list[list[str]]] = {}
        if self._store.layers["written"]:
            for word, tokens in self._run("splits", words=list(words)):
                found.setdefault(word, []).append(tokens)
        return found

    def lemmas(self, forms: Sequence[str]) -> dict[str, str]:
        """The commonest lemma of each of some normalised forms that occur."""
        return dict(self._run("lemmas", words=list(forms)))

    def seen(self, word: str) -> Entry:
        word = self.normalized(word)
        if entry := self.find([word]).get(word):
            return entry
        raise self._never_seen(word)

    def _never_seen(self, word: str) -> UnknownWordError:
        """Its `suggestions` are the words that may have been meant."""
        store, suggestions = self._store, []
        cause, cure = f"{word!r} was never seen in this corpus.", ""
        tokens = self.splits([word]).get(word, self.tokenizer.words_of([word]))[0]
        if look_like_sentences(store.sizes):
            cure = UNSPLIT_SENTENCES
        elif store.settings.unit == "lemma" and (lemma := self.lemmas([word]).get(word)):
            cause += f" It counts lemmas, and this is a form of {lemma!r}."
            cure, suggestions = "A CQL pattern finds forms.", [lemma]
        elif len(tokens) > 1:
            cause = f"{word!r} is several tokens in this corpus ({listing(tokens)})."
            cure = (
                "This needs one, so ask for one of them, or list the phrase in {merge_phrases}. "
                "A concordance, a frequency and collocates take it as it is."
            )
        elif suggestions := self._spelt_like(word):
            cause += f" Did you mean {listing(suggestions)}?"
        else:
            cure = "The relation `vocabulary` lists all."
        if store.is_unindexed and store.layers["pos"]:
            cure = f"{cure} If the parser split it, run {{update()}} to find such words.".strip()
        error = UnknownWordError(cause, cure)
        error.suggestions = suggestions
        return error

    def _spelt_like(self, word: str) -> list[str]:
        missing = sql("queries/hits/named_words", words=[word], word_ids=[], frequencies=[])
        return [spelling for (spelling,) in self._run("near_spellings", missing=missing)]

    def kept(self, word: str) -> Entry:
        entry, settings = self.seen(word), self._store.settings
        if entry.kept:
            return entry
        occurs = f"{entry.word!r} occurs {counted(entry.frequency, 'time')}"
        change: dict[str, Any]
        if entry.word in self.normalize(settings.stop_words or ()):
            cause, change = f"{entry.word!r} is a stop word", {"stop_words": None}
        elif entry.frequency < (settings.min_count or 1):
            rule = f"words that occur {settings.min_count:,} times or more"
            cause = f"{occurs}, and this corpus keeps {rule}"
            change = {"min_count": entry.frequency}
        else:
            rule = f"the {settings.max_words:,} commonest words"
            cause, change = f"{occurs}, and is not among {rule}", {"max_words": None}
        cure = "Run {update()} to keep it." if settings.has_text else "Run {build()} to keep it."
        if settings.keep_text == "counts":
            raise UnknownWordError(f"{cause}.", "Only a copy with the text can tell more.")
        raise UnknownWordError(f"{cause}.", cure, **change)

    def context(self, word: str) -> Entry:
        entry = self.kept(word)
        if not entry.is_context:
            raise UnknownWordError(
                f"{entry.word!r} is kept, but is not among this corpus's contexts.",
                "Choose one of those, or run {update()} to make every kept word a context.",
                contexts=None,
            )
        return entry

    def without_vector(self, word: str, space: str) -> UnknownWordError:
        entry = self.kept(word)
        if not self._run("row_total", word_id=entry.word_id)[0][0]:
            return UnknownWordError(
                f"{entry.word!r} is without any context: no kept word stands within its window.",
                "Widen {window} or {boundary}, or keep more words.",
            )
        return UnknownWordError(
            f"{entry.word!r} has a zero vector in the {space} space: no context of it counts "
            "there.",
            "Try {space}, more {dimensions} or a lower {shift}. If the build warned that memory "
            "held only the commonest words' vectors, build with a higher {memory_limit}.",
            space="counts",
        )

    def of_passage(self, text: Words) -> list[str]:
        """The words of a text, or of a list of ready-made tokens, as this corpus would count them.

        A corpus of ready-made tokens has words that its tokenizer would split, such as `eye_NOUN`.
        So what stands between two spaces is one word if the vocabulary has it so.
        """
        splitter = self.tokenizer
        if isinstance(text, str):
            found, *cuts = splitter.words_of([text, *text.split()])
            chunks = zip(self.normalize(text.split()), cuts, strict=True)
            pieces = [([chunk] if chunk in self._is_kept else cut, cut) for chunk, cut in chunks]
            if any(taken != cut for taken, cut in pieces):
                found = splitter.words_of_tokens(word for taken, _ in pieces for word in taken)
        else:
            found = splitter.words_of_tokens(as_list(text))
        known = self.lemmas(found) if self._store.settings.unit == "lemma" else {}
        return [known.get(word, word) for word in found]

    def _run(self, name: str, **values: object) -> list[tuple[Any, ...]]:
        with self._store.runner() as runner:
            return runner.run(sql(f"queries/vocabulary/{name}", **values))
