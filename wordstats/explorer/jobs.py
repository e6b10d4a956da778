"""Run a question on a thread of its own, and stop it when its reader leaves or time is up."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from starlette.requests import Request

from wordstats.corpus import Corpus
from wordstats.errors import ResourceError

T = TypeVar("T")
_INTERRUPT_EVERY_SECONDS = 0.02


async def answer(
    work: Callable[[], T], opened: list[Corpus], request: Request, timeout: float
) -> T:
    """`work` puts its corpus in `opened`, where an interrupt can reach it."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except KeyboardInterrupt:  # how an interrupted query ends
            outcome.set_exception(ResourceError("This question was stopped. Ask it again."))
        except BaseException as error:
            outcome.set_exception(error)

    worker = threading.Thread(target=run, name="wordstats question", daemon=True)
    worker.start()
    done, left = asyncio.wrap_future(outcome), asyncio.ensure_future(_leaving(request))
    try:
        either: list[asyncio.Future[Any]] = [done, left]
        await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        if done.done():
            return done.result()
        raise ResourceError(
            f"This took over {timeout:g} seconds, and was stopped. Narrow the question with a "
            "filter."
        )
    finally:
        left.cancel()
        if done.cancel():
            threading.Thread(target=_stop, args=(worker, opened), daemon=True).start()


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _stop(worker: threading.Thread, opened: list[Corpus]) -> None:
    # An interrupt that falls between two statements is lost.
    while worker.is_alive():
        for corpus in opened:
            corpus.interrupt(worker.ident)
        worker.join(_INTERRUPT_EVERY_SECONDS)
