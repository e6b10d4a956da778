"""The questions and changes of the public object. Each method is a docstring and one call."""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

import duckdb
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordstats.arguments import Evidence, GroupBy, Scope, Sql, Words
from wordstats.build import changes
from wordstats.build.progress import Progress, as_progress
from wordstats.db import transcript
from wordstats.db.store import Store
from wordstats.errors import SettingsError, listing
from wordstats.failures import errors_explained
from wordstats.paths import PathLike
from wordstats.query.collocation import cells, collocates, sketch
from wordstats.query.collocation.collocates import Counting, Ranking
from wordstats.query.comparison import compare, contrast, keyness, meaning_change, reference
from wordstats.query.comparison.differences import Order
from wordstats.query.concepts import labels, senses, shares, topics
from wordstats.query.rates import frequency, word_list
from wordstats.query.reading import concordance, passage
from wordstats.query.reading.concordance import Behind, Page
from wordstats.query.retrieval import by_relatedness, by_words
from wordstats.query.summary import duplicates, overview
from wordstats.query.summary.contents import Contents, contents_of
from wordstats.query.vectors import evaluate, export, neighbours, relatedness, weat
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import Settings, one_of
from wordstats.sources.options import ReadOptions
from wordstats.syntax.cql import Queries

__all__ = ["Corpus", "Progress", "all_explained", "explained", "questions"]
P = ParamSpec("P")
T = TypeVar("T")
_CHANGES = ("add", "remove", "update", "set_metadata", "label", "subset")
_NOT_QUESTIONS = {*_CHANGES, "export", "close", "interrupt", "show_sql"}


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
    list of them. `across` is one too, and names the sources that are taken as independent.
    `name_source` adds the source with most of a row's hits, and its share of the text.
    `k=None` means all rows. A query is words, with wildcards, a `wordstats.cql` pattern, a
    dictionary of categories, or labelled lines.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __contains__(self, word: object) -> bool:
        """Whether the word is kept."""
        return word in vocabulary_of(self._store)

    def __repr__(self) -> str:
        return overview.as_text(self._store)

    def close(self) -> None:
        """Let go of the file."""
        self._store.close()

    def interrupt(self, thread: int | None) -> None:
        """Stop the SQL that a thread is running, so that its question ends in KeyboardInterrupt."""
        self._store.connections.interrupt(thread)

    @property
    def closed(self) -> bool:
        """Whether the corpus has let go of its file."""
        return self._store.connections.closed_because is not None

    @property
    def contents(self) -> Contents:
        """What the corpus has: `documents` (their number), `attributes` and `best_space`."""
        return contents_of(self._store)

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
        """The SQL behind a method's answer to these arguments, ready to paste into a console."""
        name = one_of("method", getattr(method, "__name__", method), questions())
        # What is loaded already would be read by no statement.
        fresh = type(self)(self._store.with_nothing_loaded())
        return transcript.of(name, lambda: getattr(fresh, name)(*args, **kwargs))

    def info(self) -> dict[str, Any]:
        """The corpus's sizes, and its settings under the key `settings`."""
        return overview.info(self._store)

    def check(self) -> pl.DataFrame:
        """Test the file's invariants: a row for each one that is broken, and none if all hold."""
        return overview.check(self._store)

    def duplicates(self, threshold: float = 0.8) -> pl.DataFrame:
        """The documents that share this much of their runs of five tokens with an earlier one."""
        return duplicates.duplicates(self._store, threshold)

    def lookup(self, words: Words) -> pl.DataFrame:
        """Words as the corpus spells them, with counts and lemmas. An unseen one is an error."""
        return overview.lookup(self._store, words)

    def passage(
        self,
        doc_id: int,
        segment_id: int | None = None,
        position: int | None = None,
        reach: int = 60,
    ) -> pl.DataFrame:
        """A document's segments within `reach` of one of them, such as a concordance line's.

        With `position`, `start` is the character of that segment at which that token starts.
        """
        return passage.passage(self._store, doc_id, segment_id, position, reach)

    def pmi(self, word: str, context: str) -> float:
        """The counted PMI in nats; `-inf` for two kept words that never met."""
        return cells.pmi(self._store, word, context)

    def similarity(self, a: Words, b: Words, space: str = "svd", *, oov: bool = False) -> Any:
        """The cosine of two words: a float, or an array for lists."""
        return neighbours.similarity(self._store, a, b, space, oov)

    def most_similar(
        self,
        word: Any,
        k: int | None = 10,
        space: str = "svd",
        *,
        negative: Any = None,
        where: Sql | None = None,
        across: Sql | None = None,
        seed: int = 0,
        oov: bool = False,
        forms: bool = True,
    ) -> pl.DataFrame:
        """The nearest neighbours by cosine of a word, a vector or a list of those, less `negative`.

        With `where`, of the word as those documents use it. With `across`, `stability` is the share
        of resamples of the sources in which a neighbour stays among the `k`. `forms=False` leaves
        out the word's own forms, gives each neighbour in one form, and favours well-attested words.
        """
        scope = Scope(where, across=across)
        return neighbours.most_similar(
            self._store, word, k, space, negative, oov, forms, scope, seed
        )

    def vector(self, word: str, space: str = "svd", *, oov: bool = False) -> NDArray[np.floating]:
        """A word's vector. With `oov`, a word without one gets a guess from its spelling."""
        return neighbours.vector(self._store, word, space, oov)

    def matrix(
        self, space: str = "ppmi", chunk: int | None = None
    ) -> tuple[csr_array, list[Any], list[str]]:
        """The `counts`, `ppmi` or `documents` matrix, with the labels of its rows and columns.

        A document is labelled by its doc_id; cut into pieces of `chunk` tokens, by (doc_id, piece).
        """
        return export.any_matrix(self._store, space, chunk)

    def analogy(
        self, a: str, b: str, c: str, k: int | None = 5, space: str = neighbours.ANALOGY_SPACE
    ) -> pl.DataFrame:
        """`a` is to `b` as `c` is to what? Words by cosine with b - a + c, those three left out."""
        return neighbours.analogy(self._store, a, b, c, k, space)

    def explain(
        self, a: str, b: str, k: int | None = 10, *, sort_by: str = "contribution"
    ) -> pl.DataFrame:
        """The contexts that two words share. All contributions sum to their `ppmi` cosine.

        Sorting by `evidence` puts first those that are well attested with both, and adds counts.
        """
        return cells.explain(self._store, a, b, k, sort_by)

    def estimate_pmi(self, a: Words, b: Words) -> Any:
        """The model's PMI, also for words that never met: a float, or an array for two lists."""
        return relatedness.estimate_pmi(self._store, a, b)

    def estimate_passage_pmi(self, a: str, b: str) -> float:
        """`estimate_pmi` summed over every token of one text with every token of the other."""
        return relatedness.estimate_passage_pmi(self._store, a, b)

    def search(
        self, text: str, k: int | None = 10, where: Sql | None = None, method: str = "relatedness"
    ) -> pl.DataFrame:
        """The segments that best answer a text: by `relatedness`, by `bm25`, or by a `hybrid`."""
        if one_of("method", method, ("relatedness", "bm25", "hybrid")) == "relatedness":
            return by_relatedness.search(self._store, text, k, Scope(where))
        return by_words.search(self._store, text, k, Scope(where), is_hybrid=method == "hybrid")

    def salient_words(self, text: str, k: int | None = 10) -> pl.DataFrame:
        """A text's words, by their estimated PMI with the whole of it."""
        return relatedness.salient_words(self._store, text, k)

    def evaluate(self, path: PathLike, space: str = neighbours.ANALOGY_SPACE) -> pl.DataFrame:
        """One row: the score and coverage on a word-similarity or analogy file."""
        return evaluate.evaluate(self._store, path, space)

    def export(self, path: PathLike, space: str = "svd", overwrite: bool = False) -> Path:
        """Write vectors (.txt, .vec, .bin, .parquet), a matrix (.npz, .mtx, .parquet), or the text
        with its annotation and metadata (.vrt, .conllu)."""
        return export.export(self._store, path, space, overwrite)

    def collocates(
        self,
        words: Queries,
        k: int | None = 20,
        sort_by: str = "log_dice",
        min_pair_count: float | None = None,
        where: Sql | None = None,
        group_by: GroupBy = None,
        *,
        window: int | None = None,
        direction: str | None = None,
        pos: Words | None = None,
        exclude: Any = None,
        marginals: str = "matrix",
        punctuation: str = "ignore",
        across: Sql | None = None,
        min_sources: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """The contexts that a query's hits favour, `k` for each group. Several count as one.

        `min_pair_count` defaults to 3, or 2 in a corpus of under 10,000 tokens. `window` and
        `direction` score as a corpus built with them would; `pos` and `exclude` leave rows out.
        Sorting by `delta_p` or `delta_p_reverse` adds both of those columns.
        """
        return collocates.collocates(
            self._store,
            words,
            Counting(window, direction, marginals, punctuation),
            Ranking(k, sort_by, min_pair_count, pos, exclude),
            Scope(where, group_by, across),
            Evidence(min_sources, seed, name_source=name_source),
        )

    def concordance(
        self,
        query: Queries,
        near: str | None = None,
        where: Sql | None = None,
        k: int | None = 20,
        width: int = 8,
        *,
        order: str | Sequence[str] = "reading",
        seed: int = 0,
        skip: int = 0,
        punctuation: str = "ignore",
        window: int | None = None,
        direction: str | None = None,
        relation: str | None = None,
        pos: str | None = None,
        match: str | None = None,
        by: str = "word",
        sample: int | None = None,
        per: GroupBy = None,
    ) -> pl.DataFrame:
        """A query's hits as written, with `width` tokens on each side.

        `near` gives the lines behind a row of `collocates`; `relation` too, those of a `sketch`;
        and `match`, those of a `word_list`. `total_hits` is their number before `k` cuts them.
        `sample` draws that many at random in the place of `k`, from each value of `per`, to label.
        """
        behind = Behind(near, window, direction, relation, pos, match, by)
        page = Page(k, skip, width, order, seed, sample)
        return concordance.concordance(
            self._store, query, punctuation, behind, page, Scope(where, per)
        )

    def frequency(
        self,
        words: Queries,
        group_by: GroupBy = None,
        where: Sql | None = None,
        *,
        punctuation: str = "ignore",
        across: Sql | None = None,
        min_sources: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """How often each query has a hit in each group, zeros included."""
        scope, evidence = (
            Scope(where, group_by, across),
            Evidence(min_sources, seed, name_source=name_source),
        )
        return frequency.frequency(self._store, words, punctuation, scope, evidence)

    def word_list(
        self,
        query: Queries | None = None,
        where: Sql | None = None,
        group_by: GroupBy = None,
        k: int | None = 20,
        by: str = "word",
        *,
        punctuation: str = "ignore",
        across: Sql | None = None,
        min_sources: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """What a query matches most often, or the commonest words, and how evenly it is spread."""
        scope, evidence = (
            Scope(where, group_by, across),
            Evidence(min_sources, seed, name_source=name_source),
        )
        return word_list.word_list(self._store, query, k, by, punctuation, scope, evidence)

    def ngrams(
        self,
        n: int,
        where: Sql | None = None,
        group_by: GroupBy = None,
        k: int | None = 20,
        *,
        exclude: Any = None,
        punctuation: str = "stop",
        across: Sql | None = None,
        min_sources: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """The commonest runs of `n` tokens that neither begin nor end with one of `exclude`."""
        scope, evidence = (
            Scope(where, group_by, across),
            Evidence(min_sources, seed, name_source=name_source),
        )
        return word_list.ngrams(self._store, n, k, exclude, punctuation, scope, evidence)

    def sketch(
        self,
        word: str,
        pos: str | None = None,
        where: Sql | None = None,
        k: int | None = 10,
        *,
        across: Sql | None = None,
        min_sources: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """A lemma's `k` best collocates in each grammatical relation."""
        scope, evidence = (
            Scope(where, across=across),
            Evidence(min_sources, seed, name_source=name_source),
        )
        return sketch.sketch(self._store, word, pos, k, scope, evidence)

    def network(
        self, words: Queries, k: int | None = 10, *, where: Sql | None = None, exclude: Any = None
    ) -> pl.DataFrame:
        """An edge from each word to each of its `k` best collocates."""
        return collocates.network(self._store, words, k, exclude, Scope(where))

    def keyness(
        self,
        where: Sql | None = None,
        against: "Sql | Corpus | Path | None" = None,
        k: int | None = 20,
        use: str | None = None,
        *,
        of: int | Queries | None = None,
        group_by: GroupBy = None,
        sort_by: str | None = None,
        across: Sql | None = None,
        min_sources: int = 0,
        min_frequency: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """The words that set some documents apart from others, or from the rest.

        `against` can also be a Corpus, or the Path of a corpus or a frequency list. `of` compares
        n-grams of that length, the matches of a query, or a dictionary's categories. `use` keeps
        only those used more ("over") or less ("under"). In `log_ratio`, a count of zero stands as
        0.5. Without `across`, tokens count as independent, and one book can top the list.
        `sort_by="evidence"` weighs the size of a difference with its consistency across sources.
        `group_by` compares each group of the documents with the others.
        """
        order = Order(k, use, sort_by)
        evidence = Evidence(min_sources, seed, min_frequency, name_source)
        with reference.opened(getattr(against, "_store", against), self._store) as (rest, other):
            scope = Scope(where, group_by, across, rest)
            return keyness.keyness(self._store, of, other, order, scope, evidence)

    def contrast(
        self,
        query: Queries,
        other: Queries | None = None,
        where: Sql | None = None,
        against: Sql | None = None,
        k: int | None = 20,
        across: Sql | None = "doc_id",
        *,
        use: str | None = None,
        sort_by: str | None = None,
        punctuation: str = "ignore",
        min_sources: int = 0,
        min_frequency: int = 0,
        seed: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """The contexts that set two words apart, or one word in two sets of documents."""
        scope = Scope(where, across=across, against=against)
        evidence = Evidence(min_sources, seed, min_frequency, name_source)
        order = Order(k, use, sort_by)
        return contrast.contrast(self._store, (query, other), punctuation, order, scope, evidence)

    def meaning_change(
        self,
        where: Sql,
        against: Sql | None = None,
        words: Words | None = None,
        k: int | None = 20,
        across: Sql = "doc_id",
        *,
        min_frequency: int | None = None,
        space: str | None = None,
        seed: int = 0,
        contexts: int = 0,
        name_source: bool = False,
    ) -> pl.DataFrame:
        """The words whose use differs more between two sets of documents than other words' does.

        By default it tests the words with 100 uses or more, or 20 in under a million tokens. A row
        has the word's neighbours on each side, and that many of the `contexts` that mark each.
        """
        scope = Scope(where, across=across, against=against)
        wanted = meaning_change.Wanted(words, k, min_frequency, space, contexts)
        evidence = Evidence(seed=seed, name_source=name_source)
        return meaning_change.meaning_change(self._store, wanted, scope, evidence)

    def senses(
        self, query: Queries, k: int | None = None, examples: Any = None, where: Sql | None = None
    ) -> pl.DataFrame:
        """Every hit, labelled by the company that it keeps.

        `k=None` chooses how many senses. With `examples`, a few labelled lines, it uses theirs.
        """
        return senses.senses(self._store, query, k, examples, Scope(where))

    def topics(
        self, k: int = 20, chunk: int | None = None, where: Sql | None = None
    ) -> pl.DataFrame:
        """Each passage with its topics, whose weights sum to 1. A topic's typical passages lead.

        Documents of over 1,500 tokens are cut into passages of about 300, or all into `chunk`.
        """
        return topics.topics(self._store, k, chunk, Scope(where))

    def shares(
        self,
        of: Queries,
        group_by: GroupBy = None,
        where: Sql | None = None,
        across: Sql = "doc_id",
    ) -> pl.DataFrame:
        """Each label's share of some labelled lines, or of a dictionary's or some queries' hits."""
        return shares.shares(self._store, of, Scope(where, group_by, across))

    def labels(self, name: str) -> pl.DataFrame:
        """The labelled lines that were stored under a name, with their text."""
        return labels.labels(self._store, name)

    def agreement(self, first: str | pl.DataFrame, second: str | pl.DataFrame) -> pl.DataFrame:
        """One row: Cohen's kappa of two sets of labels, each a frame or a stored name."""
        return labels.agreement(self._store, first, second)

    def weat(
        self, x: Words, y: Words, a: Words, b: Words, space: str | None = None, seed: int = 0
    ) -> pl.DataFrame:
        """One row: whether the words `x` lean more to `a`, and less to `b`, than the words `y`
        do."""
        return weat.weat(self._store, {"x": x, "y": y, "a": a, "b": b}, space, seed)

    def find_phrases(self, k: int | None = 20, min_pair_count: float | None = None) -> pl.DataFrame:
        """Neighbouring words that cling together, to pass as the setting `merge_phrases`.

        `min_pair_count` defaults to one in 50,000 tokens, and at least that of `collocates`.
        """
        return collocates.find_phrases(self._store, k, min_pair_count)

    def compare(
        self, other: "Corpus", words: Words | None = None, k: int | None = 20, *, forms: bool = True
    ) -> pl.DataFrame:
        """The words whose company differs most in another corpus, with their neighbours in each.

        It cannot tell a change from chance. `meaning_change` can, and needs only one corpus.
        """
        return compare.compare(self._store, getattr(other, "_store", other), words, k, forms)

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
        given = text_column, encoding, metadata, sheet, input_format
        options = ReadOptions.taken_from(reading, *given)
        if reading:
            raise SettingsError(
                f"add takes no {listing(list(reading))}. New text is counted with the corpus's "
                "settings, which `update` changes."
            )
        changes.add(self._store, source, options, allow_duplicates, as_progress(progress))

    def remove(self, where: str | pl.DataFrame, *, progress: bool | Progress | None = None) -> None:
        """Take out the matching documents, or those of a frame such as `duplicates` gives."""
        changes.remove(self._store, where, as_progress(progress))

    def set_metadata(
        self,
        table: Any = None,
        on: str | None = None,
        name_pattern: str | None = None,
        *,
        progress: bool | Progress | None = None,
        **reading: Any,
    ) -> None:
        """Add or correct columns of `documents`, from a table or from the names of the files.

        `table` is a frame, a CSV file or a workbook, and `on` is its key. Other keywords, such as
        `sheet` and `encoding`, describe the file as they do for `build`.
        """
        options = ReadOptions.only({**reading, "name_pattern": name_pattern}, "set_metadata")
        changes.set_metadata(self._store, table, on, options, as_progress(progress))

    def label(self, name: str, lines: Any, **reading: Any) -> None:
        """Store labelled lines, from a frame or from the workbook or CSV file that was filled in.

        Lines that the name has already keep their labels, unless these give them others.
        """
        changes.label(self._store, name, lines, ReadOptions.only(reading, "label"))

    def update(self, *, progress: bool | Progress | None = None, **settings: Any) -> None:
        """Change settings, running again only the steps that they touch."""
        changes.update(self._store, settings, as_progress(progress))
