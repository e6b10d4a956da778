"""PDF, through PDFium. A PDF has lines and pages, which are put together again as paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from wordstats.errors import SourceError, counted, import_extra, listing, warn
from wordstats.sources.parts import Opened, Part, described, file_date, paragraphs

_BROKEN_WORD = re.compile(r"(\w+)[-‐\u00ad] *\n\s*(\w+)")
_CONJUNCTIONS = ("and", "or", "und", "oder", "et", "ou", "och", "og")
_SENTENCE_END = re.compile(r"""[.!?:。！？؟।]["'”’»)\s]*$""")


def read(file: Opened) -> Iterator[Part]:
    pdfium, name = import_extra("pypdfium2", "documents", "Reading PDF files"), file.name

    def text_of(number: int) -> str:
        try:
            return str(pdf[number].get_textpage().get_text_range(errors="replace"))
        except pdfium.PdfiumError:
            return ""

    try:
        with file.path.open("rb") as stream, pdfium.PdfDocument(stream) as pdf:
            about, pages = pdf.get_metadata_dict(), list(map(text_of, range(len(pdf))))
    except pdfium.PdfiumError as error:
        raise SourceError(
            f"Cannot read {name} ({error}) It is damaged, or has a password. Save a new copy."
        ) from error
    if blank := [number for number, page in enumerate(pages, 1) if not page.strip()]:
        warn(
            f"{name} has no text on {len(blank):,} of its {counted(len(pages), 'page')} "
            f"({listing(blank)}). They are empty, damaged or scanned; put a scan through OCR (such "
            "as ocrmypdf) first."
        )
    # PDFium marks a hyphen at a line's end, and leaves that line end out.
    lines = [re.sub("[\x02\ufffe]", "-\n", page).replace("\0", "").splitlines() for page in pages]
    text = _dehyphenated("\n".join(_without_running_heads(lines)))
    own = described(about["Title"], about["Author"], None) | file_date(about["CreationDate"])
    yield Part(_unwrapped(text.split("\n")), own)


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """Page numbers, and a first or last line that most pages repeat."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line).strip("-– ")

    pages = [[line.strip() for line in page if line.strip()] for page in pages]
    seen = Counter(edge for page in pages for edge in set(map(shape, page[:1] + page[-1:])))
    running = {"0", "0/0"} | {
        edge for edge, times in seen.items() if times >= max(3, len(pages) * 0.4)
    }
    return [
        line
        for page in pages
        for place, line in enumerate(page)
        if not (place in (0, len(page) - 1) and len(page) > 1 and shape(line) in running)
    ]


def _dehyphenated(text: str) -> str:
    """The hyphen stays before a capital or a digit, and where the text itself prefers it."""
    uses = Counter(re.findall(r"\w+(?:-\w+)?", text.lower()))

    def mended(match: re.Match[str]) -> str:
        hyphenated, joined = f"{match[1]}-{match[2]}", match[1] + match[2]
        if match[2] in _CONJUNCTIONS and not uses[joined.lower()]:
            return f"{match[1]}- {match[2]}"  # pre- and post-war
        is_name = match[2][0].isupper() and not match[1].isupper()
        is_number = match[1][-1].isdigit() or match[2][0].isdigit()
        stays = is_name or is_number or uses[hyphenated.lower()] > uses[joined.lower()]
        return hyphenated if stays else joined

    return _BROKEN_WORD.sub(mended, text)


def _unwrapped(lines: list[str]) -> str:
    """A paragraph ends at a line that is short, or is not quite full and ends a sentence."""
    full = np.quantile([len(line) for line in lines], 0.75)
    found = [""]
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        found[-1] += line + " "
        is_short = len(line) < full * (0.85 if _SENTENCE_END.search(line) else 0.6)
        if is_short and not following[:1].islower():
            found.append("")
    return paragraphs(found)
