"""On a real Spark, with executors in processes of their own."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import wordstats
from tests import needs
from tests.helpers import COMMAND, KINGS, assert_same_corpus, write
from wordstats.building.spark import driver, files, worker

pytestmark = pytest.mark.xdist_group("spark")
CONNECTED = """
import sys, wordstats
from pyspark.sql import SparkSession
session = SparkSession.builder.remote("local[2]")
session = session.config("spark.connect.grpc.binding.address", "127.0.0.1")
with session.getOrCreate() as spark:
    wordstats.spark.build(spark.read.text(sys.argv[1]), "a.duckdb", dimensions=0)
"""


@pytest.fixture(autouse=True, scope="module")
def _java():
    with pytest.MonkeyPatch.context() as patch:
        needs.java(patch)
        yield


@pytest.fixture(scope="module")
def spark(_java):
    import pyspark

    with pytest.MonkeyPatch.context() as patch:
        # The executors outlive a test, and the driver alone refuses a model that none asked for.
        patch.delenv("PYTHONPATH")
        patch.setenv("SPARK_HOME", pyspark.__path__[0])
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        builder = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]")
        builder = builder.config("spark.ui.enabled", "false")
        with builder.config("spark.sql.shuffle.partitions", 3).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def table(addresses):
    rows = pl.from_pandas(addresses[:12]).with_columns(pl.col("text").str.head(3000))
    return pl.concat([rows, rows[:1].with_columns(text=None)]).rename({"party": "the.party"})


@pytest.mark.parametrize(
    ("partitions", "chosen"),
    [
        (1, {}),
        (5, {"min_count": 3, "weighting": "harmonic", "direction": "right", "smoothing": 0.75}),
        (3, {"stop_words": "english", "gaps": "close", "merge_phrases": ["united states"]}),
        (20, {"keep_text": True, "min_count": 2, "boundary": "sentence", "window": 2}),
        (2, {"keep_text": True, "max_words": 50, "gaps": "close", "contexts": ["the", "of"]}),
    ],
)
def test_spark_gives_the_file_of_a_local_build(spark, table, partitions, chosen):
    schema = spark.createDataFrame(table.to_arrow()).schema
    frame = spark.createDataFrame(spark.sparkContext.parallelize(table.rows(), partitions), schema)
    with wordstats.spark.build(frame, "a.duckdb", dimensions=5, **chosen) as corpus:
        assert_same_corpus(
            corpus, wordstats.build(table, dimensions=5, **{"keep_text": False, **chosen})
        )
        assert corpus.check().is_empty()


def test_counts_from_spark_answer_as_the_whole_text_does(spark, table):
    # A document without tokens ends a partition, and still takes its number.
    table = pl.concat([table[-1:], table[:5], table[-1:], table[5:]])
    schema = spark.createDataFrame(table.to_arrow()).schema
    frame = spark.createDataFrame(spark.sparkContext.parallelize(table.rows(), 5), schema)
    chosen = {"dimensions": 0, "min_count": 2}
    counted = wordstats.spark.build(frame, "a.duckdb", keep_text="counts", **chosen)
    assert_same_corpus(counted, wordstats.build(table, keep_text="counts", **chosen))
    assert counted.check().is_empty()
    whole = wordstats.build(table, **chosen)
    for ask in (
        lambda corpus: corpus.frequency("states", group_by="year > 1950"),
        lambda corpus: corpus.keyness("year > 1950"),
        lambda corpus: corpus.trends("year"),
    ):
        assert ask(counted)["low"].count()
        assert_frame_equal(ask(counted), ask(whole))


def test_ready_made_tokens(spark):
    documents = [["New York", "city"], ["city", "hall"]]
    frame = spark.createDataFrame([(tokens,) for tokens in documents], "lemmas array<string>")
    assert_same_corpus(
        wordstats.spark.build(frame, None, min_count=1),
        wordstats.build(documents, keep_text=False, min_count=1),
    )


def test_a_retried_task_changes_no_count(spark, table, tmp_path, monkeypatch):
    def failing_once(name):
        def tally(*arguments):
            from pyspark import TaskContext

            from wordstats.building.spark import worker

            # It fails after giving all its rows, when counting twice would be easiest.
            yield from getattr(worker, name)(*arguments)
            if TaskContext.get().attemptNumber() == 0:
                (tmp_path / name).write_text(str(os.getpid()))
                raise OSError("a machine was lost")

        return tally

    monkeypatch.setattr(driver, "_ROWS_A_BUCKET", 5_000)
    for name in ("word_tallies", "pair_tallies"):
        monkeypatch.setattr(worker, name, failing_once(name))
    corpus = wordstats.spark.build(spark.createDataFrame(table.to_arrow()), None, dimensions=0)
    for name in ("word_tallies", "pair_tallies"):
        assert int((tmp_path / name).read_text()) != os.getpid()
    assert_same_corpus(corpus, wordstats.build(table, keep_text=False, dimensions=0))


def test_an_error_on_a_worker_reaches_the_user(spark):
    with pytest.raises(wordstats.SourceError, match="limit is 100,000") as raised:
        wordstats.spark.build(spark.createDataFrame([("a" * 100_001,)], "text string"), "a.duckdb")
    assert "{token_pattern}" in raised.value.cure.sentence


def test_the_command(table):
    inputs = [write("a.csv", table.write_csv()), KINGS]
    command = [*COMMAND, "build", *inputs, "-o", write("it's [1]/x", "").with_name("a.duckdb")]
    environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"}
    subprocess.run([*command, "--spark", "local[2]"], check=True, env=environment)
    assert_same_corpus(wordstats.open(command[-1]), wordstats.build(inputs, keep_text=False))


def test_the_callers_session_stays_and_any_user_can_read_the_staged_files(spark, monkeypatch):
    modes, build_with = [], files.build_with

    def look(frame, *rest):
        path = Path(unquote(urlparse(frame.inputFiles()[0]).path))
        modes.extend(p.stat().st_mode & 0o007 for p in (path, path.parent, path.parent.parent))
        return build_with(frame, *rest)

    monkeypatch.setattr(files, "build_with", look)
    with pytest.warns(wordstats.WordstatsWarning, match="running Spark session"):
        assert "the" in wordstats.spark.build_from_files("local[1]", [str(KINGS)], "a.duckdb")
    assert spark.range(3).count() == 3
    assert modes == [0o4, 0o5, 0o1]


def test_spark_connect():
    environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    subprocess.run([sys.executable, "-c", CONNECTED, KINGS], check=True, env=environment)
    lines = pl.DataFrame({"text": KINGS.read_text().splitlines()})
    assert_same_corpus(
        wordstats.open("a.duckdb"), wordstats.build(lines, keep_text=False, dimensions=0)
    )


def test_languages_and_annotation_run_on_the_executors(spark, english_model):
    texts = pl.DataFrame(
        {"text": ["Mrs. Vale's well-known eyes were blue. #Rain fell.", "Men saw the eyes."]}
    )
    for chosen in (
        {"annotate": english_model, "unit": "lemma", "keep_text": True},
        {
            "language": "en",
            "annotate": "lemma",
            "unit": "lemma",
            "tokenizer": "social",
            "hyphens": "keep",
            "boundary": "sentence",
            "keep_text": False,
            "min_count": 1,
        },
    ):
        corpus = wordstats.spark.build(
            spark.createDataFrame(texts.to_arrow()), None, dimensions=0, **chosen
        )
        assert_same_corpus(corpus, wordstats.build(texts, dimensions=0, **chosen))
