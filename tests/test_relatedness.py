import itertools

import numpy as np
import pytest

import wordstats
from tests.helpers import KINGS, mapping


def test_the_estimate_is_exactly_symmetric_and_the_same_in_sql(speeches):
    words = speeches.matrix()[1]
    first, second = words[:200], words[300:500]
    estimates = speeches.estimate_pmi(first, second)
    assert (estimates == speeches.estimate_pmi(second, first)).all()
    assert speeches.estimate_pmi(first[7].upper(), second[7]) == estimates[7]
    in_sql = speeches.sql(
        """SELECT sum(sign * a.vector[dimension] * b.vector[dimension])
           FROM pmi_model_vectors a, pmi_model_vectors b, pmi_model_signs
           WHERE a.word = ? AND b.word = ?""",
        [first[7], second[7]],
    )
    assert in_sql.item() == pytest.approx(estimates[7], abs=1e-5)


def test_estimates_follow_well_counted_pmi_below_zero_too(speeches):
    counted = speeches.sql("FROM collocations WHERE expected > 20 AND word <> context")
    estimates = speeches.estimate_pmi(counted["word"], counted["context"])
    assert np.corrcoef(estimates, counted["pmi"])[0, 1] > 0.7
    assert np.mean(estimates[counted["pmi"] < -1] < 0) > 0.9


def test_pairs_that_never_met_are_related_through_their_company():
    rng = np.random.default_rng(0)
    topics = [[f"{topic}{n}" for n in range(12)] for topic in "xyz"]
    lines = [rng.choice(topic, 6).tolist() for topic in topics for _ in range(300)]
    corpus = wordstats.build(
        [line for line in lines if not {"x0", "x1"} <= set(line)], dimensions=3
    )
    assert corpus.pmi("x0", "x1") == corpus.pmi("x0", "y1") == -np.inf
    assert corpus.estimate_pmi("x0", "x1") > 0 > corpus.estimate_pmi("x0", "y1")


def test_the_model_ignores_smoothing_and_shift(kings):
    other = kings.subset("true", smoothing=0.75, shift=3)
    assert other.estimate_pmi("king", "crown") == pytest.approx(kings.estimate_pmi("king", "crown"))


def test_passage_pmi_is_the_double_sum(speeches):
    a, b = "The war, the army", "peace and peace talks"
    pairs = itertools.product(["the", "war", "the", "army"], b.split())
    expected = sum(speeches.estimate_pmi(x, y) for x, y in pairs)
    assert speeches.estimate_passage_pmi(a, b) == pytest.approx(expected)
    with pytest.warns(wordstats.WordstatsWarning, match="'zzz'"):
        assert speeches.estimate_passage_pmi(a, f"zzz {b}") == pytest.approx(expected)
    with pytest.raises(wordstats.UnknownWordError, match="No word"):
        speeches.estimate_passage_pmi(a, "zzz")


def test_salient_words_are_scored_against_the_whole_text(speeches):
    text = "the cost of health insurance and hospital care is high"
    found = speeches.salient_words(text, k=None)
    expected = {word: speeches.estimate_passage_pmi(word, text) for word in text.split()}
    assert dict(found.rows()) == pytest.approx(expected)
    assert {"health", "insurance"} <= set(found["word"][:4])


def test_search_needs_no_word_in_common(speeches):
    found = speeches.search("medicare medicaid patients", 20, "year >= 1990", "relatedness")
    assert found["text"].str.contains("(?i)health|medic|doctor").mean() >= 0.8
    assert not found["text"].str.contains("(?i)medicare|medicaid|patients").all()
    years = mapping(speeches, "SELECT doc_id, year FROM documents")
    assert min(years[doc_id] for doc_id in found["doc_id"]) >= 1990


def test_length_alone_does_not_win_a_search(kings):
    lines = kings.sql("FROM segments")["text"].to_list()
    corpus = wordstats.build([*lines, "the king wore a heavy crown " * 20])
    found = corpus.search("crown", k=None, method="relatedness")
    scores = dict(found["doc_id", "score"].rows())
    assert scores[10] == pytest.approx(scores[2], abs=1e-5)


def test_search_by_hand(kings):
    words, signs = (
        kings.matrix()[1],
        kings.sql("FROM pmi_model_signs ORDER BY 1")["sign"].to_numpy(),
    )
    shares = np.array([KINGS.read_text().split().count(word) for word in words]) / 62
    vectors = np.array([kings.vector(word, "pmi_model") for word in words])
    weighted = dict(
        zip(words, (vectors - shares @ vectors) * -np.log(shares)[:, None], strict=True)
    )

    def unit(text):
        total = sum(weighted[word] for word in text.split())
        return total / np.linalg.norm(total)

    found = kings.search("the golden apple", method="relatedness")
    for text, score in found["text", "score"].rows():
        assert score == pytest.approx(unit("the golden apple") * signs @ unit(text), abs=1e-4)


def test_frequent_words_estimates_add_up_to_their_counts(speeches):
    """Without calibration, the likelihood lets these be several times too high."""
    counts, words, _ = speeches.matrix("counts")
    totals, signs = counts.sum(axis=1), speeches.sql("FROM pmi_model_signs ORDER BY 1")["sign"]
    vectors = np.array([speeches.vector(word, "pmi_model") for word in words[:1000]])
    predicted = (
        np.exp(vectors * signs.to_numpy() @ vectors.T) * np.outer(totals, totals[:1000])[:1000]
    )
    observed = counts[:1000, :1000].toarray()
    for matrix in (predicted, observed):
        np.fill_diagonal(matrix, 0)
    errors = np.log(observed.sum(axis=1) * totals.sum() / predicted.sum(axis=1))
    assert np.abs(errors).mean() < 0.06


def test_a_small_corpus_does_not_rule_out_pairs_that_other_text_has(addresses):
    """Unshrunk, the pairs estimated below -1 meet over twice as often as the model says."""
    seen, unseen = (addresses[start::2] for start in (0, 1))
    corpus = wordstats.build(seen, spaces=["pmi_model"], progress=False)
    words = corpus.matrix()[1][:1000]
    other = wordstats.build(unseen, min_count=1, dimensions=0, progress=False)
    counts, other_words, _ = other.matrix("counts")
    words = [word for word in words if word in other]
    places = [other_words.index(word) for word in words]
    totals = counts.sum(axis=1)[places]
    vectors = np.array([corpus.vector(word, "pmi_model") for word in words])
    signs = corpus.sql("FROM pmi_model_signs ORDER BY 1")["sign"].to_numpy()
    estimates = vectors * signs @ vectors.T
    predicted = np.exp(estimates) * np.outer(totals, totals) / counts.sum()
    low = estimates < -1
    error = np.log(counts[places][:, places].toarray()[low].sum() / predicted[low].sum())
    assert abs(error) < 0.6
