"""The blend space, the choice of spaces, and the compiled loops under them."""

import numpy as np
import pytest
from scipy import sparse

import wordstats
from tests.helpers import KINGS
from wordstats.linalg import blend, kernels, svd
from wordstats.linalg.svd import sparse_product


@pytest.fixture
def operands():
    random = np.random.default_rng(0)
    matrix = sparse.random_array(
        (700, 1300), density=0.02, format="csr", dtype=np.float32, rng=random
    )
    matrix.sort_indices()
    return matrix, *(random.normal(size=(n, 21)).astype(np.float32) for n in matrix.shape)


def test_the_sparse_product_is_scipys_whatever_the_threads(operands, monkeypatch):
    # A matrix this small would be left to SciPy itself.
    monkeypatch.setattr(svd, "_COMPILED_CELLS", 0)
    matrix, _, dense = operands
    one, three = (sparse_product(matrix, dense, threads) for threads in (1, 3))
    np.testing.assert_allclose(one, matrix @ dense, atol=1e-4)
    assert np.array_equal(one, three)


def test_cell_products_are_those_of_the_dense_product(operands):
    matrix, left, dense = operands
    found = np.zeros(matrix.nnz, np.float32)
    kernels.cell_products(matrix.indptr, matrix.indices, left, dense, found)
    np.testing.assert_allclose(found, (left @ dense.T)[matrix.nonzero()], atol=1e-4)


def test_spelling_draws_together_words_of_unrelated_company():
    words = ["walking", "talking", "table", "zebra", "of", "up"]
    unspelt = blend.unit(np.random.default_rng(0).normal(size=(6, 40)).astype(np.float32))
    spelt = unspelt.copy()
    blend.add_spelling(spelt, words, np.ones(6), 1)
    assert spelt[0] @ spelt[1] > unspelt[0] @ unspelt[1] + 0.3
    assert spelt[2] @ spelt[3] == pytest.approx(unspelt[2] @ unspelt[3], abs=1e-5)


def test_forms_share_their_evidence_as_far_as_they_are_used_alike():
    walk, walked, arm, arms = [1, 0, 0], [0.64, 0.48, 0.6], [0, 1, 0], [0, 0, 1]
    vectors = np.array([walk, walked, arm, arms, [0, 0, 0]], np.float32)
    found = blend.pooled(vectors.copy(), np.array([1, 1, 2, 2, 2]), np.array([100, 4, 9, 9, 1]), 1)
    # For `walked`, `walk` weighs sqrt(100 * 0.64) = 8, and the word itself sqrt(4) = 2.
    expected = vectors[1] + 3 * (8 * vectors[0] + 2 * vectors[1]) / 10
    assert found[1] == pytest.approx(expected / np.linalg.norm(expected))
    assert found[2:] == pytest.approx(vectors[2:])


def test_a_placeholder_for_a_lemma_makes_no_family():
    vectors = blend.unit(np.random.default_rng(0).random((600, 4), np.float32))
    assert blend.pooled(vectors.copy(), np.ones(600, int), np.ones(600), 1) == pytest.approx(
        vectors, abs=1e-6
    )


def test_a_build_pools_the_forms_of_a_word(speeches):
    for forms in (("nation", "nations"), ("increase", "increased")):
        assert speeches.similarity(*forms) > speeches.similarity(*forms, space="pmi_model") + 0.1


def test_side_tells_apart_words_of_the_same_company():
    # The three have just the same contexts, but c stands on their other side.
    texts = ["a x y", "b x y", "y x c", "p q r", "q s t", "t u p v", "v w r"]
    corpus = wordstats.build(texts * 3, dimensions=8)
    assert corpus.similarity("a", "c", "svd") == pytest.approx(1, abs=1e-3)
    assert corpus.similarity("a", "b", "blend") > corpus.similarity("a", "c", "blend") + 0.05


def test_neighbours_on_real_text(speeches):
    for word, like in {"three": "four", "soviet": "russian", "reduce": "reducing"}.items():
        assert like in speeches.most_similar(word, 15, forms=True)["word"]


def test_an_unseen_word_gets_a_guess_only_on_request(speeches):
    with pytest.raises(wordstats.UnknownWordError):
        speeches.vector("economically-ish", "blend")
    with pytest.warns(wordstats.WordstatsWarning, match="guess"):
        found = speeches.most_similar("economicks", 5, "blend", oov=True)
    assert "economic" in found["word"]


def test_only_the_chosen_spaces_are_fitted_and_others_can_follow(kings):
    corpus = wordstats.build(KINGS, spaces=["blend"])
    assert [corpus.info()[name] for name in ("svd_vectors", "pmi_model_vectors")] == [0, 0]
    assert corpus.similarity("king", "queen", "blend") == pytest.approx(
        kings.similarity("king", "queen", "blend"), abs=1e-3
    )
    with pytest.raises(wordstats.QueryError, match="spaces"):
        corpus.most_similar("king", space="svd")
    corpus.update(spaces=["svd"])
    assert corpus.most_similar("king")["word"][0] == "queen"
    assert corpus.info()["blend_vectors"] == 0


def test_similarity_takes_lists(kings):
    king, queen, apple = (kings.vector(word) for word in ("king", "queen", "apple"))
    expected = [
        a @ b / np.linalg.norm(a) / np.linalg.norm(b) for a, b in [(king, queen), (queen, apple)]
    ]
    found = kings.similarity(["king", "queen"], ["queen", "apple"])
    np.testing.assert_allclose(found, expected, atol=1e-5)
