"""Look words up as users spell them, and say why one is not there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError, UnknownWordError, counted, listing
from wordstats.text.advice import UNSPLIT_SENTENCES, look_like_sentences
from wordstats.text.tokenize import Tokenizer

Words = str | Iterable[str]


@dataclass(frozen=True)
class Entry:
    word_id: int
    word: str
    frequency: int
    document_count: int
    kept: bool
    is_context: bool
    row_total: float


def tokenizer(store: Store) -> Tokenizer:
    return store.loaded("tokenizer", lambda: Tokenizer(store.settings))


def as_list(words: Words) -> list[str]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not listed or not all(isinstance(word, str) for word in listed):
        raise SettingsError(f"Expected a word or a list of words, not {words!r:.80}.")
    return listed


def paired(a: Words, b: Words) -> tuple[list[str], list[str]]:
    """Two lists of one length. A lone word goes with each word of the other side."""
    first, second = as_list(a), as_list(b)
    if len(first) != len(second) and not isinstance(a, str) and not isinstance(b, str):
        raise SettingsError(
            f"The two lists are paired word by word, but have {len(first):,} and {len(second):,} "
            "words. Make them equally long, or give one word and a list."
        )
    size = max(len(first), len(second))
    return first * (size // len(first)), second * (size // len(second))


def normalized(store: Store, word: str) -> str:
    if not isinstance(word, str):
        raise SettingsError(f"Expected one word as a string, not {word!r:.80}.")
    return tokenizer(store).normalize([word])[0]


def find(store: Store, words: Sequence[str]) -> dict[str, Entry]:
    """Those of some normalised words that occur."""
    # One question looks its words up several times.
    known: dict[str, Entry] = store.loaded("entries", dict)
    if missing := [word for word in words if word not in known]:
        with store.runner() as runner:
            rows = runner.run(sql("queries/words/words"), words=missing)
        known.update({row[1]: Entry(*row) for row in rows})
    return {word: known[word] for word in words if word in known}


def seen(store: Store, word: str) -> Entry:
    word = normalized(store, word)
    if entry := find(store, [word]).get(word):
        return entry
    with store.runner() as runner:
        near = [
            spelling for (spelling,) in runner.run(sql("queries/words/near_spellings"), word=word)
        ]
    if look_like_sentences(store.sizes):
        cure = UNSPLIT_SENTENCES
    elif store.settings.unit == "lemma" and (lemma := lemmas(store, [word]).get(word)):
        cure = f"It counts lemmas, and this is a form of {lemma!r}. A cql() query finds forms."
    elif len(tokenizer(store).words_of([word])[0]) > 1:
        cure = "It is several tokens: list it in merge_phrases to count it as one word."
    else:
        cure = f"Did you mean {listing(near)}?" if near else "The relation `vocabulary` lists all."
    raise UnknownWordError(f"{word!r} was never seen in this corpus. {cure}")


def lemmas(store: Store, forms: Sequence[str]) -> dict[str, str]:
    """The commonest lemma of each of some normalised forms that occur."""
    with store.runner() as runner:
        return dict(runner.run(sql("queries/words/lemmas"), words=list(forms)))


def of_passage(store: Store, text: Words) -> list[str]:
    """Running text in the corpus's unit."""

    def load() -> frozenset[str]:
        with store.runner() as runner:
            return frozenset(runner.frame(rows_of("vocabulary"))["word"])

    # Passages come by the thousand, and a query for each would take longer than its search.
    found = of_text(store, text, store.loaded("all words", load))
    known = lemmas(store, found) if store.settings.unit == "lemma" else {}
    return [known.get(word, word) for word in found]


def of_text(store: Store, text: Words, vocabulary: frozenset[str] | None = None) -> list[str]:
    """The words of a text, or of a list of ready-made tokens, as this corpus would count them.

    A corpus of ready-made tokens has words that its tokenizer would split, such as `eye_NOUN`. So
    what stands between two spaces is one word if the vocabulary has it so.
    """
    splitter = tokenizer(store)
    if not isinstance(text, str):
        return splitter.words_of_tokens(as_list(text))
    chunks = splitter.normalize(text.split())
    split = splitter.words_of(text.split())
    doubtful = [chunk for chunk, parts in zip(chunks, split, strict=True) if [chunk] != parts]
    whole = find(store, doubtful) if vocabulary is None else vocabulary.intersection(doubtful)
    if not whole:
        return splitter.words_of([text])[0]
    pieces = (
        [chunk] if chunk in whole else parts for chunk, parts in zip(chunks, split, strict=True)
    )
    return splitter.words_of_tokens(word for piece in pieces for word in piece)


def is_kept(store: Store, word: object) -> bool:
    def load() -> frozenset[str]:
        with store.runner() as runner:
            return frozenset(runner.frame(sql("storage/matrix_axes"))["word"])

    return isinstance(word, str) and normalized(store, word) in store.loaded("kept words", load)


def kept(store: Store, word: str) -> Entry:
    entry = seen(store, word)
    if entry.kept:
        return entry
    settings, occurs = store.settings, f"{entry.word!r} occurs {counted(entry.frequency, 'time')}"
    change: dict[str, object]
    if entry.word in tokenizer(store).normalize(settings.stop_words or ()):
        cause, change = f"{entry.word!r} is a stop word", {"stop_words": None}
    elif entry.frequency < (settings.min_count or 1):
        rule = f"words that occur {settings.min_count:,} times or more (min_count)"
        cause = f"{occurs}, and this corpus keeps {rule}"
        change = {"min_count": entry.frequency}
    else:
        cause = f"{occurs}, and is not among the {settings.max_words:,} commonest words (max_words)"
        change = {"max_words": None}
    cure = (
        store.how_to_update(**change) if settings.keep_text else "Build again with other settings"
    )
    raise UnknownWordError(f"{cause}.\n{cure} to keep it.")


def context(store: Store, word: str) -> Entry:
    entry = kept(store, word)
    if not entry.is_context:
        raise UnknownWordError(
            f"{entry.word!r} is kept, but is not among this corpus's `contexts`. "
            "Choose one of those, or update that setting."
        )
    return entry


def without_vector(store: Store, word: str, space: str) -> UnknownWordError:
    entry = kept(store, word)
    if not entry.row_total:
        return UnknownWordError(
            f"{entry.word!r} is without any context: no kept word stands within its window. "
            "Widen the window or the boundary, or keep more words."
        )
    return UnknownWordError(
        f"{entry.word!r} has a zero vector in the {space} space: no context of it counts there. "
        "Try the counts space, more dimensions, or a lower shift."
    )
