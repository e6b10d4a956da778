"""The explorer's server, over HTTP on the loopback address."""

import csv
import io
import os
import re
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import httpx
import lxml.html
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

import wordstats
from tests.helpers import COMMAND, KINGS, counted, released_file, write
from wordstats.explorer import panel

pytestmark = pytest.mark.xdist_group("explorer")
ODD = "x'); DROP TABLE documents; --"


class Reader:
    def __init__(self, corpus, **arguments):
        self.explorer = corpus.explore(0, browser=False, **arguments)
        self._enter()

    def _enter(self):
        self.origin, _, secret = self.explorer.url.partition("?token=")
        self.client = httpx.Client(base_url=self.origin, trust_env=False, timeout=120)
        self.client.get(self.explorer.url)
        self.secret = {"X-Wordstats-Token": secret}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.explorer.close()

    def get(self, address, status=200, **params):
        answer = self.client.get(address, params=params or None)
        assert answer.status_code == status, answer.text
        return answer

    def html(self, address, **params):
        return lxml.html.fromstring(f"<div>{self.get(address, **params).text}</div>")

    def hits(self, link):
        text = self.get(link.replace("/concordance", "/panel/lines")).text
        return (
            int(re.search(r"Lines 1 to \d+ of ([\d,]+)", text)[1].replace(",", ""))
            if "<table" in text
            else 0
        )


@pytest.fixture(scope="module")
def reader(speeches):
    with Reader(speeches) as reader:
        yield reader


def assert_counts_lead_to_their_lines(reader, panel, columns, **params):
    rows = reader.html(f"/panel/{panel}", **params).xpath("//tbody/tr")
    assert rows
    for row in rows[:3]:
        for column in columns:
            link = row[column].find("a")
            assert reader.hits(link.get("href")) == int(link.text.replace(",", ""))


@pytest.mark.parametrize(
    ("panel", "columns", "params"),
    [
        ("trends", [1], {"f.from.year": 1960}),
        ("trends", [1], {"near": "war"}),
        ("groups", [1], {"q": "freedom", "by": "party", "f.to.year": 1990}),
        ("groups", [1], {"q": "freedom", "by": "year", "f.from.year": 1957}),
        ("groups", [1], {"q": "freedom", "by": "year", "step": 1}),
        ("collocates", [1], {"q": "freedom", "f.is.party": ["Republican"]}),
        ("matches", [1], {"q": "free*"}),
        ("words", [1], {"f.is.president": "Truman"}),
        ("ngrams", [1], {"n": 2, "f.from.year": 2015}),
        ("keywords", [1, 2], {"a.is.party": "Democratic", "f.from.year": 1990, "k": 3}),
        ("contrast", [1, 2], {"q": "war", "a.to.year": 1960, "b.from.year": 1990}),
        ("contrast", [1, 2], {"q": "war", "other": "peace"}),
    ],
)
def test_a_count_leads_to_that_many_lines(reader, panel, columns, params):
    assert_counts_lead_to_their_lines(reader, panel, columns, **params)


def test_years_are_counted_in_steps_on_both_sides_of_zero():
    texts = pl.DataFrame({"text": "king rules", "year": range(-23, 27)})
    with Reader(wordstats.build(texts, dimensions=0)) as reader:
        rows = reader.html("/panel/groups", q="king").xpath("//tbody/tr")
        found = {int(row[0].text_content().split()[0]): int(row[1].text_content()) for row in rows}
        assert found == {-25: 3, **dict.fromkeys(range(-20, 25, 5), 5), 25: 2}
        assert_counts_lead_to_their_lines(reader, "groups", [1], q="king")


def test_sparse_years_get_wide_steps_and_the_method_says_which():
    texts = pl.DataFrame({"text": "the king rules", "year": range(1800, 2000, 7)})
    with Reader(wordstats.build(texts, dimensions=0)) as reader:
        panel = reader.html("/panel/category_groups", dictionary="crown: king, rules")
        periods = [row[1].text_content() for row in panel.xpath("//tbody/tr")]
        assert periods == [f"{year} to {year + 19}" for year in range(1800, 2000, 20)]
        said = panel.text_content()
        assert "by year, in steps of 20" in said and "crown (“king”, “rules”)" in said


