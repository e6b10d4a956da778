"""Tell from the first batches of text how much time and disk a build will need."""

import math
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wordstats.building.progress import Progress
from wordstats.building.tokenizing import Tokenized
from wordstats.db.resources import Resources
from wordstats.errors import ResourceError, warn
from wordstats.errors.cures import Cure
from wordstats.settings import Settings
from wordstats.sources.files import InputFile
from wordstats.sources.formats import READERS

# These are from English Wikipedia on two cores (docs/benchmarks.md), at a window of 5.
_FILE_BYTES_A_TOKEN = 10  # beside the text itself
_SCRATCH_BYTES_A_TOKEN = 22
_COUNTING_SECONDS_A_TOKEN = 1.05e-6
_FITTING_SECONDS_A_TOKEN = 0.4e-6  # for each space
_KEPT_WORDS_FACTOR, _KEPT_WORDS_POWER = 4.2, 0.59
# Enough text to judge by, or as long as a slow parser may take before the person is told.
_SAMPLE_TOKENS, _SAMPLE_SECONDS = 3_000_000, 20
_SECONDS_WORTH_TELLING = 60


class Forecast:
    def __init__(
        self, settings: Settings, resources: Resources, progress: Progress, target: Path | None
    ) -> None:
        self._settings, self._resources = settings, resources
        self._progress, self._target = progress, target

    def watching(
        self, parts: Iterable[Tokenized], files: Sequence[InputFile]
    ) -> Iterator[Tokenized]:
        """Pass the parts on. A source that cannot tell its size is judged once it has been read."""
        free = shutil.disk_usage(self._target.parent).free if self._target else math.inf
        started = time.monotonic()
        # Elsewhere, the share of the bytes that has been read says little of the text that is left.
        is_uniform = len({file.path.suffix for file in files}) <= 1 and all(
            file.kind == "text" or file.kind not in READERS for file in files
        )
        tokens = text_bytes = 0
        has_judged = False
        for part in parts:
            tokens += len(part.tokens.codes)
            text_bytes += int(part.segments["text"].str.len_bytes().sum())
            seconds, share = time.monotonic() - started, part.share_read
            is_enough = tokens >= _SAMPLE_TOKENS or seconds >= _SAMPLE_SECONDS
            # The share is that of a whole batch of documents, which its last part completes.
            if is_enough and share and part.about is not None and not has_judged:
                has_judged = True
                self._check_disk(tokens / share, text_bytes / share, free, is_sure=is_uniform)
                self._tell(tokens / share, text_bytes / share, seconds / share - seconds)
            yield part
        if not has_judged:
            self._check_disk(tokens, text_bytes, free, is_sure=True)
            self._tell(tokens, text_bytes, 0)

    def _check_disk(self, tokens: float, text_bytes: float, free: float, is_sure: bool) -> None:
        file_bytes = self._file_bytes(tokens, text_bytes)
        needed = file_bytes + _SCRATCH_BYTES_A_TOKEN * tokens
        if free >= needed:
            return
        cause = (
            f"This build needs about {_size(needed)} of disk, of which "
            f"{_size(file_bytes)} stay as the corpus, and {_size(free)} are free."
        )
        cure = Cure(
            "Free some space, or write to another disk. With {keep_text} or {dimensions}, "
            "the file is smaller.",
            {"keep_text": False, "dimensions": 0},
        )
        # The estimate is rough, so only a disk that cannot even hold most of the file is refused.
        if is_sure and free < 0.75 * file_bytes:
            raise ResourceError(cause, cure)
        warn(cause, cure, lasting=False)

    def _tell(self, tokens: float, text_bytes: float, reading_seconds: float) -> None:
        settings = self._settings
        spaces = len(settings.spaces) if settings.dimensions != 0 else 0
        each = _COUNTING_SECONDS_A_TOKEN + spaces * _FITTING_SECONDS_A_TOKEN
        # Twice the cores do not halve the time, nor does twice the window double it.
        factor = (2 / self._resources.workers) ** 0.7 * (settings.window / 5) ** 0.7
        seconds = reading_seconds + tokens * each * factor
        if seconds >= _SECONDS_WORTH_TELLING:
            self._progress.say(
                f"There are about {_rounded(tokens / 1e6)} million tokens. Expect about "
                f"{_duration(seconds)}, a file of {_size(self._file_bytes(tokens, text_bytes))}, "
                f"and {_size(_SCRATCH_BYTES_A_TOKEN * tokens)} more of disk meanwhile."
            )

    def _file_bytes(self, tokens: float, text_bytes: float) -> float:
        settings = self._settings
        words = int(
            min(_KEPT_WORDS_FACTOR * tokens**_KEPT_WORDS_POWER, settings.max_words or tokens)
        )
        vectors = 4 * words * settings.dimensions_for(words) * len(settings.spaces)
        # Without the text, the stored pairs take about as much room as tokens and index would.
        return vectors + _FILE_BYTES_A_TOKEN * tokens + (text_bytes if settings.has_text else 0)


def _rounded(number: float) -> str:
    """To two digits, since no more are known."""
    return f"{float(f'{number:.2g}'):,g}"


def _size(size: float) -> str:
    return f"{_rounded(size / 1e9)} GB" if size >= 1e9 else f"{_rounded(size / 1e6)} MB"


def _duration(seconds: float) -> str:
    if seconds >= 2 * 3600:
        return f"{_rounded(seconds / 3600)} hours"
    return f"{round(seconds / 60)} minutes" if seconds >= 90 else "a minute"
