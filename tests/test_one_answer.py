"""A question has one answer, the best that there is, with no options and by every way in."""

import csv
import io
import json
import math

import numpy as np
import polars as pl
import pytest
import scipy.stats

import wordstats
from tests.helpers import KINGS, counted, write
from tests.made_up import books
from wordstats import SettingsError, WordstatsWarning

EVIDENCE = ["sources", "top_share", "top_source", "text_share", "verdict", "across"]
QUESTIONS = {
    "frequency": ["war"],
    "word_list": [],
    "ngrams": [2],
    "collocates": ["war"],
    "keyness": ["year >= 1980"],
    "contrast": ["war", "peace"],
    "most_similar": ["war"],
    "shares": [["war", "peace"]],
}


@pytest.fixture(scope="module")
def shelf():
    """Five authors have three books each. Only Ann writes `ann`. The last book has no author."""
    counts = [{"all": 10 + n % 4, "ann": 9 * (n < 3)} for n in range(16)]
    authors = [name for name in ("Ann", "Bo", "Cy", "Di", "Ed") for _ in range(3)]
    return books(counts, 200, author=[*authors, None], title=[f"Book {n}" for n in range(16)])


def test_the_sources_are_the_authors_and_a_document_without_one_is_its_own(shelf):
    found = shelf.frequency("all")
    assert found["sources", "across"].row(0) == (6, "author")
    assert shelf.frequency("all", across="doc_id")["sources", "across"].row(0) == (16, "doc_id")


@pytest.mark.parametrize(
    ("metadata", "across"),
    [
        ({"Speaker": list("abca")}, "Speaker"),
        ({"author": list("aaaa"), "speaker": list("abca")}, "speaker"),
        ({"author": list("abab")}, "doc_id"),
        ({"author": ["a", "b", "", " "]}, "doc_id"),
        ({"president": list("abca")}, "doc_id"),
    ],
)
def test_a_column_names_the_sources_if_it_has_three_values(metadata, across):
    assert books([{"a": 3}] * 4, 10, **metadata).frequency("a")["across"][0] == across


def test_a_blank_author_is_no_author():
    assert books([{"a": 3}] * 6, 10, author=[*"abc", "", "", " "]).frequency("a")["sources"][0] == 6


def test_a_corpus_remembers_its_sources():
    table = pl.DataFrame(
        {"text": ["a b", "a c", "a d", "a e"], "town": list("xyzz"), "author": list("abcd")}
    )
    counted(table, path="a.duckdb", across="town").close()
    with wordstats.open("a.duckdb", write=True) as corpus:
        assert corpus.frequency("a")["sources", "across"].row(0) == (3, "town")
        corpus.update(across=None)
        assert corpus.frequency("a")["sources", "across"].row(0) == (4, "author")


def test_documents_stand_in_for_too_few_authors(shelf):
    for found in (
        shelf.frequency("all", where="author = 'Ann'"),
        shelf.frequency("all", "author", "author IS NOT NULL"),
        shelf.keyness("(author = 'Ann') IS TRUE"),
    ):
        assert set(found["across"]) == {"doc_id"} and found["low"].count() == len(found)
    assert shelf.keyness("(author < 'D') IS TRUE")["across"][0] == "author"
    with pytest.warns(WordstatsWarning, match="no interval"):
        assert shelf.frequency("all", where="author = 'Ann'", across="author")["sources"][0] == 1


def test_hits_in_one_source_have_no_interval_in_the_rows_and_in_the_warning(shelf):
    with pytest.warns(WordstatsWarning, match="1 row of 1 has no interval"):
        found = shelf.frequency("ann")
    assert found["low", "high", "verdict", "top_source"].row(0) == (None, None, "One source", "Ann")
    listed = shelf.word_list()
    assert listed.filter(pl.col("low").is_null())["word"].to_list() == ["ann"]


def test_a_document_is_named_by_its_title_its_file_or_its_metadata():
    for name, text in {"one": "a a a", "two": "a b", "three": "a c"}.items():
        write(f"texts/{name}.txt", text)
    table = pl.DataFrame(
        {"text": ["a a a", "a b", "a c"], "year": [1862, 1, 2], "who": list("Lxy")}
    )
    sources = ["texts", table, table.with_columns(Title=pl.Series(["Kim", None, None]))]
    names = [counted(source).frequency("a")["top_source"][0] for source in sources]
    assert names == ["one.txt", "L, 1862", "Kim"]


@pytest.mark.parametrize("method", QUESTIONS)
def test_a_method_has_one_set_of_columns(speeches, method):
    full, bare = (getattr(speeches, method)(*QUESTIONS[method], across=a) for a in (None, False))
    assert full.schema == bare.schema
    assert full.select(EVIDENCE).null_count().sum_horizontal().item() == 0
    assert {value for row in bare[EVIDENCE].rows() for value in row} <= {None, "Few uses"}


@pytest.mark.parametrize("method", ["collocates", "keyness", "most_similar"])
def test_every_format_has_the_rows_of_the_method(speeches, speeches_file, cli, method):
    column = "context" if method == "collocates" else "word"
    words = getattr(speeches, method)(*QUESTIONS[method], k=4)[column].to_list()
    asked = method.replace("_", "-"), speeches_file, *QUESTIONS[method], "-k", 4, "--format"
    for style, read in {
        "csv": lambda t: csv.DictReader(io.StringIO(t)),
        "json": json.loads,
    }.items():
        assert [row[column] for row in read(cli(*asked, style).stdout)] == words
    header, _, *lines = map(str.split, cli(*asked, "table").stdout.splitlines())
    assert [line[header.index(column)] for line in lines] == words


