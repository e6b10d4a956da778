"""Tagged text, as word/TAG or word_TAG, and perhaps /lemma. Each line is a sentence."""

import re
from collections.abc import Iterator

from wordstats.sources.parts import NotTextError, Opened, Part, sentence_of, tagged_token

# The Penn Treebank's brackets around noun phrases, and its rules between stories.
_LAYOUT = re.compile(r"[\[\]]|={5,}")
_TAGGED = re.compile(r"\S+?[/_]([A-Za-z.,:;()`'$*+|#-][\w$*+|`'-]{0,11})(?:/\S+)?")


def is_tagged(start: str) -> bool:
    chunks = [chunk for chunk in start.split() if not _LAYOUT.fullmatch(chunk)]
    tags = [found[1] for chunk in chunks if (found := _TAGGED.fullmatch(chunk))]
    # A list of paths or of names with underscores hardly repeats its endings.
    repeats = len(set(tags)) < 0.7 * len(tags) or all(tag == tag.upper() for tag in tags)
    return len(chunks) > 3 and len(tags) > 0.85 * len(chunks) and repeats


def read(file: Opened) -> Iterator[Part]:
    text = file.text()
    if re.search(r"(?m)^\[ .* \] *$", text):
        # The Penn Treebank gives each phrase a line, so its sentences end at their stops.
        text = re.sub(r"(/\.(?: +\S+/(?:''|\)))* |={5,})", r"\1\n", " ".join(text.split()) + " ")
    lines = [[c for c in line.split() if not _LAYOUT.fullmatch(c)] for line in text.splitlines()]
    chunks = [chunk for line in lines for chunk in line]
    uses = {mark: sum(mark in chunk[1:-1] for chunk in chunks) for mark in "/_"}
    mark, tagged = max(uses.items(), key=lambda use: use[1])
    has_lemmas = len(chunks) > 1 and all(chunk.count(mark) > 1 for chunk in chunks)
    if tagged < 0.8 * len(chunks):
        raise NotTextError(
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
