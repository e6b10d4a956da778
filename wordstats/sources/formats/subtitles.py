"""SubRip and WebVTT, through webvtt-py: only what is said."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator

from wordstats.errors import SourceError, import_extra
from wordstats.settings.stop_lists import FUNCTION_WORDS
from wordstats.sources.parts import Opened, Part

# Styling, and sounds such as [music] or a line of (laughs).
_NOT_SAID = re.compile(r"\{\\[^}]*\}|\[[^\]]*\]|^\W*\([^)]*\)\W*$|[♪♫]", re.MULTILINE)
_LABEL = re.compile(r"^[->» ]*([^\W\d_][\w.'’-]*(?: [\w.'’#-]+){0,2}):(?!\d)", re.MULTILINE)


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

    def unless_a_speaker(found: re.Match[str]) -> str:
        words = found[1].split()
        is_name = not any(word.islower() or word.lower() in FUNCTION_WORDS for word in words)
        # One capital proves nothing at the start of a line, as in `Listen: go.`
        is_label = len(words) > 1 or found[1].isupper() or labels[found[1]] > 1
        return "" if is_name and is_label else found[0]

    said: list[str] = []
    shown: list[str] = []
    ended = 0
    for cue in cues:
        spoken = _LABEL.sub(unless_a_speaker, _NOT_SAID.sub("", cue.text))
        lines = [line.strip() for line in spoken.splitlines() if line.strip()]
        # Automatic captions roll: each cue starts with the last lines of the one before.
        may_roll = max(len(lines), len(shown)) > 1 and cue.start_in_seconds <= ended + 1
        sizes, ended = range(1, len(lines) + 1) if may_roll else (), cue.end_in_seconds
        repeated = max((size for size in sizes if lines[:size] == shown[-size:]), default=0)
        said.append(html.unescape(" ".join(lines[repeated:])))
        shown = lines or shown
    # A sentence that runs on into the next cue stays on its line.
    yield Part(re.sub(r"(?<![.!?…])\n(?=(\w))", _line_end, "\n".join(filter(None, said))))


def _line_end(match: re.Match[str]) -> str:
    return " " if match[1].islower() else "\n"
