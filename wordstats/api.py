"""The two ways to get a `Corpus`."""

from typing import Any

from wordstats.corpus import Corpus
from wordstats.counting.build import build_store, reading
from wordstats.paths import PathLike, resolved
from wordstats.progress import Progress, as_progress
from wordstats.resources import Resources
from wordstats.settings import Settings
from wordstats.sources.source import ReadOptions, open_source
from wordstats.store import open_store


def build(
    source: Any,
    path: PathLike | None = None,
    overwrite: bool = False,
    *,
    text_column: str | None = None,
    encoding: str = "utf-8",
    metadata: Any = None,
    sheet: str | None = None,
    input_format: str | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    progress: bool | Progress | None = None,
    **settings: Any,
) -> Corpus:
    """Count a source, and return the corpus: read-only at `path`, or in memory without one.

    A `str` or `Path` is a file, a folder or a glob; a list of `Path` is several. Any other iterable
    yields documents, as strings or lists of tokens. A Polars, pandas or Arrow table or a DuckDB
    relation has a document a row, and its other columns are metadata.

    `settings` are the fields of `Settings`, such as `window=5` and `min_count=5`.
    """
    options = ReadOptions(text_column, encoding, metadata, sheet, input_format)
    store = build_store(
        lambda scratch, target: reading(open_source(source, options, scratch, target)),
        path,
        overwrite,
        Settings().changed(settings),
        Resources(threads, memory_limit),
        as_progress(progress),
    )
    return Corpus(store)


def open(
    path: PathLike,
    write: bool = False,
    *,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Corpus:
    """Open a corpus file. Any number of readers can share it; a writer needs it alone."""
    return Corpus(open_store(resolved(path), write, Resources(threads, memory_limit)))
