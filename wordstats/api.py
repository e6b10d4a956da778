"""The public `Corpus`, and the two ways to get one."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordstats import corpus
from wordstats.arguments import TIMEOUT_SECONDS, Across, GroupBy, Words
from wordstats.building.new import build_store, plan_for
from wordstats.building.previewing import Preview, preview_of
from wordstats.building.progress import Progress, as_progress
from wordstats.corpus import all_explained, explained
from wordstats.db.opening import open_store
from wordstats.db.resources import Resources
from wordstats.disk.paths import PathLike, resolved
from wordstats.display.table import Table, table_of
from wordstats.plots import report
from wordstats.plots.charts import Plots
from wordstats.settings import Settings
from wordstats.sources.dictionaries import read_dictionary
from wordstats.sources.options import ReadOptions
from wordstats.sources.source import open_source
from wordstats.syntax.dictionaries import Dictionary

if TYPE_CHECKING:
    from wordstats.explorer.server import Explorer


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

    def table(self, method: str, /, *args: Any, **kwargs: Any) -> Table:
        """A method's answer as people read it, with a note on how it was made.

        Args:
            method: The name of a method, such as `keyness`.
            args: That method's arguments.
            kwargs: That method's keywords.

        Returns:
            A table that shows itself in a notebook. Its `frame` has the rows, its `note` is a
            paragraph for a methods section, and its `save` writes a file for a paper.
        """
        return table_of(self, method, args, kwargs)

    def report(
        self, words: Words, path: PathLike, group_by: GroupBy = None, *, across: Across = None
    ) -> Path:
        """Write one offline page with each word's frequency, collocates, neighbours and lines.

        Args:
            words: A word, or a list of words.
            path: The HTML file to write.

        Returns:
            The path.
        """
        return report.write_report(self, words, path, group_by, across)

    def explore(
        self,
        port: int | None = None,
        *,
        browser: bool = True,
        timeout: float = TIMEOUT_SECONDS,
    ) -> "Explorer":
        """Serve the explorer in the background, and open it.

        Args:
            port: The port to listen on. By default it is 8642, or else a free one.
            browser: Whether to open the page in a browser.
            timeout: How many seconds a question may take.

        Returns:
            The running explorer, which has an `address` and can `close()`.
        """
        # The explorer is a program on top of this module, and most users never start it.
        from wordstats.explorer import server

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
    """Count some text, and make a corpus of it.

    Args:
        source: A file, a folder or a glob, as a `str` or `Path`; a list of `Path`; a Polars,
            pandas, Arrow or DuckDB table with a document in each row; or any other iterable of
            documents, as strings or lists of tokens.
        path: The file to write. Without one, the corpus is in memory.
        settings: Any settings, such as `window=5`, and the other keywords that describe a source,
            such as `split` and `name_pattern`.

    Returns:
        The Corpus, which is read-only if it has a file.
    """
    options = ReadOptions.taken_from(settings, text_column, encoding, metadata, sheet, input_format)
    store = build_store(
        lambda scratch, target: plan_for(open_source(source, options, scratch, target), target),
        path,
        overwrite,
        Settings().changed(settings),
        Resources(threads, memory_limit),
        as_progress(progress),
    )
    return Corpus(store)


@explained
def preview(
    source: Any, *, add_to: corpus.Corpus | None = None, seconds: float = 4, **keywords: Any
) -> Preview:
    """What a build would read, as far as a few seconds show. Nothing is stored.

    Args:
        source: Anything that `wordstats.build` takes.
        add_to: Read it as `add` would for this corpus.
        seconds: Stop reading after this long.
        keywords: Any settings, and the keywords that describe a source.

    Returns:
        The number of `documents`, whether that `is_whole`, the `first` few with their metadata and
        lines, the `text_column`, and a `name_pattern` that fits the files' names.
    """
    return preview_of(source, None if add_to is None else add_to._store, seconds, keywords)


@explained
def open(
    path: PathLike,
    write: bool = False,
    *,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Corpus:
    """Open a corpus file.

    Args:
        path: The file.
        write: Allow changes. Any number of readers can share a file, but a writer needs it alone.

    Returns:
        The Corpus.
    """
    return Corpus(open_store(resolved(path), write, Resources(threads, memory_limit)))


@explained
def dictionary(path: Any, encoding: str = "utf-8", *, nested: bool = False) -> Dictionary:
    """Read a dictionary, which any method takes in the place of a query.

    Args:
        path: A LIWC .dic or .dicx file, a YAML file as quanteda has them, a table of categories and
            words, or a dict. Or word lists that are named after their categories: one, several, a
            folder or a zip. A table of entries and numbers, such as AFINN, is one with weights.
        encoding: The encoding of those files.
        nested: Count `good` within `not good` too, where those are in two categories.

    Returns:
        A dict from each category to its entries, or from each entry to its weight, for `scale`.
    """
    return read_dictionary(path, encoding, nested)
