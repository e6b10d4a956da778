"""Tables for a paper: their notes, their files, and the command that saves them."""

import csv
import re
import subprocess
from pathlib import Path

import docx
import lxml.html
import polars as pl
import pypdfium2
import pytest
import yaml
from markdown_it import MarkdownIt
from polars.testing import assert_frame_equal
from python_calamine import CalamineWorkbook

import wordstats
from tests import needs
from tests.helpers import ROOT, counted, write
from wordstats.display.conditions import in_words

ODD = [r"\input{secret}", "=1+1", "<b>x</b>", "a|b", "*a*_b_", "$x^2$&#%~", "[a](b)", "--", "\"`'"]


@pytest.fixture(scope="module")
def odd():
    return counted([ODD] * 3, min_count=1).table("word_list", k=None)


def test_a_note_has_the_corpus_the_selection_the_method_and_the_version(speeches):
    table = speeches.table("keyness", "year < 1960", "year >= 2000", 5, across="president", seed=3)
    early = speeches.sql("SELECT count(*), sum(token_count) FROM documents WHERE year < 1960").row(
        0
    )
    for fact in (
        f"wordstats {wordstats.__version__} from the corpus “speeches” (82 documents",
        f"year is under 1960 ({early[0]} documents, {early[1]:,} tokens)",
        "Compared with: year is at least 2000",
        "lower-cased, and kept if used 5 times or more",
        "counted by president",
        "permutation test of the sources' damped rates, with the seed 3",
        "Benjamini and Hochberg 1995",
    ):
        assert fact in table.note
    assert "within 5 tokens" not in table.note
    assert "within 2 tokens" in speeches.table("collocates", "war", window=2).note


def test_a_setting_is_in_the_notes_of_the_questions_that_it_decides():
    corpus = counted(["well-known king rules"] * 3, hyphens="keep", weighting="linear")
    rates, company = (corpus.table(name, "king").note for name in ("frequency", "collocates"))
    assert "hyphens “keep”" in rates and "weighting" not in rates
    assert "weighting “linear”" in company


@pytest.mark.parametrize(
    ("method", "args", "kwargs"),
    [
        ("frequency", [{"war": ["war", wordstats.cql('"arm.*"')]}, ["party", "year // 20"]], {}),
        ("ngrams", [2], {"exclude": "english", "where": "party = 'Republican'"}),
        ("concordance", ["war"], {"near": "cold", "order": "random", "seed": 2}),
        ("trends", ["year"], {"shape": "rises", "k": 3}),
        ("scale", [["peace", "hope"], ["war", "fear"]], {"group_by": "party", "control": "year"}),
        ("most_similar", ["war"], {"where": "year < 1970"}),
    ],
)
def test_the_call_in_a_note_gives_the_rows_again(speeches, method, args, kwargs):
    table = speeches.table(method, *args, **kwargs)
    assert_frame_equal(table.frame, getattr(speeches, method)(*args, **kwargs))
    call = re.search(r"The call was (.*)\.$", table.note)[1]
    assert_frame_equal(eval(call, {"corpus": speeches, "wordstats": wordstats}), table.frame)


def test_a_note_keeps_the_warnings_and_the_question_behind_its_lines(speeches):
    with pytest.warns(wordstats.WordstatsWarning, match="never has"):
        assert "never has 'zqzq'" in speeches.table("frequency", "war|zqzq").note
    topics = speeches.table("topics", 3, where="year > 2010")
    assert (
        "corpus.shares(of=corpus.topics(k=3, where='year > 2010'))"
        in speeches.table("shares", topics).note
    )


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (
            "year<=1900 and \"a b\" IN ('x', 'O''Neil > 1')",
            "year is at most 1900 and a b is one of “x”, “O'Neil > 1”",
        ),
        ("(a = 1 OR b = 2) AND c <> 3", "(a is 1 or b is 2) and c is not 3"),
        ("(a + 1) * 2 > 3", "(a + 1) * 2 is over 3"),
        ("(a-1)*2>3", "(a-1)*2 is over 3"),
    ],
)
def test_a_condition_in_words_means_the_same(condition, words):
    assert in_words(condition) == words


@pytest.mark.parametrize(
    ("group_by", "label"),
    [
        ("10 * (year // 10)", "1910 to 1919"),
        ("year - year % 10", "1910 to 1919"),
        ("year % 100 // 10 * 10", "10 to 19"),
        ("year // 100 * 100 + 50", "1950"),
        ("floor(year / 50)", "38"),
    ],
)
def test_a_group_is_shown_as_a_span_only_if_it_is_one(group_by, label):
    table = counted(pl.DataFrame({"text": ["a"], "year": [1915]})).table("frequency", "a", group_by)
    cells = lxml.html.fromstring(table._repr_html_()).xpath("//tbody/tr/td")
    assert cells[1].text_content().replace(",", "").removesuffix(".00") == label


