"""Paths as users give them and as they are shown."""

import gzip
import hashlib
import os
import shutil
from collections.abc import Collection
from pathlib import Path

from wordstats.errors import CorpusFileError, SettingsError, SourceError

PathLike = str | os.PathLike[str]
UNFINISHED_SUFFIX = ".wordstats-unfinished"


def resolved(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise SettingsError(f"Expected the path of a file, not {path!r:.80}.")
    return Path(path).expanduser().resolve()


def path_digest(path: Path) -> str:
    """Tells one file from another without putting a home folder in a shared corpus."""
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def read_lines(path: Path) -> list[str]:
    """A small UTF-8 file, such as a word list; gzipped if its name says so."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as stream:
            text = stream.read()
        if "\0" in text:
            raise UnicodeError("it has NUL characters")
    except UnicodeError as error:
        raise SourceError(f"{path} is not valid UTF-8 ({error}). Save it as UTF-8.") from error
    except (OSError, EOFError) as error:
        raise SourceError(f"Cannot read {path} ({error}). Check the path.") from error
    return text.split("\n")


def refuse_own_file(target: Path, digests: Collection[str]) -> None:
    if target.exists() and path_digest(target) in digests:
        raise CorpusFileError(f"{target} is the corpus or one of its inputs. Choose another name.")


def unfinished(target: Path) -> Path:
    """The folder in which a build that can be resumed writes its corpus."""
    # DuckDB cannot write in a folder that has a ? in its name.
    return target.with_name(target.name.replace("?", "%3F") + UNFINISHED_SUFFIX)


def remove_unfinished(target: Path) -> None:
    shutil.rmtree(unfinished(target), ignore_errors=True)