def test_the_default_space_is_the_best_that_the_corpus_has():
    corpus = wordstats.build(KINGS)
    for spaces in (["svd", "pmi_model", "blend"], ["svd", "pmi_model"], ["svd"]):
        corpus.update(spaces=spaces)
        assert np.array_equal(corpus.vector("king"), corpus.vector("king", spaces[-1]))
        assert corpus.similarity("king", "queen") == corpus.similarity("king", "queen", spaces[-1])


def test_collocates_of_one_source_come_last_and_the_word_itself_is_left_out():
    lines = "captain nemo\n" * 30, "captain captain\n" * 20, "the sea\n" * 50
    texts = [
        lines[0] * (n == 0) + "captain cried\n" * (4 + n % 2) + lines[1] + lines[2]
        for n in range(6)
    ]
    corpus = counted([f"{text}end{n}" for n, text in enumerate(texts)])
    found = corpus.collocates("captain")
    assert found["context", "verdict"].rows() == [("cried", "Above chance"), ("nemo", "One source")]
    by_score = corpus.collocates("captain", sort_by="log_dice")["context"].to_list()
    assert by_score == ["captain", "nemo", "cried"]
    assert corpus.network("captain")["context"].to_list() == ["cried", "nemo"]


def test_neighbours_of_one_source_come_last():
    def text(book):
        like = "nemo" if book == 0 else "colonel"
        lines = ["brave captain sailed", "old captain cried", f"old {like} cried", "wet sea rose"]
        return "\n".join([*lines, "brave nemo sailed" * (book == 0), f"end{book}"] * 60)

    corpus = counted([text(book) for book in range(5)])
    assert corpus.most_similar("captain", forms=True)["word"][0] == "nemo"
    found = corpus.most_similar("captain", None)
    assert found["word"].index_of("colonel") < found["word"].index_of("nemo")
    is_one_source = found["verdict"] == "One source"
    assert is_one_source.is_sorted() and found.filter(is_one_source)["word"][0] == "nemo"


def test_a_rare_word_says_how_thin_its_evidence_is(speeches):
    word = speeches.sql("FROM vocabulary WHERE frequency = 38 ORDER BY word")["word"][0]
    with pytest.warns(WordstatsWarning, match="only 38 times"):
        near = speeches.most_similar(word)
    assert set(near["verdict"]) == {"Few uses"}
    uses = speeches.frequency("war", where="year = 2000", across=False)["frequency"][0]
    with pytest.warns(WordstatsWarning, match=f"only {uses} times"):
        assert speeches.most_similar("war", where="year = 2000")["verdict"][0] == "Few uses"
    with pytest.warns(WordstatsWarning, match="only 38 times"):
        company = speeches.collocates(word, None)
    is_sure = company["verdict"] == "Above chance"
    assert 0 < is_sure.sum() < len(company) and is_sure.is_sorted(descending=True)
    assert company.filter(is_sure)["low"].min() > 0


def test_three_books_can_show_a_difference_among_many_rare_words():
    """There are 20,825 ways to choose 3 books of 51, which is too few to test 24,000 words."""
    counts = [
        {f"own{n}": 40 if book < 3 else 2 for n in range(6)}
        | {f"w{book}x{n}": 1 + (n < 110) for n in range(470)}
        for book in range(51)
    ]
    corpus = books(counts, 900)
    found = corpus.keyness("doc_id < 3", k=None)
    assert set(found["verdict"][:6]) == {"Holds across sources"}
    assert found["p_value"].count() < 6_000 and len(found) > 23_000
    with pytest.warns(WordstatsWarning, match="no row can hold"):
        every = corpus.keyness("doc_id < 3", k=6, min_frequency=0)
    assert set(every["verdict"]) == {"Too few sources to tell"}


def test_scores_against_frequencies_stay_inside_their_limits():
    corpus = counted(["the end of the day", "the end in the", "x y z"])
    row = corpus.collocates("end", marginals="frequency", across=False).row(0, named=True)
    # Both uses of `end` have `the`, which has 4 of the 12 tokens.
    assert (row["context"], row["count"]) == ("the", 4)
    assert row["log_dice"] == pytest.approx(14 + math.log2(2 * 2 / (2 + 4)))
    assert row["npmi"] == pytest.approx(math.log(3) / math.log(6))
    expected = scipy.stats.chi2_contingency([[2, 0], [2, 8]], False, "log-likelihood").statistic
    assert row["log_likelihood"] == pytest.approx(expected)


def test_an_argument_that_does_not_apply_is_an_error(speeches):
    for ask in (
        lambda: speeches.most_similar("war", seed=1),
        lambda: speeches.most_similar(speeches.vector("war"), where="year > 2000"),
        lambda: speeches.keyness("year > 2000", across=False, seed=1),
        lambda: speeches.frequency("war", across=False, min_sources=2),
    ):
        with pytest.raises(SettingsError, match=r"[Ll]eave"):
            ask()


def test_a_cure_is_worded_in_the_callers_own_terms(speeches, speeches_file, cli):
    word = speeches.sql("FROM vocabulary WHERE frequency = 3 ORDER BY word")["word"][0]
    with pytest.raises(wordstats.UnknownWordError) as raised:
        speeches.collocates(word)
    assert "`corpus.update(min_count=3)`" in str(raised.value) and "--" not in str(raised.value)
    printed = cli("collocates", speeches_file, word, code=1).stderr
    assert f"{speeches_file} --min-count 3`" in printed and "corpus." not in printed


def test_braces_in_a_users_text_stay_text(shelf):
    with pytest.raises(wordstats.QueryError, match=r"\{across\} \{0"):
        shelf.frequency("all", where="author = '{across} {0'")
