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
from tests.needs import real_data
from wordstats.linalg import permutation
from wordstats.linalg.permutation import Design, difference_test

pytestmark = pytest.mark.filterwarnings("ignore::wordstats.WordstatsWarning")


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
    expected = scipy.stats.ttest_1samp(hits / 200 * 1e6, 0).confidence_interval()
    assert found == pytest.approx(expected, rel=0.005)


def test_one_odd_source_widens_an_interval_beyond_students():
    hits = np.array([20] * 19 + [120])
    corpus = counted(["a " * n + "x " * (200 - n) for n in hits], window=1)
    found = corpus.frequency("a", across="doc_id")["high"][0]
    assert found > 1.3 * scipy.stats.ttest_1samp(hits / 200 * 1e6, 0).confidence_interval().high


@pytest.mark.parametrize(
    "method", ["frequency", "word_list", "collocates", "keyness", "contrast", "sketch"]
)
def test_an_interval_follows_the_answers_without_each_source(speeches, treebank, method):
    corpus, across = (treebank, "doc_id % 7") if method == "sketch" else (speeches, "year % 7")

    def row(kept, **more):
        ask = {
            "frequency": lambda: corpus.frequency("tax*", where=kept, **more),
            "word_list": lambda: corpus.word_list("united *", kept, k=1, **more),
            "collocates": lambda: corpus.collocates("war", 1, "count", where=kept, **more),
            "sketch": lambda: corpus.sketch("have", where=kept, k=None, **more).filter(
                relation="nsubj", collocate="i"
            ),
            "keyness": lambda: corpus.keyness(
                f"year < 1980 AND {kept}",
                f"year >= 1980 AND {kept}",
                None,
                min_frequency=5000,
                **more,
            ).filter(word="we"),
            "contrast": lambda: corpus.contrast(
                "war", "peace", kept, k=None, **{"across": None, **more}
            ).filter(context="the"),
        }
        return ask[method]().to_dicts()[0]

    column = {
        "collocates": "pmi",
        "sketch": "log_dice",
        "keyness": "log_ratio",
        "contrast": "log_ratio",
    }.get(method)
    scale = (lambda value: value) if column else math.log
    column = column or "per_million"
    without = [scale(row(f"{across} <> {source}")[column]) for source in range(7)]
    error = math.sqrt(6 * np.var(without))  # Tukey's
    found = row("true", across=across)
    assert found["sources"] == 7
    below, above = (abs(scale(found[end]) - scale(found[column])) for end in ("low", "high"))
    # With few hits, Poisson's interval can be the wider at one end.
    assert below == pytest.approx(above, rel=0.1)
    # Seven sources have from 6 degrees of freedom down to 2, if a few of them decide.
    assert 0.97 * scipy.stats.t.ppf(0.975, 6) < above / error < 1.03 * scipy.stats.t.ppf(0.975, 2)


def test_sources_that_agree_by_luck_give_no_narrow_interval():
    table = pl.DataFrame({"text": ["rare x x x"] * 6, "author": list("aabbcc"), "late": [0, 1] * 3})
    row = counted(table).keyness("late = 1", across="author").filter(word="rare")
    # Three hits on each side: 1.96 * sqrt(1/3 + 1/3) nats, in bits.
    assert row.select("low", "high").row(0) == pytest.approx((-2.309, 2.309), abs=1e-3)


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
    assert "documents" in printed.stdout and printed.stdout.rstrip().endswith("* z (3)")
    assert "one document" in printed.stderr
    assert "q_value" in cli("keyness", "a.duckdb", "author = 'x'").stdout
    with pytest.raises(wordstats.QueryError, match="needs one source"):
        corpus.frequency("a", across="nullif(author, 'x')")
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
    by_vector = speeches.most_similar(unit("war") + unit("peace") - unit("tax"), None).join(
        by_words, "word"
    )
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
    found = speeches.weat([*x, "zzz"], y, a, b, space="svd").row(0)
    assert found == (pytest.approx(effect, abs=1e-5), np.mean(sums >= sums[0]), ["zzz"])


def test_the_novels():
    table = pl.read_parquet(real_data("novels/novels.parquet"))
    novels = counted(table, boundary="paragraph", window=5, progress=False)
    company = novels.collocates("woman", group_by="gender", across="author")
    assert company.filter(context="boer").select("sources", "top_share").rows() == [(1, 1)]
    for word in novels.keyness("author = 'Hardy'", k=25, use="over", across="doc_id")["word"][:5]:
        assert novels.frequency(word, where="author = 'Hardy'", across="doc_id")["sources"][0] == 3


def test_a_contrast_in_another_window_and_without_some_words():
    corpus = counted(["so her eyes his own", "so her eyes her own", "so his own his hat"])
    asked = {"across": None, "window": 1, "direction": "right"}
    found = corpus.contrast("her", "his", **asked).sort("context")
    rows = [("eyes", 2, 0), ("hat", 0, 1), ("own", 1, 2)]
    assert found.select("context", "count", "other_count").rows() == rows
    # Leaving a word out hides its row, and changes no other row's score.
    without = corpus.contrast("her", "his", **asked, exclude=["Own"]).sort("context")
    assert without.equals(found[:2])
