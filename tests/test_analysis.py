import math
import random
import re

import polars as pl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.metrics import BigramAssocMeasures as Nltk
from polars.testing import assert_frame_equal

import wordstats
from tests import naive
from tests.helpers import KINGS, cells, counted

MEASURES = ["count", "expected", "pmi", "npmi", "log_likelihood", "t_score", "log_dice"]


def test_measures_agree_with_nltk():
    corpus = counted(KINGS, direction="right", smoothing=0.75, shift=2)
    matrix = cells(corpus)
    (rows, columns), total = naive.totals(matrix), sum(matrix.values())
    for found in corpus.sql("FROM collocations").to_dicts():
        table = (found["count"], (rows[found["word"]], columns[found["context"]]), total)
        pmi = Nltk.pmi(*table) * math.log(2)
        expected = [
            matrix[found["word"], found["context"]],
            table[1][0] * table[1][1] / total,
            pmi,
            pmi / -math.log(found["count"] / total),
            Nltk.likelihood_ratio(*table),
            Nltk.student_t(*table),
            14 + math.log2(Nltk.dice(*table)),
        ]
        assert [found[name] for name in MEASURES] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("measure", MEASURES)
def test_collocates_are_the_best_rows_of_collocations(kings, measure):
    query = f"FROM collocations WHERE word = 'king' ORDER BY {measure} DESC, context LIMIT 5"
    expected = kings.sql(query)
    found = kings.collocates("King", 5, measure, min_pair_count=0)
    assert_frame_equal(found[expected.columns], expected)


def test_one_off_pairs_do_not_top_the_list(kings, speeches):
    assert kings.collocates("apple", sort_by="pmi")["count"].min() == 2
    assert speeches.collocates("war", sort_by="pmi")["count"].min() == 3


def test_several_words_count_as_one(kings):
    found = kings.collocates(["king", "queen", "KING"], k=None).filter(context="crown")
    as_one = counted([KINGS.read_text().replace("queen", "king")]).collocates("king")
    assert_frame_equal(found.drop("word"), as_one.filter(context="crown").drop("word"))


@pytest.mark.parametrize(
    "chosen", [{}, {"gaps": "close", "weighting": "harmonic", "direction": "left"}]
)
def test_each_group_has_its_own_marginals(addresses, chosen):
    chosen = {**chosen, "min_count": 1, "stop_words": "english"}
    corpus = counted(addresses.query("1957 <= year <= 1964"), **chosen)
    found = corpus.collocates(
        "peace", where="year > 1957", group_by=["party", "year > 1960 AS late"], across=False
    )
    assert found.columns[:3] == ["party", "late", "word"]
    for (party, late), group in found.group_by("party", "late"):
        alone = corpus.subset(f"year > 1957 AND party = '{party}' AND (year > 1960) = {late}")
        assert_frame_equal(
            group.drop("party", "late"), alone.collocates("peace", min_pair_count=3, across=False)
        )


@settings(max_examples=30)
@given(st.lists(naive.documents, min_size=1, max_size=3), st.fixed_dictionaries(naive.SETTINGS))
def test_a_concordance_shows_exactly_the_pairs_of_a_cell(texts, chosen):
    matrix = naive.count(texts, chosen)[2]
    assume(matrix)
    corpus = counted(texts, **chosen)
    for (word, context), count in list(matrix.items())[:4]:
        lines = corpus.concordance(word, near=context, k=None, width=0)
        assert lines["weight"].sum() == pytest.approx(count)
        assert set(lines["match"]) == {word}
        assert (lines["left"] + lines["right"]).str.contains(context).all()


