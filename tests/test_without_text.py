from pathlib import Path

import pytest

import wordstats
from tests.helpers import KINGS, TEXT_RELATIONS, assert_same_corpus, mapping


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
