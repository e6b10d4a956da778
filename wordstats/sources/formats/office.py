"""Word and OpenDocument: the body as it prints, without notes or a table of contents."""

from collections.abc import Iterator
from typing import Any

from wordstats.sources.archives import MAX_DOCUMENT_UNPACKED_BYTES, opened_zip
from wordstats.sources.formats import tree
from wordstats.sources.parts import Opened, Part, described, file_date

_WORD = tree.rule("p", "del moveFrom instrText Fallback pPr rPr rt", "tab", "br cr")
_OPEN_DOCUMENT = tree.rule(
    "p h", "note annotation tracked-changes table-of-content title desc", "s tab", "line-break"
)


def read_word(file: Opened) -> Iterator[Part]:
    with opened_zip(file.path, file.name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        links = tree.parsed(archive.read("_rels/.rels"), file.name)
        parts = {link.get("Type").rsplit("/")[-1]: link.get("Target").lstrip("/") for link in links}
        body = tree.parsed(archive.read(parts["officeDocument"]), file.name)
        about = archive.read(parts["core-properties"]) if "core-properties" in parts else b"<a/>"
    for element in body.iter("*"):
        element.text, element.tail = _own_text(element), None
    # The title and author of an export are those of no article in it.
    own = {} if file.options.split == "article" else _about(tree.parsed(about, file.name))
    yield Part(tree.text_of([body], _in_word), own)


def read_open_document(file: Opened) -> Iterator[Part]:
    with opened_zip(file.path, file.name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        body = tree.parsed(archive.read("content.xml"), file.name).findall("{*}body")
        about = archive.read("meta.xml") if "meta.xml" in archive.namelist() else b"<a/>"
    yield Part(tree.text_of(body, _OPEN_DOCUMENT), _about(tree.parsed(about, file.name)))


def _about(properties: Any) -> dict[str, Any]:
    made = tree.first_text(properties, "created", "creation-date", "date")
    return described(*tree.title_and_author(properties), None) | file_date(made)


def _own_text(element: Any) -> str | None:
    """Few elements hold text; white space elsewhere is the markup's own."""
    name = tree.name_of(element)
    if name == "symEx":  # an emoji
        return chr(int(tree.attributes(element).get("char", "20"), 16))
    return {"t": element.text, "noBreakHyphen": "-"}.get(name)


def _in_word(element: Any, name: str) -> str:
    def value(path: str) -> str:
        found = element.find(path)
        return "" if found is None else tree.attributes(found).get("val", "true")

    is_hidden = name == "r" and value("{*}rPr/{*}vanish") in ("true", "1", "on")
    is_contents = (name == "p" and value("{*}pPr/{*}pStyle").upper().startswith("TOC")) or (
        name == "sdt" and value("{*}sdtPr//{*}docPartGallery") == "Table of Contents"
    )
    return tree.UNSEEN if is_hidden or is_contents else _WORD(element, name)
