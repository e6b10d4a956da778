"""HTML, XML, TEI, Word, OpenDocument and EPUB: the text of a tree, through lxml."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from wordstats.errors import SourceError
from wordstats.sources.archives import MAX_DOCUMENT_UNPACKED_BYTES, opened_zip
from wordstats.sources.decode import read_utf8
from wordstats.sources.prose import Prose, paragraphs

# What stands around an element's text. None leaves the element out.
Rule = Callable[[Any, str], str | None]
_BLOCK, _LINE, _JOIN = "\ufdd0", "\ufdd1", "\ufdd2"  # non-characters, which no text has
_CHARSET = re.compile(rb"""(?i)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""")


def _rule(blocks: str, unseen: str = "", spaces: str = "", lines: str = "") -> Rule:
    kinds = {_BLOCK: blocks, None: unseen, " ": spaces, _LINE: lines}
    by_name = {name: mark for mark, names in kinds.items() for name in names.split()}
    return lambda _, name: by_name.get(name, "")


_HTML = _rule(
    """p div h1 h2 h3 h4 h5 h6 li dt dd td th blockquote pre section article main header footer
    figcaption caption address hr summary""",
    "head script style noscript template nav aside svg math iframe button select rt rp dialog",
    lines="br",
)
_TEI = _rule(
    "p l lg head ab item cell sp stage div u byline dateline salute signed",
    "teiHeader note fw del speaker figDesc",
    "lb pb cb w",
)
_WORD = _rule("p", "del moveFrom instrText Fallback pPr rt posOffset align", "tab", "br cr")
_OPEN_DOCUMENT = _rule(
    "p h", "note annotation tracked-changes table-of-content title desc", "s tab", "line-break"
)


def html_text(markup: str) -> str:
    """For cells and strings, whose own line ends stay."""
    if "<" not in markup and "&" not in markup:
        return markup
    is_page = re.search(r"(?i)<(p|div|br)\b", markup)
    return _html(markup if is_page else markup.replace("\n", "<br>"), "a text with markup").text


def read_html(path: Path, name: str, encoding: str) -> Prose:
    with path.open("rb") as stream:
        declared = _CHARSET.search(stream.read(2048))
    own = declared[1].decode().lower() if declared and encoding == "utf-8" else encoding
    # The HTML standard reads these labels so.
    own = {"iso-8859-1": "cp1252", "us-ascii": "cp1252", "latin1": "cp1252"}.get(own, own)
    try:
        return _html(read_utf8(path, own, name).decode(), name)
    except LookupError as error:
        raise SourceError(f"{name} declares the unknown encoding {own!r}. Name another.") from error


def read_xml(path: Path, name: str, encoding: str) -> Prose:
    data = path.read_bytes()
    if not _CHARSET.search(data[:200]) and encoding != "utf-8":
        data = re.sub(rb"^<\?xml.*?\?>", b"", read_utf8(path, encoding, name))
    root = _xml(data, name)
    if not _name(root).startswith(("TEI", "teiCorpus")):
        return Prose(_text([root], _generic), *_dublin_core(root))
    dates = [
        *root.iterfind(".//{*}sourceDesc//{*}date"),
        *root.iterfind(".//{*}teiHeader//{*}date"),
    ]
    return Prose(
        _text([b for b in root.iter("{*}body") if not any(b.iterancestors("{*}body"))], _tei),
        _first(root, "titleStmt/{*}title"),
        _first(root, "titleStmt/{*}author"),
        next((date.get("when") or date.text for date in dates), None),
    )


def read_word(path: Path, name: str, _encoding: str) -> Prose:
    with opened_zip(path, name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        links = _xml(archive.read("_rels/.rels"), name)
        parts = {link.get("Type").rsplit("/")[-1]: link.get("Target").lstrip("/") for link in links}
        body = _xml(archive.read(parts["officeDocument"]), name)
        about = (
            _xml(archive.read(parts["core-properties"]), name)
            if "core-properties" in parts
            else None
        )
    for hyphen in body.iter("{*}noBreakHyphen"):
        hyphen.text = "-"
    # Only these elements hold text; white space elsewhere is the markup's own.
    for element in body.iter("*"):
        element.tail, element.text = (
            None,
            element.text if _name(element) in ("t", "noBreakHyphen") else None,
        )
    return Prose(_text([body], _WORD), *(() if about is None else _dublin_core(about)))


def read_open_document(path: Path, name: str, _encoding: str) -> Prose:
    with opened_zip(path, name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        body = _xml(archive.read("content.xml"), name).findall("{*}body")
        has_about = "meta.xml" in archive.namelist()
        about = _dublin_core(_xml(archive.read("meta.xml"), name)) if has_about else ()
    return Prose(_text(body, _OPEN_DOCUMENT), *about)


def read_epub(path: Path, name: str, _encoding: str) -> Prose:
    with opened_zip(path, name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        container = _xml(archive.read("META-INF/container.xml"), name)
        index = next((file.get("full-path") for file in container.iter("{*}rootfile")), "")
        package = _xml(archive.read(index), name)
        items = {item.get("id"): item for item in package.iter("{*}item")}
        spine = [
            items[ref.get("idref")]
            for ref in package.iter("{*}itemref")
            if ref.get("linear") != "no"
        ]
        files = dict.fromkeys(
            item.get("href", "")
            for item in spine
            if "nav" not in item.get("properties", "").split()
        )
        folder = posixpath.dirname(index)
        chapters = [
            archive.read(posixpath.normpath(posixpath.join(folder, unquote(f)))) for f in files
        ]
    try:
        # XHTML may close <title/> or <script/> in a way that HTML's rules would leave open.
        pages = [
            re.sub(r"<(title|script|style)\b[^>]*/>", "", c.decode("utf-8-sig")) for c in chapters
        ]
    except UnicodeError as error:
        raise SourceError(
            f"{name} has copy protection, or is not UTF-8. Convert it first."
        ) from error
    return Prose(paragraphs(_html(page, name).text for page in pages), *_dublin_core(package))


def _html(markup: str, name: str) -> Prose:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if fatal := parser.error_log.filter_from_fatals():
        raise SourceError(f"Cannot read {name} ({fatal[0].message.strip()}). Simplify its markup.")
    if root is None:
        return Prose("")
    meta = {
        (m.get("name") or m.get("property") or "").lower(): m.get("content")
        for m in root.iter("meta")
    }
    dates = ("date", "dc.date", "dcterms.date", "article:published_time")
    return Prose(
        _text(root.xpath("//main[not(ancestor::main)]") or [root], _page),
        root.findtext("head/title"),
        meta.get("author") or meta.get("dc.creator"),
        next(filter(None, map(meta.get, dates)), None),
    )


def _xml(data: bytes, name: str) -> Any:
    # Its defaults refuse deep nesting and runaway entities. It reads no other file and no network.
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(
            f"{name} is not well-formed XML: {error.msg}. Correct it there."
        ) from error


def _page(element: Any, name: str) -> str | None:
    is_frame = name in ("header", "footer") and not any(
        _name(above) in ("article", "section", "main", "blockquote")
        for above in element.iterancestors()
    )
    is_hidden = "hidden" in element.attrib or "display:none" in element.get("style", "").replace(
        " ", ""
    )
    is_navigation = element.get("role") in ("navigation", "banner", "contentinfo", "search")
    return None if is_frame or is_hidden or is_navigation else _HTML(element, name)


def _tei(element: Any, name: str) -> str | None:
    # Of the readings in a <choice>, the editor's.
    if name in ("sic", "orig", "abbr") and _name(element.getparent()) == "choice":
        return None
    return _JOIN if element.get("break") == "no" else _TEI(element, name)


def _generic(element: Any, _name: str) -> str:
    """An element amid text is part of it. Any other stands apart."""
    parent = element.getparent()
    around = (
        ()
        if parent is None
        else (parent.text, element.tail, getattr(element.getprevious(), "tail", None))
    )
    return "" if any(text and text.strip() for text in around) else _BLOCK


def _text(roots: list[Any], rule: Rule) -> str:
    parts = []
    for root in roots:
        walk = etree.iterwalk(root, ("start", "end"), tag="*")
        for event, element in walk:
            mark = rule(element, _name(element))
            if event == "end":
                parts += [
                    mark or "" if mark != _LINE else "",
                    "" if element is root else element.tail or "",
                ]
            elif mark is None:
                walk.skip_subtree()
            else:
                parts += [mark, element.text or ""]
        parts.append(_BLOCK)
    text = re.sub(rf"-?\s*{_JOIN}+\s*", "", re.sub(r"[ \t\r\n]+", " ", "".join(parts)))
    return paragraphs(re.sub(f" ?{_LINE} ?", "\n", text).split(_BLOCK))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _first(root: Any, *paths: str) -> str | None:
    found = (" ".join(e.itertext()) for path in paths for e in root.iterfind(f".//{{*}}{path}"))
    return next(filter(str.strip, found), None)


def _dublin_core(root: Any) -> tuple[str | None, str | None, str | None]:
    return (
        _first(root, "title"),
        _first(root, "initial-creator", "creator", "author"),
        _first(root, "created", "creation-date", "date"),
    )
