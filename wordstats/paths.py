"""Paths as users give them and as they are shown."""

import hashlib
import os
from pathlib import Path

from wordstats.errors import SettingsError

PathLike = str | os.PathLike[str]


def resolved(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise SettingsError(f"Expected the path of a file, not {path!r:.80}.")
    return Path(path).expanduser().resolve()


def path_digest(path: Path) -> str:
    """Tells one file from another without putting a home folder in a shared corpus."""
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
