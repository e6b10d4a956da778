"""Say on standard error which stage is running: as a bar on a screen, and as lines in a log."""

import sys
import time
from collections.abc import Iterable
from typing import Any

from tqdm.auto import tqdm

_LONG_SECONDS = 3.0


class Progress:
    """`show` is True, False, or None to speak only once the work has proved long."""

    def __init__(self, show: bool | None = None) -> None:
        self.seconds: dict[str, float] = {}
        self.notes: list[str] = []  # of what was done to the text unasked
        self._show = show
        self._stages: list[str] = []
        self._stage: str | None = None
        self._bar: Any = None
        self._started = self._stage_started = time.monotonic()

    def plan(self, costs: Iterable[str]) -> None:
        """The stages to come. One that is not among them is timed, but not shown."""
        self._stages = list(costs)

    def start(self, stage: str) -> None:
        self.finish()
        self._stage = stage
        self.advance(None)

    def advance(self, share_of_stage: float | None) -> None:
        if self._stage not in self._stages or not self._is_shown:
            return
        if self._bar is None:
            title = (
                f"[{self._stages.index(self._stage or '') + 1}/{len(self._stages)}] {self._stage}"
            )
            is_screen = sys.stderr.isatty() or "ipykernel" in sys.modules
            self._bar = tqdm(
                desc=title,
                total=1,
                bar_format="{desc}",
                file=sys.stderr if is_screen else _Lines(),
                mininterval=0.1 if is_screen else 10,
                maxinterval=float("inf"),
                miniters=0,
            )
        # Only a stage that knows how far it has come can say how long it will take.
        if share_of_stage:
            self._bar.bar_format = "{desc} {percentage:3.0f}% {bar:20} {remaining} left"
            self._bar.update(max(0, min(share_of_stage, 1) - self._bar.n))

    def say(self, message: str) -> None:
        if self._show is not False:
            tqdm.write(message, file=sys.stderr)

    def sum_up(self) -> None:
        if self._is_shown:
            for deed in self.notes:
                self.say(deed)

    @property
    def _is_shown(self) -> bool:
        is_long = time.monotonic() - self._started > _LONG_SECONDS
        return is_long if self._show is None else self._show

    def finish(self) -> None:
        now = time.monotonic()
        self.close()
        if self._stage is not None:
            self.seconds[self._stage] = now - self._stage_started
        self._stage, self._stage_started = None, now

    def close(self) -> None:
        """Take the bar down, whether or not its stage is done."""
        if self._bar is not None:
            self._bar.bar_format = "{desc} ({elapsed})" if sys.stderr.isatty() else "{desc}"
            self._bar.close()
            self._bar = None


class _Lines:
    """A log cannot be redrawn, so each new state of a bar gets a line."""

    def __init__(self) -> None:
        self._written = {""}

    def write(self, text: str) -> None:
        if (line := text.strip()) not in self._written:
            self._written.add(line)
            print(line, file=sys.stderr, flush=True)


def as_progress(progress: bool | Progress | None) -> Progress:
    return progress if isinstance(progress, Progress) else Progress(progress)
