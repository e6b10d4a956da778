"""Have Spark tally words and pairs, and take the usual steps from there."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from wordstats.corpus import Corpus
from wordstats.counting.build import build_store
from wordstats.counting.documents import DocumentWriter
from wordstats.counting.ingest import ingest
from wordstats.counting.pipeline import Action
from wordstats.counting.run import Run
from wordstats.errors import SourceError, WordstatsError, import_extra
from wordstats.paths import PathLike
from wordstats.progress import Progress, as_progress
from wordstats.resources import Resources
from wordstats.runner import rows_of, sql
from wordstats.settings import Settings
from wordstats.sources.documents import Documents, text_columns
from wordstats.sources.files import InputFile
from wordstats.sources.source import Source
from wordstats.sources.table import Table, metadata_names
from wordstats.spark import worker
from wordstats.text.advice import Advice

_WORD_TALLIES = "word string, frequency long, document_count long"
_PAIR_TALLIES = "left_id int, right_id int, distance short, count long"
_BYTES_A_WRITE = 1 << 26
# Under 100 MB of pairs, which the driver's default heap can fetch at once. Partitions are only
# merged, so past spark.sql.shuffle.partitions times this many rows they are larger.
_ROWS_A_PARTITION = 5_000_000
# Enough to notice text that the settings suit badly.
_SAMPLE_ROWS = 20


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
    """Like `wordstats.build`, from a Spark DataFrame with one document a row.

    `keep_text` is False unless given. `threads` and `memory_limit` are the driver's.
    Every executor needs wordstats installed.
    """
    chosen, resources = (
        Settings(keep_text=False).changed(settings),
        Resources(threads, memory_limit),
    )
    return build_with(dataframe, text_column, (), path, overwrite, chosen, resources, progress)


def build_with(
    dataframe: Any,
    text_column: str | None,
    files: Sequence[InputFile],
    path: PathLike | None,
    overwrite: bool,
    chosen: Settings,
    resources: Resources,
    progress: bool | Progress | None,
) -> Corpus:
    """`files` are those that the DataFrame was made from, if they are known."""
    pyspark = import_extra("pyspark.sql", "spark", "Counting on Spark")
    if not isinstance(dataframe, pyspark.DataFrame):
        raise SourceError(
            f"Expected a Spark DataFrame, not {type(dataframe).__name__}. "
            "wordstats.build reads every other source."
        )
    documents, names = _documents(dataframe, text_column)
    with failures_explained(), _on_disk(documents):
        job = _Job(documents, names, chosen)
        actions: dict[str, Action] = {"tokens": partial(job.read, files), "pairs": job.count_pairs}
        store = build_store(
            lambda *_: actions, path, overwrite, chosen, resources, as_progress(progress)
        )
    return Corpus(store)


class _Job:
    def __init__(self, documents: Any, names: list[str], settings: Settings) -> None:
        self._documents, self._names, self._settings = documents, names, settings
        self._context = documents.sparkSession.sparkContext
        self._texts = documents.select(documents[0])
        if self._texts.rdd.getNumPartitions() < self._context.defaultParallelism:
            self._texts = self._texts.repartition(self._context.defaultParallelism)

    def read(self, files: Sequence[InputFile], run: Run) -> None:
        if self._settings.keep_text:
            batches = (
                Documents(text_columns(text), _about(metadata, self._names, len(text)))
                for text, *metadata in _streamed(self._documents)
            )
            ingest(run, Source(batches, files))
            return
        sample = pl.DataFrame(
            self._documents.select(self._documents[0]).limit(_SAMPLE_ROWS).toArrow()
        )
        Advice(self._settings).consider(text_columns(sample.to_series()))
        self._store_documents(run)
        tallies = self._texts.mapInArrow(
            partial(worker.word_tallies, self._settings), _WORD_TALLIES
        )
        for frame in self._summed(run, tallies, ["word"], rows_a_token=1):
            first_id = run.runner.count(rows_of("word_counts"))
            ids = np.arange(first_id, first_id + len(frame), dtype=np.int32)
            run.runner.append_frame("word_counts", frame.with_columns(word_id=ids))

    def count_pairs(self, run: Run) -> None:
        vocabulary = run.runner.frame(rows_of("vocabulary")).select("word_id", "word", "kept")
        if not self._settings.keep_text:
            vocabulary = vocabulary.filter("kept")
        shared = self._context.broadcast(vocabulary)
        tallies = self._texts.mapInArrow(
            partial(worker.pair_tallies, self._settings, shared), _PAIR_TALLIES
        )
        keys = ["left_id", "right_id", "distance"]
        for frame in self._summed(run, tallies, keys, rows_a_token=self._settings.window):
            run.runner.append_frame("pairs_by_id", frame)
        shared.unpersist()

    def _summed(
        self, run: Run, tallies: Any, keys: list[str], rows_a_token: int
    ) -> Iterator[pl.DataFrame]:
        counts = [name for name in tallies.columns if name not in keys]
        sums = tallies.groupBy(*keys).sum(*counts).toDF(*keys, *counts)
        # Spark does not merge a cached shuffle's small partitions, and each costs two tasks.
        most_rows = run.runner.row(sql("queries/token_total"))["tokens"] * rows_a_token
        partitions = max(self._context.defaultParallelism, most_rows // _ROWS_A_PARTITION + 1)
        return _streamed(sums.coalesce(partitions))

    def _store_documents(self, run: Run) -> None:
        types = import_extra("pyspark.sql.types", "spark", "Counting on Spark")
        fields = [
            *self._documents.schema.fields[1:],
            types.StructField("token_count", types.LongType()),
        ]
        rows = self._documents.mapInArrow(
            partial(worker.document_rows, self._settings), types.StructType(fields)
        )
        writer, next_doc = DocumentWriter(run.runner), 0
        for frame in _streamed(rows):
            ids = np.arange(next_doc, next_doc + len(frame))
            about = _about(frame.get_columns(), [*self._names, "token_count"], len(frame))
            writer.write(about.with_columns(doc_id=ids))
            next_doc += len(frame)


def _documents(dataframe: Any, text_column: str | None) -> tuple[Any, list[str]]:
    """The DataFrame with its text first, and the names to store its other columns under.

    Spark reads dots and backticks in a name as syntax, so on its side columns have numbers.
    """
    numbered = dataframe.toDF(*(f"c{number}" for number in range(len(dataframe.columns))))
    types = pl.DataFrame(numbered.limit(0).toArrow()).dtypes
    schema = dict(zip(dataframe.columns, types, strict=True))
    if len(schema) < len(types):
        raise SourceError("Two columns of the DataFrame have one name. Rename or drop one.")
    text = Table("the DataFrame", schema, []).text_column(text_column)
    others = [name for name in schema if name != text]
    names = metadata_names([name for name in others if name != "source_path"])
    ordered = numbered.select(*(f"c{list(schema).index(name)}" for name in [text, *others]))
    return ordered, [names.get(name, name) for name in others]


def _about(columns: list[pl.Series], names: list[str], rows: int) -> pl.DataFrame:
    unknown_paths = {"source_path": pl.Series([None] * rows, dtype=pl.String)}
    return pl.DataFrame(unknown_paths | dict(zip(names, columns, strict=True)))


def _streamed(dataframe: Any) -> Iterator[pl.DataFrame]:
    """A DataFrame's rows in order, with one partition on the driver at a time."""
    with _on_disk(dataframe.mapInArrow(worker.packed, "batch binary")) as packed:
        # Otherwise the partitions would be computed one after another, as they are fetched.
        packed.count()
        tables, size = [], 0
        for row in packed.toLocalIterator():
            tables.append(pa.ipc.open_stream(row.batch).read_all())
            size += len(row.batch)
            if size >= _BYTES_A_WRITE:
                yield pl.DataFrame(pa.concat_tables(tables))
                tables, size = [], 0
        if tables:
            yield pl.DataFrame(pa.concat_tables(tables))


@contextmanager
def _on_disk(dataframe: Any) -> Iterator[Any]:
    """Computed once, so that every pass sees the same rows even if they come from a sample."""
    levels = import_extra("pyspark", "spark", "Counting on Spark").StorageLevel
    dataframe.persist(levels.DISK_ONLY)
    try:
        yield dataframe
    finally:
        dataframe.unpersist()


@contextmanager
def failures_explained() -> Iterator[None]:
    errors = import_extra("pyspark.errors", "spark", "Counting on Spark")
    java_errors = import_extra("py4j.protocol", "spark", "Counting on Spark")
    try:
        yield
    except (errors.PySparkException, java_errors.Py4JError) as error:
        causes = (
            re.findall(r"^[\w.]+Error: .*", str(error), re.MULTILINE) or str(error).splitlines()[:2]
        )
        raise WordstatsError(
            f"Spark could not finish the job: {causes[-1]}\nCheck that every executor's Python "
            "(PYSPARK_PYTHON) has wordstats, and see Spark's log."
        ) from error
