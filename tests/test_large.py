"""What a corpus that outgrows memory goes through, at a size that a test can afford."""

import os
import threading
import time

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import random_array

import wordstats
from benchmarks import scaling, simulation
from tests import naive
from tests.helpers import (
    KINGS,
    NO_PAIRS,
    assert_same_corpus,
    cells,
    counted,
    only_warnings,
)
from tests.test_index import assert_indexed
from wordstats.building import vector_shape
from wordstats.db.resources import Resources
from wordstats.linalg.sparse_rows import Scratch, transpose
from wordstats.linalg.threads import in_threads


@settings(max_examples=8)
@given(
    st.lists(naive.documents, min_size=3, max_size=3),
    st.fixed_dictionaries(naive.SETTINGS | {"stop_words": st.none() | st.just(["b"])}),
)
@only_warnings(NO_PAIRS)
def test_batches_of_a_few_tokens_give_the_naive_counts(texts, chosen):
    texts, chosen = ["a a a c c c\nc a", *texts], chosen | {"contexts": None}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Resources, "rows_at_once", 5)
        corpus = counted(texts[:2], **chosen)
        corpus.add(texts[2:])
        bare = counted(texts, **chosen, keep_text=False)
    expected = pytest.approx(naive.count(texts, chosen)[2])
    assert (cells(corpus), cells(bare)) == (expected, expected)
    assert_indexed(corpus, dict(enumerate(texts)), chosen)


@pytest.mark.parametrize("chosen", [{}, {"direction": "left"}, {"keep_text": False}])
def test_batches_change_no_vector(monkeypatch, chosen):
    whole = wordstats.build(KINGS, **chosen)
    monkeypatch.setattr(Resources, "rows_at_once", 20)
    assert_same_corpus(wordstats.build(KINGS, **chosen), whole)


@pytest.mark.parametrize("mirror", [False, True])
def test_a_matrix_on_disk_is_scipys(tmp_path, mirror):
    dense = random_array((40, 40), density=0.2, rng=0, dtype=np.float32).toarray()
    dense = np.triu(dense) if mirror else dense
    rows, columns = np.random.default_rng(0).permutation(np.argwhere(dense)).T.astype(np.int32)
    parts = [
        (r, c, dense[r, c])
        for r, c in zip(*(np.array_split(a, 3) for a in (rows, columns)), strict=True)
    ]
    matrix = Scratch(tmp_path, cells_at_once=50).matrix(parts, dense.shape, mirror)
    expected = dense + np.triu(dense, 1).T if mirror else dense
    assert np.array_equal(matrix[:].toarray(), expected)
    assert np.array_equal(matrix[7:19].toarray(), expected[7:19])
    assert np.array_equal(transpose(matrix)[:].toarray(), expected.T)
    assert matrix[:].has_sorted_indices


def test_a_process_keeps_its_threads_and_a_forked_one_gets_its_own(monkeypatch):
    def threads_used():
        return set(in_threads(1, lambda _: threading.current_thread(), range(3)))

    parents = threads_used()
    assert threads_used() == parents
    monkeypatch.setattr(os, "getpid", lambda: -1)
    assert threads_used().isdisjoint(parents)


def test_a_failure_waits_for_running_work_and_leaves_the_threads_usable():
    both_started, finished = threading.Barrier(2), []

    def work(number):
        both_started.wait()
        if number == 0:
            raise MemoryError
        time.sleep(0.1)
        finished.append(number)

    with pytest.raises(MemoryError):
        in_threads(2, work, range(2))
    assert finished == [1]
    assert in_threads(2, pow, [2, 3], [3, 2]) == [8, 9]


def test_where_memory_is_short_only_common_words_get_vectors(addresses, speeches, monkeypatch):
    monkeypatch.setattr(vector_shape, "_FEWEST_WORDS", 100)
    # Three blocks of 60 + 20 floats for each of 1,500 words.
    monkeypatch.setattr(Resources, "vector_bytes", 1500 * 3 * 80 * 4)
    with pytest.warns(wordstats.WordstatsWarning, match="only the 1,500 commonest words") as said:
        corpus = wordstats.build(addresses, dimensions=60, progress=False)
    assert sum("commonest" in str(warning.message) for warning in said) == 1
    ranked = corpus.sql("FROM vocabulary ORDER BY frequency DESC, word")["word"]
    for name in ("svd_vectors", "pmi_model_vectors", "blend_vectors"):
        assert set(corpus.sql(f"FROM {name}")["word"]) == set(ranked[:1500])
    assert "liberty" in corpus.most_similar("freedom", space="blend")["word"]
    assert corpus.collocates(ranked[2000]).equals(speeches.collocates(ranked[2000]))
    with pytest.raises(wordstats.UnknownWordError, match="higher `memory_limit`"):
        corpus.vector(ranked[2000])

    monkeypatch.setattr(Resources, "vector_bytes", 1000 * 3 * 80 * 4)
    with pytest.warns(wordstats.WordstatsWarning, match="only the 1,000 commonest"):
        corpus.update(shift=2, progress=False)
    for name in ("svd_vectors", "pmi_model_vectors", "blend_vectors"):
        assert len(corpus.sql(f"FROM {name}")) == 1000


@pytest.fixture
def articles(addresses):
    pl.DataFrame({"text": list(addresses["text"][:20])}).write_parquet("articles.parquet")
    return ["articles.parquet"]


def test_simulated_text_keeps_its_length_and_gains_words_and_pairs(articles):
    real = counted(articles[0]).info()
    text = simulation.write(simulation.simulated(articles), 3 * real["tokens"], "three.parquet")
    simulated = counted(text, min_count=15).info()
    assert simulated["tokens"] == pytest.approx(3 * real["tokens"], rel=0.05)
    # Three plain copies would have just the same words, and at this min_count the same cells.
    assert simulated["words"] > 1.2 * real["words"]
    assert simulated["cells"] > 1.2 * real["cells"]


@pytest.mark.parametrize("settings", [{}, {"dimensions": 0}])
def test_the_benchmark_of_size_runs_small(articles, tmp_path, capsys, monkeypatch, settings):
    monkeypatch.setattr(scaling, "PHRASES", ["united states"])
    monkeypatch.setattr(scaling, "isolated", lambda f, *a, **k: (*scaling.timed(f, *a, **k), 0))
    scaling.measure(articles, 250_000, "2GB", tmp_path, **settings)
    printed = capsys.readouterr().out
    assert all(name in printed for name in ("blend_vectors", "united states", "times_faster"))


def test_vectors_are_stored_in_no_more_room_than_their_floats_take(addresses):
    methods = "FROM pragma_storage_info('svd_vectors') WHERE segment_type = 'FLOAT'"
    wordstats.build(addresses.head(20), "a.duckdb", spaces=["svd"], progress=False).close()
    with wordstats.open("a.duckdb", write=True) as corpus:
        built = set(corpus.sql(methods)["compression"])
        corpus.update(shift=2, progress=False)
        assert built == set(corpus.sql(methods)["compression"]) == {"Uncompressed"}
