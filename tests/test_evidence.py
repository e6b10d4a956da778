import itertools
import math

import numpy as np
import polars as pl
import pytest
import scipy.stats
from scipy.sparse import csr_array

import wordstats
from benchmarks import evidence as proofs
from tests.helpers import counted
from tests.made_up import books
from tests.needs import real_data
from wordstats.linalg import permutation
from wordstats.linalg.permutation import Design, difference_test


@pytest.fixture(scope="module")
def paragraphs(addresses):
    """The addresses dealt into 40 documents that differ only by chance."""
    lines = pl.Series("\n".join(addresses["text"]).split("\n")).shuffle(0)
    return pl.DataFrame({"text": ["\n".join(lines[n::40]) for n in range(40)]})


@pytest.fixture(scope="module")
def dealt(paragraphs):
    return wordstats.build(paragraphs, dimensions=40, progress=False)


def test_many_like_sources_give_students_interval():
    hits = np.random.default_rng(0).integers(20, 60, 80)
    corpus = counted(["a " * n + "x " * (200 - n) for n in hits], window=1)
    found = corpus.frequency("a", across="doc_id").select("low", "high").row(0)
    low, high = scipy.stats.ttest_1samp(hits / 200 * 1e6, 0).confidence_interval()
    one_more_burst = (hits.max() - hits.mean()) / (80 * 200) * 1e6
    assert found == pytest.approx((low, high + one_more_burst), rel=0.005)


def korn_graubard(hits, sizes):
    """The limits of a rate, from SciPy's exact quantiles."""
    shares, own = sizes / sizes.sum(), hits / hits.sum()
    variance = ((own - shares) ** 2).sum() / (1 - (shares**2).sum())
    t = scipy.stats.t.ppf(0.975, min(1 / (shares**2).sum() - 1, 2 * np.count_nonzero(hits)))
    effective = min(hits.sum(), (scipy.stats.norm.ppf(0.975) / t) ** 2 / variance)
    burst = hits.sum() / effective
    unseen = np.array([0, max(burst, (hits - shares * hits.sum()).max())])
    mean, spread = hits.sum() + unseen, hits.sum() * burst + unseen**2
    return (
        scipy.stats.gamma.ppf([0.025, 0.975], mean**2 / spread, scale=spread / mean) / sizes.sum()
    )


def test_an_interval_is_that_of_the_effective_count():
    hits, sizes = (
        np.array([20, 35, 0, 60, 41, 18, 27]),
        np.array([300, 500, 200, 400, 900, 250, 300]),
    )
    corpus = counted(
        ["a b\n" * n + "x b\n" * (size - n) for n, size in zip(hits, sizes, strict=True)]
    )
    expected = korn_graubard(hits, sizes)
    for rows in (corpus.frequency("a"), corpus.word_list("a"), corpus.ngrams(2).filter(word="a b")):
        assert rows["low", "high"].row(0) == pytest.approx(expected / 2 * 1e6, rel=0.01)
    # Near b, a has the same rate. Among all contexts it has half of that.
    pmi = corpus.collocates("b").filter(context="a")["low", "high"].row(0)
    assert pmi == pytest.approx(np.log(expected / (hits.sum() / sizes.sum() / 2)), abs=0.01)


def test_a_sketchs_interval_is_that_of_a_rate_among_the_relations_links(treebank):
    def links(source):
        rows = treebank.sketch("have", where=f"doc_id % 7 = {source}", k=None, across=False)
        subjects = rows.filter(relation="nsubj")
        return subjects.filter(collocate="i")["count"].sum(), subjects["count"].sum()

    hits, sizes = np.array([links(source) for source in range(7)]).T
    found = treebank.sketch("have", k=None, across="doc_id % 7")
    row = found.filter(relation="nsubj", collocate="i").row(0, named=True)
    expected = np.log2(korn_graubard(hits, sizes) / (hits.sum() / sizes.sum()))
    assert [row[end] - row["log_dice"] for end in ("low", "high")] == pytest.approx(
        expected, abs=0.01
    )


