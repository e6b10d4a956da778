"""SubRip and WebVTT, through webvtt-py: only what is said."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from wordstats.errors import SourceError, import_extra
from wordstats.settings.stop_lists import FUNCTION_WORDS
from wordstats.sources.parts import Opened, Part, numbered

# Styling, and sounds such as [music] or a line of (laughs).
_NOT_SAID = re.compile(r"\{\\[^}]*\}|\[[^\]]*\]|^\W*\([^)]*\)\W*$|[♪♫]", re.MULTILINE)
_LABEL = re.compile(r"^[->» ]*([^\W\d_][\w.'’-]*(?: [\w.'’#-]+){0,2}):(?!\d)", re.MULTILINE)
_ANY_LABEL = re.compile(r"([^:\n]{1,60}): ")


def read(file: Opened) -> Iterator[Part]:
    webvtt = import_extra("webvtt", "documents", "Reading subtitles")
    name, text = file.name, file.text().strip()
    try:
        kind = "vtt" if text.startswith("WEBVTT") else "srt"
        cues = webvtt.from_buffer(io.StringIO(text), format=kind) if text else []
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise SourceError(
            f"{name} is not a SubRip or WebVTT file ({error}). Save it as one."
        ) from error
    # The library passes over a cue that it cannot parse.
    if len(cues) < len(re.findall(r"\d *--> *\d.*\n *\S", text)):
        raise SourceError(
            f"{name} has cues that are not laid out as SubRip or WebVTT. Save it again."
        )
    labels = Counter(label for cue in cues for label in _LABEL.findall(cue.text))
    # Zoom starts nearly every cue with a name, which is whatever its owner typed.
    typed = Counter(found[1] for cue in cues if (found := _ANY_LABEL.match(cue.text)))
    is_a_meeting = typed.total() > max(0.9 * len(cues), 1)

    def is_a_speaker(label: str) -> bool:
        words = label.split()
        is_name = not any(word.islower() or word.lower() in FUNCTION_WORDS for word in words)
        # One capital proves nothing at the start of a line, as in `Listen: go.`
        return is_name and (len(words) > 1 or label.isupper() or labels[label] > 1)

    said: list[tuple[str | None, int, str]] = []
    shown: list[str] = []
    ended, speaker = 0, None
    for cue in cues:
        lines, speakers, speaker = [], [], cue.voice or speaker
        for number, line in enumerate(_NOT_SAID.sub("", cue.text).splitlines()):
            is_named = is_a_meeting and not number and not cue.voice
            label = (_ANY_LABEL if is_named else _LABEL).match(line)
            if label and (is_named or is_a_speaker(label[1])):
                speaker, line = label[1], line[label.end() :]
            if line.strip():
                lines.append(line.strip())
                speakers.append(speaker and html.unescape(speaker).strip())
        # Automatic captions roll: each cue starts with the last lines of the one before.
        may_roll = max(len(lines), len(shown)) > 1 and cue.start_in_seconds <= ended + 1
        sizes, ended = range(1, len(lines) + 1) if may_roll else (), cue.end_in_seconds
        repeated = max((size for size in sizes if lines[:size] == shown[-size:]), default=0)
        for who, own in groupby(
            zip(speakers[repeated:], lines[repeated:], strict=True), itemgetter(0)
        ):
            said.append(
                (who, cue.start_in_seconds, html.unescape(" ".join(text for _, text in own)))
            )
        shown = lines or shown
    turns = [list(turn) for _, turn in groupby(said, itemgetter(0))]
    texts = [_run_on("\n".join(text for *_, text in turn)) for turn in turns]
    if file.options.split != "speech" or not any(who for who, *_ in said):
        yield Part("\n".join(texts))
        return
    for number, (((who, start, _), *_), text) in enumerate(zip(turns, texts, strict=True), 1):
        yield Part(text, numbered({"speaker": who, "seconds": start}, number))


def _run_on(text: str) -> str:
    """A sentence that runs on into the next cue stays on its line."""
    return re.sub(r"(?<![.!?…])\n(?=(\w))", _line_end, text)


def _line_end(match: re.Match[str]) -> str:
    return " " if match[1].islower() else "\n"