def test_a_figures_marks_show_their_numbers_and_lead_to_their_lines(reader, speeches):
    for name, params in {
        "groups": {"q": "freedom", "f.from.year": 1957},
        "trends": {},
        "collocates": {"q": "cold war", "k": 3},
    }.items():
        marks = reader.html(f"/figure/{name}", **params).xpath("//a[@data-about]")
        assert len(marks) >= 3
        for mark in marks[:3]:
            count = re.search(r"(Frequency|Count) ([\d,]+)", mark.get("data-about"))[2]
            assert reader.hits(mark.get("href")) == int(count.replace(",", ""))


def test_filtered_neighbours_are_those_of_the_filtered_documents(reader, speeches):
    figure = reader.get("/download/neighbours.svg", q="security", k=5, **{"f.to.year": 1960}).text
    early, every = (
        set(speeches.most_similar("security", 5, where=w)["word"]) for w in ("year <= 1960", None)
    )
    drawn = set(lxml.html.fromstring(figure).itertext())
    assert "year is at most 1960" in figure and early <= drawn and not every <= drawn


@pytest.mark.parametrize(
    ("name", "params", "said"),
    [
        ("lines", {"q": "war", "side": "a", "a.is.party": "Republican"}, "party is “Republican”"),
        ("ngrams", {}, "leaves out the function words of English"),
        ("topics", {"topics": 3, "f.from.year": 2000}, "year is at least 2000.*The 3 topics"),
        ("keywords", {"a.is.party": "Republican", "control": "year"}, "Held equal: year"),
    ],
)
def test_the_method_has_all_that_decides_the_rows(reader, name, params, said):
    assert re.search(said, reader.html(f"/panel/{name}", **params).find_class("method")[0].text)


@pytest.mark.parametrize(
    ("typed", "query"),
    [
        ('"cold war"', "cold war"),
        ("“cold war”; army", ["cold war", "army"]),
        ("cold war", "cold war"),
        ("army navy", ["army", "navy"]),
        (
            '[word="cold"] []{0,1} [word="war"], army',
            [wordstats.cql('"cold" []{0,1} "war"'), "army"],
        ),
    ],
)
def test_a_typed_dictionary_is_read_as_it_was_meant(reader, speeches, typed, query):
    found = pl.read_csv(reader.get("/download/categories.csv", dictionary=f"a: {typed}").content)
    assert found["frequency"].to_list() == [speeches.frequency(query)["frequency"].sum()] != [0]


def test_a_typed_dictionary_lasts_and_gets_suggestions(reader):
    page = reader.html("/concepts", dictionary="tax: tax, taxes")
    assert "dictionary=tax" in page.xpath("//nav/a[.='Word']/@href")[0]
    assert "income" in reader.html("/suggested", dictionary="tax: tax, taxes").xpath("//a//text()")


def test_advice_has_its_control_beside_it(reader):
    panel = reader.html(
        "/panel/keywords", **{"a.is.president": ["Obama", "Trump", "Biden", "Clinton"]}
    )
    assert "differ strongly" in panel.find_class("problem")[0].text_content()
    assert dict(panel.xpath("//form")[0].fields)["control"] == "year"


def test_a_keyword_of_one_author_leads_to_that_authors_texts():
    texts = ["the whale " * 30 if author == "a" else "the house " * 30 for author in "aaabbbccc"]
    table = pl.DataFrame({"text": texts, "author": list("aaabbbccc"), "title": list("rstuvwxyz")})
    with Reader(counted(table)) as reader:
        link = reader.html("/panel/keywords", **{"a.is.author": "a"}).xpath("//a[.='whale']/@href")[
            0
        ]
        rows = reader.html(link.replace("/word", "/panel/groups")).xpath("//tbody/tr")
        assert [(row[0].text_content(), row[1].text_content()) for row in rows] == [
            (t, "30") for t in "rst"
        ]


def test_a_document_with_windows_line_ends_reads_as_text():
    with Reader(counted(["one\r\ntwo\r\n\r\nthree"], boundary="paragraph")) as reader:
        assert reader.html("/document", doc=0).find_class("text")[0].text_content().split() == [
            "one",
            "two",
            "three",
        ]


def test_a_sketch_leads_to_its_lines(treebank):
    with Reader(treebank) as reader:
        assert_counts_lead_to_their_lines(reader, "sketch", [1], q="food")
        assert_counts_lead_to_their_lines(reader, "matches", [1], q='[pos="ADJ"] [lemma="food"]')


