"""Paths as users give them and as they are shown."""

import os
from pathlib import Path

from wordstats.errors import SettingsError

PathLike = str | os.PathLike[str]


def resolved(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise SettingsError(f"Expected the path of a file, not {path!r:.80}.")
    return Path(path).expanduser().resolve()


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
