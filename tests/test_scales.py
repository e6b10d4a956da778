"""Scales from seed words and from weights, and words as some documents use them."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy import stats

import wordstats
from tests.helpers import counted, only_warnings, write
from tests.made_up import books
from wordstats.linalg.usage import Sums
from wordstats.query.answer import evidence
from wordstats.query.vectors import usage
from wordstats.query.vectors.space import get_space

RICH, POOR = ["gold", "silk", "palace"], ["rags", "crust", "hovel"]


@pytest.fixture(scope="module")
def estates():
    """Later books are of the rich. Weavers move from the poor to the rich, and lords stay rich."""
    rng, texts = np.random.default_rng(0), []
    rich, poor = [*RICH, "jewel", "feast", "coach"], [*POOR, "hunger", "debt", "cold"]
    plain = [f"w{n}" for n in range(30)]
    for is_late in np.arange(20) >= 10:
        kinds = [rich] * (60 if is_late else 20) + [poor] * (20 if is_late else 60) + [plain] * 60
        lines = [list(rng.choice(kind, 6)) for kind in kinds]
        lines += [["lord", *rng.choice(rich, 3)] for _ in range(8)]
        lines += [["hand", "weaver", *rng.choice(rich if is_late else poor, 3)] for _ in range(8)]
        texts.append("\n".join(map(" ".join, lines)))
    table = pl.DataFrame({"text": texts, "era": ["early"] * 10 + ["late"] * 10})
    return wordstats.build(table, boundary="line", dimensions=8)


def test_seeds_order_the_documents_and_the_groups(estates):
    scores = estates.scale(RICH, POOR, group_by="doc_id")
    assert scores["score"][:10].max() < 0 < scores["score"][10:].min()
    assert scores["low"].count() == 0
    early, late = estates.scale(RICH, POOR, group_by="era").to_dicts()
    assert early["high"] < 0 < late["low"]
    assert late["verdict"] == "Differs by group"
    assert {"hunger", "debt", "cold"} <= set(early["words"])
    assert estates.scale(RICH, POOR)["score"][0] == pytest.approx(0, abs=1e-5)


def test_a_word_is_placed_by_its_uses_in_each_group(estates):
    rows = estates.scale(RICH, POOR, ["lord", "hand weaver"], "era")
    assert np.sign(rows["score"]).to_list() == [1, 1, -1, 1]
    assert rows["verdict"].to_list() == ["Could be chance"] * 2 + ["Differs by group"] * 2
    word = rows["words"][2][0]
    assert len(estates.concordance("hand weaver", near=word, where="era = 'early'"))


def test_vectors_and_their_tests_take_documents_and_any_query(estates):
    early, late = "era = 'early'", "era = 'late'"
    for query in ("weaver", "hand weav*", wordstats.cql('"weaver"')):
        to_rich, to_poor = estates.similarity(query, ["gold", "rags"], where=early)
        assert to_poor > to_rich
        to_rich, to_poor = estates.similarity(query, ["gold", "rags"], where=late)
        assert to_poor < to_rich
    a, b = (estates.vector(word, where=late) for word in ("weaver", "gold"))
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    assert estates.similarity("weaver", "gold", where=late) == pytest.approx(cosine, abs=1e-5)
    lists = ["weaver", "hand"], ["w1", "w2"], RICH, POOR
    sizes = [estates.weat(*lists, where=where)["effect_size"][0] for where in (early, late)]
    assert sizes[0] < -1 < 1 < sizes[1]
    changes = estates.meaning_change(early, words=["hand weaver", "lord"])
    assert changes["word"].to_list() == ["hand weaver", "lord"]


@pytest.mark.parametrize("chosen", [{}, {"gaps": "close", "weighting": "harmonic", "window": 2}])
def test_a_use_is_the_weighted_mean_of_the_contexts_in_its_windows(chosen, monkeypatch):
    monkeypatch.setattr(usage, "_CONTEXTS_AT_ONCE", 20)
    rng = np.random.default_rng(0)
    lines = [
        [*rng.choice(list("abcdef"), 4), f"rare{n}", *rng.choice(list("abc"), 3)] for n in range(30)
    ]
    corpus = wordstats.build(lines, min_count=2, dimensions=4, **chosen)
    space = get_space(corpus._store, None)
    vectors = dict(zip(space.labels, usage.contexts_of(corpus._store, space).vectors, strict=True))
    for query in (["a"], ["b", "c"]):
        total, weights, size = 0, 0, len(query)
        for line in lines[:20]:
            words = [(at, word) for at, word in enumerate(line) if word in vectors or not chosen]
            for start in (n for n, (at, _) in enumerate(words) if line[at : at + size] == query):
                for place, (_, word) in enumerate(words):
                    distance = max(start - place, place - start - size + 1)
                    if 0 < distance <= corpus.settings.window and word in vectors:
                        weight = 1 / distance if chosen else 1
                        total, weights = total + weight * vectors[word], weights + weight
        found = corpus.vector(" ".join(query), where="doc_id < 20")
        assert found == pytest.approx(total / weights, abs=1e-4)


def test_windows_are_summed_by_hand():
    contexts = np.eye(200, dtype=np.float32)
    sums = Sums(contexts, np.array([0.5, 1, 1, 0]), cells=3, threads=2)
    sums.add(np.array([0, 0, 2]), np.array([[7, 7, 3, 9], [-1, 199, 3, 9], [3, -1, -1, 9]]))
    sums.add(np.array([2]), np.array([[-1, -1, 3, -1]]))
    assert sums.vectors[:, [3, 7, 9, 199]].tolist() == [[2, 1.5, 0, 1], [0] * 4, [1.5, 0, 0, 0]]
    assert sums.totals.tolist() == [4.5, 0, 1.5]
    before, after = np.split(sums.beside(), 2, axis=1)
    assert (before[0, 7], before.sum(), after[:, 3].tolist()) == (0.5, 0.5, [1, 0, 1])


def test_a_seed_that_decides_the_scores_is_named(estates):
    with pytest.warns(wordstats.WordstatsWarning, match="'gold' alone decides these scores"):
        estates.scale(["w1", "gold"], ["w2", "w3"], group_by="era")
    with pytest.warns(wordstats.WordstatsWarning, match="'gold' alone decides one end"):
        estates.scale("gold", POOR)
    with only_warnings("lack of a vector: 'ermine'"):
        estates.scale([*RICH, "ermine"], POOR, group_by="era")


def test_a_score_from_weights_is_their_mean_over_the_longest_matches():
    corpus = counted(["good and not good, happy", "unhappy happiness", "nothing"], min_count=1)
    weights = {"good": 3, "not good": -2, "happ*": 1, "happy": 2, "unhappy": -3}
    with only_warnings("alone decides"):
        rows = corpus.scale(weights, group_by="doc_id")
    assert rows["count"].to_list() == [3, 2, 0]
    assert rows["score"].to_list() == pytest.approx([(3 - 2 + 2) / 3, (-3 + 1) / 2, None])
    assert rows["words"].to_list() == [["good", "happy"], ["unhappy"], []]


def test_a_phrase_near_a_query_counts_as_its_nearest_word_does():
    lines = ["the king was not good", "good king", "king a b not good", "king a b c not good"]
    corpus = counted(lines, window=3, weighting="harmonic")
    [row] = corpus.scale({"good": 3, "not good": -2}, of="king").to_dicts()
    assert row["score"] == pytest.approx((-2 / 2 + 3 - 2 / 3) / (1 / 2 + 1 + 1 / 3))


def test_intervals_and_controls_agree_with_scipy_and_statsmodels():
    rng = np.random.default_rng(0)
    is_a, is_verse = np.arange(24) % 2 == 0, rng.random(24) < np.tile([0.8, 0.3], 12)
    # The books vary more than independent tokens would, so that the peers' errors apply.
    ups = rng.integers(0, 30, 24) + 20 * is_verse
    corpus = books([{"up": n, "down": 50 - n} for n in ups], side=is_a, verse=is_verse)
    scores, weights = (2 * ups - 50) / 50, {"up": 1, "down": -1}
    with only_warnings("alone decides"):
        plain = corpus.scale(weights, group_by="side")
        held = corpus.scale(weights, group_by="side", control="verse")
    sides = scores[~is_a], scores[is_a]
    pooled = np.mean([own.var(ddof=1) for own in sides])
    for own, limits in zip(sides, plain["low", "high"].rows(), strict=True):
        # Student's interval, where the side that varies less is lent ten sources.
        variance = max(own.var(ddof=1), (11 * own.var(ddof=1) + 10 * pooled) / 21)
        assert limits == pytest.approx(
            stats.t.interval(0.95, 11, own.mean(), (variance / 12) ** 0.5)
        )
    design = np.column_stack([~is_a, is_a, is_verse - is_verse.mean()]).astype(float)
    peer = sm.OLS(scores, design).fit(cov_type="HC2")
    assert held["score"].to_list() == pytest.approx(peer.params[:2])
    assert held["p_value"][0] == pytest.approx(peer.t_test([1, -1, 0], use_t=True).pvalue, abs=0.02)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("afinn.txt", "good\t3\r\nnot good\t-2\r\n"),
        ("vader.txt", "good\t3.0\t0.5\t[3, 3]\nnot good\t-2\t0.1\t[-2, -2]\n"),
        ("a.csv", "\ufeffword,score,sd\ngood,3,0.5\nnot good,-2,0.1\n"),
        ("b.csv", "good,3\nnot good,-2\n"),
        ("c.csv", "Wort;Gewicht\ngood;3,0\nnot good;-2,0\n"),
        ("d.tsv", "word\tvalence\ngood\t3\nnot good\t-2\n"),
        ("f.csv", "pos,word,score\nJJ,good,3e0\nJJ,not good,-2\nUH,meh,NA\n"),
        ("e.dicx", "Entry,Tone\ngood,3\nnot good,-2\n"),
    ],
)
def test_a_file_of_weights_is_read_as_people_have_it(name, content):
    assert wordstats.dictionary(write(name, content)) == {"good": 3, "not good": -2}


def test_a_few_hits_that_agree_give_no_certainty():
    corpus = books([{"good": 1, "x": 5}] * 3 + [{"bad": 2, "x": 5}] * 3, side=[0, 0, 0, 1, 1, 1])
    rows = corpus.scale({"good": 1, "bad": -1}, group_by="side")
    assert rows["p_value"][0] > 0.02 and (rows["high"] - rows["low"]).min() > 1


def test_a_group_of_another_time_does_not_spoil_the_comparison_of_the_rest():
    sides, ups = ["a", "b"] * 10 + ["c"] * 15, [10, 30, 12, 33] * 5 + [20] * 15
    corpus = books([{"up": n, "down": 50 - n} for n in ups], side=sides, year=range(1900, 1935))
    with only_warnings("Some groups cannot be told apart|alone decides"):
        rows = corpus.scale({"up": 1, "down": -1}, group_by="side", control="year")
    assert rows["verdict"].to_list()[1:] == ["Differs by group", "Cannot be told from the control"]
    assert rows["q_value"].is_null().to_list() == [False, False, True]


@pytest.mark.parametrize("control", [None, "year"])
def test_documents_without_a_group_are_not_compared_as_one(control):
    rng, parties = np.random.default_rng(1), [None, "Whig", "Tory"] * 12
    counts = [{"good": rng.poisson(20 if p else 60), "bad": rng.poisson(20)} for p in parties]
    corpus = books(counts, party=parties, year=range(1900, 1936))
    for rows in (
        corpus.shares(["good", "bad"], "party", control=control),
        corpus.scale({"good": 1, "bad": -1}, group_by="party", control=control),
    ):
        assert set(rows.drop_nulls("party")["verdict"]) == {"Could be chance"}
        unknown = rows.filter(pl.col("party").is_null())
        assert (unknown["p_value"].count(), unknown["low"].null_count()) == (0, 0)


def test_a_note_names_vectors_only_where_they_were_used(estates):
    assert "vectors" not in estates.table("scale", {"gold": 1, "rags": -1}, of="weaver").note
    assert "Khodak" in estates.table("scale", RICH, POOR, of="weaver").note
    assert "Khodak" not in estates.table("similarity", "lord", "gold").note
    pairs = estates.table("similarity", "hand weaver", ["gold", "rags"])
    assert "Khodak" in pairs.note
    assert pairs.frame["word", "other"].rows() == [("hand weaver", "gold"), ("hand weaver", "rags")]


def test_a_similarity_from_a_few_uses_says_so(estates, monkeypatch):
    monkeypatch.setattr(evidence, "SMALL_CORPUS_TOKENS", 0)
    with pytest.warns(wordstats.WordstatsWarning, match="'lord' occurs only 8 times"):
        estates.similarity("lord", "gold", where="doc_id = 0")


def test_weights_are_not_taken_for_categories(estates):
    with pytest.raises(wordstats.SourceError, match="'high' among the numbers under 'score'"):
        wordstats.dictionary(write("slip.csv", "word,score\ngold,high\nrags,-2\n"))
    with pytest.raises(wordstats.SourceError, match="weights under 'Joy', 'Fear'"):
        wordstats.dictionary(write("two.csv", "word,Joy,Fear\ngold,1,\nrags,,2\n"))
    with pytest.raises(wordstats.SourceError, match="weights under 'Joy', 'Fear'"):
        wordstats.dictionary(write("two.dicx", "Entry,Joy,Fear\ngold,0.5,0.1\nrags,0.1,0.7\n"))
    with pytest.raises(wordstats.SettingsError, match=r"has weights.*scale"):
        estates.frequency({"gold": 2.0})
    with pytest.raises(wordstats.SettingsError, match="gives each entry a number"):
        estates.scale({"rich": RICH})


def test_the_commands_give_the_same_rows(speeches, speeches_file, cli):
    def rows(*arguments):
        return pl.read_csv(
            cli(arguments[0], speeches_file, *arguments[1:], "--format", "csv").stdout.encode()
        )

    asked = speeches.scale(["peace", "hope"], ["war", "fear"], group_by="party", control="year")
    given = rows("scale", "peace,hope", "war, fear", "--group-by", "party", "--control", "year")
    assert given["score"].to_list() == pytest.approx(asked["score"].to_list())
    weights = write("tone.txt", "peace\t2\nwar\t-2\nhope\t1\n")
    assert (
        rows("scale", "--dictionary", weights)["count"][0]
        == speeches.frequency("peace|war|hope")["frequency"][0]
    )
    assert rows("trends", "year", "-k", 3)["word"].equals(speeches.trends("year", k=3)["word"])
    assert rows("periods", "year", "-k", 2)["first"].equals(speeches.periods("year", 2)["first"])
