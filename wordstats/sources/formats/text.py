"""Plain text."""

from collections.abc import Iterator

from wordstats.sources.formats.html import html_text
from wordstats.sources.parts import Opened, Part


def read(file: Opened) -> Iterator[Part]:
    text = file.text()
    yield Part(html_text(text) if file.options.markup else text)