def test_a_filter_selects_as_plain_sql_does(reader, speeches):
    chosen = {"f.is.president": ["Reagan", "Carter"], "f.from.year": 1980, "f.to.year": 1984}
    expected = speeches.sql("""SELECT count(*) FROM tokens JOIN documents USING (doc_id)
        WHERE word = 'peace' AND president IN ('Reagan', 'Carter')
        AND year BETWEEN 1980 AND 1984""")
    assert (
        reader.hits(f"/concordance?{httpx.QueryParams(q='peace', **chosen)}") == expected.item() > 0
    )


def test_the_shown_python_and_sql_give_the_table(reader, speeches):
    params = {"q": '[word="free.*"] []', "f.is.party": "Republican"}
    python = reader.html("/panel/frequency", **params).xpath("//pre")[0].text
    assert "Republican" in python
    found = eval(python.split("\n")[-1], {"corpus": speeches, "wordstats": wordstats})
    downloaded = pl.read_csv(reader.get("/download/frequency.csv", **params).content)
    assert downloaded["frequency"].to_list() == found["frequency"].to_list() != [0]
    assert "Republican" in reader.html("/sql/frequency", **params).text_content()


@pytest.mark.parametrize("panel", ["groups", "collocates", "neighbours", "keywords"])
def test_a_chart_downloads_as_svg(reader, panel):
    filters = {"a.from.year": 2000, "f.from.year": 1985}
    answer = reader.get(f"/download/{panel}.svg", q="war", k=3, **filters)
    assert answer.text.startswith("<svg") and "<script" not in answer.text


def test_change_of_meaning_and_shared_contexts(reader, speeches):
    changed = reader.html("/panel/meaning", q="security", **{"a.to.year": 1970})
    assert changed.xpath("//tbody//bdi")[0].text == "security"
    shared = reader.html("/panel/shared", q="war", other="peace").xpath("//tbody//bdi/text()")
    assert shared == speeches.explain("war", "peace", 20, sort_by="evidence")["context"].to_list()


def test_evidence_in_plain_words():
    """All of A say `always`, one of them says `once`, and `the` is alike on both sides."""
    texts = ["always the x " * 20] * 10 + ["the y z " * 20] * 10
    texts[0] += "once " * 30
    corpus = counted(pl.DataFrame({"text": texts, "side": ["a"] * 10 + ["b"] * 10}))
    page = Reader(corpus).html("/panel/keywords", **{"a.is.side": "a"})
    rows = {row.xpath(".//bdi")[0].text: row.text_content() for row in page.xpath("//tbody/tr")}
    assert "Holds across sources" in rows["always"]
    assert "One source" in rows["once"]
    assert "Could be chance" in rows["the"]


@pytest.mark.parametrize(
    "params",
    [
        {"by": "(SELECT content FROM read_text('secret.txt'))"},
        {"by": "party", "across": "doc_id % 2"},
        {"by": "party", "f.is.year OR true": "1"},
        {"by": "party", "f.from.year": "1990 OR true"},
        {"by": "party", "f.is.party": "x' OR 'a' = 'a"},
        {"by": "party", "f.is.party": "a\0b"},
        {"by": "party", "f.like.party": "%"},
        {"by": "party", "k": "-1"},
    ],
)
def test_nothing_from_a_request_becomes_sql(reader, params):
    write("secret.txt", "swordfish")
    assert "swordfish" not in reader.get("/panel/groups", 400, q="war", **params).text


def test_odd_names_and_text_stay_text():
    texts = ["=cmd() <script>alert(1)</script> war\x1b[2J {=1+1}", "@sum war <b>x</b>", "war"]
    frame = pl.DataFrame({"text": texts, f'a.b "{ODD}': [ODD, "{=1+1}", None]})
    with Reader(counted(frame)) as reader:
        assert_counts_lead_to_their_lines(reader, "groups", [1], q="war", by=frame.columns[1])
        for address in ("/panel/lines", "/document", "/panel/documents", "/compare"):
            text = reader.get(address, q="war").text
            assert not re.search("<script>|<b>|\x1b", text)
        saved = reader.get("/download/lines.csv", q="war").content.decode("utf-8-sig")
        assert [row[1][:2] for row in csv.reader(io.StringIO(saved))][1:] == ["'=", "'@", ""]
        book = CalamineWorkbook.from_filelike(
            io.BytesIO(reader.get("/download/lines.xlsx", q="war").content)
        )
        rows = book.get_sheet_by_index(0).to_python()
        assert (rows[1][1][:6], rows[2][6]) == ("=cmd()", "{=1+1}")


