"""Plain text, and what is saved under its name: a chat, a tagged text, or something unreadable."""

import re
from collections.abc import Iterator

from wordstats.errors import note
from wordstats.sources.cleaning import clean
from wordstats.sources.formats import html, meetings, tagged, whatsapp
from wordstats.sources.parts import NotTextError, Opened, Part, described

# How some files start whose markup would be counted as words.
_UNKNOWN = re.compile(
    r"""\s*(?:<\?xml|\{\\rtf|%PDF-|%!PS|\\documentclass|File type = "ooText|\[Script Info\]"""
    r"|From \S+ \w{3} \w{3} |(?:Return-Path|Received|Delivered-To|MIME-Version|Message-ID): "
    r"|From: .*\n(?:Sent|Date|To): "
    r"|BEGIN:V(?:CARD|CALENDAR)|WEBVTT|@UTF8|@Begin|TY  - |@(?:article|book)\{)"
)
_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n(?:---|\.\.\.)\n")
# What Pandoc and GitHub add to Markdown: footnotes, citations, callouts, tick boxes and attributes.
_EXTENSIONS = re.compile(
    r"\[\^[\w-]+\]:?|\[-?@[^\]\n]+\]|\[!\w+\]"
    r"|(?<=[-*] )\[[ xX]\]|(?<=[)\]])\{[^}\n]*\}"
)
_START = 2000


def read(file: Opened) -> Iterator[Part]:
    text, options = file.text(), file.options
    start = text[:_START]
    if options.input_format == "text":
        yield Part(clean(text, options.markup))
    elif _UNKNOWN.match(start):
        raise NotTextError(
            f"{file.name} starts with {start.strip()[:20]!r}, so it is no plain text.",
            "Give it the suffix of its format, convert it, or count it as it stands with "
            "{input_format}.",
            input_format="text",
        )
    elif whatsapp.is_a_chat(start):
        note("Read {} as WhatsApp exports them.", "chat")
        yield from whatsapp.messages(text, file)
    elif meetings.is_a_transcript(start):
        note("Read {} as Zoom and Teams save them.", "transcript")
        yield from meetings.turns(text, file)
    elif tagged.is_tagged(start):
        note("Read {} as tagged text.", "file")
        yield from tagged.read(file)
    else:
        yield Part(clean(text, options.markup), _of_gutenberg(start))


def read_markdown(file: Opened) -> Iterator[Part]:
    text = file.text()
    if file.options.markup != "none":
        text = _EXTENSIONS.sub("", _FRONT_MATTER.sub("", text))
        from markdown_it import MarkdownIt  # slow to import

        text = str(html.page(MarkdownIt().enable("table").render(text)).body)
    yield Part(text)


def _of_gutenberg(start: str) -> dict[str, object]:
    if "Project Gutenberg" not in start[:300]:
        return {}
    title, author = (re.search(rf"(?m)^{name}: (.*)", start) for name in ("Title", "Author"))
    return described(title[1] if title else None, author[1] if author else None, None)
