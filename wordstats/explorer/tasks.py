"""A build or a change that runs in the background, shows its progress, and can be cancelled."""

import logging
import threading
from collections.abc import Callable

from wordstats.corpus import Progress
from wordstats.errors import WordstatsError, WordstatsWarning, collected_warnings
from wordstats.explorer.terms import unexpected


class Task(Progress):
    """`onward` is the address to go on to, and `back` the one to return to after a failure."""

    def __init__(self, title: str, work: Callable[["Task"], None], onward: str, back: str) -> None:
        super().__init__(show=False)
        self.title, self.onward, self.back = title, onward, back
        self.stage, self.share = "Starting", 0.0
        self.warnings: list[WordstatsWarning] = []
        self.failure: WordstatsError | str | None = None
        self.is_cancelled = self.is_over = False
        self.again: tuple[str, dict[str, str]] | None = None  # the action and form that began it
        self.thread = threading.Thread(target=self._run, args=[work], name="wordstats change")
        self.thread.start()

    def advance(self, share_of_stage: float | None) -> None:
        # The library takes an interrupt back whole, so this leaves the corpus as it was.
        if self.is_cancelled:
            raise KeyboardInterrupt
        if self._stage in self._stages:
            done = self._stages.index(self._stage) + (share_of_stage or 0)
            self.stage, self.share = self._stage, done / len(self._stages)

    def _run(self, work: Callable[["Task"], None]) -> None:
        try:
            with collected_warnings() as self.warnings:
                work(self)
        except KeyboardInterrupt:
            self.failure = "Cancelled. Nothing has changed."
        except WordstatsError as error:
            self.failure = error
        except Exception as error:
            logging.getLogger("wordstats").exception("The explorer failed")
            self.failure = f"{unexpected(error)} Nothing has changed."
        finally:
            self.is_over = True
