"""Have Spark tally words and pairs, and take the usual steps from there.

Only the DataFrame API is used, so that a Spark Connect session serves as well as a classic one.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from wordstats.building.documents import DocumentWriter
from wordstats.building.index import store_bare_counts
from wordstats.building.ingest import store_tokens
from wordstats.building.new import Plan, build_store
from wordstats.building.pairs import unrevealing
from wordstats.building.progress import Progress
from wordstats.building.run import Run
from wordstats.building.spark import worker
from wordstats.building.steps import Action
from wordstats.db.resources import Resources
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike
from wordstats.errors import SourceError, WordstatsError, import_extra
from wordstats.settings import Settings
from wordstats.sources.documents import text_columns
from wordstats.sources.files import InputFile
from wordstats.sources.table import Table
from wordstats.syntax.columns import metadata_names
from wordstats.text.advice import Advice

# Under 20 MB of sums. Spark may put a few buckets in one partition, and the driver's default heap
# still holds that. Buckets grow in number with the corpus, never in size.
_ROWS_A_BUCKET = 4_000_000
_TOKENS_A_NEW_WORD = 10
# Enough to notice text that the settings suit badly.
_SAMPLE_ROWS = 20


def spark_module(name: str) -> Any:
    return import_extra(name, "spark", "Counting on Spark")


def build_with(
    dataframe: Any,
    text_column: str | None,
    files: Sequence[InputFile],
    path: PathLike | None,
    overwrite: bool,
    settings: Settings,
    resources: Resources,
    progress: Progress,
) -> Store:
    """`files` are those that the DataFrame was made from, if they are known."""
    if not isinstance(dataframe, spark_module("pyspark.sql").DataFrame):
        raise SourceError(
            f"Expected a Spark DataFrame, not {type(dataframe).__name__}.",
            "Use {build()} for every other source.",
        )
    with failures_explained(), ExitStack() as cleanup:
        job = _Job(*_documents(dataframe, text_column), cleanup)
        actions: dict[str, Action] = {"tokens": partial(job.read, files), "pairs": job.count_pairs}
        return build_store(lambda *_: Plan(actions), path, overwrite, settings, resources, progress)


class _Job:
    def __init__(self, documents: Any, names: list[str], cleanup: ExitStack) -> None:
        self._documents, self._names, self._cleanup = documents, names, cleanup
        session = documents.sparkSession
        # A Connect session does not tell how many cores there are.
        has_context = (
            hasattr(type(session), "sparkContext") and "connect" not in type(session).__module__
        )
        self._cores = session.sparkContext.defaultParallelism if has_context else 2

    def read(self, files: Sequence[InputFile], run: Run) -> None:
        sample = pl.DataFrame(
            self._documents.select(self._documents[0]).limit(_SAMPLE_ROWS).toArrow()
        )
        Advice(run.settings).consider(text_columns(sample.to_series()))
        tokenize = partial(worker.tokenize, run.settings, self._names)
        self._tokens = self._on_disk(self._spread().mapInArrow(tokenize, worker.CELLS))
        if run.settings.has_text:
            contents = _fetched(self._tokens)
            store_tokens(run, (part for cell in contents for part in worker.parts_in(cell)), files)
            return
        writer, next_doc = DocumentWriter(run.runner), 0
        for content in _fetched(self._tokens.mapInArrow(worker.document_rows, worker.CELLS)):
            about = worker.unpacked(content)
            writer.write(about.with_columns(doc_id=np.arange(next_doc, next_doc + len(about))))
            next_doc += len(about)
        run.word_counts = run.runner.keep(run.word_counts, empty=True)
        sums = ("changes/summed_words", "word_tallies")
        for frame in self._summed(run, worker.word_tallies, sums, 1 / _TOKENS_A_NEW_WORD):
            first_id = run.runner.count(run.word_counts)
            ids = np.arange(first_id, first_id + len(frame), dtype=np.int32)
            run.runner.append_frame(run.word_counts, frame.with_columns(word_id=ids))

    def count_pairs(self, run: Run) -> None:
        runner, settings, stored = run.runner, run.settings, table("pairs_by_id")
        vocabulary = runner.frame(table("vocabulary")).select("word_id", "word", "kept")
        words = worker.packed(vocabulary if settings.has_text else vocabulary.filter("kept"))
        tally = partial(worker.pair_tallies, settings, words)
        sums = ("changes/summed_tallies", "pairs_by_id")
        run.tallies = runner.keep(stored, empty=True) if settings.has_text else stored
        for frame in self._summed(run, tally, sums, settings.window / 2):
            with runner.lent("tallies", frame) as tallies:
                runner.append(run.tallies, unrevealing(run, tallies))
        if settings.keep_text == "counts":
            store_bare_counts(run, self._document_counts(run, words))

    def _document_counts(self, run: Run, words: bytes) -> Iterator[Query]:
        cells = self._tokens.mapInArrow(partial(worker.document_counts, words), worker.CELLS)
        first_doc = 0
        for documents, content in self._on_disk(cells).toLocalIterator():
            counts = worker.unpacked(bytes(content)).with_columns(pl.col("doc_id") + first_doc)
            with run.runner.lent("counts", counts) as lent:
                yield lent
            first_doc += documents

    def _spread(self) -> Any:
        """The documents in their order, in enough partitions to keep every core busy."""
        functions, documents = spark_module("pyspark.sql.functions"), self._documents
        if documents.select(functions.spark_partition_id()).distinct().count() >= self._cores:
            return documents
        # Stored first, so that both passes see the same rows even if they come from a sample.
        ordered = self._on_disk(documents.withColumn("n", functions.monotonically_increasing_id()))
        return ordered.repartitionByRange(self._cores, "n").sortWithinPartitions("n").drop("n")

    def _summed(
        self, run: Run, tally: Any, sums: tuple[str, str], rows_a_token: float
    ) -> Iterator[pl.DataFrame]:
        tokens = run.runner.row(sql("storage/token_total"))["tokens"]
        buckets = int(tokens * rows_a_token) // _ROWS_A_BUCKET + 1
        tallies = self._tokens.mapInArrow(partial(tally, buckets), worker.CELLS)
        grouped = tallies.repartition(buckets, "bucket").groupBy("bucket")
        summed = grouped.applyInArrow(lambda bucket: worker.summed(*sums, bucket), worker.CELLS)
        return map(worker.unpacked, _fetched(self._on_disk(summed)))

    def _on_disk(self, dataframe: Any) -> Any:
        """Computed now, on all cores. Fetching alone would compute one partition after another."""
        dataframe.persist(spark_module("pyspark").StorageLevel.DISK_ONLY)
        self._cleanup.callback(dataframe.unpersist)
        dataframe.count()
        return dataframe


def _documents(dataframe: Any, text_column: str | None) -> tuple[Any, list[str]]:
    """The DataFrame with its text first, and the names to store its other columns under.

    Spark reads dots and backticks in a name as syntax, so on its side columns have numbers.
    """
    numbered = dataframe.toDF(*(f"c{number}" for number in range(len(dataframe.columns))))
    types = pl.DataFrame(numbered.limit(0).toArrow()).dtypes
    schema = dict(zip(dataframe.columns, types, strict=True))
    if len(schema) < len(types):
        raise SourceError("Two columns of the DataFrame have one name. Rename or drop one.")
    text, *fields = Table("the DataFrame", schema, []).text_column(text_column)
    if fields:
        raise SourceError(
            f"{text_column!r} is a nested field. On Spark, select it as a column first."
        )
    others = [name for name in schema if name != text]
    names = metadata_names([name for name in others if name != "source_path"])
    ordered = numbered.select(*(f"c{list(schema).index(name)}" for name in [text, *others]))
    return ordered, [names.get(name, name) for name in others]


def _fetched(cells: Any) -> Iterator[bytes]:
    """In order, with one partition on the driver at a time."""
    return (bytes(row.content) for row in cells.toLocalIterator())


@contextmanager
def failures_explained() -> Iterator[None]:
    errors, java_errors = spark_module("pyspark.errors"), spark_module("py4j.protocol")
    try:
        yield
    except (errors.PySparkException, java_errors.Py4JError) as error:
        if own := worker.error_in(str(error)):
            raise own from error
        causes = (
            re.findall(r"^[\w.]+Error: .*", str(error), re.MULTILINE) or str(error).splitlines()[:2]
        )
        raise WordstatsError(
            f"Spark could not finish the job: {causes[-1]}\nCheck that every executor's Python "
            "(PYSPARK_PYTHON) has wordstats, and see Spark's log."
        ) from error