@pytest.mark.parametrize(
    ("text", "chosen", "query", "expected"),
    [
        ("😀 “The KING’s  men,” he said.", {}, "king's men",
         ("😀 “The ", "KING’s  men", ",” he said.")),
        ("a cafe\u0301 b", {}, "CAFÉ", ("a ", "cafe\u0301", " b")),
        ("the United\nStates, too", {"merge_phrases": ["united states"], "boundary": "document"},
         "United States", ("the ", "United\nStates", ", too")),
        ("x \u00ad y, z", {"tokenizer": "whitespace"}, "y,", ("x \u00ad ", "y,", " z")),
        ("cats cat dog", {"token_pattern": r"\b\w{3}\b"}, "cat", ("cats ", "cat", " dog")),
        ("𠮷，我喜欢北京。", {"tokenizer": "icu"}, "喜欢北京", ("𠮷，我", "喜欢北京", "。")),
        (["in", "", "New York", "now"], {}, "new york", ("in  ", "New York", " now")),
    ],
)  # fmt: skip
def test_a_concordance_is_as_written(text, chosen, query, expected):
    lines = counted([text], **chosen).concordance(query)
    assert lines.select("left", "match", "right").rows() == [expected]


def test_a_concordance_has_metadata_and_the_total(speeches, addresses):
    lines = speeches.concordance("cold war", where="year > 1990", k=3, width=2)
    text = "\n".join(addresses.query("year > 1990")["text"])
    assert lines["total_hits"].to_list() == [len(re.findall(r"(?i)\bcold\W+war\b(?!'s)", text))] * 3
    assert lines["president"][0] == addresses.query("year == 1991")["president"].iloc[0]
    assert speeches.concordance("war cold war").is_empty()


def test_contributions_sum_to_the_cosine(kings):
    found = kings.explain("king", "queen", k=None, sort_by="contribution")
    assert found["contribution"].sum() == pytest.approx(0.308, abs=5e-4)
    assert found["contribution"].is_sorted(descending=True)
    assert found.filter(context="throne")["ppmi_a"][0] == pytest.approx(0.421213, abs=1e-6)


def test_frequency_has_zeros_and_a_group_for_null():
    table = pl.DataFrame({"text": ["a a b c", "b", "", "a b"], "year": [1, 2, 3, None]})
    corpus = counted(table, stop_words=["a"])
    assert corpus.frequency("A", "year")[:, :4].rows() == [
        ("a", 1, 2, 500_000), ("a", 2, 0, 0), ("a", 3, 0, 0), ("a", None, 1, 500_000),
    ]  # fmt: skip
    assert corpus.frequency(["b", "a b"])["frequency"].to_list() == [3, 2]


def test_a_document_can_be_in_several_groups():
    corpus = counted(pl.DataFrame({"text": ["a b a", "a"], "tags": [["x", "y"], ["y"]]}))
    found = corpus.frequency(["a", "a b"], "unnest(tags) AS tag")
    assert found["frequency"].to_list() == [2, 3, 1, 1]


def test_keyness_by_hand():
    texts = ["hit " * 30 + "x " * 970, "hit " * 10 + "x " * 1986 + "theirs " * 4, "hit " * 99]
    corpus = counted(pl.DataFrame({"text": texts, "side": ["a", "b", None]}))
    found = {row["word"]: row for row in corpus.keyness("side = 'a'").to_dicts()}
    assert list(found["hit"].values())[:6] == pytest.approx(
        ["hit", 30, 10, 29.462729, 2.584963, "over"]
    )
    assert (found["theirs"]["use"], found["theirs"]["log_ratio"]) == ("under", -2)
    assert corpus.keyness("side = 'a'", use="under", across=False)["word"].to_list() == [
        "x",
        "theirs",
    ]
    assert corpus.keyness("side = 'a'", "side IS NULL")["reference_frequency"].max() == 99
    for where, against, message in [("true", None, "no other"), ("side = 'a'", "true", "overlap")]:
        with pytest.raises(wordstats.QueryError, match=message):
            corpus.keyness(where, against)


@pytest.mark.parametrize("gaps", ["keep", "close"])
def test_phrases_by_hand(gaps):
    corpus = counted(
        ["new york is new", "new york", "cup of tea", "cup of tea"], stop_words=["of"], gaps=gaps
    )
    npmi = math.log(2 * 12 / (3 * 2)) / -math.log(2 / 12)
    assert corpus.find_phrases().rows() == [("new york", 2, pytest.approx(npmi))]


