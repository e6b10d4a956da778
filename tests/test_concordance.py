"""A concordance has the lines that were counted, and refuses what it cannot honour."""

import random
import re

import polars as pl
import pytest

import wordstats
from tests import naive
from tests.helpers import counted
from wordstats import SettingsError, cql
from wordstats.query import vocabulary

_draw = random.Random(0)
TEXTS = [
    "\n".join(" ".join(_draw.choices("aaabbcd", k=_draw.randint(1, 9))) for _ in range(5))
    for _ in range(4)
]
SETTINGS = {
    **{"window": 3, "weighting": "flat", "direction": "both", "boundary": "line"},
    **{"min_count": 1, "max_words": None, "stop_words": ["d"], "contexts": None},
}
WINDOWS = [{}, {"window": 1}, {"direction": "left"}, {"window": 5, "direction": "right"}]


@pytest.fixture(scope="module")
def letters():
    return counted(TEXTS, **SETTINGS)


@pytest.fixture(scope="module")
def closed():
    return counted(TEXTS, **SETTINGS | {"gaps": "close", "weighting": "harmonic"})


@pytest.mark.parametrize("window", WINDOWS, ids=str)
@pytest.mark.parametrize("context", "ab")
def test_there_is_a_line_for_each_pair_of_a_cell(letters, closed, context, window):
    for corpus, gaps, weighting in [(letters, "keep", "flat"), (closed, "close", "harmonic")]:
        chosen = SETTINGS | window | {"gaps": gaps}
        pairs = naive.count(TEXTS, chosen)[2]["a", context]
        count = naive.count(TEXTS, chosen | {"weighting": weighting})[2]["a", context]
        lines = corpus.concordance("a", near=context, k=None, **window)
        assert len(lines) == lines["total_hits"][0] == pairs
        assert lines["weight"].sum() == pytest.approx(count)


@pytest.mark.parametrize("window", WINDOWS, ids=str)
@pytest.mark.parametrize(
    ("query", "regex"),
    [(["a", "b"], "[ab]"), ("a a", "aa"), ("a|b a", "[ab]a"), (cql('"a" [] "a"'), "a.a")],
    ids=str,
)
def test_hits_that_overlap_or_stand_near_each_other_each_have_their_lines(
    letters, query, regex, window
):
    size, direction = ((SETTINGS | window)[name] for name in ("window", "direction"))
    expected = 0
    for line in "\n".join(TEXTS).replace(" ", "").split("\n"):
        for hit in re.finditer(f"(?=({regex}))", line):
            if direction != "right":
                expected += line[: hit.start(1)][-size:].count("a")
            if direction != "left":
                expected += line[hit.end(1) :][:size].count("a")
    assert len(letters.concordance(query, near="a", k=None, **window)) == expected > 0
    rows = letters.collocates(query, None, sort_by="count", min_pair_count=0, **window)
    assert rows.filter(context="a")["count"].to_list() == [expected]


@pytest.fixture(scope="module")
def praise():
    return counted(pl.DataFrame({"text": ["so very, very good"], "row_id": 7, "group_id": "x"}))


def test_a_word_near_itself_is_shown_from_each_side(praise):
    assert praise.concordance("very", near="very", width=0)["left", "match", "right"].rows() == [
        ("", "very", ", very"),
        ("very, ", "very", ""),
    ]


def test_metadata_keeps_its_names(praise):
    for asked in ({}, {"sample": 1, "per": "group_id"}):
        assert praise.concordance("good", **asked)["row_id", "group_id"].rows() == [(7, "x")]


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ({"seed": 3}, "Leave out `seed`.*`order='random'`"),
        ({"window": 2}, "Give `near`"),
        ({"direction": "left"}, "Give `near`"),
        ({"near": "b", "window": -5}, "window"),
        ({"by": "form"}, "Give `match`"),
        ({"by": "nope", "match": "a"}, "word, form"),
        ({"pos": "NOUN"}, "Give `relation`"),
        ({"per": "doc_id"}, "Give `sample`"),
        ({"relation": "amod", "near": "b", "window": 2}, "leave out `window`"),
        ({"relation": "amod", "match": "a"}, "leave out .*`match`"),
        ({"relation": "amod", "punctuation": "stop"}, "leave out `punctuation`"),
        ({"order": "L0"}, "`order` must be"),
    ],
    ids=str,
)
def test_an_argument_that_does_not_apply_is_refused(letters, arguments, cure):
    with pytest.raises(SettingsError, match=cure):
        letters.concordance("a", **arguments)


def test_orders_and_pages():
    corpus = counted(["b x c", "a x c b", "x a", "a x c a"])
    orders = {
        "L1": [2, 1, 3, 0],
        "R1": [2, 0, 1, 3],
        ("R1", "R2"): [2, 0, 3, 1],
        "r1,l1": [2, 1, 3, 0],
    }
    for order, expected in orders.items():
        assert corpus.concordance("x", order=order)["doc_id"].to_list() == expected
    assert corpus.concordance("x", k=2, skip=1).select("doc_id", "total_hits").rows() == [
        (1, 4),
        (2, 4),
    ]
    samples = [
        tuple(corpus.concordance("x", order="random", seed=s)["doc_id"]) for s in (0, 0, 1, 2, 3)
    ]
    assert samples[0] == samples[1]
    assert len(set(samples)) > 1
    assert {tuple(sorted(sample)) for sample in samples} == {(0, 1, 2, 3)}


def test_a_large_corpus_looks_its_words_up_in_the_file(kings_file, monkeypatch):
    monkeypatch.setattr(vocabulary, "_MOST_TOKENS_TO_LOAD", 0)
    monkeypatch.delattr(vocabulary.Vocabulary, "table")
    with wordstats.open(kings_file) as corpus:
        hits = corpus.sql("SELECT count(*) FROM tokens WHERE word = 'king'").item()
        assert len(corpus.concordance("king", k=None)) == hits > 0


def test_many_lines_keep_their_order_while_duckdb_may_store_rows_in_any():
    with counted(["\n".join(["a b a c a d"] * 500)] * 100, threads=2) as corpus:
        corpus.sql("SET preserve_insertion_order = false")
        places = corpus.concordance("a", k=None, width=1)["segment_id", "position"].rows()
    assert places == sorted(places)
