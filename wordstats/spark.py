"""Count on Spark. PySpark is imported only when one of these functions is called."""

from collections.abc import Sequence
from typing import Any

from wordstats.api import Corpus
from wordstats.building.progress import Progress, as_progress
from wordstats.building.spark import driver, files
from wordstats.corpus import explained
from wordstats.db.resources import Resources
from wordstats.disk.paths import PathLike
from wordstats.settings import Settings
from wordstats.sources.options import ReadOptions

__all__ = ["build", "build_from_files"]


@explained
def build(
    dataframe: Any,
    path: PathLike | None,
    overwrite: bool = False,
    *,
    text_column: str | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    progress: bool | Progress | None = None,
    **settings: Any,
) -> Corpus:
    """Count a Spark DataFrame, as `wordstats.build` counts other sources.

    Every executor needs wordstats installed. `threads` and `memory_limit` are the driver's.

    Args:
        dataframe: The documents, one in each row.
        path: The file to write, or `None` for a corpus in memory.
        settings: Any settings. `keep_text` is False unless it is given.

    Returns:
        The Corpus.
    """
    how = _how(settings, threads, memory_limit, progress)
    return Corpus(driver.build_with(dataframe, text_column, (), path, overwrite, *how))


@explained
def build_from_files(
    master: str,
    inputs: Sequence[str],
    path: PathLike,
    overwrite: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
    progress: bool | None = None,
    **arguments: Any,
) -> Corpus:
    """Spark itself reads URIs, as Parquet. Local files go through the usual readers first."""
    options = ReadOptions.taken_from(arguments)
    how = _how(arguments, threads, memory_limit, progress)
    return Corpus(files.build_from_files(master, inputs, options, path, overwrite, *how))


def _how(
    settings: dict[str, Any], threads: int | None, limit: str | None, show: bool | Progress | None
) -> tuple[Settings, Resources, Progress]:
    return Settings(keep_text=False).changed(settings), Resources(threads, limit), as_progress(show)
