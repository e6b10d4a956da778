"""Take out of plain text what is no part of it: a licence, tags, entities and colour codes."""

import dataclasses
import html.entities
import re

import polars as pl

from wordstats.errors import note
from wordstats.sources.documents import Documents
from wordstats.sources.formats.html import html_text

_GUTENBERG = r"(?im)^[ \t]*\*\*\* ?{} OF (?:THE|THIS) PROJECT GUTENBERG[^*]{{0,500}}\*\*\*.*$"
_START, _END = (re.compile(_GUTENBERG.format(word)) for word in ("START", "END"))
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_BLOCK = r"p|div|br|li|ul|ol|h[1-6]|tr|td|th|table|blockquote|hr"
_TAG = re.compile(
    rf"(?i)</?(?:({_BLOCK})|a|b|i|u|em|strong|span|font|sub|sup|img|code|pre)"
    r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']++)(?:\s+[\w-]++(?!=))*)*\s*/?>"""
)
_PAGE = re.compile(r"(?i)\s*<(!doctype html|html|body)\b")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MAY_NEED_IT = r"&#?[A-Za-z0-9]+;|</[A-Za-z]|<(?i:br|p|hr|img)[ />]|\x1b\[|\*\*\* ?(?i:start)"


def cleaned(documents: Documents, markup: str | None) -> Documents:
    """For the rows of a table and the items of a list."""
    if markup == "none" or "sentences" in documents.texts:
        return documents
    texts, is_text = documents.texts["text"], documents.texts["given_tokens"].is_null()
    rows = (is_text if markup else is_text & texts.str.contains(_MAY_NEED_IT)).arg_true()
    new = pl.Series([clean(text, markup) for text in texts.gather(rows)], dtype=pl.String)
    return dataclasses.replace(
        documents, texts=documents.texts.with_columns(texts.clone().scatter(rows, new))
    )


def clean(text: str, markup: str | None) -> str:
    if markup == "none":
        return text
    read = html_text(text) if markup or _PAGE.match(text) else _without_markup(text)
    note("Read the tags, entities or colour codes in {} as such.", "document", read != text)
    return without_licence(read)


def without_licence(text: str) -> str:
    if "***" not in text or not (start := _START.search(text)):
        return text
    note("Left out Project Gutenberg's header and licence in {}.", "document")
    end = _END.search(text, start.end())
    return text[start.end() : end.start() if end else None].strip("\r\n")


def _without_markup(text: str) -> str:
    """Only what can be nothing else, since `a <b` and `AT&T` are text."""
    if re.search(r"</[A-Za-z]|<(?i:br|p|hr|img)[ />]", text):
        text = _TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    # A post is often escaped twice.
    text = _ENTITY.sub(_character, text.replace("&amp;amp;", "&amp;").replace("&amp;#", "&#"))
    return _COLOUR.sub("", text)


def _character(entity: re.Match[str]) -> str:
    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if is_known else entity[0]
