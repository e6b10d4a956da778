"""The text of a tree of markup, given a rule for what each element does to it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from wordstats.errors import SourceError
from wordstats.sources.parts import paragraphs

# What stands around an element's text. They are non-characters, which no text has.
BLOCK, LINE, JOIN = "\ufdd0", "\ufdd1", "\ufdd2"
# An element that is left out, with or without a space in its place.
UNSEEN, GAP = "\ufdd3", "\ufdd4"
Rule = Callable[[Any, str], str]


def rule(blocks: str, unseen: str = "", spaces: str = "", lines: str = "", gaps: str = "") -> Rule:
    kinds = {BLOCK: blocks, UNSEEN: unseen, " ": spaces, LINE: lines, GAP: gaps}
    by_name = {name: mark for mark, names in kinds.items() for name in names.split()}
    return lambda _, name: by_name.get(name, "")


def parsed(data: bytes, name: str) -> Any:
    # Its defaults refuse deep nesting and runaway entities. It reads no other file and no network.
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(
            f"{name} is not well-formed XML: {error.msg}. Correct it there."
        ) from error


def pieces(root: Any, marks: Rule, whole: Iterable[str] = ()) -> Iterator[Any]:
    """Its text and its marks, in order. An element with one of the names `whole` comes as it is."""
    walk = etree.iterwalk(root, ("start", "end"), tag="*")
    for event, element in walk:
        name = name_of(element)
        mark = BLOCK if element is root else marks(element, name)
        if event == "end":
            yield "" if mark in (UNSEEN, GAP) or name in whole else mark
            yield "" if element is root else element.tail or ""
        elif mark in (UNSEEN, GAP) or name in whole:
            walk.skip_subtree()
            yield {UNSEEN: "", GAP: " "}.get(mark, element)
        else:
            yield mark + (element.text or "")


def text_of(roots: Iterable[Any], marks: Rule) -> str:
    return laid_out("".join(piece for root in roots for piece in pieces(root, marks)))


def laid_out(marked: str) -> str:
    text = re.sub(r"[ \t\r\n]+", " ", marked)
    if JOIN in text:
        text = re.sub(rf"-? ?{JOIN}+ ?", "", text)
    return paragraphs(re.sub(f" ?{LINE}[ {LINE}]*", "\n", text).split(BLOCK))


def name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value.strip() for name, value in element.attrib.items()}


def first_text(root: Any, *paths: str) -> str | None:
    found = (" ".join(e.itertext()) for path in paths for e in root.iterfind(f".//{{*}}{path}"))
    return next(filter(str.strip, found), None)


def title_and_author(root: Any) -> tuple[str | None, str | None]:
    """As Dublin Core and its kin name them."""
    return first_text(root, "title"), first_text(root, "initial-creator", "creator", "author")
