"""The threads that all fits share.

glibc gives each new thread another heap, and each heap keeps up to 64 MB that was freed. New
threads for every product would hold hundreds of megabytes beyond `memory_limit`.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

Result = TypeVar("Result")


def in_threads(threads: int, work: Callable[..., Result], *items: Iterable[Any]) -> list[Result]:
    """Like `map`. `work` must not call this, or it would wait for its own thread."""
    return list(_pool(threads, os.getpid()).map(work, *items))


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(threads)