def test_a_note_claims_no_evidence_that_its_rows_lack():
    corpus = counted(["a b c a b", "a b"], min_count=1)
    note = corpus.table("collocates", "a", across=False).note
    assert "ordered by logDice." in note and "interval" not in note
    assert "Korn" not in corpus.table("frequency", "a").note


def test_a_note_is_of_the_corpus_as_it_was_at_the_call():
    with counted(["a b", "a c d", "a"], min_count=1) as corpus:
        table = corpus.table("frequency", (word for word in "ab"), where="doc_id < 2")
        corpus.remove("doc_id = 1")
    assert "3 documents, 6 tokens" in table.note and "2 documents, 5 tokens" in table.note
    assert table.title == "Frequency of “a”, “b”" and table.save("a.md").exists()


def test_a_table_shows_itself_as_people_read_it():
    rows = pl.DataFrame({"text": ["a b b b"] * 4, "year": [1900, 1901, 1902, 1915]})
    table = counted(rows).table("frequency", "a", "year // 10 * 10 AS decade")
    first, second = lxml.html.fromstring(table._repr_html_()).xpath("//tbody/tr")
    assert [cell.text_content() for cell in first][:4] == ["a", "1900 to 1909", "3", "250,000"]
    assert second[-1].text_content().startswith("One source") and "1910 to 1919" in repr(table)


def words_in(path):
    if path.suffix == ".docx":
        return [row.cells[0].text for row in docx.Document(path).tables[0].rows[1:]]
    if path.suffix == ".xlsx":
        return [
            row[0] for row in CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()[1:]
        ]
    text = path.read_text("utf-8-sig")
    if path.suffix == ".csv":
        return [row[0].removeprefix("'") for row in list(csv.reader(text.splitlines()))[1:]]
    page = MarkdownIt().enable("table").render(text) if path.suffix == ".md" else text
    return [row[0].text_content() for row in lxml.html.fromstring(page).xpath("//tbody/tr")]


@pytest.mark.parametrize("suffix", ["docx", "xlsx", "csv", "md", "html"])
def test_text_stays_text_in_a_file(odd, suffix):
    assert sorted(words_in(odd.save(f"a.{suffix}"))) == sorted(ODD)


@pytest.mark.parametrize("is_alone", [True, False])
def test_latex_compiles_alone_and_in_a_paper_and_text_stays_text(odd, speeches, is_alone):
    write("secret.tex", "swordfish")
    odd.save("a.tex")
    speeches.table("keyness", "year < 1960", k=60).save("b.tex")
    opening = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    write("paper.tex", opening + r"\input{a}\input{b}The end\end{document}")
    name = "a" if is_alone else "paper"
    subprocess.run(
        [needs.program("pdflatex"), "-halt-on-error", name], check=True, capture_output=True
    )
    text = "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(f"{name}.pdf")
    )
    assert "swordfish" not in text and "<b>x</b>" in text and "input{secret}" in text
    assert is_alone or ("The end" in text and "Keywords" in text)


def test_a_file_that_may_have_been_edited_is_not_replaced(odd):
    odd.save("a.md")
    odd.save("a.md")
    with pytest.raises(wordstats.CorpusFileError, match="overwrite"):
        odd.save(write("a.md", "mine"))
    assert "mine" not in odd.save("a.md", overwrite=True).read_text()
    with pytest.raises(wordstats.SettingsError, match=r"'\.docx'"):
        odd.save("a.pdf")


@pytest.mark.parametrize(
    "question",
    [
        ["collocates", "war"],
        ["periods", "year"],
        ["similarity", "war", "peace"],
        ["info"],
        ["sql", "SELECT 1 AS a"],
        ["topics", "-k", 3],
    ],
)
def test_any_question_is_saved_by_the_command(cli, speeches_file, question):
    cli(question[0], speeches_file, *question[1:], "-o", "a.md")
    assert words_in(Path("a.md")) and "Computed with wordstats" in Path("a.md").read_text()


def test_the_citation_has_the_packages_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == wordstats.__version__


def test_a_note_tells_of_a_sample_and_of_counts_that_are_the_whole_corpus():
    corpus = wordstats.build(["the king sat", "the king ran", "a queen sat"] * 3, dimensions=2)
    drawn = corpus.concordance("king", sample=4, where="doc_id < 8")
    corpus.label("mood", drawn.with_columns(label=pl.Series(["a", "b", "a", None])))
    note = corpus.table("shares", corpus.table("labels", "mood")).note
    assert "“mood” has 3 labelled lines" in note and "hits of “king” in the documents where" in note
    note = corpus.table("most_similar", "king", where="doc_id < 5").note
    assert "frequencies and sources are those of the whole corpus" in note


def test_a_dictionarys_words_have_a_title_and_one_warning_for_all_their_rows():
    corpus = counted(["a b c", "d e", "f"])
    with pytest.warns(wordstats.WordstatsWarning, match="^3 rows of 3 have no interval") as said:
        table = corpus.table("word_list", {"x": ["a", "b"], "y": ["d"]})
    assert (len(said), table.title) == (1, "The commonest matches of “x”, “y”")
