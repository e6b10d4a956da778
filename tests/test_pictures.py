"""Charts and the report, the pages in a real browser."""

import html
import os
import subprocess
import xml.etree.ElementTree as ET

import numpy as np
import polars as pl
import pytest

import wordstats
from tests import needs
from tests.helpers import write
from tests.made_up import books
from wordstats.plots import save

HOSTILE = "</script><script>document.title='run'</script><img/src=x/onerror=document.title='run'>"


@pytest.fixture
def in_browser(tmp_path):
    browser = needs.chromium()
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += (
        " --disable-background-networking --disable-component-update --virtual-time-budget=5000"
    )
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"

    def load(page):
        command = [
            browser,
            *flags.split(),
            f"--user-data-dir={tmp_path / 'profile'}",
            page.as_uri(),
        ]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=120, check=True
        ).stdout

    return load


@pytest.fixture(scope="module")
def hostile():
    table = pl.DataFrame(
        {"text": [f"king {HOSTILE} {{{{7*7}}}} \x1b[2J queen"] * 3, HOSTILE: HOSTILE}
    )
    return wordstats.build(table, tokenizer="whitespace")


@pytest.mark.parametrize(
    ("kind", "arguments", "shown"),
    [
        ("collocates", ["war"], "cold"),
        ("heatmap", [["war", "tax"]], "PPMI"),
        ("neighbours", [["war", "tax"]], "income"),
        ("network", ["war"], "cold"),
        ("frequency", [["war", "peace"], "year // 10 * 10"], "1980"),
        ("frequency", ["war", "party"], "Republican"),
        ("frequency", ["war", "make_date(year, 1, 1)"], "1980"),
        ("keyness", ["year < 1960"], "log ratio (1 is twice as common)"),
        ("trends", ["year"], "Trends along year"),
        ("periods", ["year", 2], "Periods along year"),
        ("scale", [["peace", "hope"], ["war", "fear"], ["army", "trade"]], "war to peace"),
    ],
)
def test_a_chart_shows_its_words(speeches, kind, arguments, shown):
    chart = getattr(speeches.plot, kind)(*arguments)
    assert chart._repr_mimebundle_()
    assert shown in ET.parse(save(chart, "chart.svg")).getroot().itertext()
    assert save(chart, "chart.PNG").read_bytes().startswith(b"\x89PNG")


def marks_of(chart):
    """Each row's mark with its place, and the caption."""
    root = ET.parse(save(chart, "a.svg")).getroot()
    marks = {
        mark.get("aria-label").split(":")[0]: mark
        for mark in root.iter()
        if "Per million" in mark.get("aria-label", "") and mark.get("transform")
    }
    return marks, " ".join(chart.title.subtitle)


def test_a_period_is_drawn_over_its_span_and_intervals_look_as_they_are():
    hits = [5, 6, 7, 5, 1, 400, 0, 2, 50]
    years = [1900, 1903, 1905, 1909, 1910, 1912, 1915, 1919, 1925]
    corpus = books([{"w": n} for n in hits], [2000] * 5 + [500] + [2000] * 3, year=years)
    chart = corpus.plot.frequency("w", "year // 10 * 10 AS decade")
    marks, caption = marks_of(chart)
    assert chart.title.text == ["Frequency of “w”, by year, in steps of 10"]
    rows = chart.data["values"]
    assert [(r["group"], r["middle"], r["stop"]) for r in rows] == [
        (y, y + 5, y + 10) for y in (1900, 1910, 1920)
    ]
    assert [r["is_cut_above"] for r in rows] == [False, True, None]
    assert [mark.get("fill") == "white" for mark in marks.values()] == [False, False, True]
    assert list(marks) == ["1900 to 1909", "1910 to 1919", "1920 to 1929"]
    assert (
        marks["1900 to 1909"].get("d")
        != marks["1910 to 1919"].get("d")
        == marks["1920 to 1929"].get("d")
    )
    assert all(word in caption for word in ("by document", "arrow", "hollow", "square"))
    assert chart.description == corpus.table("frequency", "w", "year // 10 * 10 AS decade").note