def test_a_merged_phrase_is_one_word_everywhere(speeches):
    phrases = speeches.find_phrases()
    merged = speeches.subset("true", merge_phrases=phrases, dimensions=30)
    count = phrases.filter(phrase="united states")["count"][0]
    assert merged.frequency("United States")["frequency"][0] == count
    assert merged.concordance("united states")["total_hits"][0] == count
    assert "america" in merged.collocates("united states")["context"]
    assert "united states" in merged.sql("FROM vectors")["word"]


def test_compare_finds_a_planted_swap(addresses):
    paragraphs = "\n".join(addresses["text"]).lower().split("\n")
    random.Random(0).shuffle(paragraphs)
    swap = {"tax": "peace", "peace": "tax"}
    swapped = [re.sub(r"\b(tax|peace)\b", lambda m: swap[m[0]], text) for text in paragraphs[1::2]]
    here, there = (wordstats.build(half, dimensions=50) for half in (paragraphs[::2], swapped))
    found = here.compare(there)
    assert set(found["word"][:2]) == {"tax", "peace"}
    assert found["frequency"].min() > 10
    row = here.compare(there, words="Tax", forms=True).to_dicts()[0]
    assert "taxes" in row["neighbours"]
    assert "taxes" not in row["other_neighbours"]


def test_a_document_is_in_a_group_once():
    table = pl.DataFrame({"text": ["a b c"], "tags": [["x", "x"]]})
    corpus = counted(table, window=1, gaps="close")
    found = corpus.collocates("a", group_by="unnest(tags)", min_pair_count=1)
    assert found.select("context", "count").rows() == [("b", 1)]
    assert corpus.frequency("a", "unnest(tags)").select("frequency", "tokens").row(0) == (1, 3)


@settings(max_examples=40)
@given(st.lists(naive.documents, min_size=1, max_size=3), st.fixed_dictionaries(naive.SETTINGS))
def test_collocates_from_the_tokens_agree_with_a_naive_counter(texts, chosen):
    matrix = naive.count(texts, chosen)[2]
    assume(matrix)
    word = min(matrix)[0]
    found = counted(texts, **chosen).collocates(word, None, "pmi", 0, where="true")
    expected = {context: pmi for (w, context), pmi in naive.pmi(matrix).items() if w == word}
    assert dict(found.select("context", "pmi").rows()) == pytest.approx(expected, abs=1e-9)


def test_queries_and_passages_take_ready_made_tokens_as_a_build_does():
    lines = [["blue_ADJ", "eye_NOUN", "new", "york"], ["grey_ADJ", "sky_NOUN", "new", "york"]]
    corpus = wordstats.build(lines, merge_phrases=["new york"], dimensions=2)
    assert corpus.concordance("blue_ADJ eye_NOUN")["match"].to_list() == ["blue_ADJ eye_NOUN"]
    assert len(corpus.search("eye_NOUN", method="relatedness")) == 2
    assert corpus.search("eye_NOUN")["doc_id"][0] == 0
    assert set(corpus.salient_words(["New", "York", "sky_NOUN"])["word"]) == {
        "new york",
        "sky_noun",
    }


def test_a_thousand_metadata_columns():
    table = pl.DataFrame({"text": ["a b"], **{f"c{n}": [n] for n in range(1001)}})
    assert counted(table).concordance("a")["c1000"].to_list() == [1000]


def test_compare_by_hand():
    first, second = (counted([text], window=1) for text in ("a b c a b d", "a b d c a d"))
    rows = [dict(zip(c.matrix()[2], c.vector("a", "ppmi"), strict=True)) for c in (first, second)]
    product = sum(rows[0][word] * rows[1][word] for word in "abcd")
    found = first.compare(second, k=None)
    row = found.filter(word="a").to_dicts()[0]
    assert row["similarity"] == pytest.approx(
        product / math.prod(math.hypot(*r.values()) for r in rows)
    )
    assert row["change"] == pytest.approx(found["similarity"].median() - row["similarity"])
