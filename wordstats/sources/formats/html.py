"""HTML as a browser shows it, through Lexbor, which follows the HTML5 standard."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import webencodings
from selectolax.lexbor import LexborHTMLParser

from wordstats.errors import SourceError
from wordstats.sources.decode import marked_encoding, read_text
from wordstats.sources.formats import tree
from wordstats.sources.parts import Opened, Part, described

_MARKS = tree.rule(
    """p div h1 h2 h3 h4 h5 h6 li dt dd td th blockquote pre section article main header footer
    figure figcaption caption address hr summary details table ul ol dl center form fieldset""",
    "head script style noscript template nav aside svg math iframe button select rt rp dialog",
    lines="br",
)
# XHTML may close any element with />, which HTML's rules would leave open.
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")
_FRAME = ("navigation", "banner", "contentinfo", "search", "doc-noteref")
_DEEPEST = 10_000
# All but the elements that need no closing.
_NESTING = re.compile(
    r"(?i)<(/?)(?!(?:p|br|hr|li|d[dt]|t[rdh]|img|input|meta|link|option|wbr|col|area)\b)[a-z]"
)
# The standard decodes these as the larger sets that Windows made of them. The parser's own
# detection does not, and so loses the characters that those sets added.
_SUPERSETS = {"gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949", "big5": "big5hkscs"}


def read(file: Opened) -> Iterator[Part]:
    with file.path.open("rb") as stream:
        encoding = _declared(stream.read(4096)) or file.options.encoding
    yield page(read_text(file.path, encoding, file.name))


def html_text(markup: str) -> str:
    """For cells and strings, whose own line ends stay. A `<` that nothing closes is text."""
    if "<" not in markup and "&" not in markup:
        return markup
    markup = re.sub(r"<(?![^<>]*>|!--)", "&lt;", markup)
    is_page = re.search(r"(?i)<(p|div|br)\b", markup)
    return str(
        page(markup if is_page else re.sub(r"(<[^<>]*>)|\n", lambda m: m[1] or "<br>", markup)).body
    )


def page(markup: str) -> Part:
    if re.search(r"^<\?xml|/1999/xhtml", markup[:2000]):
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup)
    _check_depth(markup)
    parsed = LexborHTMLParser(markup)
    meta = {
        (tag.get("name") or tag.get("property") or "").lower(): tag.get("content")
        for tag in (node.attributes for node in parsed.css("meta"))
    }
    dates = ("date", "dc.date", "dcterms.date", "article:published_time")
    title = parsed.css_first("head > title")
    about = described(
        None if title is None else title.text(),
        meta.get("author") or meta.get("dc.creator"),
        next(filter(None, map(meta.get, dates)), None),
    )
    roots = parsed.css("main:not(main main)") or parsed.css("body")
    return Part(tree.laid_out("".join(_pieces(roots))), about)


def _declared(start: bytes) -> str | None:
    """In the standard's order: a byte-order mark, and then what the page says."""
    if marked := marked_encoding(start):
        return marked
    text = start.decode("latin-1")
    labels = [
        tag.get("charset") or (tag.get("content") or "").lower().partition("charset=")[2]
        for tag in (node.attributes for node in LexborHTMLParser(text).css("meta"))
    ]
    labels += re.findall(r"""^<\?xml[^>]+encoding=["']([\w-]+)""", text)
    for known in filter(None, (webencodings.lookup(label.strip("\"'; ")) for label in labels)):
        # A page that could be read this far is not in UTF-16, whatever it says.
        is_wide = known.name.startswith("utf-16")
        return "utf-8" if is_wide else _SUPERSETS.get(known.name, known.codec_info.name)
    return None


def _check_depth(markup: str) -> None:
    """The parser's time grows with the square of the depth."""
    if markup.count("<") > _DEEPEST:
        steps = (-1 if slash else 1 for slash in _NESTING.findall(markup))
        if max(accumulate(steps), default=0) > _DEEPEST:
            raise SourceError(
                f"Its tags are nested over {_DEEPEST:,} deep, which is the limit. Save it as text."
            )


def _pieces(roots: list[Any]) -> Iterator[str]:
    """A stack of its own, since a page can be nested deeper than Python's is."""
    waiting: list[tuple[Any, bool, bool]] = [(root, False, False) for root in reversed(roots)]
    while waiting:
        node, in_pre, in_article = waiting.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            yield node.text_content.replace("\n", tree.LINE if in_pre else " ")
        elif node.is_element_node and (mark := _mark(node, in_article)) != tree.UNSEEN:
            yield mark
            within = (
                in_pre or node.tag == "pre",
                in_article or node.tag in ("article", "section", "main", "blockquote"),
            )
            children = [mark, *reversed(list(node.iter(include_text=True)))]
            waiting += [(child, *within) for child in children]


def _mark(node: Any, in_article: bool) -> str:
    given = node.attributes
    is_hidden = "hidden" in given or "display:none" in (given.get("style") or "").replace(" ", "")
    is_frame = given.get("role") in _FRAME or (node.tag in ("header", "footer") and not in_article)
    if is_hidden or is_frame or given.get("epub:type") == "noteref" or _is_note_mark(node):
        return tree.UNSEEN
    return _MARKS(node, node.tag)


def _is_note_mark(node: Any) -> bool:
    """A raised link, written either way round."""
    inner = {"sup": "a", "a": "sup"}.get(node.tag)
    found = inner and node.css_first(inner)
    return bool(found and found.text().strip("[]() ") == node.text().strip("[]() "))