def test_the_plot_command(cli, kings_file):
    cli("plot", kings_file, "heatmap", "king", "apple", "--contexts", "the,ate", "-o", "a.svg")
    assert {"the", "ate", "apple"} <= set(ET.parse("a.svg").getroot().itertext())
    assert "group_by" in cli("plot", kings_file, "frequency", "king", "-o", "a.svg", code=2).stderr
    assert ".png" in cli("plot", kings_file, "collocates", "king", "-o", kings_file, code=1).stderr


def test_a_chart_of_chosen_keywords(cli, addresses):
    wordstats.build(addresses.head(12), "a.duckdb", dimensions=0, progress=False).close()
    cli("plot", "a.duckdb", "keyness", "tax", "peace", "--where", "year < 1950", "-o", "a.svg")
    shown = {text.removesuffix(" *") for text in ET.parse("a.svg").getroot().itertext()}
    assert shown & {"tax", "peace", "war", "we"} == {"tax", "peace"}


def test_an_html_chart_draws_offline_and_text_stays_text(hostile, in_browser):
    page = in_browser(save(hostile.plot.neighbours("king"), "chart.html"))
    assert ">queen</text>" in page
    assert "<title>run" not in page


def test_the_report_has_every_part(speeches, in_browser):
    path = speeches.report(["war", "Freedom"], "page.html", group_by="party")
    assert "http" not in path.read_text().replace("http-equiv", "")
    page = in_browser(path)
    for word in ("war", "freedom"):
        assert f"Frequency {speeches.frequency(word)['frequency'][0]:,}" in page
        assert f"<bdi>{speeches.collocates(word)['context'][0]}</bdi>" in page
        assert (
            f"<bdi>{speeches.most_similar(word, space='blend', forms=False)['word'][0]}</bdi>"
            in page
        )
        assert speeches.concordance(word, order="random")["match"][0] + "</td>" in page
        assert speeches.concordance(word, order="random")["right"][0] in html.unescape(page)
    assert "Republican" in page
    assert "<code>window</code> 5" in page


def test_corpus_text_stays_text_in_the_report(hostile, in_browser):
    page = in_browser(hostile.report(["king", HOSTILE], "page.html", group_by=HOSTILE))
    assert html.escape(HOSTILE, quote=False) in page
    assert "{{7*7}}" in page
    assert not any(markup in page for markup in ("<script", "<img", "\x1b"))


@pytest.mark.parametrize("word", ["constructor", "__proto__", "a\ufffeb"])
def test_any_word_gets_its_mark(word):
    corpus = wordstats.build([["king", word, "queen"]] * 3, dimensions=0)
    picture = save(corpus.plot.collocates("king"), "a.svg").read_text()
    assert picture.count("PMI 0") == 2


def test_a_png_without_the_font_says_so():
    # Of all scripts, Cypro-Minoan is the least likely to have a font here.
    corpus = wordstats.build([["king", "\U00012f90\U00012f91", "é"]] * 3, dimensions=0)
    with pytest.warns(wordstats.WordstatsWarning, match="font has \U00012f91, so.*Noto"):
        save(corpus.plot.collocates("king"), "a.png")


def test_replacing_a_file_is_said_and_a_source_is_spared(cli):
    cli("build", write("a.html", "the king sat\n" * 3), "-o", "a.duckdb", "--input-format", "text")
    for command in (["report", "a.duckdb", "king"], ["plot", "a.duckdb", "collocates", "king"]):
        assert "Replaced old.html" in cli(*command, "-o", write("old.html", "x")).stderr
        assert "inputs" in cli(*command, "-o", "a.html", code=1).stderr


@pytest.mark.parametrize("where", [None, "year >= 1950"])
def test_no_edge_of_a_network_crosses_a_label(speeches, where):
    edges, _, nodes = speeches.plot.network("freedom", k=8, where=where).layer
    for node in nodes.data["values"]:
        for edge in edges.data["values"]:
            xs, ys = (np.linspace(edge[a], edge[f"{a}2"], 500) for a in "xy")
            inside = (abs(xs - node["label_x"]) < 3.2 * len(node["word"])) & (
                abs(ys - node["label_y"]) < 6
            )
            assert not inside.any(), node
