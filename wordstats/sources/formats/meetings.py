"""The transcripts that Zoom and Teams save as plain text: a name and a time above each turn."""

import re
from collections.abc import Iterator
from itertools import groupby

from wordstats.sources.parts import Opened, Part, numbered, paragraphs

_HEADING = re.compile(
    r"(?m)^(\[[^\]\n]{1,60}\] |[^\W\d][^\n.!?:]{0,59}?(?: {2,}|\t))((?:\d+:)?\d?\d:\d\d) *\r?\n"
)


def is_a_transcript(start: str) -> bool:
    return bool(_HEADING.match(start.lstrip())) and len(_HEADING.findall(start)) > 1


def turns(text: str, file: Opened) -> Iterator[Part]:
    _, *pieces = _HEADING.split(text.lstrip())
    said = list(zip(pieces[::3], pieces[1::3], map(str.strip, pieces[2::3]), strict=True))
    if file.options.split != "speech":
        yield Part(paragraphs(words for *_, words in said))
        return
    by_speaker = groupby(said, lambda caption: caption[0].strip("[] \t"))
    for number, (speaker, captions) in enumerate(by_speaker, 1):
        _, times, words = zip(*captions, strict=True)
        seconds = sum(int(part) * 60**n for n, part in enumerate(reversed(times[0].split(":"))))
        yield Part("\n".join(words), numbered({"speaker": speaker, "seconds": seconds}, number))