def test_the_guards(reader):
    assert reader.explorer.url.startswith("http://127.0.0.1:")
    assert "default-src 'none'" in reader.get("/").headers["content-security-policy"]
    assert reader.client.get("/", headers={"Host": "wordstats.example"}).status_code == 400
    from_a_site = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
    assert reader.client.get("/panel/words", headers=from_a_site).status_code == 403
    for address in ("/static/%2e%2e/app.py", "/problem", "/panel/close", "/download/words.py"):
        reader.get(address, 404)
    assert "no document 999" in reader.get("/document", 400, doc=999).text


def test_a_corpus_shows_what_it_has_and_says_how_to_get_the_rest():
    with Reader(counted(KINGS, path="bare.duckdb", keep_text=False, min_count=1)) as reader:
        for name in ("frequency", "collocates", "words", "documents"):
            assert reader.html(f"/panel/{name}", q="king", all=1).xpath("//tbody/tr | //dd")
        assert "Set dimensions to 300" in reader.get("/panel/neighbours", q="king").text
        assert "built without them" in reader.get("/panel/lines", 400, q="king").text
    with Reader(wordstats.open(released_file("plain"))) as reader:
        assert "annotate" not in reader.get("/panel/sketch", 400, q="king").text
        assert "looked up as" in reader.get("/panel/lines", q="king++").text
        assert reader.get("/suggest", typed="the Kin").json()[0] == "the king"


@pytest.fixture
def endless(monkeypatch):
    """A panel whose query would run for days. The event is set when it has been stopped."""
    stopped = threading.Event()

    def run(_call, corpus):
        try:
            return corpus.sql("SELECT sum(hash(range)) FROM range(1e15::BIGINT)")
        finally:
            stopped.set()

    call = type("Endless", (panel.Call,), {"table": run})("", (), {})
    monkeypatch.setitem(panel.PANELS, "endless", ("", lambda _: panel.Panel(call)))
    return stopped


def test_a_slow_query_times_out_and_is_stopped(kings, endless):
    with Reader(kings, timeout=2) as reader:
        assert "over 2 seconds" in reader.get("/panel/endless", 400).text
        assert endless.wait(60)


def test_a_slow_query_blocks_no_other_and_stops_when_its_reader_leaves(kings, endless):
    with Reader(kings) as reader:
        url = httpx.URL(reader.explorer.url)
        with socket.create_connection((url.host, url.port)) as slow:
            slow.sendall(b"GET /panel/endless?%s HTTP/1.1\r\nHost: localhost\r\n\r\n" % url.query)
            time.sleep(0.5)
            assert reader.hits("/concordance?q=king") == 4
            assert not endless.is_set()
        assert endless.wait(60)


def test_ten_readers_at_once(reader):
    addresses = [f"/panel/{name}?q=liberty" for name in ("collocates", "neighbours")] * 5
    with ThreadPoolExecutor(10) as pool:
        together = [answer.text for answer in pool.map(reader.get, addresses)]
    assert together == [reader.get(address).text for address in addresses[:2]] * 5


def test_a_port_in_use_and_a_locked_file(kings_file, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"{port} is in use" in cli("explore", kings_file, "--port", port, code=1).stderr
    assert "built already" in cli("explore", kings_file, "--port", 0, "--window", 2, code=2).stderr
    with duckdb.connect(kings_file):
        command = [*COMMAND, "explore", kings_file, "--port", "0", "--no-browser"]
        assert "DB browser" in subprocess.run(command, capture_output=True, text=True).stderr


def test_the_command_builds_a_folder_first_and_ends_on_ctrl_c(cli):
    write("tales/kings.txt", KINGS.read_text())
    command = [*COMMAND, "explore", "tales", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            url = re.search(r"http\S+", run.stdout.readline())[0]
            assert "62 tokens" in httpx.get(url, trust_env=False, timeout=60).text
        finally:
            run.send_signal(signal.SIGTERM)
        assert "Counting pairs" in run.communicate()[1]
    assert run.returncode == (os.name == "nt")  # where SIGTERM kills a program
    before = Path("tales.duckdb").read_bytes()
    assert "explore tales.duckdb" in cli("explore", "tales", "--port", 0, code=1).stderr
    assert Path("tales.duckdb").read_bytes() == before
