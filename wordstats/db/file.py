"""Connect to a corpus file, and say why not: it is missing, locked, damaged or something else."""

import os
import sys
from pathlib import Path

import duckdb

from wordstats.errors import CorpusFileError

# DB browsers embed older DuckDBs, which cannot open the newest default format.
STORAGE_VERSION = "v1.4.0"
DRAFT_NAME = "corpus.duckdb"
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def not_a_corpus(path: Path | None) -> CorpusFileError:
    return CorpusFileError(
        f"{path} is not a wordstats corpus, so it is left alone.",
        "Choose another file, or make one with {build()}.",
    )


def create(path: Path | None, spill: Path) -> duckdb.DuckDBPyConnection:
    config = {"storage_compatibility_version": STORAGE_VERSION, "temp_directory": str(spill)}
    return duckdb.connect(path or ":memory:", config={**config})


def connect(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(path, read_only=not write)
    except duckdb.Error as error:
        raise _refusal(path, error) from error


def check_is_duckdb(path: Path) -> None:
    """DuckDB would take a CSV file for a database, and go online for an SQLite one.

    Python must not look at the file itself: closing it would drop every lock that this process
    holds on it. DuckDB knows the files that it has open, and leaves those alone.
    """
    if not path.is_file():
        raise not_a_corpus(path)
    try:
        duckdb.connect(path, read_only=True, config={**_OFFLINE}).close()
    except duckdb.ConnectionException:
        pass
    except duckdb.Error as error:
        raise _refusal(path, error) from error


def is_open_for_writing_here(path: Path) -> bool:
    """Whether some connection of this program holds the file."""
    try:
        duckdb.connect(path, read_only=True).close()
    except duckdb.ConnectionException:
        return True
    return False


def _refusal(path: Path, error: duckdb.Error) -> CorpusFileError:
    # These are DuckDB's own words. The system's, which follow them, may be in any language.
    text = str(error)
    if isinstance(error, duckdb.ConnectionException) or "file handle conflict" in text:
        return CorpusFileError(
            f"This program already has {path} open in another mode, and a file cannot be open "
            "for reading and for writing at once.",
            "Call {close()} on that corpus first.",
        )
    if not os.access(path, os.R_OK):
        return CorpusFileError(f"Cannot read {path}. Check its permissions.")
    # Windows has no lock to set: a file in use cannot be opened at all.
    is_in_use = sys.platform == "win32" and "Cannot open file" in text and os.access(path, os.W_OK)
    if "set lock" in text or "already open in" in text or is_in_use:
        return CorpusFileError(
            f"{path} is locked by another program, such as a DB browser or a notebook. "
            "Close the file there. Any number of programs can read it if all do so read-only."
        )
    if "Cannot open file" in text:
        return CorpusFileError(
            f"Cannot open {path} ({text.splitlines()[0]}). Check its permissions."
        )
    if any(words in text for words in ("not a valid DuckDB", "xtension", "in-memory")):
        return not_a_corpus(path)
    return damaged(path, error)


def damaged(path: Path | None, error: duckdb.Error) -> CorpusFileError:
    return CorpusFileError(
        f"{path} is damaged or cut short ({str(error).splitlines()[0]}), so it may not be a "
        "corpus, and is left alone. Copy it again; or delete it, and build it anew."
    )


def check_writable(path: Path) -> None:
    # DuckDB takes all after a ? for a URL's query, and looks for its log in another folder.
    if "?" in str(path.parent).removeprefix("\\\\?\\"):
        raise CorpusFileError(
            f"DuckDB cannot write in {path.parent}, because of the ? in that path. Rename the "
            "folder, or write elsewhere: a finished file can be moved there and read."
        )
