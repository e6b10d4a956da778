"""The questions and changes of the public object. Each method is a docstring and one call."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

import duckdb
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordstats.build import changes
from wordstats.build.progress import Progress, as_progress
from wordstats.db import matrix, transcript
from wordstats.db.failures import errors_explained
from wordstats.db.selection import GroupBy
from wordstats.db.store import Store
from wordstats.paths import PathLike
from wordstats.query import (
    cells,
    collocates,
    compare,
    concordance,
    evaluate,
    export,
    frequency,
    neighbours,
    overview,
    relatedness,
    search,
)
from wordstats.query import words as lookup
from wordstats.query.words import Words
from wordstats.settings import Settings, one_of
from wordstats.sources.options import ReadOptions

P = ParamSpec("P")
T = TypeVar("T")
_NOT_QUESTIONS = {"add", "remove", "update", "subset", "export", "close", "show_sql"}


def explained(function: Callable[P, T]) -> Callable[P, T]:
    """A public function: whatever a library raises under it becomes a WordstatsError."""

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        with errors_explained(f"running {function.__name__}"):
            return function(*args, **kwargs)

    return guarded


def all_explained(public: type[T]) -> type[T]:
    for name, method in list(vars(public).items()):
        if inspect.isfunction(method) and not name.startswith("_"):
            setattr(public, name, explained(method))
    return public


def questions() -> list[str]:
    methods = [name for name, method in vars(Corpus).items() if inspect.isfunction(method)]
    return [name for name in methods if name[0] != "_" and name not in _NOT_QUESTIONS]


@all_explained
class Corpus:
    """The word statistics of some text. Get one from `wordstats.build` or `wordstats.open`.

    `where` is a SQL condition on `documents`; `group_by` is a column or expression on it, or a
    list of them. `k=None` means all rows. A space is `counts`, `ppmi`, `svd` or `pmi_model`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __contains__(self, word: object) -> bool:
        """Whether the word is kept."""
        return lookup.is_kept(self._store, word)

    def __repr__(self) -> str:
        return overview.as_text(self._store)

    def close(self) -> None:
        """Let go of the file."""
        self._store.close()

    @property
    def path(self) -> Path | None:
        """The file, or None for a corpus in memory."""
        return self._store.path

    @property
    def settings(self) -> Settings:
        """The settings in force, with the automatic ones resolved."""
        return self._store.settings

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """The DuckDB connection that `sql` uses. Each thread gets its own."""
        return self._store.connection

    def sql(self, query: str, params: Any = None) -> pl.DataFrame:
        """Run a query. `params` is a list for `?`, or a dict for `$name`."""
        return overview.user_query(self._store, query, params)

    def show_sql(self, method: str, *args: Any, **kwargs: Any) -> str:
        """The statements that a method runs for these arguments, ready to paste into a console."""
        name = one_of("method", getattr(method, "__name__", method), questions())
        # What is loaded already would be read by no statement.
        fresh = type(self)(self._store.with_nothing_loaded())
        return transcript.of(lambda: getattr(fresh, name)(*args, **kwargs))

    def info(self) -> dict[str, Any]:
        """The corpus's sizes, and its settings under the key `settings`."""
        return overview.info(self._store)

    def check(self) -> pl.DataFrame:
        """Test the file's invariants: a row for each one that is broken, and none if all hold."""
        return overview.check(self._store)

    def pmi(self, word: str, context: str) -> float:
        """The counted PMI in nats; `-inf` for two kept words that never met."""
        return cells.pmi(self._store, word, context)

    def similarity(self, a: str, b: str, space: str = "svd") -> float:
        """The cosine of two words."""
        return neighbours.similarity(self._store, a, b, space)

    def most_similar(self, word: str, k: int | None = 10, space: str = "svd") -> pl.DataFrame:
        """A word's nearest neighbours by cosine, itself left out."""
        return neighbours.most_similar(self._store, word, k, space)

    def vector(self, word: str, space: str = "svd") -> NDArray[np.floating]:
        """A word's vector. In `counts` and `ppmi` it is the word's row of `matrix`."""
        return neighbours.vector(self._store, word, space)

    def matrix(self, space: str = "ppmi") -> tuple[csr_array, list[str], list[str]]:
        """The `counts` or `ppmi` matrix with its words and contexts, commonest first."""
        return matrix.labelled_matrix(self._store, space)

    def analogy(
        self, a: str, b: str, c: str, k: int | None = 5, space: str = neighbours.ANALOGY_SPACE
    ) -> pl.DataFrame:
        """`a` is to `b` as `c` is to what? Words by cosine with b - a + c, those three left out."""
        return neighbours.analogy(self._store, a, b, c, k, space)

    def explain(self, a: str, b: str, k: int | None = 10) -> pl.DataFrame:
        """The contexts that two words share. All contributions sum to their `ppmi` cosine."""
        return cells.explain(self._store, a, b, k)

    def estimate_pmi(self, a: Words, b: Words) -> Any:
        """The model's PMI, also for words that never met: a float, or an array for two lists."""
        return relatedness.estimate_pmi(self._store, a, b)

    def estimate_passage_pmi(self, a: str, b: str) -> float:
        """`estimate_pmi` summed over every token of one text with every token of the other."""
        return relatedness.estimate_passage_pmi(self._store, a, b)

    def search(self, text: str, k: int | None = 10, where: str | None = None) -> pl.DataFrame:
        """The segments most related to a text, with or without a word in common."""
        return search.search(self._store, text, k, where)

    def salient_words(self, text: str, k: int | None = 10) -> pl.DataFrame:
        """A text's words, by their estimated PMI with the whole of it."""
        return relatedness.salient_words(self._store, text, k)

    def evaluate(self, path: PathLike, space: str = neighbours.ANALOGY_SPACE) -> pl.DataFrame:
        """One row: the score and coverage on a word-similarity or analogy file."""
        return evaluate.evaluate(self._store, path, space)

    def export(self, path: PathLike, space: str = "svd", overwrite: bool = False) -> Path:
        """Write vectors (.txt, .vec, .bin, .parquet) or a matrix (.npz, .mtx, .parquet)."""
        return export.export(self._store, path, space, overwrite)

    def collocates(
        self,
        words: Words,
        k: int | None = 20,
        sort_by: str = "log_dice",
        min_pair_count: float | None = None,
        where: str | None = None,
        group_by: GroupBy = None,
    ) -> pl.DataFrame:
        """The contexts that a word favours, `k` for each group. Several words count as one.

        `min_pair_count` defaults to 3, or 2 in a corpus of under 10,000 tokens.
        """
        return collocates.collocates(
            self._store, words, k, sort_by, min_pair_count, where, group_by
        )

    def concordance(
        self,
        query: str,
        near: str | None = None,
        where: str | None = None,
        k: int | None = 20,
        width: int = 8,
    ) -> pl.DataFrame:
        """A word or phrase as written, with `width` tokens on each side, in reading order.

        With `near`, a row for each pair that the cell (query, near) counted. The column
        `total_hits` is the number of rows that there are before `k` cuts them.
        """
        return concordance.concordance(self._store, query, near, where, k, width)

    def frequency(
        self, words: Words, group_by: GroupBy = None, where: str | None = None
    ) -> pl.DataFrame:
        """How often each word or phrase occurs in each group, zeros included."""
        return frequency.frequency(self._store, words, group_by, where)

    def keyness(
        self, where: str, against: str | None = None, k: int | None = 20, use: str | None = None
    ) -> pl.DataFrame:
        """The words that set some documents apart from others, or from the rest.

        `use` keeps only those used more ("over") or less ("under"). In `log_ratio`, a count of
        zero stands as 0.5.
        """
        return frequency.keyness(self._store, where, against, k, use)

    def find_phrases(self, k: int | None = 20, min_pair_count: float | None = None) -> pl.DataFrame:
        """Neighbouring words that cling together, to pass as the setting `merge_phrases`.

        `min_pair_count` defaults to one in 50,000 tokens, and at least that of `collocates`.
        """
        return collocates.find_phrases(self._store, k, min_pair_count)

    def compare(
        self, other: "Corpus", words: Words | None = None, k: int | None = 20
    ) -> pl.DataFrame:
        """The words whose company differs most in another corpus, with their neighbours in each."""
        return compare.compare(self._store, getattr(other, "_store", other), words, k)

    def subset(
        self,
        where: str,
        path: PathLike | None = None,
        overwrite: bool = False,
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        progress: bool | Progress | None = None,
        **settings: Any,
    ) -> Self:
        """A new corpus of the matching documents, with the settings in force here unless given."""
        resources = self._store.resources.unless(threads, memory_limit)
        return type(self)(
            changes.subset(
                self._store, where, path, overwrite, settings, resources, as_progress(progress)
            )
        )

    def add(
        self,
        source: Any,
        *,
        allow_duplicates: bool = False,
        text_column: str | None = None,
        encoding: str = "utf-8",
        metadata: Any = None,
        sheet: str | None = None,
        input_format: str | None = None,
        progress: bool | Progress | None = None,
        **reading: Any,
    ) -> None:
        """Add documents from any source that `build` takes, described by the same keywords."""
        options = ReadOptions(text_column, encoding, metadata, sheet, input_format, **reading)
        changes.add(self._store, source, options, allow_duplicates, as_progress(progress))

    def remove(self, where: str, *, progress: bool | Progress | None = None) -> None:
        """Take out the matching documents."""
        changes.remove(self._store, where, as_progress(progress))

    def update(self, *, progress: bool | Progress | None = None, **settings: Any) -> None:
        """Change settings, running again only the steps that they touch."""
        changes.update(self._store, settings, as_progress(progress))