def test_sources_that_agree_by_luck_give_no_narrow_interval():
    corpus = books([{"rare": 10}] * 12, 100, author=list("aabbccddeeff"), late=[0, 1] * 6)
    row = corpus.keyness("late = 1").filter(word="rare")
    # 60 hits on each side, as tosses of a coin.
    exact = np.array(scipy.stats.binomtest(60, 120).proportion_ci())
    assert row["low", "high"].row(0) == pytest.approx(np.log2(exact / (1 - exact)), abs=0.02)


def test_a_word_that_one_side_lacks_has_an_open_interval():
    corpus = books([{"own": 40 + n} for n in range(8)] + [{}] * 8, 100)
    ours, theirs = (
        corpus.keyness(side).filter(word="own") for side in ("doc_id < 8", "doc_id > 7")
    )
    least = scipy.stats.binomtest(348, 348).proportion_ci().low
    assert ours["low", "high"].row(0) == (
        pytest.approx(math.log2(least / (1 - least)), abs=0.05),
        math.inf,
    )
    assert theirs["low", "high"].row(0) == (-math.inf, pytest.approx(-ours["low"][0]))


def test_sources_and_top_share_by_hand(cli):
    table = pl.DataFrame({"text": ["a b " * 6, "a b c", "a b a c", "c d"], "author": list("xxyz")})
    corpus = counted(table, window=1, path="a.duckdb")
    found = corpus.frequency(["a", "d"], across="author")
    assert found.select("sources", "top_share").rows() == [(2, 7 / 9), (1, 1)]
    assert corpus.ngrams(2, across="author", min_sources=2)["word"].to_list() == ["a b", "b a"]
    assert corpus.collocates("a", min_pair_count=0, across="author", min_sources=2)[
        "context"
    ].to_list() == ["b"]
    printed = cli("frequency", "a.duckdb", "d")
    assert printed.stdout.rstrip().endswith("One source: z") and "by author" in printed.stderr
    assert "q_value" in cli("keyness", "a.duckdb", "author = 'x'").stdout
    # Each of x's two documents is then a source of its own.
    assert corpus.frequency("a", across="nullif(author, 'x')")["sources"][0] == 3
    with pytest.warns(wordstats.WordstatsWarning, match="1 and 2 sources.*4 sources on each side"):
        corpus.keyness("author = 'x'", across="author")


