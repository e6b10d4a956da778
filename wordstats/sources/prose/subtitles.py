"""SubRip and WebVTT, through webvtt-py: only what is said."""

import html
import io
import re
from pathlib import Path

from wordstats.errors import SourceError, import_extra
from wordstats.sources.decode import read_utf8
from wordstats.sources.prose import Prose

# Styling, sounds such as [music] or a line of (laughs), and the names of speakers.
_NOT_SAID = re.compile(
    r"\{\\[^}]*\}|\[[^\]]*\]|^\W*\([^)]*\)\W*$|^[- ]*[A-Z][A-Z .]+:|[♪♫]", re.MULTILINE
)


def read_subtitles(path: Path, name: str, encoding: str) -> Prose:
    webvtt = import_extra("webvtt", "documents", "Reading subtitles")
    text = read_utf8(path, encoding, name).decode().strip()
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
    said: list[str] = []
    shown: list[str] = []
    for cue in cues:
        lines = [line.strip() for line in _NOT_SAID.sub("", cue.text).splitlines() if line.strip()]
        # Automatic captions roll: each cue starts with the last line of the one before.
        is_rolling = lines[:1] == shown[-1:] and kind == "vtt" and max(len(lines), len(shown)) > 1
        said.append(html.unescape(" ".join(lines[is_rolling:])))
        shown = lines or shown
    # A sentence that runs on into the next cue stays on its line.
    return Prose(re.sub(r"(?<![.!?…])\n(?=(\w))", _line_end, "\n".join(filter(None, said))))


def _line_end(match: re.Match[str]) -> str:
    return " " if match[1].islower() else "\n"
