"""Lists and dictionaries as people type them into a box."""

import re
from typing import Any

from wordstats.corpus import Corpus
from wordstats.errors import QueryError, UnknownWordError, collected_warnings
from wordstats.syntax.cql import cql

_ENTRY = re.compile(r"""(?:\[(?:"[^"]*"|[^]])*\]|\{[^}]*\}|"[^"]*"|“[^”]*”|[^,;，、])+""")
_WORD = re.compile(r""""[^"]*"|“[^”]*”|\S+""")
_QUOTED = re.compile(r""""([^"]*)"|“([^”]*)”|'([^']*)'|‘([^’]*)’""")


def query_of(text: str, corpus: Corpus) -> Any:
    """Whatever has a square bracket is CQL. Quotation marks only say that a phrase is one."""
    if text in corpus:
        return text
    if "[" in text or "<s>" in text or "</s>" in text:
        return cql(text)
    quoted = _QUOTED.fullmatch(text)
    return text[1:-1] if quoted and text[1:-1].strip() else text


def listed(text: str, corpus: Corpus) -> list[Any]:
    """Without commas, several words are one entry only if the corpus has them as a phrase."""
    entries = [entry.strip() for entry in _ENTRY.findall(text) if entry.strip()]
    if len(entries) == 1 and "[" not in text and not _is_a_phrase(entries[0], corpus):
        entries = _WORD.findall(entries[0])
    return [query_of(entry, corpus) for entry in entries]


def dictionary(text: str, corpus: Corpus) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for line in filter(str.strip, text.splitlines()):
        if not (named := re.fullmatch(r"\s*([^:：\[]*[^:：\[\s])\s*[:：](.*)", line)):
            raise QueryError(f"Write each category as “war: army, navy”, not as {line!r:.60}.")
        found.setdefault(named[1], []).extend(listed(named[2], corpus))
    return found


def _is_a_phrase(text: str, corpus: Corpus) -> bool:
    if " " not in text or re.search('["“]', text) or not corpus.settings.has_text:
        return False
    try:
        with collected_warnings():
            return bool(corpus.frequency(text, punctuation="stop", across=False)["frequency"][0])
    except UnknownWordError:
        return False
