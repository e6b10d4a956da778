"""Vertical files, as CWB and Sketch Engine take them: a token a line, amid tags for structure."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from wordstats.errors import SourceError
from wordstats.sources.parts import Opened, Part, sentence_of, tagged_token
from wordstats.text.parses import Sentence, Token

_TAG = re.compile(r"<(/?)([A-Za-z_][\w.:-]*)(\s[^\t]*?)?(/?)>\s*")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_DECLARED = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#\d+|#x[0-9a-fA-F]+);")
_DOCUMENTS, _SENTENCES = ("doc", "text"), ("s", "sentence")
_SYNONYMS = {"upos": "pos", "xpos": "tag", "msd": "feats", "deprel": "relation", "hw": "lemma"}
_SYNONYMS |= {"dephead": "head", "form": "word", "ner": "entity"}


def read(file: Opened) -> Iterator[Part]:
    columns = _columns(file)
    cuts = (*_DOCUMENTS, *file.options.split_elements)
    document, parts = _Document(), 0
    above: list[tuple[str, dict[str, str]]] = []
    for number, line in _lines(file):
        if tag := _TAG.fullmatch(line):
            is_end, name, written, is_empty = tag.groups()
            if name in cuts and not is_empty:
                about = {key: value for _, given in above for key, value in given.items()}
                if sentences := document.finished():
                    parts += 1
                    yield Part(
                        sentences, about | ({"part": parts} if file.options.split_elements else {})
                    )
                if is_end or name in dict(above):
                    del above[[*dict(above), name].index(name) :]
                above += [] if is_end else [(name, _attributes(written or ""))]
            else:
                document.meet(name, is_start=not is_end and not is_empty)
        elif not line.strip():
            document.end_sentence()
        elif not line.startswith(("<!--", "<?xml", "<!DOCTYPE")):
            cells = line.split("\t")
            if len(cells) != len(columns) and (len(cells) > 1 or " " in line.strip()):
                raise SourceError(
                    f"{file.name}, line {number:,}: {len(cells)} columns, where there should be "
                    f"{len(columns)} ({', '.join(columns)}).",
                    "Correct it, or name the {columns}.",
                )
            document.add(dict(zip(columns, map(_unescaped, cells), strict=False)))
    if sentences := document.finished():
        yield Part(sentences, {key: value for _, given in above for key, value in given.items()})


def _lines(file: Opened) -> Iterator[tuple[int, str]]:
    """Several tags on one line come one by one."""
    for number, line in enumerate(file.lines(), 1):
        is_tags = "><" in line and "\t" not in line and line[0] == "<"
        for piece in re.split("(?<=>)(?=<)", line) if is_tags else [line]:
            yield number, piece


class _Document:
    def __init__(self) -> None:
        self._sentences: list[Sentence] = []
        self._tokens: list[Token] = []
        self._spaces: list[bool] = []
        self._wholes: dict[int, str | None] = {}
        self._has_glue = self._is_glued = self._in_sentence = False

    def meet(self, name: str, is_start: bool) -> None:
        if name == "g":
            self._has_glue = self._is_glued = True
        elif name in _SENTENCES or (not self._in_sentence and name in ("p", "u", "sp", "head")):
            self.end_sentence()
            self._in_sentence = is_start and name in _SENTENCES

    def add(self, cells: dict[str, str]) -> None:
        given = {name: cell for name, cell in cells.items() if cell not in ("", "_")}
        if "lempos" in given:
            given["lemma"] = re.sub(r"-\w$", "", given["lempos"])
        if written := given.get("written"):
            is_rest = written == "+" and bool(self._tokens)
            self._wholes[len(self._tokens)] = None if is_rest else written
        head = int(given["head"]) - 1 if given.get("head", "").isdecimal() else -1
        token = tagged_token(cells["word"], given)
        self._tokens.append(token._replace(head=head if head >= 0 else None))
        self._spaces.append(not self._is_glued)
        self._is_glued = False
        if not self._in_sentence and token.form in (".", "!", "?"):
            self.end_sentence()

    def end_sentence(self) -> None:
        size = len(self._tokens)
        tokens = [t if (t.head or 0) < size else t._replace(head=None) for t in self._tokens]
        if tokens:
            spaces = self._spaces if self._has_glue else None
            self._sentences.append(sentence_of(tokens, spaces, self._wholes))
        self._tokens, self._spaces, self._wholes = [], [], {}

    def finished(self) -> list[Sentence]:
        self.end_sentence()
        found, self._sentences = self._sentences, []
        return found


def _columns(file: Opened) -> list[str]:
    start = list(islice(file.lines(), 2000))
    declared = next(filter(None, map(_DECLARED.match, start)), None)
    if names := file.options.columns or (declared and declared[1].split()):
        columns = [_SYNONYMS.get(name, name) for name in (n.strip("/").lower() for n in names)]
        return columns if "word" in columns else ["word", *columns[1:]]
    rows = [line.lower().split("\t") for line in start if "\t" in line and line[0] != "<"]
    width = len(rows[0]) if rows else 1
    if width == 1 and sum(" " in line for line in start if line[:1] != "<") > len(start) / 3:
        raise SourceError(f"{file.name} has spaces between its columns. Put tabs there.")
    # A lemma is often the word itself, and a tag hardly ever.
    rows = [[cell.strip("|") for cell in row] for row in rows]
    alike = [sum(r[0].isalpha() and r[at : at + 1] == r[:1] for r in rows) for at in (1, 2)]
    if width > 3 or alike[0] > max(alike[1], len(rows) / 10):
        raise SourceError(
            f"{file.name} does not declare its columns, and they are not word, tag and lemma.",
            "Name them as {columns}, such as word,lemma,tag; `_` is one to pass over.",
        )
    is_lempos = width == 3 and all(re.search(r".-[a-z]$", row[-1]) for row in rows)
    return ["word", "tag", "lempos" if is_lempos else "lemma"][:width]


def _attributes(written: str) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(written)
    return {name: _unescaped(v[1:-1] if v[0] in "\"'" else v) for name, v in pairs}


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
