"""What can go wrong. Every message names the cause and the cure."""

import importlib
import itertools
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from types import ModuleType
from typing import Any

from wordstats.errors.cures import Cure, Message


class WordstatsError(Message):
    """The base of every error that wordstats raises on purpose."""


class SettingsError(WordstatsError, ValueError):
    """A setting or an argument has a value that cannot work."""


class SourceError(WordstatsError):
    """The input is missing, or cannot be read without guessing."""


class EmptyCorpusError(WordstatsError):
    """There would be no word to count."""


class CorpusFileError(WordstatsError):
    """A corpus file is missing, locked, closed, read-only, in the way, or not a corpus."""


class QueryError(WordstatsError):
    """A query or a condition is wrong, or asks for something that the corpus does not hold."""


class ResourceError(WordstatsError):
    """Memory or disk ran out, or would."""


class MissingExtraError(WordstatsError, ImportError):
    """A feature needs an optional package."""


class UnknownWordError(WordstatsError, KeyError):
    """A word was never seen, was dropped, or has no vector. The message says which."""

    suggestions: Sequence[str] = ()


class WordstatsWarning(Message, UserWarning):
    """The work went ahead, but the result may not be the one that was meant."""


_COLLECTED: ContextVar[list[WordstatsWarning] | None] = ContextVar("warnings", default=None)
_COPIES: ContextVar[list[WordstatsWarning] | None] = ContextVar("copies", default=None)


@contextmanager
def collected_warnings() -> Iterator[list[WordstatsWarning]]:
    """Those of this thread alone, which `warnings.catch_warnings` cannot tell apart."""
    said: list[WordstatsWarning] = []
    before = _COLLECTED.set(said)
    try:
        yield said
    finally:
        _COLLECTED.reset(before)


@contextmanager
def warnings_copied_to(copies: list[WordstatsWarning]) -> Iterator[None]:
    """The lasting ones. All are still given as usual."""
    before = _COPIES.set(copies)
    try:
        yield
    finally:
        _COPIES.reset(before)


def warn(cause: str, cure: str | Cure = "", /, lasting: bool = True, **values: Any) -> None:
    """Point at the user's own line, however deep the cause lies.

    A warning about the machine is not `lasting`, since it may not hold when a build is resumed.
    """
    message = WordstatsWarning(cause, cure, **values)
    if (said := _COLLECTED.get()) is not None:
        said.append(message)
        return
    if lasting and (copies := _COPIES.get()) is not None:
        copies.append(message)
    ours = itertools.takewhile(
        lambda place: (
            place[0].f_globals.get("__name__", "").startswith(("wordstats", "contextlib"))
        ),
        traceback.walk_stack(sys._getframe()),
    )
    warnings.warn(message, stacklevel=sum(1 for _ in ours) + 1)


_DONE: ContextVar[Counter[tuple[str, str]] | None] = ContextVar("done", default=None)


def note(deed: str, noun: str = "", times: int = 1) -> None:
    """For a build's summary: what was done unasked. {} in the `deed` is how many of the `noun`."""
    if (done := _DONE.get()) is not None and times:
        done[deed, noun] += times


@contextmanager
def notes_told(tell: Callable[[str], None]) -> Iterator[None]:
    done: Counter[tuple[str, str]] = Counter()
    before = _DONE.set(done)
    try:
        yield
    finally:
        _DONE.reset(before)
    for (deed, noun), times in done.items():
        tell(deed.replace("{}", counted(times, noun), 1) if noun else deed)


def listing(items: Sequence[object], most: int = 8) -> str:
    shown = ", ".join(repr(str(item)) for item in items[:most])
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the extra wordstats[{extra}] ({module} is not installed). "
            f'Run `pip install ".[{extra}]"` in the wordstats checkout.'
        ) from error


def mark_as_callers_own(error: BaseException) -> None:
    """An error from the caller's own code, such as a generator of documents, goes back as it is."""
    error.__dict__["_callers_own"] = True


def is_callers_own(error: BaseException) -> bool:
    return "_callers_own" in error.__dict__
