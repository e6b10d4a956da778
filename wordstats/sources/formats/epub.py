"""EPUB: the chapters of its spine, in order."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from wordstats.errors import SourceError, listing, warn
from wordstats.sources.archives import MAX_DOCUMENT_UNPACKED_BYTES, opened_zip
from wordstats.sources.formats import html, tree
from wordstats.sources.parts import Opened, Part, described, paragraphs


def read(file: Opened) -> Iterator[Part]:
    with opened_zip(file.path, file.name, MAX_DOCUMENT_UNPACKED_BYTES) as archive:
        container = tree.parsed(archive.read("META-INF/container.xml"), file.name)
        index = next((root.get("full-path") for root in container.iter("{*}rootfile")), "")
        package = tree.parsed(archive.read(index), file.name)
        folder = posixpath.dirname(index)
        names = [posixpath.normpath(posixpath.join(folder, unquote(f))) for f in _spine(package)]
        present = set(archive.namelist())
        chapters = {name: archive.read(name) if name in present else b"" for name in names}
    try:
        pages = {name: chapter.decode("utf-8-sig") for name, chapter in chapters.items()}
    except UnicodeError as error:
        raise SourceError(
            f"{file.name} has copy protection, or is not UTF-8. Convert it first."
        ) from error
    if cut := [name for name, page in pages.items() if not re.search("(?i)</(html|svg)>", page)]:
        warn(f"{file.name} has chapters that are missing or cut short: {listing(cut)}.")
    texts = (str(html.page(page).body) for page in pages.values())
    yield Part(paragraphs(texts), described(*tree.title_and_author(package), _published(package)))


def _spine(package: Any) -> list[str]:
    items = {item.get("id"): item for item in package.iter("{*}item")}
    refs = [ref for ref in package.iter("{*}itemref") if ref.get("linear") != "no"]
    chapters = [items[ref.get("idref")] for ref in refs]
    return [c.get("href", "") for c in chapters if "nav" not in c.get("properties", "").split()]


def _published(package: Any) -> str | None:
    by_event = {tree.attributes(d).get("event"): d.text for d in package.iter("{*}date")}
    # Project Gutenberg gives the day on which it put a book online.
    is_reissue = "gutenberg.org" in (tree.first_text(package, "identifier") or "")
    events = ["original-publication", *([] if is_reissue else ["publication", None])]
    return next(filter(None, map(by_event.get, events)), None)
