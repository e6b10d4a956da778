"""Threads that last from one step of a fit to the next.

glibc gives each new thread another heap, and each heap keeps up to 64 MB that was freed. New
threads for every product would hold hundreds of megabytes beyond `memory_limit`.
"""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

# A pool for each calling thread, so that one build neither waits for another nor stops it.
_kept = threading.local()


def in_threads(threads: int, work: Callable[..., Result], *items: Iterable[Any]) -> list[Result]:
    """The results, in order. When this returns or raises, no work is still running."""
    # A forked process has none of its parent's threads.
    wanted = threads, os.getpid()
    if getattr(_kept, "made_for", None) != wanted:
        _kept.pool, _kept.made_for = ThreadPoolExecutor(threads), wanted
    try:
        return list(_kept.pool.map(work, *items))
    except BaseException:
        _kept.made_for = None
        _kept.pool.shutdown(cancel_futures=True)
        raise
