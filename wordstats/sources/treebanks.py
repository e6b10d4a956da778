"""CoNLL-U files, through the package conllu."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import conllu
import polars as pl

from wordstats.errors import SourceError
from wordstats.parses import Sentence, Token
from wordstats.sources.documents import Documents, parsed_texts

_TOKENS_A_BATCH = 300_000
_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
# These stay as they are written, so that an odd one does no harm.
_AS_WRITTEN = dict.fromkeys(("feats", "deps", "xpos"), lambda line, place: line[place])


def read_conllu(path: Path, name: str) -> Iterator[Documents]:
    """`path` is UTF-8 with plain line ends. `# newdoc` starts a document."""
    lines, lines_read = _checked_lines(path, name), 0
    documents: list[list[Sentence]] = []
    names: list[str | None] = []
    size = 0
    with path.open(encoding="utf-8") as stream:
        parsers: Any = {
            "metadata_parsers": {"newdoc": lambda key, _: (key, "")},
            "field_parsers": _AS_WRITTEN,
        }
        for sentence in conllu.parse_incr(stream, _FIELDS, **parsers):
            if not documents or {"newdoc", "newdoc id"} & sentence.metadata.keys():
                if size > _TOKENS_A_BATCH:
                    yield _batch(documents, names, name, lines_read / lines)
                    documents, names, size = [], [], 0
                documents.append([])
                names.append(sentence.metadata.get("newdoc id"))
            documents[-1].append(_sentence(sentence))
            size += len(sentence)
            lines_read += len(sentence) + len(sentence.metadata) + 1
    yield _batch(documents or [[]], names or [None], name, 1)


def _checked_lines(path: Path, name: str) -> int:
    """The library does not say where it fails, and takes a short line for a whole one."""
    expected = number = 1
    with path.open(encoding="utf-8") as stream:
        for number, line in enumerate(stream, 1):
            if not line.strip():
                expected = 1
            elif not line.startswith("#"):
                cells = line.rstrip("\n").split("\t")
                is_word = cells[0] == str(expected)
                is_other = re.fullmatch(r"[1-9]\d*-\d+|\d+\.[1-9]\d*", cells[0])
                expected += is_word
                if (
                    len(cells) != len(_FIELDS)
                    or not (is_word or is_other)
                    or not re.fullmatch(r"0|[1-9]\d*|_", cells[6])
                ):
                    raise SourceError(
                        f"{name}, line {number:,}: not CoNLL-U. A token has ten fields with tabs "
                        "between, numbered from 1; an empty line ends a sentence. Correct the line."
                    )
    return number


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
            text += row["form"] + " " * ((row["misc"] or {}).get("SpaceAfter") != "No")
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


def _batch(
    documents: list[list[Sentence]], names: list[str | None], path: str, share: float
) -> Documents:
    about = pl.DataFrame({"source_path": path, "name": pl.Series(names, dtype=pl.String)})
    return Documents(parsed_texts(documents), about if any(names) else about.drop("name"), share)
