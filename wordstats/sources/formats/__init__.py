"""A file for each format that is not a table. Its `read` takes an `Opened`, and yields `Part`s.

To add a format, write that file, name it here, and give its suffixes in sources/files.py.
"""

from collections.abc import Callable, Iterable

from wordstats.sources.formats import (
    chat,
    conllu,
    epub,
    html,
    office,
    pdf,
    subtitles,
    tagged,
    text,
    vertical,
    xml,
)
from wordstats.sources.parts import Opened, Part

READERS: dict[str, Callable[[Opened], Iterable[Part]]] = {
    "text": text.read,
    "markdown": text.read_markdown,
    "pdf": pdf.read,
    "word": office.read_word,
    "opendocument": office.read_open_document,
    "html": html.read,
    "xml": xml.read,
    "epub": epub.read,
    "subtitles": subtitles.read,
    "conllu": conllu.read,
    "vertical": vertical.read,
    "tagged": tagged.read,
    "chat": chat.read,
}
# These yield documents while they read, and so may fail after some have been counted.
STREAMED = ("conllu", "vertical")
