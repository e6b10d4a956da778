"""Say on standard error which stage is running, and how long the rest should take."""

import sys
import time
from collections.abc import Mapping

_LONG_SECONDS = 3.0
_SECONDS_BETWEEN_LINES = 10.0


class Progress:
    """`show` is True, False, or None to speak only once the work has proved long."""

    def __init__(self, show: bool | None = None) -> None:
        self.seconds: dict[str, float] = {}
        self._show = show
        self._costs: Mapping[str, float] = {}
        self._stage: str | None = None
        self._started = self._stage_started = self._last_line = time.monotonic()

    def plan(self, costs: Mapping[str, float]) -> None:
        """The stages to come, each with its usual cost beside the others."""
        self._costs = {stage: cost for stage, cost in costs.items() if cost}

    def start(self, stage: str) -> None:
        self.finish()
        self._stage = stage
        self._say(0.0)

    def advance(self, share_of_stage: float | None) -> None:
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._say(share_of_stage or 0.0)

    def finish(self) -> None:
        now = time.monotonic()
        if self._stage is not None:
            self.seconds[self._stage] = now - self._stage_started
        self._stage, self._stage_started = None, now

    def _say(self, share_of_stage: float) -> None:
        self._last_line = time.monotonic()
        elapsed = self._last_line - self._started
        if self._stage not in self._costs or not (
            elapsed > _LONG_SECONDS if self._show is None else self._show
        ):
            return
        costs = list(self._costs.values())
        number = list(self._costs).index(self._stage or "")
        done = sum(costs[:number]) + share_of_stage * costs[number]
        line = f"[{number + 1}/{len(costs)}] {self._stage}"
        if share_of_stage:
            line += f", {share_of_stage:.0%}"
        if done and elapsed > _LONG_SECONDS:
            line += f" (about {_duration(elapsed * (sum(costs) - done) / done)} left)"
        print(line, file=sys.stderr, flush=True)


def as_progress(progress: bool | Progress | None) -> Progress:
    return progress if isinstance(progress, Progress) else Progress(progress)


def _duration(seconds: float) -> str:
    return f"{max(5, 5 * round(seconds / 5))} s" if seconds < 100 else f"{seconds / 60:.0f} min"
