"""Say what a library's failure means, so that none reaches a user raw."""

import ctypes
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import polars as pl
import pyarrow as pa

from wordstats.errors import (
    CorpusFileError,
    QueryError,
    ResourceError,
    WordstatsError,
    is_callers_own,
)

_DAMAGE_CURE = "If the corpus was edited by hand or damaged, {check()} says where."
_VALUE_FAULTS = (
    *(pl.exceptions.PolarsError, pl.exceptions.PanicException, pa.ArrowException),
    *(UnicodeError, OverflowError, RecursionError),
)
# DuckDB passes on the system's words, which are in the user's language.
_DISK_FULL = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
if sys.platform == "win32":
    _DISK_FULL += [ctypes.FormatError(code) for code in (39, 112)]


@contextmanager
def errors_explained(doing: str, cure: str = _DAMAGE_CURE) -> Iterator[None]:
    """`cure` is for any other error of DuckDB's."""
    try:
        yield
    except WordstatsError:
        raise
    except (duckdb.Error, OSError, MemoryError, RuntimeError, *_VALUE_FAULTS) as error:
        if explained := _explained(error, doing, cure):
            raise explained from error
        raise


def _explained(error: BaseException, doing: str, cure: str) -> BaseException | None:
    text = str(error)
    if isinstance(error, duckdb.InterruptException) or text == "Query interrupted":
        return KeyboardInterrupt()
    if any(words in text for words in (*_DISK_FULL, "max_temp_directory")):
        return ResourceError(
            f"The disk ran out of space while {doing}; no corpus was harmed. "
            "Free some space, or write to another disk."
        )
    if isinstance(error, MemoryError | duckdb.OutOfMemoryException) or "Out of Memory" in text:
        return ResourceError(
            f"Memory ran out while {doing}; no corpus was harmed.",
            "Set {memory_limit} to what the machine can spare, or lower {threads}, {window} or "
            "{max_words}.",
        )
    if is_callers_own(error):
        return None
    if isinstance(error, duckdb.Error):
        return QueryError(f"DuckDB failed while {doing}. {text}", cure)
    if isinstance(error, OSError):
        is_long = error.errno == errno.ENAMETOOLONG
        advice = "Choose a shorter name." if is_long else "Check the path and its permissions."
        return CorpusFileError(f"The system refused while {doing}: {text:.400}. {advice}")
    if isinstance(error, _VALUE_FAULTS):
        return QueryError(
            f"A value could not be converted while {doing}: {text:.400}\nCast it to a plainer type."
        )
    return None
