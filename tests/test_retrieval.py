"""BM25 and the hybrid search."""

import math
from itertools import permutations

import polars as pl
import pytest

import wordstats
from tests.helpers import counted


@pytest.fixture(scope="module")
def without_vectors():
    return counted(["a a b", "b c c c c", "d"])


@pytest.mark.parametrize("method", ["bm25", "hybrid"])
def test_bm25_by_hand_is_all_that_there_is_without_vectors(without_vectors, method):
    found = without_vectors.search("a b", method=method)
    rare, common = math.log(1 + 2.5 / 1.5), math.log(1 + 1.5 / 2.5)
    # The mean length is 3, so the second text's is 5/3 of it.
    first, second = rare * 2 / 3.5 + common / 2.5, common / (1 + 1.5 * (0.25 + 0.75 * 5 / 3))
    assert found["doc_id"].to_list() == [0, 1]
    assert found["score"].to_list() == pytest.approx([first, second], rel=1e-5)
    assert without_vectors.search("a b", where="doc_id > 0", method=method)["doc_id"].to_list() == [
        1
    ]


def test_hybrid_finds_what_shares_no_word_and_keeps_to_where(speeches):
    def found(method):
        return speeches.search("doctors", 80, "year >= 1990", method)

    hybrid, by_words = found("hybrid"), found("bm25")
    assert len(by_words) < len(hybrid) == 80
    assert hybrid["text"].str.contains("(?i)health|doctor|patient|medic").mean() > 0.6
    recent = speeches.sql("FROM documents WHERE year >= 1990")["doc_id"]
    assert set(hybrid["doc_id"]) <= set(recent)


@pytest.fixture(scope="module")
def village():
    topics = ["doctor nurse ward pill bed", "cow barn hay plough field"]
    texts = [" ".join(some) for topic in topics for some in permutations(topic.split(), 3)]
    first = ["doctor cow barn", "doctor nurse ward", "hay quagga bed", "what about it", "the the"]
    return wordstats.build([*first, *texts], dimensions=4, min_count=2, stop_words=["the"])


def hybrid(corpus, text, **arguments):
    return corpus.search(text, method="hybrid", **arguments)


def test_hybrid_parts_a_tie_of_words_by_topic(village):
    found = [village.search("doctor", 2, "doc_id < 2", m)["doc_id"] for m in ("bm25", "hybrid")]
    assert [ids.to_list() for ids in found] == [[0, 1], [1, 0]]


@pytest.mark.parametrize("text", ["quagga", "Quaggas", "What about the quagga?"])
def test_a_word_too_rare_to_be_kept_is_found(village, text):
    assert "quagga" not in village
    found = hybrid(village, text)
    assert found["text"].to_list() == ["hay quagga bed"]
    assert found["score"][0] > 0


def test_function_words_count_where_there_are_no_others(village):
    assert hybrid(village, "what about")["text"].to_list() == ["what about it"]


@pytest.mark.parametrize("method", ["hybrid", "bm25", "relatedness"])
def test_every_method_skips_unknown_words_and_has_the_same_columns(village, method):
    with pytest.warns(wordstats.WordstatsWarning, match="Skipped 1 word.*'zebra'"):
        found = village.search("zebra doctor", method=method)
    assert found.equals(village.search("doctor", method=method))
    columns = {"doc_id": pl.Int64, "segment_id": pl.Int64, "text": pl.String, "score": pl.Float64}
    assert found.schema == village.search("doctor", where="doc_id = 4", method=method).schema
    assert found.schema == columns


@pytest.mark.parametrize(
    ("text", "why"), [("what about a zebra", "lacks 'zebra'"), ("the", "no word"), ("?", "no word")]
)
def test_a_text_with_no_known_word_is_refused(village, text, why):
    with pytest.raises(wordstats.UnknownWordError, match=why):
        hybrid(village, text)


def test_a_corpus_too_small_for_vectors_is_searched():
    assert hybrid(wordstats.build(["yes no", "no"]), "yes")["doc_id"].to_list() == [0]


@pytest.mark.parametrize("text", ["foreign policy", "national defense", "agriculture"])
def test_a_heading_does_not_lead_its_passages(speeches, text):
    """The addresses have each of these as a line of its own."""
    assert hybrid(speeches, text, k=5)["text"].str.len_chars().min() > 40
