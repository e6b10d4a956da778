"""Cut the text of a document into parts: at a pattern, at speakers' names, or into articles."""

import calendar
import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any

import polars as pl

from wordstats.errors import SettingsError, counted, listing, warn
from wordstats.sources.documents import BATCH_ROWS, Documents, text_columns
from wordstats.sources.options import ReadOptions
from wordstats.sources.parts import Part, filled_from, metadata_columns, numbered, one_line

_NAME = r"[^\W\d_][\w.'’-]*"
_TURN = re.compile(
    rf"^[ \t]*(?:\[?[\d:.]+\]?[ \t]+)?(?P<speaker>{_NAME}(?: (?:{_NAME}|\d+)){{0,3}})"
    r"(?: \([^()\n]*\))?:(?=\s)",
    re.MULTILINE,
)
_ARTICLE_END = re.compile(r"(?im)^\s*(?:End of Document|\d+ of \d+ DOCUMENTS?)\s*$")
_DAY = re.compile(r"([A-Z][a-z]+) (\d{1,2}), (\d{4})|(\d{1,2}) ([A-Z][a-z]+),? (\d{4})")
_SEASONS = "|".join([*calendar.month_name[1:], "Spring", "Summer", "Autumn", "Fall", "Winter"])
_ISSUE = re.compile(rf"(?:(?:{_SEASONS})\b[ ,/-]*)+(\d{{4}})(?:, .*)?")
_FIELD = re.compile(r"(?i)(Section|Byline|Length|Dateline|Highlight): *(.*)")
_AFTER_BODY = re.compile(
    r"(Classification|Graphic)$|(Load-Date|LOAD-DATE|LANGUAGE|GRAPHIC|PUBLICATION-TYPE):"
)


def split(batches: Iterable[Documents], options: ReadOptions) -> Iterator[Documents]:
    """Cuts the documents that their format's reader left whole."""
    uncut: list[str] = []

    def parts(documents: Documents, how: str) -> Iterator[tuple[int, Part]]:
        for row, text in enumerate(documents.texts["text"]):
            found = _cut(text, how)
            if (first := next(found, None)) is None:
                uncut.append(documents.about["source_path"][row] or "the source")
            for number, part in enumerate(chain([first or Part(text)], found), 1):
                yield row, Part(part.body, numbered(part.about, number))

    for documents in batches:
        if options.split is None or documents.is_split:
            yield documents
            continue
        if "sentences" in documents.texts or documents.texts["given_tokens"].count():
            raise SettingsError(
                f"This source cannot be cut at {options.split!r}: it brings its own tokens.",
                "With {split}, only XML, vertical files and CHAT can be cut, by their own "
                "structure.",
            )
        rows = parts(documents, options.split)
        while batch := list(islice(rows, BATCH_ROWS)):
            own = metadata_columns([part.about for _, part in batch], options)
            inherited = documents.about[[row for row, _ in batch]]
            taken = {column.name.lower() for column in own}
            yield Documents(
                text_columns(pl.Series([part.body for _, part in batch], dtype=pl.String)),
                inherited.drop(n for n in inherited.columns if n.lower() in taken).with_columns(
                    filled_from(column, inherited) for column in own
                ),
                documents.share_read,
                text_column=documents.text_column,
            )
    if uncut and (options.is_given("split") or len(uncut) > 1):
        warn(
            f"There is nothing to cut at in {counted(len(uncut), 'document')}, so each stays "
            f"whole: {listing(list(dict.fromkeys(uncut)))}.",
            "Check {split}.",
        )


def _cut(text: str, how: str) -> Iterator[Part]:
    if how == "article":
        yield from _articles(text)
    elif how == "speech":
        yield from _at(filter(_is_a_name, _TURN.finditer(text)), text)
    elif how.startswith("pattern:"):
        yield from _at(re.finditer(how.removeprefix("pattern:"), text, re.MULTILINE), text)


def _is_a_name(turn: re.Match[str]) -> bool:
    first, *rest = turn["speaker"].split()
    small = {word for word in rest if word.islower()} - {"van", "von", "de", "der", "la", "du"}
    return not first.islower() and not small


def _at(matches: Iterator[re.Match[str]], text: str) -> Iterator[Part]:
    """A match is a heading, and no text. What comes before the first is a part without one."""
    if (first := next(matches, None)) is None:
        return
    if before := text[: first.start()].strip():
        yield Part(before)
    for match, following in pairwise(chain([first], matches, [None])):
        assert match is not None
        body = text[match.end() : following.start() if following else None]
        yield Part(body.strip(), {n: one_line(value) for n, value in match.groupdict().items()})


def _articles(text: str) -> Iterator[Part]:
    """As Nexis exports them, today and in its older plain text."""
    pieces = _ARTICLE_END.split(text.replace("\u00a0", " "))
    is_older = bool(re.search(r"(?im)^\s*1 of \d+ DOCUMENTS?\s*$", text))
    for piece in pieces[is_older:] if len(pieces) > 1 else ():
        cut = r"\n\s*\n" if is_older else r"\n"
        if lines := list(filter(None, map(one_line, re.split(cut, piece)))):
            yield _article(lines, is_older)


def _article(lines: list[str], is_older: bool) -> Part:
    fields = [(n, found) for n, line in enumerate(lines) if (found := _FIELD.fullmatch(line))]
    if "Body" in lines:
        start = lines.index("Body") + 1
    else:
        start = max((n + 1 for n, _ in fields if n < 12), default=0)
    stop = next((n for n in range(start, len(lines)) if _AFTER_BODY.match(lines[n])), None)
    about: dict[str, Any] = {}
    # The first article comes after a list of them all, so its date is the last before its body.
    header_end = next((n for n, _ in reversed(fields) if n < start), start)
    for place in reversed(range(header_end)):
        day, issue = _day(lines[place]), _ISSUE.fullmatch(lines[place])
        if (year := day.year if day else issue and int(issue[1])) and place:
            title = lines[place + 1 if is_older else max(place - 2, 0)]
            about = {"headline": title, "title": title, "publication": lines[place - 1]}
            about |= {"date": day, "year": year}
            break
    named = {found[1].lower(): found[2] for n, found in fields if n < start}
    about |= {"section": named.get("section"), "author": named.get("byline")}
    return Part("\n\n".join(lines[start:stop]), about)


def _day(line: str) -> datetime.date | None:
    if found := _DAY.match(line):
        month, day, year = found.group(1, 2, 3) if found[1] else found.group(5, 4, 6)
        with suppress(ValueError):
            return datetime.datetime.strptime(f"{day} {month} {year}", "%d %B %Y").date()
    return None
