"""The questions and changes of the public object. Each method is a docstring and one call."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

import duckdb
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordstats.arguments import UNNAMED, Across, GroupBy, Scope, Sql, Testing, Words
from wordstats.building import changes
from wordstats.building.progress import Progress, as_progress
from wordstats.db import transcript
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike
from wordstats.errors import SettingsError, listing
from wordstats.errors.failures import errors_explained
from wordstats.query import macros
from wordstats.query.collocation import cells, collocates, sketch
from wordstats.query.collocation.collocates import Counting, Ranking
from wordstats.query.comparison import compare, contrast, keyness, meaning_change, reference
from wordstats.query.comparison.differences import Order
from wordstats.query.concepts import labels, scale, senses, shares, topics
from wordstats.query.rates import frequency, word_list
from wordstats.query.reading import concordance, passage
from wordstats.query.reading.concordance import LineFilter, Page
from wordstats.query.retrieval import search
from wordstats.query.summary import duplicates, overview
from wordstats.query.summary.contents import Contents, contents_of
from wordstats.query.summary.duplicates import USUAL_THRESHOLD
from wordstats.query.time import periods, trends
from wordstats.query.time.axis import scope_along
from wordstats.query.vectors import evaluate, export, neighbours, relatedness, weat
from wordstats.query.vectors.space import best_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import Settings, one_of
from wordstats.sources.options import ReadOptions
from wordstats.syntax.cql import Queries

__all__ = ["Corpus", "Progress", "all_explained", "explained", "questions"]
P = ParamSpec("P")
T = TypeVar("T")
_CHANGES = (
    "add",
    "remove",
    "update",
    "set_metadata",
    "remove_columns",
    "label",
    "clear_labels",
    "delete_sample",
    "subset",
)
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

    The arguments below mean the same in every method that takes them, unless that method says
    otherwise. The *evidence* of a row is its columns `sources`, `top_share`, `top_source`,
    `text_share`, `verdict` and `across`, which are null where it cannot be had.

    Args:
        query: What to look for: a word or phrase, which may have wildcards; a `wordstats.cql`
            pattern; a dictionary of categories; or labelled lines.
        where: Use only the documents that meet this SQL condition, such as `year >= 1945`.
        against: The documents to compare with, as a condition. By default they are those for which
            `where` is false.
        group_by: Give an answer for each value of this column or expression, or of a list of them.
        across: The column or expression that names the independent sources, such as `author`.
            By default they are the corpus's. `False` skips the evidence, which is quicker.
        control: A column or expression, or a list of them, to hold equal while the groups are
            compared. A number or a date enters as a smooth curve, and anything else as strata.
        k: How many rows to give, or `None` for all.
        min_sources: Leave out the rows that rest on fewer sources than this.
        min_frequency: Leave out the words that are used less often than this. By default none is
            left out, but where the sources are few only the commonest are tested.
        seed: Another number gives another random draw, and the same number gives the same one.
        punctuation: Whether a match passes over punctuation (`ignore`), cannot cross it (`stop`),
            or takes each mark as a token (`token`).
        window: Count as a corpus that was built with this window would.
        direction: Count only the contexts on the `left` or the `right`, or on `both` sides.
        exclude: Words to leave out of the rows: a list, the `Path` of a list, or a language such as
            `english` for its function words.
        use: Keep only what is used more (`over`) or less (`under`) than in the reference.
        space: Which vectors to use: `blend`, `svd` or `pmi_model`, or the rows of `ppmi` or
            `counts`. By default they are the best that the corpus has.
        oov: Guess the vector of a word that has none from its spelling.
        forms: With `True`, list every form of every word, by similarity alone.
        name: The name of a stored sample.
        overwrite: Replace the file if it exists. A corpus that holds your work is set aside.
        threads: How many cores to use. By default it is all of them.
        memory_limit: The most memory to use, such as `8GB`.
        progress: Whether to print each stage. By default that starts once the work has taken a few
            seconds. A `wordstats.Progress` also keeps each stage's `seconds`.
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
        """Let go of the file, so that another program can change it."""
        self._store.close()

    def interrupt(self, thread: int | None) -> None:
        """Stop the SQL that a thread is running, so that its question ends in KeyboardInterrupt.

        Args:
            thread: The thread's identifier, as `threading.get_ident` gives it.
        """
        self._store.connections.interrupt(thread)

    @property
    def closed(self) -> bool:
        """Whether the corpus has let go of its file."""
        return self._store.connections.closed_because is not None

    @property
    def contents(self) -> Contents:
        """Its number of `documents`, `attributes`, `across` and `best_space`."""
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
        """Run a query in SQL.

        Args:
            query: The statement, which can read every relation of the file.
            params: The values of its parameters: a list for `?`, or a dict for `$name`.

        Returns:
            The query's rows.
        """
        return overview.user_query(self._store, query, params)

    def show_sql(self, method: str, *args: Any, **kwargs: Any) -> str:
        """The SQL behind a method's answer to these arguments, ready to paste into a console.

        Args:
            method: The name of a method, such as `collocates`.
            args: That method's arguments.
            kwargs: That method's keywords.

        Returns:
            One call of a macro, if that can answer; or else SQL whose last statement gives the
            rows. A comment names any column that Python adds, and says if Python chose the rows.
        """
        name = one_of("method", getattr(method, "__name__", method), questions())
        arguments = inspect.signature(getattr(self, name)).bind(*args, **kwargs)
        if line := macros.call_for(self._store, name, arguments, getattr(self, name)):
            return line
        # What is loaded already would be read by no statement.
        fresh = type(self)(self._store.with_nothing_loaded())
        return transcript.of(name, lambda: getattr(fresh, name)(*args, **kwargs))

    def info(self) -> dict[str, Any]:
        """The corpus's sizes and settings.

        Returns:
            A dict with the numbers of documents, tokens, words, pairs, cells and vectors, and the
            key `settings`.
        """
        return overview.info(self._store)

    def check(self) -> pl.DataFrame:
        """Test that the file's tables agree with each other.

        Returns:
            A row for each check that fails, with `check`, `rows`, `problem` and `example`. A sound
            file gives none.
        """
        return overview.check(self._store)

    def documents(self, where: Sql | None = None) -> pl.DataFrame:
        """The documents, with their metadata.

        Returns:
            `doc_id`, `source_path`, `token_count`, and each column of metadata.
        """
        return overview.documents(self._store, Scope(where))

    def duplicates(self, threshold: float = USUAL_THRESHOLD) -> pl.DataFrame:
        """The documents that are copies or near copies of an earlier one.

        Args:
            threshold: The share of their runs of five tokens that two documents must have in
                common.

        Returns:
            `doc_id`, `duplicate_of` and `similarity`.
        """
        return duplicates.duplicates(self._store, threshold)

    def lookup(self, words: Words) -> pl.DataFrame:
        """Words as the corpus spells them, with their counts. A word that was never seen is an
        error.

        Args:
            words: A word, or a list of words.

        Returns:
            `word`, `frequency`, `document_count`, `kept`, `is_context` and `lemma`.
        """
        return overview.lookup(self._store, words)

    def passage(
        self,
        doc_id: int,
        segment_id: int | None = None,
        position: int | None = None,
        reach: int = 60,
    ) -> pl.DataFrame:
        """Read a document around one of its segments, such as that of a concordance line.

        Args:
            doc_id: The document.
            segment_id: The segment to read around. By default it is the first.
            position: A token of that segment, counted from 0. The column `start` then says at which
                character it starts.
            reach: How many segments to give on each side.

        Returns:
            A row for each segment, with its `text`.
        """
        return passage.passage(self._store, doc_id, segment_id, position, reach)

    def pmi(self, word: str, context: str) -> float:
        """How much more often two words stand near each other than chance would have it.

        Args:
            word: A kept word.
            context: Another, or the same.

        Returns:
            Their PMI in nats, which is `-inf` if they never met.
        """
        return cells.pmi(self._store, word, context)

    def similarity(
        self,
        a: Queries,
        b: Queries,
        space: str | None = None,
        *,
        where: Sql | None = None,
        oov: bool = False,
    ) -> Any:
        """How alike two words are in the company that they keep.

        Args:
            a: A word or any other query, or a list of them.
            b: Another, or a list to pair with `a` one by one.
            where: Take both as the documents that meet this condition use them.

        Returns:
            The cosine of their vectors, from -1 to 1. Lists give an array.
        """
        return neighbours.similarity(self._store, a, b, space, oov, where)

    def most_similar(
        self,
        word: Any,
        k: int | None = 10,
        space: str | None = None,
        *,
        negative: Any = None,
        where: Sql | None = None,
        across: Across = None,
        seed: int = 0,
        oov: bool = False,
        forms: bool | None = None,
    ) -> pl.DataFrame:
        """The words that are used most like a given word.

        Each neighbour comes in one form, and the word's own forms are left out. Well-attested words
        come first, and those that one source supplies come last.

        Args:
            word: A word or a vector, or a list of those to add together.
            negative: Words or vectors to subtract. That makes an analogy, which keeps forms.
            where: Take the word as the documents that meet this condition use it.
            across: The independent sources. Naming them also fills in `stability`, the share of
                resamples of them in which a neighbour stays among the `k`.

        Returns:
            `word`, `similarity`, `frequency`, `stability`, and the evidence of the neighbour's
            sources.
        """
        target, scope = neighbours.Target(word, negative, oov), Scope(where, across=across)
        return neighbours.most_similar(self._store, target, k, space, forms, scope, seed)

    def vector(
        self,
        word: Queries,
        space: str | None = None,
        *,
        where: Sql | None = None,
        oov: bool = False,
    ) -> NDArray[np.floating]:
        """A word's vector.

        Args:
            word: A kept word, or any other query, whose vector then comes from its uses.
            where: Take it as the documents that meet this condition use it.

        Returns:
            A NumPy array.
        """
        space = space or best_space(self._store, dense=True)
        return neighbours.vector(self._store, word, space, oov, where)

    def matrix(
        self, space: str = "ppmi", chunk: int | None = None
    ) -> tuple[csr_array, list[Any], list[str]]:
        """A whole matrix, for use in other programs.

        Args:
            space: `counts` or `ppmi` for words by contexts, or `documents` for documents by words.
            chunk: Cut the documents into pieces of this many tokens.

        Returns:
            A SciPy `csr_array`, the labels of its rows, and those of its columns. A document is
            labelled by its doc_id, and a piece by (doc_id, piece).
        """
        return export.any_matrix(self._store, space, chunk)

    def analogy(
        self, a: str, b: str, c: str, k: int | None = 5, space: str | None = None
    ) -> pl.DataFrame:
        """Complete an analogy: `a` is to `b` as `c` is to what?

        Args:
            a: The first word, such as `man`.
            b: Its partner, such as `king`.
            c: The word whose partner is wanted, such as `woman`.

        Returns:
            `word` and `similarity`, the cosine with b - a + c. The three given words are left out.
        """
        return neighbours.analogy(self._store, a, b, c, k, space)

    def explain(
        self, a: str, b: str, k: int | None = 10, *, sort_by: str = "evidence"
    ) -> pl.DataFrame:
        """The contexts that two words share, which are why they count as similar.

        Args:
            a: A kept word.
            b: Another.
            sort_by: `evidence` puts first the contexts that are well attested with both words, and
                `contribution` those that add most to the similarity.

        Returns:
            `context`, `ppmi_a`, `ppmi_b`, `contribution`, `count_a` and `count_b`. All
            contributions sum to the words' cosine in the `ppmi` space.
        """
        return cells.explain(self._store, a, b, k, sort_by)

    def estimate_pmi(self, a: Words, b: Words) -> Any:
        """The PMI that the model expects of two words, even if they never met.

        Args:
            a: A word, or a list of words.
            b: A word, or a list to pair with `a` word by word.

        Returns:
            A float, or an array for lists.
        """
        return relatedness.estimate_pmi(self._store, a, b)

    def estimate_passage_pmi(self, a: str, b: str) -> float:
        """The estimated PMI of two texts, summed over every pair of their tokens.

        Args:
            a: A text.
            b: Another.

        Returns:
            A float.
        """
        return relatedness.estimate_passage_pmi(self._store, a, b)

    def search(
        self, text: str, k: int | None = 10, where: Sql | None = None, method: str = "hybrid"
    ) -> pl.DataFrame:
        """The segments that best answer a text.

        Args:
            text: A question, a description or a few words.
            method: `hybrid` uses both shared words and vectors, `bm25` the words alone, and
                `relatedness` the vectors alone.

        Returns:
            `doc_id`, `segment_id`, `text` and `score`.
        """
        return search.search(self._store, text, k, method, Scope(where))

    def salient_words(self, text: str, k: int | None = 10) -> pl.DataFrame:
        """A text's words, by their estimated PMI with the whole of it.

        Args:
            text: Any text.

        Returns:
            `word` and `score`.
        """
        return relatedness.salient_words(self._store, text, k)

    def evaluate(self, path: PathLike, space: str | None = None) -> pl.DataFrame:
        """Score the vectors on a published test set.

        Args:
            path: A file whose lines have two words and a rating, or the four words of an analogy.

        Returns:
            One row with `task`, `space`, `measure`, `score`, `covered`, `total` and `coverage`.
        """
        return evaluate.evaluate(self._store, path, space)

    def export(self, path: PathLike, space: str | None = None, overwrite: bool = False) -> Path:
        """Write vectors, a matrix or the text to a file for another program.

        Args:
            path: Its suffix says what to write: vectors (.txt, .vec, .bin, .parquet), a matrix
                (.npz, .mtx, .parquet), or the text with its annotation and metadata (.vrt,
                .conllu).

        Returns:
            The path.
        """
        return export.export(self._store, path, space, overwrite)

    def collocates(
        self,
        words: Queries,
        k: int | None = 20,
        sort_by: str | None = None,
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
        across: Across = None,
        min_sources: int = 0,
    ) -> pl.DataFrame:
        """The words that stand near a query's hits more often than chance would have it.

        They are ranked by logDice. Those that are surely above chance come first, those that one
        source supplies come last, and the word itself is left out.

        Args:
            words: A query, or a list of queries that count as one.
            k: How many rows to give for each group, or `None` for all.
            sort_by: Rank all the contexts by this column alone: a score, `count` or `expected`.
            min_pair_count: Leave out rarer pairs. By default it is 3, or 2 in a corpus of under
                10,000 tokens.
            pos: Keep only the contexts with these parts of speech.
            marginals: Score against the totals of the `matrix`, or against each word's `frequency`
                as Sketch Engine does.

        Returns:
            The groups' columns, `word`, `context`, `count`, `expected`, `pmi`, `npmi`,
            `log_likelihood`, `t_score`, `log_dice`, `delta_p`, `delta_p_reverse`, and the evidence,
            with `low` and `high` for the PMI.
        """
        return collocates.collocates(
            self._store,
            words,
            Counting(window, direction, marginals, punctuation),
            Ranking(k, sort_by, min_pair_count, pos, exclude, min_sources),
            Scope(where, group_by, across),
        )

    def concordance(
        self,
        query: Queries,
        near: str | None = None,
        where: Sql | None = None,
        k: int | None = 20,
        width: int = 8,
        *,
        order: str | Sequence[str] | None = None,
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
        """A query's hits as they are written, with the text on each side.

        Args:
            near: Give only the hits that have this word in their window, which are the lines behind
                a row of `collocates`.
            width: How many tokens to show on each side.
            order: `reading`, `random`, `match`, or places to sort by, such as `["L1", "R1"]`. By
                default it is `reading`, or `random` for a sample.
            skip: Pass over this many lines first.
            relation: With `near`, give the lines behind this relation of a `sketch`.
            pos: With `relation`, the part of speech of the sketch's word.
            match: Give the lines behind this row of a `word_list`.
            by: What `match` is: a `word`, `form`, `lemma`, `pos` or `tag`.
            sample: Draw this many lines at random, in the place of `k`, and lay them out as a sheet
                to fill in, with `line` and an empty `label`.
            per: Draw that many from each value of this column.

        Returns:
            `doc_id`, `left`, `match`, `right`, the `distance` and `weight` of a pair, the metadata,
            `segment_id`, `position`, and `total_hits`, the number of lines before `k` cuts them.
        """
        only = LineFilter(near, window, direction, relation, pos, match, by)
        if order is None:
            # Someone who stops halfway has then still labelled a random sample.
            order = "reading" if sample is None else "random"
        page = Page(k, skip, width, order, seed, sample)
        return concordance.concordance(
            self._store, query, punctuation, only, page, Scope(where, per)
        )

    def frequency(
        self,
        words: Queries,
        group_by: GroupBy = None,
        where: Sql | None = None,
        *,
        punctuation: str = "ignore",
        across: Across = None,
        min_sources: int = 0,
    ) -> pl.DataFrame:
        """How often each of some queries has a hit in each group.

        Args:
            words: A query, or a list of queries.

        Returns:
            `word`, the groups' columns, `frequency`, `per_million` and `tokens`, also where there
            is no hit; and the evidence, with `low` and `high` for the rate.
        """
        scope = Scope(where, group_by, across)
        return frequency.frequency(self._store, words, punctuation, scope, min_sources)

    def word_list(
        self,
        query: Queries | None = None,
        where: Sql | None = None,
        group_by: GroupBy = None,
        k: int | None = 20,
        by: str = "word",
        *,
        punctuation: str = "ignore",
        across: Across = None,
        min_sources: int = 0,
    ) -> pl.DataFrame:
        """What a query matches most often or, without a query, the commonest words.

        Args:
            by: List the matches by their `word`, `form`, `lemma`, `pos` or `tag`.

        Returns:
            `word`, `frequency`, `per_million`, `documents`, `dispersion`, and the evidence, with
            `low` and `high` for the rate.
        """
        scope = Scope(where, group_by, across)
        return word_list.word_list(self._store, query, k, by, punctuation, scope, min_sources)

    def ngrams(
        self,
        n: int,
        where: Sql | None = None,
        group_by: GroupBy = None,
        k: int | None = 20,
        *,
        exclude: Any = None,
        punctuation: str = "stop",
        across: Across = None,
        min_sources: int = 0,
    ) -> pl.DataFrame:
        """The commonest runs of some number of tokens.

        Args:
            n: How many tokens a run has.
            exclude: Leave out the runs that begin or end with one of these words, or with a
                function word of this language.

        Returns:
            The columns of `word_list`.
        """
        scope = Scope(where, group_by, across)
        return word_list.ngrams(self._store, n, k, exclude, punctuation, scope, min_sources)

    def sketch(
        self,
        word: str,
        pos: str | None = None,
        where: Sql | None = None,
        k: int | None = 10,
        *,
        across: Across = None,
        min_sources: int = 0,
    ) -> pl.DataFrame:
        """A lemma's best collocates in each grammatical relation. The corpus must be parsed.

        Args:
            word: A lemma.
            pos: Use only its tokens with this part of speech.
            k: How many rows to give for each relation, or `None` for all.

        Returns:
            `relation`, `collocate`, `count`, `log_dice`, and the evidence, with `low` and `high`
            for logDice.
        """
        scope = Scope(where, across=across)
        return sketch.sketch(self._store, word, pos, k, scope, min_sources)

    def network(
        self, words: Queries, k: int | None = 10, *, where: Sql | None = None, exclude: Any = None
    ) -> pl.DataFrame:
        """An edge from each of some words to each of its best collocates.

        Args:
            words: A query, or a list of queries.
            k: How many collocates to give for each word.

        Returns:
            `word`, `context`, `count` and `log_dice`.
        """
        return collocates.network(self._store, words, k, exclude, Scope(where, across=None))

    def keyness(
        self,
        where: Sql | None = None,
        against: "Sql | Corpus | Path | None" = None,
        k: int | None = 20,
        use: str | None = None,
        *,
        of: int | Queries | None = None,
        group_by: GroupBy = None,
        control: GroupBy = None,
        sort_by: str = "evidence",
        across: Across = None,
        min_sources: int = 0,
        min_frequency: int | None = None,
        seed: int = 0,
    ) -> pl.DataFrame:
        """The words that set some documents apart from others.

        Args:
            where: The target documents, as a condition.
            against: The reference: a condition, another Corpus, or the Path of a corpus or of a
                frequency list. By default it is the documents for which `where` is false.
            of: Compare something other than single words: a number for n-grams, the matches of a
                query, or the categories of a dictionary.
            group_by: Compare each group with all the others.
            sort_by: `evidence` weighs the size of a difference with its steadiness across sources,
                and without sources is `log_likelihood`. Any score column sorts by that alone.

        Returns:
            `word`, `frequency`, `reference_frequency`, `log_likelihood`, `log_ratio`, `use`,
            `agreeing`, `compared`, and the evidence, with `low` and `high` for the log ratio,
            `p_value` and `q_value`.
        """
        order = Order(k, use, sort_by)
        testing = Testing(min_sources, min_frequency, seed)
        with reference.opened(getattr(against, "_store", against), self._store) as (rest, other):
            scope = Scope(where, group_by, across, rest, control)
            return keyness.keyness(self._store, of, other, order, scope, testing)

    def contrast(
        self,
        query: Queries,
        other: Queries | None = None,
        where: Sql | None = None,
        against: Sql | None = None,
        k: int | None = 20,
        across: Across = None,
        *,
        control: GroupBy = None,
        use: str | None = None,
        sort_by: str = "evidence",
        window: int | None = None,
        direction: str | None = None,
        exclude: Any = None,
        punctuation: str = "ignore",
        min_sources: int = 0,
        min_frequency: int | None = None,
        seed: int = 0,
    ) -> pl.DataFrame:
        """The collocates that set two words apart, or one word in two sets of documents.

        Args:
            other: A second query. Without one, `where` is compared with `against`.
            sort_by: `evidence` as in `keyness`, or any score column.

        Returns:
            `context`, `count`, `other_count`, `log_ratio`, and the same evidence as `keyness`
            gives.
        """
        scope = Scope(where, None, across, against, control)
        testing = Testing(min_sources, min_frequency, seed)
        order = Order(k, use, sort_by)
        counting = collocates.Counting(window, direction, punctuation=punctuation)
        queries = query, other
        return contrast.contrast(self._store, queries, counting, exclude, order, scope, testing)

    def meaning_change(
        self,
        where: Sql,
        against: Sql | None = None,
        words: Queries | None = None,
        k: int | None = 20,
        across: Across = None,
        *,
        control: GroupBy = None,
        min_frequency: int | None = None,
        space: str | None = None,
        contexts: int = 4,
    ) -> pl.DataFrame:
        """The words whose use differs more between two sets of documents than other words' does.

        Args:
            where: The first set of documents, as a condition.
            words: Test only these words, or other queries.
            min_frequency: Test only the words that are used at least this often, and a tenth as
                often on each side. By default it is 100, or 20 in under a million tokens.
            contexts: List this many of the contexts that mark each side.

        Returns:
            `word`, `change`, the word's `neighbours`, `other_neighbours`, `contexts` and
            `other_contexts` on the two sides, and the evidence, with `p_value` and `q_value`.
        """
        scope = Scope(where, None, across, against, control)
        candidates = meaning_change.Candidates(words, k, min_frequency, space, contexts)
        return meaning_change.meaning_change(self._store, candidates, scope)

    def trends(
        self,
        by: Sql,
        of: int | Queries | None = None,
        near: Queries | None = None,
        shape: str | None = None,
        where: Sql | None = None,
        k: int | None = 20,
        *,
        exclude: Any = None,
        across: Across = None,
        min_sources: int = 0,
        min_frequency: int | None = None,
    ) -> pl.DataFrame:
        """The words that change most surely along a number or a date, and how.

        Args:
            by: The number or date, as a column or an expression, such as `year`.
            of: Follow something other than single words: a number for n-grams, the matches of a
                query, or the categories of a dictionary.
            near: Follow the collocates of this query.
            shape: Give only the rows that are so: `rises`, `falls`, `peaks`, `dips`, `jumps`,
                `drops` or `steady`.
            min_frequency: Leave out rarer words. By default they have 50 uses, or are among the
                2,000 commonest.

        Returns:
            `word`, `frequency`, `shape`, the value `at` which it turns, `log_ratio`, and the
            evidence, with `low` and `high` for the log ratio, `p_value` and `q_value`.
        """
        followed, scope = (
            trends.Followed(of, near, exclude, shape, k),
            scope_along(by, where, across),
        )
        return trends.trends(self._store, followed, scope, Testing(min_sources, min_frequency))

    def periods(
        self,
        by: Sql,
        k: int | None = None,
        where: Sql | None = None,
        *,
        across: Across = None,
        seed: int = 0,
    ) -> pl.DataFrame:
        """The stretches of a number or a date in which the vocabulary holds together.

        Args:
            by: The number or date, as a column or an expression, such as `year`.
            k: How many periods to find. With `None` it chooses, and may choose one.

        Returns:
            `period`, its `first` and `last` value, its `documents`, the `words` that mark it, and
            its `sources`. `low`, `high`, `p_value` and `verdict` are of where it starts.
        """
        return periods.periods(self._store, k, scope_along(by, where, across), seed)

    def senses(
        self, query: Queries, k: int | None = None, examples: Any = None, where: Sql | None = None
    ) -> pl.DataFrame:
        """Label every hit of a query by the company that it keeps.

        Args:
            k: How many senses to find. With `None` it chooses, and may choose one.
            examples: A few labelled lines, whose labels it then gives to all the hits.

        Returns:
            `line`, `label`, `left`, `match`, `right` and the metadata.
        """
        return senses.senses(self._store, query, k, examples, Scope(where))

    def topics(
        self, k: int = 20, chunk: int | None = None, where: Sql | None = None
    ) -> pl.DataFrame:
        """Find the topics of a corpus, and give each passage its own.

        Args:
            k: How many topics to find.
            chunk: Cut all documents into passages of this many tokens. By default, those of over
                1,500 tokens are cut into passages of about 300.

        Returns:
            `line`, `label`, `weight`, `text` and the metadata. A passage's weights sum to 1, and a
            topic's most typical passages come first.
        """
        return topics.topics(self._store, k, chunk, Scope(where))

    def shares(
        self,
        of: Queries,
        group_by: GroupBy = None,
        where: Sql | None = None,
        across: Across = None,
        *,
        control: GroupBy = None,
    ) -> pl.DataFrame:
        """What part of some hits each label has.

        Args:
            of: Labelled lines, a dictionary, or a list of queries.

        Returns:
            `label`, the groups' columns, `count`, `share`, and the evidence, with `low` and `high`
            for the share. `p_value` and `q_value` test whether two or more groups differ.
        """
        return shares.shares(self._store, of, Scope(where, group_by, across, None, control))

    def scale(
        self,
        positive: Words | Mapping[str, float],
        negative: Words | None = None,
        of: Queries | None = None,
        group_by: GroupBy = None,
        where: Sql | None = None,
        *,
        control: GroupBy = None,
        across: Across = None,
    ) -> pl.DataFrame:
        """Where some texts, or some words as those texts use them, lie between two poles.

        Args:
            positive: A few words for the upper end, such as those for rich. Or a dictionary that
                gives each of its entries a number.
            negative: A few words for the lower end. Without them, that end is the average word.
            of: Place each of these queries by its uses, and not the text as a whole.

        Returns:
            The query as `word`, the groups' columns, the `count` of words that were scored, the
            `score`, the `words` that carry it, and the evidence, with `low` and `high` for the
            score. `p_value` and `q_value` test whether two or more groups differ.
        """
        scope = Scope(where, group_by, across, None, control)
        return scale.scale(self._store, positive, negative, of, scope)

    def samples(self) -> pl.DataFrame:
        """The samples that `label` stored, and how far each coder has come.

        Returns:
            A row for each coder of each sample: its `name`, `query`, `selection`, `choices` and
            `lines`, the `coder`, and how many lines they have `labelled`.
        """
        return labels.samples(self._store)

    def labels(self, name: str, coder: str | None = None) -> pl.DataFrame:
        """Read back the labelled lines of a sample.

        A line has its settled label, or else is shared among the labels that its coders gave.

        Args:
            coder: Give this coder's sheet instead: every line in the order drawn, with their
                labels and nobody else's. A new name gives an empty sheet.

        Returns:
            The lines, with their text.
        """
        return labels.labels(self._store, name, coder)

    def agreement(
        self, first: str | pl.DataFrame, second: str | pl.DataFrame | None = None
    ) -> pl.DataFrame:
        """How far coders agree in their labels of the same lines.

        Args:
            first: The name of a sample with several coders, or one reader's labelled lines.
            second: Another reader's lines, or the name that they were stored under.

        Returns:
            A row for each two coders, with `lines`, `agreement`, Cohen's `kappa`, its `low` and
            `high`, and the names of the `first` and the `second`.
        """
        return labels.agreement(self._store, first, second)

    def disagreements(self, name: str) -> pl.DataFrame:
        """The lines on which a sample's coders differ, as a sheet on which to settle them.

        Returns:
            The lines, with what was `given` by each coder, and any settled `label`.
        """
        return labels.disagreements(self._store, name)

    def weat(
        self,
        x: Queries,
        y: Queries,
        a: Queries,
        b: Queries,
        space: str | None = None,
        seed: int = 0,
        *,
        where: Sql | None = None,
    ) -> pl.DataFrame:
        """Test whether one list of words leans more to one attribute than another list does.

        Args:
            x: The first target words.
            y: The other target words.
            a: The words of the attribute that `x` may lean to.
            b: The words of the opposite attribute.
            where: Take all the words as the documents that meet this condition use them.

        Returns:
            One row with `effect_size`, `p_value`, and the words that were left out.
        """
        return weat.weat(self._store, {"x": x, "y": y, "a": a, "b": b}, space, where, seed)

    def find_phrases(self, k: int | None = 20, min_pair_count: float | None = None) -> pl.DataFrame:
        """Neighbouring words that cling together, to pass as the setting `merge_phrases`.

        Args:
            min_pair_count: Leave out rarer pairs. By default it is one in 50,000 tokens, and at
                least the default of `collocates`.

        Returns:
            `phrase`, `count` and `npmi`.
        """
        return collocates.find_phrases(self._store, k, min_pair_count)

    def compare(
        self,
        other: "Corpus",
        words: Words | None = None,
        k: int | None = 20,
        *,
        forms: bool = False,
    ) -> pl.DataFrame:
        """The words whose company differs most in another corpus.

        It cannot tell a change from chance. `meaning_change` can, and needs only one corpus.

        Args:
            other: The other Corpus.
            words: Compare only these words.

        Returns:
            `word`, `change`, `neighbours`, `other_neighbours`, and the figures behind `change`.
        """
        return compare.compare(self._store, getattr(other, "_store", other), words, k, forms)

    def subset(
        self,
        where: Sql,
        path: PathLike | None = None,
        overwrite: bool = False,
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        progress: bool | Progress | None = None,
        **settings: Any,
    ) -> Self:
        """Make a new corpus of some of the documents.

        Args:
            path: The file to write. Without one, the new corpus is in memory.
            settings: Any settings that are to differ from this corpus's.

        Returns:
            The new Corpus.
        """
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
        encoding: str | None = None,
        metadata: Any = None,
        sheet: str | None = None,
        input_format: str | None = None,
        progress: bool | Progress | None = None,
        **reading: Any,
    ) -> None:
        """Add documents, which are read as the corpus's were, and counted with its settings.

        Args:
            source: Anything that `wordstats.build` takes.
            allow_duplicates: Add a file even if the corpus has it already. By default it is
                passed over.
            reading: The other keywords that describe a source.
        """
        reading |= {"text_column": text_column, "encoding": encoding, "metadata": metadata}
        reading |= {"sheet": sheet, "input_format": input_format}
        options = ReadOptions.after(self.contents.reading, reading)
        if reading:
            raise SettingsError(
                f"New text is counted with the corpus's settings, not {listing(list(reading))}.",
                "Change them with {update()}.",
            )
        changes.add(self._store, source, options, allow_duplicates, as_progress(progress))

    def remove(
        self,
        where: str | pl.DataFrame,
        *,
        drop_labels: bool = False,
        progress: bool | Progress | None = None,
    ) -> None:
        """Take documents out of the corpus, and out of the file's bytes.

        Args:
            where: A condition, or a frame with `doc_id` such as `duplicates` gives.
            drop_labels: Delete their labels too, where no copy of the text can take those over.
        """
        changes.remove(self._store, where, drop_labels, as_progress(progress))

    def set_metadata(
        self,
        table: Any = None,
        on: str | None = None,
        name_pattern: str | None = None,
        *,
        progress: bool | Progress | None = None,
        **reading: Any,
    ) -> None:
        """Add or correct columns of `documents`, without counting anything again.

        Args:
            table: A frame, a CSV file or a workbook.
            on: The table's key. By default it is `doc_id`, or the column that names the most files.
            reading: Keywords such as `sheet` and `encoding`, which describe the table's file.
        """
        options = ReadOptions.only({**reading, "name_pattern": name_pattern}, "set_metadata")
        changes.set_metadata(self._store, table, on, options, as_progress(progress))

    def remove_columns(self, names: Words, *, progress: bool | Progress | None = None) -> None:
        """Take columns of metadata out of `documents`, and out of the file's bytes.

        Args:
            names: A column's name, or a list of those.
        """
        changes.remove_columns(self._store, names, as_progress(progress))

    def label(
        self,
        name: str,
        lines: Any,
        coder: str | None = None,
        choices: Words | None = None,
        **reading: Any,
    ) -> None:
        """Store a sample, or some labels of its lines. An empty cell changes no label.

        Args:
            lines: A frame, or the workbook or CSV file that was filled in. It needs the columns
                `line` and `label`.
            coder: Who gave the labels. By default it is the sheet's `coder`, or else `unnamed`.
                A label is replaced only if you name its coder here.
            choices: The only labels that the sample takes from now on.
            reading: Keywords such as `sheet` and `encoding`, which describe that file.
        """
        changes.label(self._store, name, lines, coder, choices, ReadOptions.only(reading, "label"))

    def clear_labels(self, name: str, lines: Words, coder: str = UNNAMED) -> None:
        """Take one coder's labels off some lines, which stay in the sample.

        Args:
            lines: A `line`, or a list of those.
            coder: Whose labels they are.
        """
        changes.clear_labels(self._store, name, lines, coder)

    def delete_sample(self, name: str) -> None:
        """Delete a sample, with the labels of all its coders."""
        changes.delete_sample(self._store, name)

    def update(self, *, progress: bool | Progress | None = None, **settings: Any) -> None:
        """Change some settings, and redo only the work that depends on them.

        Args:
            settings: Any settings, such as `window=2`.
        """
        changes.update(self._store, settings, as_progress(progress))
