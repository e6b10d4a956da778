"""The public `Corpus`, and the two ways to get one."""

from pathlib import Path
from typing import Any

from wordstats import corpus
from wordstats.arguments import GroupBy, Words
from wordstats.build.new import build_store, reading
from wordstats.build.progress import Progress, as_progress
from wordstats.corpus import all_explained, explained
from wordstats.db.opening import open_store
from wordstats.db.resources import Resources
from wordstats.paths import PathLike, resolved
from wordstats.settings import Settings
from wordstats.sources.dictionaries import read_dictionary
from wordstats.sources.options import ReadOptions
from wordstats.sources.source import open_source
from wordstats.ui import report
from wordstats.ui.explorer import server
from wordstats.ui.plots.charts import Plots


@all_explained
class Corpus(corpus.Corpus):
    # These show the answers of the other methods, so they are added a layer above those.
    __doc__ = corpus.Corpus.__doc__

    def _repr_html_(self) -> str:
        return report.notebook_summary(self)

    @property
    def plot(self) -> Plots:
        """Altair charts, such as `corpus.plot.collocates("war")`."""
        return Plots(self)

    def report(
        self, words: Words, path: PathLike, group_by: GroupBy = None, *, across: str | None = None
    ) -> Path:
        """Write an offline HTML page of each word's frequency, collocates, neighbours and lines."""
        return report.write_report(self, words, path, group_by, across)

    def explore(
        self,
        port: int | None = None,
        *,
        browser: bool = True,
        timeout: float = server.TIMEOUT_SECONDS,
    ) -> server.Explorer:
        """Serve the explorer in the background, and open it. The result has `url` and `close()`."""
        self._store.connections.check_open()
        return server.Explorer(self, server.listen(port), browser, timeout)


@explained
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

    `settings` are the fields of `Settings`, such as `window=5` and `min_count=5`. The keywords
    `skip_rows`, `quoting`, `decimal`, `date_format`, `markup`, `on_error`, `split`,
    `name_pattern` and `columns` describe the source.
    """
    options = ReadOptions.taken_from(settings, text_column, encoding, metadata, sheet, input_format)
    store = build_store(
        lambda scratch, target: reading(open_source(source, options, scratch, target)),
        path,
        overwrite,
        Settings().changed(settings),
        Resources(threads, memory_limit),
        as_progress(progress),
    )
    return Corpus(store)


@explained
def open(
    path: PathLike,
    write: bool = False,
    *,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Corpus:
    """Open a corpus file. Any number of readers can share it; a writer needs it alone."""
    return Corpus(open_store(resolved(path), write, Resources(threads, memory_limit)))


@explained
def dictionary(path: Any, encoding: str = "utf-8") -> dict[str, list[str]]:
    """Categories and their entries, for any method that takes a query.

    `path` is a LIWC .dic file, a YAML file as quanteda has them, a table of categories and words,
    or word lists that are named after their categories: one, several, a folder or a zip.
    """
    return read_dictionary(path, encoding)
