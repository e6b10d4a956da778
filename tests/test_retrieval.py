"""BM25 and the hybrid search."""

import math
from itertools import permutations

import pytest

import wordstats
from tests.helpers import counted


def test_bm25_by_hand():
    corpus = counted(["a a b", "b c c c c", "d"])
    found = corpus.search("a b", method="bm25")
    rare, common = math.log(1 + 2.5 / 1.5), math.log(1 + 1.5 / 2.5)
    # The mean length is 3, so the second text's is 5/3 of it.
    first, second = rare * 2 / 3.5 + common / 2.5, common / (1 + 1.5 * (0.25 + 0.75 * 5 / 3))
    assert found["doc_id"].to_list() == [0, 1]
    assert found["score"].to_list() == pytest.approx([first, second], rel=1e-5)
    assert corpus.search("a b", where="doc_id > 0", method="bm25")["doc_id"].to_list() == [1]


def test_hybrid_finds_what_shares_no_word_and_keeps_to_where(speeches):
    def found(method):
        return speeches.search("doctors", 80, "year >= 1990", method)

    hybrid, by_words = found("hybrid"), found("bm25")
    assert len(by_words) < len(hybrid) == 80
    assert hybrid["text"].str.contains("(?i)health|doctor|patient|medic").mean() > 0.6
    recent = speeches.sql("FROM documents WHERE year >= 1990")["doc_id"]
    assert set(hybrid["doc_id"]) <= set(recent)


def test_hybrid_parts_a_tie_of_words_by_topic():
    topics = ["doctor nurse ward pill bed", "cow barn hay plough field"]
    texts = [" ".join(some) for topic in topics for some in permutations(topic.split(), 3)]
    corpus = wordstats.build(["doctor cow barn", "doctor nurse ward", *texts], dimensions=4)
    found = [corpus.search("doctor", 2, "doc_id < 2", m)["doc_id"] for m in ("bm25", "hybrid")]
    assert [ids.to_list() for ids in found] == [[0, 1], [1, 0]]
