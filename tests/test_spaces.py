import numpy as np
import polars as pl
import pytest
import scipy.io
import scipy.linalg
import scipy.sparse
from gensim.models import KeyedVectors

import wordstats
from tests.helpers import KINGS, cells, write
from tests.needs import real_data
from wordstats.linalg.svd import truncated_svd


def cosines(vectors):
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units @ units.T


@pytest.mark.parametrize(
    "chosen", [{}, {"smoothing": 0.75, "singular_power": 1}, {"direction": "right"}]
)
def test_small_svd_is_scipys(chosen):
    corpus = wordstats.build(KINGS, dimensions=7, **chosen)
    matrix, words, _ = corpus.matrix()
    left, values, _ = scipy.linalg.svd(matrix.toarray())
    exact = left[:, :7] * values[:7] ** chosen.get("singular_power", 0.5)
    rows = np.flatnonzero(matrix.sum(axis=1))
    ours = np.array([corpus.vector(words[row], "svd") for row in rows])
    np.testing.assert_allclose(ours @ ours.T, exact[rows] @ exact[rows].T, atol=1e-4)


@pytest.mark.parametrize("columns", [None, 1500])
def test_randomised_svd_is_close_to_scipys(speeches, columns):
    matrix = speeches.matrix()[0][:, :columns].astype(np.float32)
    left, values = truncated_svd(matrix, 50, 0, 2, symmetric=columns is None)
    exact = np.sort(scipy.sparse.linalg.svds(matrix, 50, return_singular_vectors=False, rng=0))[
        ::-1
    ]
    np.testing.assert_allclose(values[:5], exact[:5], rtol=0.01)
    np.testing.assert_allclose(left.T @ left, np.eye(50), atol=1e-3)
    assert np.sum((matrix.T @ left) ** 2) > 0.995 * np.sum(exact**2)


def test_dimensions_are_lowered_to_the_rank():
    corpus = wordstats.build(KINGS, dimensions=500)
    assert corpus.settings.dimensions == np.linalg.matrix_rank(corpus.matrix()[0].toarray())
    assert wordstats.build(KINGS, contexts=["sat", "ate"]).settings.dimensions == 2


def test_threads_and_document_order_change_nothing(addresses):
    one = wordstats.build(addresses[:20], dimensions=40, threads=1, weighting="harmonic")
    two = wordstats.build(addresses[:20][::-1], dimensions=40, threads=2, weighting="harmonic")
    assert cells(one) == cells(two)
    for table in ("vectors", "pmi_model_vectors"):
        first, second = (
            c.sql(f"FROM {table} ORDER BY word")["vector"].to_numpy() for c in (one, two)
        )
        np.testing.assert_allclose(cosines(first), cosines(second), atol=1e-4)


@pytest.mark.parametrize("space", ["counts", "ppmi", "svd", "pmi_model"])
def test_neighbours_are_all_the_other_words_by_cosine(kings, space):
    words = kings.matrix()[1]
    expected = cosines(np.array([kings.vector(word, space) for word in words]))[words.index("king")]
    found = kings.most_similar("king", k=None, space=space, forms=True)["word", "similarity"]
    assert dict(found.rows()) == pytest.approx(
        {word: value for word, value in zip(words, expected, strict=True) if word != "king"},
        abs=1e-5,
    )
    assert found.rows() == sorted(found.rows(), key=lambda row: (-row[1], row[0]))
    assert kings.most_similar("king", 2, space, forms=True)[:, :2].equals(found.head(2))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("name", "space"), [("v.txt", "svd"), ("v.BIN", "pmi_model")])
def test_gensim_loads_an_export_and_agrees(speeches, name, space):
    peer = KeyedVectors.load_word2vec_format(speeches.export(name, space), binary=name == "v.BIN")
    for ours, theirs in [
        (speeches.most_similar("war", 10, space, forms=True)[:, :2], peer.most_similar("war")),
        (
            speeches.analogy("he", "his", "she", 10, space),
            peer.most_similar(["his", "she"], ["he"]),
        ),
    ]:
        assert dict(ours.rows()) == pytest.approx(dict(theirs), abs=1e-5)
    pairs, questions = (
        real_data("similarity/EN-WS-353-ALL.txt"),
        real_data("analogy/questions-words.txt"),
    )
    _, spearman, missing = peer.evaluate_word_pairs(pairs)
    score = speeches.evaluate(pairs, space).to_dicts()[0]
    assert (score["score"], score["coverage"]) == pytest.approx(
        (spearman[0], 1 - missing / 100), abs=1e-3
    )
    accuracy = peer.evaluate_word_analogies(questions)[0]
    assert speeches.evaluate(questions, space)["score"][0] == pytest.approx(accuracy, abs=2e-3)


def test_words_with_spaces_stay_distinct_in_word2vec():
    corpus = wordstats.build([["new york", "city"], ["new_york", "city"]], dimensions=2)
    with pytest.warns(wordstats.WordstatsWarning, match="new york"):
        peer = KeyedVectors.load_word2vec_format(corpus.export("v.vec"))
    assert sorted(peer.index_to_key) == ["city", "new_york", "new_york_"]


@pytest.mark.parametrize(
    ("name", "load"), [("m.npz", scipy.sparse.load_npz), ("m.mtx", scipy.io.mmread)]
)
def test_matrix_exports_have_their_labels(name, load):
    corpus = wordstats.build(KINGS, contexts=["sat", "ate"])
    path = corpus.export(name, "counts")
    words, contexts = (
        path.with_suffix(f".{a}.txt").read_text().split() for a in ("words", "contexts")
    )
    assert {(words[r], contexts[c]): n for (r, c), n in load(path).todok().items()} == cells(corpus)


def test_parquet_exports(kings):
    assert pl.read_parquet(kings.export("v.parquet")).equals(kings.sql("FROM vectors"))
    assert sorted(pl.read_parquet(kings.export("p.parquet", "ppmi")).rows()) == sorted(
        kings.sql("FROM ppmi").rows()
    )


def test_an_export_replaces_a_file_only_when_asked(kings):
    novel = write("novel.txt", "my only copy")
    with pytest.raises(wordstats.CorpusFileError, match="overwrite"):
        kings.export(novel)
    with pytest.raises(wordstats.SettingsError, match="counts and ppmi go to"):
        kings.export("v.npz", "svd")
    assert scipy.sparse.load_npz(kings.export("v.npz")).nnz == len(kings.sql("FROM ppmi"))
    assert kings.export(novel, overwrite=True).read_text().startswith("26 8\n")


@pytest.mark.parametrize(
    "content",
    [
        "King queen 9\r\nking apple 5\r\nqueen apple 1\r\nking zebra 3\r\n",
        "Word 1,Word 2,Human\nking,queen,9\nking,apple,5\nqueen,apple,1\nking,zebra,3",
        "# note\na\tb\tPOS\tscore\nking\tqueen\tN\t9\t0\n"
        "king\tapple\tN\t5\t1\nqueen\tapple\tN\t1\t2\nx\ty\tN\t3\t3",
    ],
)
def test_similarity_files_as_published(kings, content):
    score = kings.evaluate(write("s.txt", content), "ppmi")
    assert score.select("score", "covered", "total").row(0) == pytest.approx((1, 3, 4))


def test_a_bad_evaluation_file(kings):
    with pytest.raises(wordstats.SourceError, match="line 3"):
        kings.evaluate(write("a.txt", ": section\na b c d\na b c\n"))
    with pytest.raises(wordstats.QueryError, match="0 of the 1"):
        kings.evaluate(write("a.txt", "w x y z\n"))
