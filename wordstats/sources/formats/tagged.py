"""Tagged text, as word/TAG or word_TAG, and perhaps /lemma. Each line is a sentence."""

import re
from collections.abc import Iterator

from wordstats.errors import SourceError
from wordstats.sources.parts import Opened, Part, sentence_of, tagged_token

# The Penn Treebank's brackets around noun phrases, and its rules between stories.
_LAYOUT = re.compile(r"[\[\]]|={5,}")


class NotTaggedError(SourceError):
    """Such as the README that comes with a corpus."""


def read(file: Opened) -> Iterator[Part]:
    text = file.text()
    lines = [[c for c in line.split() if not _LAYOUT.fullmatch(c)] for line in text.splitlines()]
    chunks = [chunk for line in lines for chunk in line]
    uses = {mark: sum(mark in chunk[1:-1] for chunk in chunks) for mark in "/_"}
    mark, tagged = max(uses.items(), key=lambda use: use[1])
    has_lemmas = len(chunks) > 1 and all(chunk.count(mark) > 1 for chunk in chunks)
    if tagged < 0.8 * len(chunks):
        raise NotTaggedError(
            f"{file.name} is not tagged text: only {tagged:,} of its {len(chunks):,} words are "
            "written as word/TAG or word_TAG. Read it as text."
        )

    def token(chunk: str) -> tuple[str, dict[str, str | None]]:
        chunk, _, lemma = chunk.rpartition(mark) if has_lemmas else (chunk, "", "")
        form, _, tag = chunk.rpartition(mark)
        return (
            (form.replace("\\/", "/"), {"tag": tag, "lemma": lemma or None})
            if form and tag
            else (chunk, {})
        )

    yield Part([sentence_of([tagged_token(*token(c)) for c in line]) for line in lines if line])
