import re
from collections import Counter
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import wordstats
from tests.helpers import KINGS, TEXT_RELATIONS, assert_same_corpus, mapping, only_warnings


@pytest.fixture(scope="module")
def bare():
    return wordstats.build(KINGS, keep_text=False, min_count=2)


@pytest.mark.parametrize("gaps", ["keep", "close"])
def test_it_has_the_same_statistics_and_only_kept_pairs(gaps):
    full = wordstats.build(KINGS, min_count=2, gaps=gaps)
    bare = wordstats.build(KINGS, min_count=2, gaps=gaps, keep_text=False)
    assert_same_corpus(full, bare, leave_out=["pairs", "settings", "documents"])
    kept = {
        pair: n
        for pair, n in mapping(full, "FROM pairs").items()
        if pair[0] in full and pair[1] in full
    }
    assert mapping(bare, "FROM pairs") == kept
    assert bare.check().is_empty()


def test_the_file_never_held_the_text():
    for keep_text in (True, False):
        wordstats.build(["Zx, Qy; Zx!"], "a.duckdb", True, keep_text=keep_text, min_count=1).close()
        assert (b"Zx, Qy" in Path("a.duckdb").read_bytes()) == keep_text
    assert wordstats.open("a.duckdb").sql("FROM internal.tokens_by_id").is_empty()


@pytest.mark.parametrize(
    "use",
    [
        *(lambda c, name=name: c.sql(f"SELECT count(*) FROM {name}") for name in TEXT_RELATIONS),
        lambda c: c.concordance("king"),
        lambda c: c.search("king"),
        lambda c: c.keyness("doc_id = 0"),
        lambda c: c.collocates("king", group_by="doc_id"),
        lambda c: c.frequency("king", group_by="doc_id"),
        lambda c: c.subset("true"),
        lambda c: c.add(["a b"]),
        lambda c: c.remove("true"),
        lambda c: c.update(window=6),
        lambda c: c.update(min_count=1),
        lambda c: c.update(gaps="close"),
        lambda c: c.update(lowercase=False),
        lambda c: c.update(keep_text=True),
    ],
)
def test_what_needs_the_text_says_so(bare, use):
    with pytest.raises(wordstats.WordstatsError, match="keep_text"):
        use(bare)


def test_the_rest_works(bare):
    full = wordstats.build(KINGS, min_count=2)
    for method in ("collocates", "frequency", "most_similar", "salient_words"):
        assert getattr(bare, method)("king").equals(getattr(full, method)("king"))
    assert bare.find_phrases().equals(full.find_phrases())
    assert bare.compare(full)["change"].abs().max() == 0
    assert "no example lines" in bare.report("king", "a.html").read_text()


def test_it_can_be_narrowed():
    change = {"window": 2, "min_count": 3, "weighting": "linear"}
    corpus = wordstats.build(KINGS, keep_text=False, min_count=1)
    corpus.update(**change)
    assert_same_corpus(corpus, wordstats.build(KINGS, keep_text=False, **change))


@pytest.fixture(scope="module")
def deposit(speeches):
    with pytest.warns(wordstats.WordstatsWarning, match="has no text"):
        return speeches.subset("true", keep_text="counts", progress=False)


@pytest.mark.parametrize(
    "ask",
    [
        lambda c: c.frequency(["war", "peace"], "party", "year > 1950"),
        lambda c: c.frequency({"arms": ["war", "army"]}, "year // 10"),
        lambda c: c.word_list(group_by="party", k=5),
        lambda c: c.keyness("party = 'Republican'", control="year", across="president"),
        lambda c: c.keyness("year < 1980"),
        lambda c: c.trends("year"),
        lambda c: c.periods("year", 2),
        lambda c: c.shares(["war", "peace"], "party"),
        lambda c: c.scale({"war": -1, "peace": 1, "hope": 1}, group_by="party"),
        lambda c: c.sql("FROM keyness('year < 1980', k := 5)"),
        lambda c: c.sql("FROM frequency('war', group_by := 'party')"),
    ],
)
def test_counts_alone_repeat_the_tables_with_their_evidence(speeches, deposit, ask):
    with only_warnings("alone decides"):
        assert_frame_equal(ask(deposit), ask(speeches))


def test_counts_hold_no_text_and_no_rare_word_by_document(speeches, deposit):
    assert deposit.check().is_empty()
    expected = "FROM document_words SEMI JOIN vocabulary v ON document_words.word = v.word AND kept"
    assert mapping(deposit, "FROM document_words") == mapping(speeches, expected)
    assert deposit.collocates("war")["count"].sum() > 0
    rare = deposit.sql("FROM vocabulary WHERE NOT kept AND word LIKE 'free%'")["word"][0]
    for refused in (
        lambda: deposit.concordance("war"),
        lambda: deposit.frequency("cold war"),
        lambda: deposit.frequency(["war", rare]),
        lambda: deposit.sql(f"FROM frequency('{rare}')"),
    ):
        with pytest.raises(wordstats.WordstatsError, match=r"keep|too rare"):
            refused()
    with pytest.warns(wordstats.WordstatsWarning, match=f"only its kept words.*{rare}"):
        deposit.frequency("free*")


def test_counts_of_a_small_corpus_have_its_rare_words_but_not_their_order():
    full = wordstats.build(["the cat met Zed Quux"] + ["the cat sat"] * 6, dimensions=0)
    bare = full.subset("true", keep_text="counts")
    assert bare.keyness("doc_id < 3", k=None).equals(full.keyness("doc_id < 3", k=None))
    assert set(bare.sql("FROM pairs")["right_word"]) == {"cat", "sat"}


def test_counts_are_built_by_the_command_and_can_be_narrowed(cli):
    cli("build", KINGS, "-o", "a.duckdb", "--keep-counts", "--min-count", 1)
    cli("update", "a.duckdb", "--min-count", 3)
    corpus = wordstats.open("a.duckdb")
    assert corpus.settings.keep_text == "counts"
    assert corpus.info()["built_with"] == wordstats.__version__
    common = {
        word: n
        for word, n in Counter(re.findall(r"\w+", KINGS.read_text().lower())).items()
        if n >= 3
    }
    assert mapping(corpus, "SELECT word, count FROM document_words") == common