@pytest.mark.parametrize("kind", ["independent", "samples"])
def test_p_values_are_scipys(kind):
    scores = np.random.default_rng(0).gamma(2, size=(30, 12)).astype(np.float32)
    is_target = np.arange(12) % 2 == 0 if kind == "samples" else np.arange(12) < 4
    design = Design(is_target, np.arange(12) // (2 if kind == "samples" else 1))
    expected = scipy.stats.permutation_test(
        (scores[:, is_target], scores[:, ~is_target]),
        lambda a, b, axis: abs(a.mean(axis) - b.mean(axis)),
        permutation_type=kind,
        alternative="greater",
        axis=1,
    ).pvalue
    found = difference_test(csr_array(scores), np.ones(12), design, 0)[0]
    assert found == pytest.approx(expected, rel=0.25)
    assert found[expected < 0.15] == pytest.approx(expected[expected < 0.15])


def test_a_p_value_beyond_the_shuffles_is_bennetts_bound_on_the_dense_residuals():
    rng, is_target = np.random.default_rng(0), np.arange(300) % 2 == 0
    scores, weights = rng.random(300) + is_target, rng.uniform(0.5, 1, 300)
    scores[1::4] = 0
    # The first hundred units are fifty sources, each on both sides.
    design = Design(is_target, np.concatenate([np.arange(100) // 2, np.arange(100, 300)]))
    p, _ = difference_test(csr_array(scores[None]), weights, design, 0)
    residuals = (scores - np.average(scores, weights=weights)) * weights
    singles, pairs = residuals[100:] - residuals[100:].mean(), -np.diff(residuals[:100])[::2] / 2
    variance, step = singles @ singles * 50 / 199 + pairs @ pairs, np.abs([*singles, *pairs]).max()
    ratio = step * (residuals @ (is_target - 0.5)) / variance
    bound = 2 * np.exp(-variance / step**2 * ((1 + ratio) * np.log1p(ratio) - ratio))
    assert np.log(p[0]) == pytest.approx(np.log(bound), rel=1e-3) and bound < 1e-8


def test_q_values_by_hand():
    # p * 4 / rank, and none above a later one.
    found = permutation.q_values(np.array([0.04, 0.01, 0.03, 0.5]))
    assert found == pytest.approx([0.16 / 3, 0.04, 0.16 / 3, 0.5])


def test_p_values_go_finer_than_the_labellings_and_stay_honest(monkeypatch):
    monkeypatch.setattr(permutation, "_MOST_LABELLINGS", 200)
    scores = np.zeros((1, 200), np.float32)
    scores[0, :40] = 1
    p = difference_test(
        csr_array(scores), np.ones(200), Design(np.arange(200) < 100, np.arange(200)), 0
    )[0]
    assert 2 * scipy.stats.hypergeom.pmf(40, 200, 40, 100) < p[0] < 1e-6


def test_random_splits_raise_few_alarms_where_tokens_raise_many(speeches):
    *ours, by_tokens = proofs.false_alarms(
        speeches, "president", "war", splits=6, min_frequency=500
    )
    assert by_tokens["share_under_0.05"] > 0.15
    assert max(row["share_under_0.05"] for row in ours) < 0.08
    assert sum(row["splits_with_any_q"] for row in ours) == 0


def test_intervals_cover(speeches):
    lines = counted(
        speeches.sql("SELECT string_agg(text, ' ') AS text FROM segments GROUP BY segment_id // 3"),
        window=1,
    )
    covered = dict(proofs.coverage(lines, samples=4, size=200).rows())
    assert 0.92 < covered[20] < 0.98


def test_planted_changes_are_found(dealt, paragraphs):
    side = proofs.halves(dealt, "doc_id", 0)
    plan = {"budget": "budget budget", "soviet": "school", "health": "nuclear"}
    changed, where = (
        proofs.planted(paragraphs, side, plan, dimensions=40),
        proofs.one_of("doc_id", side),
    )
    key_words = changed.keyness(where, across="doc_id", k=6)
    assert {"budget", "school", "nuclear"} <= set(
        key_words.filter(pl.col("q_value") < 0.05, use="over")["word"]
    )
    found = changed.meaning_change(where, k=3)
    # A doubled word has become its own neighbour.
    assert set(found["word"]) == {"school", "nuclear", "budget"}
    assert found["q_value"].max() < 0.05 < found["change"].min()
    assert abs(changed.meaning_change(where, words=["people"])["change"][0]) < 0.05
    assert "care" in changed.contrast("nuclear", where=where, use="over", k=5)["context"]
    near = [
        changed.most_similar("nuclear", 8, where=w, across="doc_id")
        for w in (where, f"NOT {where}")
    ]
    assert ["weapons" in table["word"] for table in near] == [False, True]
    assert near[1].filter(word="weapons")["stability"][0] > 0.9 > near[1]["stability"].min()


def test_a_source_on_both_sides_is_paired():
    """Each author uses `up` a little more later, but authors differ far more than that."""
    rows = [
        (f"{'up ' * (40 * n + 30 * late + 10)}{'x ' * 2000}", n, late)
        for n in range(8)
        for late in (0, 1)
    ]
    corpus = counted(pl.DataFrame(rows, ["text", "author", "late"], orient="row"), window=1)
    paired, apart = (
        corpus.keyness("late = 1", across=a).filter(word="up") for a in ("author", "doc_id")
    )
    assert paired["p_value"][0] == 2 / 2**8
    assert apart["p_value"][0] > 0.3
    assert apart["low"][0] < -0.5 < 0 < paired["low"][0]


def test_a_paired_test_sees_only_the_differences_within_sources():
    """The authors who favour a word write much on one side, and the others on the other side."""
    sizes = [size for n in range(16) for size in ((3000, 200) if n < 8 else (200, 3000))]
    rates = [(0.08 if place < 16 else 0.02) for place in range(32)]
    counts = [
        {"same": round(rate * size), "halved": round(rate * size / (1 if place % 2 else 2))}
        for place, (rate, size) in enumerate(zip(rates, sizes, strict=True))
    ]
    corpus = books(counts, sizes, author=[n // 2 for n in range(32)], side=[0, 1] * 16)
    verdicts = dict(corpus.keyness("side = 0")["word", "verdict"].rows())
    assert (verdicts["same"], verdicts["halved"]) == ("Could be chance", "Holds across sources")


def test_a_rare_word_does_not_look_unlike_a_common_one_by_its_rarity():
    rng = np.random.default_rng(0)
    texts = [
        [[node, f"c{rng.integers(300)}"] for node in ["common"] * 600 + ["rare"]] for _ in range(30)
    ]
    corpus = counted(["\n".join(map(" ".join, lines)) for lines in texts], min_count=1)
    assert corpus.contrast("common", "rare", k=None)["q_value"].min() > 0.05


def test_lists_vectors_and_weat_by_hand(speeches):
    def unit(word):
        return speeches.vector(word) / np.linalg.norm(speeches.vector(word))

    by_words = speeches.most_similar(["war", "peace"], 3, negative="tax")
    total = unit("war") + unit("peace") - unit("tax")
    by_vector = speeches.most_similar(total, None, forms=True).join(by_words, "word")
    assert len(by_vector) == 3
    assert by_vector["similarity"].to_list() == pytest.approx(
        by_vector["similarity_right"].to_list(), abs=1e-5
    )
    x, y, a, b = (
        ["war", "army", "navy"],
        ["tax", "jobs", "budget"],
        ["weapons", "enemy"],
        ["income"],
    )
    leaning = np.array(
        [np.mean([unit(w) @ unit(v) for v in a]) - unit(w) @ unit(b[0]) for w in x + y]
    )
    sums = [leaning[list(part)].sum() for part in itertools.combinations(range(6), 3)]
    effect = (leaning[:3].mean() - leaning[3:].mean()) / leaning.std(ddof=1)
    found = speeches.weat([*x, "zzz"], y, a, b).row(0)
    assert found == (pytest.approx(effect, abs=1e-5), np.mean(sums >= sums[0]), ["zzz"])


def test_the_novels():
    table = pl.read_parquet(real_data("novels/novels.parquet"))
    novels = counted(table, boundary="paragraph", window=5, progress=False)
    company = novels.collocates("woman", sort_by="log_dice", group_by="gender")
    assert company.filter(context="boer").select("sources", "top_share").rows() == [(1, 1)]
    for word in novels.keyness("author = 'Hardy'", k=25, use="over", across="doc_id")["word"][:5]:
        assert novels.frequency(word, where="author = 'Hardy'", across="doc_id")["sources"][0] == 3


def test_a_contrast_in_another_window_and_without_some_words():
    corpus = counted(["so her eyes his own", "so her eyes her own", "so his own his hat"])
    asked = {"across": False, "window": 1, "direction": "right"}
    found = corpus.contrast("her", "his", **asked).sort("context")
    rows = [("eyes", 2, 0), ("hat", 0, 1), ("own", 1, 2)]
    assert found.select("context", "count", "other_count").rows() == rows
    # Leaving a word out hides its row, and changes no other row's score.
    without = corpus.contrast("her", "his", **asked, exclude=["Own"]).sort("context")
    assert without.equals(found[:2])
