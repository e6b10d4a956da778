"""The ten sentences of the tutorial, against figures worked out by hand."""

import numpy as np
import pytest

import wordstats
from tests.helpers import KINGS, RELATIONS, cells, mapping

PAIRS = [("king", "queen"), ("king", "apple"), ("queen", "apple")]


def near(values, digits=3):
    return pytest.approx(values, abs=0.51 * 10**-digits)


def test_cosine_of_counts_over_eight_contexts():
    contexts = ["sat", "throne", "wore", "crown", "ruled", "kingdom", "ate", "tree"]
    corpus = wordstats.build(KINGS, contexts=contexts)
    assert [corpus.similarity(a, b, "counts") for a, b in PAIRS] == near([0.926, 0.314, 0])


def test_marginals(kings):
    totals = mapping(kings, "SELECT word, row_total FROM marginals")
    assert sum(totals.values()) == 320
    assert [totals[word] for word in ("king", "throne", "the")] == [21, 10, 73]


def test_the_rarer_pair_ranks_higher(kings):
    assert [cells(kings)["king", c] for c in ("the", "throne")] == [6, 1]
    assert [kings.pmi("king", c) for c in ("the", "throne")] == near([0.225099, 0.421213], 6)


def test_negative_pmi_has_no_ppmi_row(kings):
    assert cells(kings)["the", "the"] == 10
    assert kings.pmi("the", "the") == near(-0.510013, 6)
    assert ("the", "the") not in mapping(kings, "FROM ppmi")


def test_words_that_never_met(kings):
    assert kings.pmi("queen", "apple") == -np.inf


def test_cosine_of_ppmi(kings):
    assert [kings.similarity(a, b, "ppmi") for a, b in PAIRS] == near([0.308, 0.083, 0.007])


def test_cosine_of_svd(kings):
    assert kings.vector("king").shape == (8,)
    assert np.isfinite(kings.sql("FROM vectors")["vector"].to_numpy()).all()
    assert kings.most_similar("King")["word"][0] == "queen"
    assert [kings.similarity(a, b, "svd") for a, b in PAIRS[:2]] == near([0.865, 0.084])
    cosines = "SELECT a.word, b.word, array_cosine_similarity(a.vector, b.vector)"
    assert mapping(kings, f"{cosines} FROM svd_vectors a, svd_vectors b")["king", "queen"] == near(
        0.865
    )


def test_relations_have_their_columns_and_comments(kings):
    for name, columns in RELATIONS.items():
        assert kings.sql(f"FROM {name}").columns == columns.split()
    comments = kings.sql("""
        SELECT table_name, column_name, comment FROM duckdb_columns()
        WHERE NOT internal AND schema_name = 'main'
        UNION ALL SELECT table_name, '', comment FROM duckdb_tables()
        UNION ALL SELECT view_name, '', comment FROM duckdb_views() WHERE NOT internal
    """)
    for _, column, comment in comments.rows():
        assert comment
        if column in ("word", "context", "other", "left_word", "right_word"):
            assert "lower-cased" in comment


def test_automatic_settings_are_stored_as_such(kings):
    stored = {name: rest for name, *rest in kings.sql("FROM settings").rows()}
    assert stored["dimensions"] == ["8", None]
    assert stored["min_count"] == ["1", None]
    assert stored["window"] == ["5", "5"]
    assert stored["format_version"][0] == "5"
    assert (kings.settings.dimensions, kings.info()["tokens"]) == (8, 62)


def test_a_corpus_shows_itself(kings):
    assert "62 tokens" in repr(kings)
    assert "window" in kings._repr_html_()
