"""Look words up as users spell them, and say why one is not there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordstats.db.statements import sql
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


def normalized(store: Store, word: str) -> str:
    if not isinstance(word, str):
        raise SettingsError(f"Expected one word as a string, not {word!r:.80}.")
    return tokenizer(store).normalize([word])[0]


def find(store: Store, words: Sequence[str]) -> dict[str, Entry]:
    """Those of some normalised words that occur."""
    with store.runner() as runner:
        return {
            row[1]: Entry(*row) for row in runner.run(sql("queries/words/words"), words=list(words))
        }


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
    elif len(tokenizer(store).words_of([word])[0]) > 1:
        cure = "It is several tokens: list it in merge_phrases to count it as one word."
    else:
        cure = f"Did you mean {listing(near)}?" if near else "The relation `vocabulary` lists all."
    raise UnknownWordError(f"{word!r} was never seen in this corpus. {cure}")


def phrase(store: Store, query: str) -> list[Entry]:
    """The query as one word if it is one, and else as the tokens that it has."""
    word = normalized(store, query)
    if entry := find(store, [word]).get(word):
        return [entry]
    return [seen(store, token) for token in of_text(store, query) or [word]]


def of_text(store: Store, text: Words) -> list[str]:
    """The words of a text, or of a list of ready-made tokens, as this corpus would count them.

    A corpus of ready-made tokens has words that its tokenizer would split, such as `eye_NOUN`. So
    what stands between two spaces is one word if the vocabulary has it so.
    """
    splitter = tokenizer(store)
    if not isinstance(text, str):
        return splitter.words_of_tokens(as_list(text))
    chunks = splitter.normalize(text.split())
    split = splitter.words_of(text.split())
    whole = find(
        store, [chunk for chunk, parts in zip(chunks, split, strict=True) if [chunk] != parts]
    )
    if not whole:
        return splitter.words_of([text])[0]
    pieces = (
        [chunk] if chunk in whole else parts for chunk, parts in zip(chunks, split, strict=True)
    )
    return splitter.words_of_tokens(word for piece in pieces for word in piece)


def is_kept(store: Store, word: object) -> bool:
    return isinstance(word, str) and any(
        e.kept for e in find(store, [normalized(store, word)]).values()
    )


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
