"""Plain text."""

from collections.abc import Iterator

from wordstats.sources.decode import read_utf8
from wordstats.sources.formats.html import html_text
from wordstats.sources.parts import Opened, Part


def read(file: Opened) -> Iterator[Part]:
    text = read_utf8(file.path, file.options.encoding, file.name).decode()
    yield Part(html_text(text) if file.options.markup else text)
