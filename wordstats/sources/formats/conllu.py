"""CoNLL-U files, through the package conllu."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from conllu.parser import parse_token_and_metadata

from wordstats.errors import SourceError
from wordstats.sources.parts import Opened, Part
from wordstats.text.parses import Sentence, Token

_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
# These stay as they are written, so that an odd one does no harm.
_AS_WRITTEN = dict.fromkeys(("feats", "deps", "xpos"), lambda line, place: line[place])


def read(file: Opened) -> Iterator[Part]:
    """`# newdoc` starts a document, and `# meta::year = 1990` after it is metadata."""
    parsers: Any = {
        "metadata_parsers": {"newdoc": lambda key, _: (key, "")},
        "field_parsers": _AS_WRITTEN,
    }
    sentences: list[Sentence] = []
    about: dict[str, str | None] = {}
    for is_sentence, lines in groupby(_checked_lines(file), lambda line: bool(line.strip())):
        if not is_sentence:
            continue
        sentence = parse_token_and_metadata("".join(lines), _FIELDS, **parsers)
        said = sentence.metadata
        if (not sentences and not about) or {"newdoc", "newdoc id"} & said.keys():
            if sentences:
                yield Part(sentences, about)
            own = {key[6:]: value for key, value in said.items() if key.startswith("meta::")}
            sentences, about = [], {"name": said.get("newdoc id"), **own}
        if sentence:
            sentences.append(_sentence(sentence))
    yield Part(sentences, about)


def _checked_lines(file: Opened) -> Iterator[str]:
    """The library does not say where it fails, and takes a short line for a whole one."""
    expected = 1
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            expected = 1
        elif not line.startswith("#"):
            cells = line.split("\t")
            is_word = cells[0] == str(expected)
            is_other = re.fullmatch(r"[1-9]\d*-\d+|\d+\.[1-9]\d*", cells[0])
            expected += is_word
            is_whole = len(cells) == len(_FIELDS) and re.fullmatch(r"0|[1-9]\d*|_", cells[6])
            if not is_whole or not (is_word or is_other):
                raise SourceError(
                    f"{file.name}, line {number:,}: not CoNLL-U. A token has ten fields with tabs "
                    "between, numbered from 1; an empty line ends a sentence. Correct the line."
                )
        yield line + "\n"


def _sentence(rows: Any) -> Sentence:
    """The parts of a multiword token are the tokens, and each spans the whole of it."""
    text, tokens, span, covered = "", [], (0, 0), 0
    words = sum(isinstance(row["id"], int) for row in rows)
    for row in rows:
        is_word = isinstance(row["id"], int)
        if not is_word and row["id"][1] == ".":
            continue
        if not is_word or row["id"] > covered:
            span = len(text), len(text) + len(row["form"])
            text += row["form"]
            if (row["misc"] or {}).get("SpaceAfter") != "No":
                text += " "
            covered = row["id"] if is_word else row["id"][2]
        if is_word:
            lemma, pos, relation, tag, feats = (
                None if row[field] == "_" else row[field]
                for field in ("lemma", "upos", "deprel", "xpos", "feats")
            )
            head = row["head"] - 1 if 0 < (row["head"] or 0) <= words else None
            entity = _entity(row["misc"] or {})
            tokens.append(Token(row["form"], lemma, pos, head, relation, *span, tag, feats, entity))
    return Sentence(text.rstrip(" "), "\n", tokens)


def _entity(misc: dict[str, str | None]) -> str | None:
    """From a label such as B-PER, under the keys that Stanza, spaCy and NorNE write."""
    for key, label in misc.items():
        if key.lower() in ("ner", "ne", "name") and label and label != "O":
            return re.sub("^[BIESLU]-", "", label)
    return None
