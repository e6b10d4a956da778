"""What the explorer can change, who may ask it to, and its forms' odd cases."""

import datetime
import io
import os
import re
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import lxml.html
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

import wordstats
from tests.helpers import KINGS, counted, write
from tests.test_explorer import Reader, assert_counts_lead_to_their_lines
from wordstats.explorer import tasks, uploads
from wordstats.explorer.server import Explorer, listen
from wordstats.explorer.shelf import Shelf

pytestmark = pytest.mark.xdist_group("explorer")
DROP = "0123abcd"


class Owner(Reader):
    """Someone who has opened the printed address of an explorer of this folder."""

    def __init__(self):
        self.explorer = Explorer(Shelf(Path.cwd()), listen(0), False, 120)
        self._enter()

    def upload(self, name, content, drop=DROP):
        where = {"drop": drop, "name": name}
        return self.client.put("/upload", params=where, content=content, headers=self.secret)

    def do(self, action, **form):
        """What the reader is told in the end."""
        answer = self.client.post(f"/do/{action}", data=form, headers=self.secret).json()
        if not (answer.get("go") or "").startswith("/task"):
            return str(answer)
        while "data-over" not in (told := self.get(answer["go"] + "&part=1").text):
            time.sleep(0.05)
        return told

    def sql(self, query):
        with wordstats.open("kings.duckdb") as corpus:
            return corpus.sql(query).rows()


@pytest.fixture
def owner():
    counted([KINGS.read_text()] * 2 + ["a king"], path="kings.duckdb", min_count=2).close()
    with Owner() as owner:
        yield owner


def test_nothing_is_listed_or_changed_without_the_secret(owner):
    with httpx.Client(base_url=owner.origin, trust_env=False) as stranger:
        for address in ("/", "/start", "/?c=kings", "/panel/lines?c=kings&q=king", "/task?id=0"):
            answer = stranger.get(address + "&token=x" * ("?" in address))
            assert answer.status_code == 403 and "kings" not in answer.text.replace("c=kings", "")
    # The cookie alone is not enough, and nor is the secret from another site's page.
    for headers in ({}, {**owner.secret, "Sec-Fetch-Site": "same-site"}):
        assert (
            owner.client.post("/do/remove", data={"c": "kings"}, headers=headers).status_code == 403
        )
        assert (
            owner.client.put(f"/upload?drop={DROP}&name=a.txt", headers=headers).status_code == 403
        )
    assert not Path("uploads").exists() and "kings" in owner.get("/").text


def test_an_upload_stays_in_its_folder_and_under_the_limit(owner, monkeypatch):
    for name in ("../../a.txt", "/b.txt", "..\\c.txt"):
        assert owner.upload(name, "a b").status_code == 200
    assert sorted(map(Path.as_posix, Path().rglob("*.txt"))) == [
        f"uploads/{DROP}/{n}.txt" for n in "abc"
    ]
    assert owner.upload("a.txt", "x", drop="../..").status_code == 400
    assert "letters" in owner.do("build", drop=DROP, name="../out")
    assert "already" in owner.do("build", drop=DROP, name="kings")
    monkeypatch.setattr(uploads, "MOST_BYTES", 20)
    assert "limit" in owner.upload("d.txt", "x" * 20).text and not list(Path().rglob("d.txt"))
    assert "Done" in owner.do("build", drop=DROP, name="kings", overwrite=1)
    assert owner.sql("SELECT sum(token_count) FROM documents") == [(6,)]


def test_a_corpus_is_mended_in_place(owner):
    assert "1 of 1 pairs" in owner.get("/panel/duplicates", c="kings").text
    owner.upload("about.csv", "doc_id,year\n0,1900\n2,1950\n")
    owner.upload("more.txt", "The kings rode.", drop="aaaaaaaa")
    for action, form in {
        "remove": {"doc-1": 1},
        "join_metadata": {"drop": DROP},
        "add": {"drop": "aaaaaaaa"},
        "update": {"annotate": "lemma", "language": "en", "stop_words": "english"},
    }.items():
        assert "Done" in owner.do(action, c="kings", **form)
    assert owner.sql("SELECT doc_id, year FROM documents ORDER BY 1") == [
        (0, 1900),
        (2, 1950),
        (3, None),
    ]
    assert "of 6" in owner.get("/panel/lines", c="kings", q='[lemma="king"]').text


def test_a_corpus_is_managed_as_a_file(owner):
    owner.do("correct", c="kings", doc_id=0, column="secret", value="x")
    assert "Done" in owner.do("remove_column", c="kings", column="secret")
    assert len(owner.sql("FROM documents")[0]) == 3
    assert "Done" in owner.do("deposit", c="kings", name="copy")
    assert "already" in owner.do("rename", c="kings", name="copy")
    owner.do("rename", c="kings", name="queens")
    owner.upload("sent.duckdb", owner.get("/file", c="copy").content)
    owner.do("delete", c="copy")
    assert "adopt" in owner.get("/new", drop=DROP).text and "c=sent" in owner.do(
        "adopt", drop=DROP, name="sent"
    )
    assert sorted(path.name for path in Path().iterdir()) == ["queens.duckdb", "sent.duckdb"]
    assert owner.html("/panel/frequency", c="sent", q="king").xpath("//dd")[0].text == "9"


def test_a_deposit_has_only_the_filtered_documents(owner):
    for doc_id, answer in enumerate(["yes", "no", "maybe"]):
        owner.do("correct", c="kings", doc_id=doc_id, column="consent", value=answer)
    page = owner.html("/mend", c="kings", **{"f.is.consent": ["yes", "maybe"]})
    [form] = [form for form in page.forms if form.get("data-do") == "deposit"]
    assert "Done" in owner.do("deposit", **dict(form.fields))
    with wordstats.open("kings counts.duckdb") as copy:
        assert copy.documents()["consent"].to_list() == ["yes", "maybe"]


def test_added_texts_are_read_as_the_corpus_was(owner):
    names = ["Ames_Rain_1900.txt", "Bell_Snow_1910.txt", "Cole_Hail_1920.txt"]
    for name in names[:2]:
        owner.upload(name, f"the text of {name}")
    chosen = dict(owner.html("/new", drop=DROP).xpath("//form")[0].fields)
    assert chosen["name_pattern"] == "{author}_{title}_{year}"
    owner.do("build", **{n: v for n, v in chosen.items() if v} | {"name": "kings", "overwrite": 1})
    for name in names:
        owner.upload(name, f"the text of {name}", "bbbbbbbb")
    adding = {"c": "kings", "drop": "bbbbbbbb", "adding": 1}
    assert re.search("(?s)Skipped 2 files.*1 document.*Cole", owner.get("/preview", **adding).text)
    assert "Ames_Rain_1900" in owner.do("add", **adding)
    assert owner.sql("SELECT author FROM documents") == [("Ames",), ("Bell",), ("Cole",)]
    for name in ("a.pdf", "b.pdf"):
        owner.upload(name, "nonsense", "cccccccc")
    assert "Nothing was added" in owner.do("add", **adding | {"drop": "cccccccc"})


def test_old_uploads_are_cleared_and_other_files_are_not():
    for name in ("0000aaaa", "0000bbbb", "mine"):
        write(f"uploads/{name}/a.txt", "x")
    for name in ("0000aaaa", "mine"):
        os.utime(f"uploads/{name}", (0, 0))
    with Owner() as owner:
        owner.upload("a.txt", "a king")
    assert sorted(path.name for path in Path("uploads").iterdir()) == ["0000bbbb", "mine"]


@pytest.mark.parametrize(
    ("content", "field"),
    [
        ("text,sent\na b,01/02/2023\nc d,03/04/2023\n", "date_format"),
        ('text,price\na b,"1,500"\nc d,"2,250"\n', "decimal"),
        (
            "likes,dislikes\n" + "the long quiet walks,the very loud music\n" * 2,
            "text_column",
        ),
    ],
)
def test_a_message_on_reading_has_its_control(owner, content, field):
    owner.upload("a.csv", content)
    assert field in owner.html("/preview", drop=DROP).xpath("//*[@class='problem']//@data-sets")
    assert field in owner.html("/new", drop=DROP).xpath("//form")[0].fields


def test_a_table_in_a_zip_describes_its_texts(owner):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", "a king")
        archive.writestr("../../b.txt", "the old queen")
        archive.writestr("about.csv", "file,year\na.txt,1900\nb.txt,1950\n")
    owner.upload("texts.zip", packed.getvalue())
    chosen = dict(owner.html("/new", drop=DROP).xpath("//form")[0].fields)
    chosen = {name: value for name, value in chosen.items() if value}
    assert "Done" in owner.do("build", **chosen | {"name": "kings", "overwrite": 1})
    assert owner.sql("SELECT source_path, token_count, year FROM documents") == [
        (f"uploads/{DROP}/texts/a.txt", 2, 1900),
        (f"uploads/{DROP}/texts/b.txt", 3, 1950),
    ]


def test_what_is_typed_is_stored_as_it_is_meant(owner):
    for column, values in {"code": ["a1", "1.50", "TRUE"], "year": ["1900", "?", "1920"]}.items():
        for doc_id, value in enumerate(values):
            owner.do("correct", c="kings", doc_id=doc_id, column=column, value=value)
    owner.do("correct", c="kings", doc_id=1, column="year", value="1910")
    expected = [("a1", 1900), ("1.50", 1910), ("TRUE", 1920)]
    assert owner.sql("SELECT code, year FROM documents ORDER BY doc_id") == expected
    assert "corpus's own" in owner.do("correct", c="kings", doc_id=1, column="doc_id", value="7")
    owner.do("update", c="kings", stop_words="it")
    with wordstats.open("kings.duckdb") as corpus:
        assert list(corpus.settings.stop_words) == ["it"]


def test_a_corpus_that_a_program_shows_is_not_read_without_the_secret(kings):
    pages = ("/", "/document?doc=0", "/download/lines.csv?q=king", "/suggest?typed=k", "/sql/lines")
    with Reader(kings) as reader, httpx.Client(base_url=reader.origin, trust_env=False) as stranger:
        assert "king" in reader.get(pages[1]).text
        for answer in map(stranger.get, pages):
            assert answer.status_code == 403 and "king" not in answer.text


def test_a_double_click_on_build_builds_once(owner):
    owner.upload("a.txt", "the old king")
    with ThreadPoolExecutor() as clicks:
        told = list(clicks.map(lambda _: owner.do("build", drop=DROP, name="new"), range(2)))
    told.append(owner.do("build", drop=DROP, name="new"))
    assert all("Done" in text for text in told)
    owner.get("/task", 400, id=1)
    assert sorted(path.name for path in Path().iterdir()) == [
        "kings.duckdb",
        "new.duckdb",
    ]


def test_a_page_of_an_earlier_build_changes_nothing(owner):
    (file_id,) = owner.html("/mend", c="kings").xpath("//meta[@name='file_id']/@content")
    owner.upload("a.txt", "the old king")
    owner.do("build", drop=DROP, name="kings", overwrite=1)
    told = owner.do("correct", c="kings", file_id=file_id, doc_id=0, column="year", value="1900")
    assert "built anew" in told and len(owner.sql("FROM documents")[0]) == 3


def test_two_respondents_who_wrote_the_same_are_both_shown(owner):
    answers = pl.DataFrame({"text": ["I have nothing to add"] * 2, "who": ["R17", "R42"]})
    counted(answers, path="survey.duckdb").close()
    panel = owner.html("/panel/duplicates", c="survey")
    assert panel.text_content().count("I have nothing to add") == 2 and not panel.xpath(
        "//*[@checked]"
    )
    assert re.search("(?s)who: R17.*who: R42", panel.text_content())
    assert "Tick the documents" in owner.do("remove", c="survey")
    assert "already" in owner.get("/mend", 400, c="survey", column="Who").text


def test_each_sample_and_each_coder_stays_apart(owner):
    form = {"c": "kings", "choices": "male, female", "coder": "Ana"}
    assert "name=king&coder=Ana" in owner.do("draw", q="king", **form)
    assert "already" in owner.do("draw", q="queen", name="king", **form)
    owner.do("draw", q="queen", filters="f.is.doc_id=1", **form)
    assert owner.sql("SELECT query, selection FROM samples") == [
        ("king", None),
        ("queen", '("doc_id" = 1)'),
    ]
    sample = {"c": "kings", "name": "king"}
    page = owner.html("/label", **sample, coder="Ana")
    lines = sorted(set(page.xpath("//input[@type='radio']/@name")))
    for line, label in ((lines[0], "male"), (lines[-1], "female")):
        owner.do("save_label", **sample, coder="Ana", line=line, value=label)
    for coder, said in {"": "Give your name", "ana": "is taken", "Ben": "coder=Ben"}.items():
        assert said in owner.do("join", **sample, coder=coder)
    assert "needs a name" in owner.do("save_label", **sample, line=lines[0], value="female")
    assert set(owner.html("/label", **sample, coder="Ben").xpath("//*[@checked]/@value")) == {""}
    filtered = owner.html("/panel/coded", **sample, **{"f.is.doc_id": 2})
    assert "where doc_id is 2" in filtered.text_content()
    assert filtered.xpath("string(//tbody/tr[contains(., '100.0%')]/td)") == "female"
    owner.do("delete_sample", **sample)
    assert "no such sample" in owner.do(
        "save_label", **sample, coder="Ana", line=lines[0], value="male"
    )


def test_a_slow_question_gives_way_to_a_change():
    counted(["a king"], path="kings.duckdb").close()
    shelf, is_reading = Shelf(Path.cwd()), threading.Event()

    def ask():
        with pytest.raises(KeyboardInterrupt), shelf.reading("kings") as corpus:
            is_reading.set()
            corpus.sql("SELECT sum(hash(range)) FROM range(20_000_000_000)")

    threading.Thread(target=ask, daemon=True).start()
    is_reading.wait()
    with shelf.changing("kings") as corpus:
        corpus.set_metadata(pl.DataFrame({"doc_id": [0], "year": [1900]}))
        assert corpus.sql("FROM documents")["year"].to_list() == [1900]


def test_advice_is_a_button_that_works(owner):
    page = owner.html("/panel/neighbours", c="kings", q="king")
    assert "wordstats update" not in page.text_content()
    assert "Done" in owner.do("update", **dict(page.xpath("//form")[0].fields))
    assert "no vectors" not in owner.get("/panel/neighbours", c="kings", q="king").text


def test_a_cancelled_or_refused_change_leaves_the_corpus(owner, monkeypatch):
    usual = tasks.Task.start

    def cancelling(task, stage):
        task.is_cancelled = stage == "Counting pairs"
        usual(task, stage)

    monkeypatch.setattr(tasks.Task, "start", cancelling)
    assert "Cancelled" in owner.do("remove", c="kings", **{"doc-1": 1})
    holding = "import duckdb; c = duckdb.connect('kings.duckdb', True); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", holding], stdin=-1, stdout=-1) as other:
        other.stdout.readline()
        assert re.search(
            "(?i)another program|in use|locked", owner.do("remove", c="kings", **{"doc-1": 1})
        )
        assert "3 documents" in owner.get("/", c="kings").text
        other.communicate(b"\n")


def test_keywords_against_another_corpus(owner):
    counted(["a dog and a cat"] * 3, path="pets.duckdb").close()
    assert "pets" in owner.get("/compare", c="kings").text
    assert "dog" in owner.get("/panel/keywords", c="kings", reference="pets").text


@pytest.fixture(scope="module")
def odd():
    table = {
        "text": ["God is good. a;=1+1;b", "god is near", "the end is near", "near the end"],
        "sent": [datetime.datetime(2023, 1, day, 15) for day in (1, 2, 30, 31)],
        "stars": [3, 4, 5, 5],
        "gender": ["f", "m", None, None],
    }
    with Reader(counted(pl.DataFrame(table), boundary="sentence")) as reader:
        yield reader


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"f.to.sent": "2023-01-31"}, "4 documents"),
        ({"f.from.stars": "4.4"}, "2 documents"),
        ({"f.none.gender": 1, "f.is.gender": "f"}, "3 documents"),
        ({"a.is.gender": "f"}, "all the rest (3 documents"),
        ({"b.is.gender": "f"}, "A: all the rest (3 documents"),
    ],
)
def test_filters_take_in_what_they_say(odd, filters, said):
    page = "/corpus" if next(iter(filters))[0] == "f" else "/compare"
    assert said in lxml.html.fromstring(odd.get(page, **filters).text).text_content()


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"f.from.stars": 9}, "No document passes"),
        ({"f.from.stars": 5, "f.to.stars": 3}, "ends before"),
        ({"f.from.sent": "01/02/2023"}, "not a date"),
        ({"a.to.stars": 4, "b.from.stars": 4}, "share 1 of"),
        ({"f.from.stars": 4, "q": "God", "other": "god "}, "one word here"),
    ],
)
def test_a_fault_is_told_once_in_plain_words(odd, filters, said):
    page = odd.get("/compare", 400, **filters).text
    assert page.count(said) == 1 and "data-panel" not in page


def test_a_misspelt_word_leads_to_the_right_one(odd):
    page = lxml.html.fromstring(odd.get("/word", q="neer").text)
    assert page.xpath("//p[@class='problem']/a/@href")[0] == "/word?q=near"
    assert odd.html("/panel/frequency", q="near ", across="gender").xpath("//dd")


def test_lines_run_on_and_can_be_cited(odd):
    row = odd.html("/panel/lines", q="god", near="good", show="stars").xpath("//tbody/tr")[0]
    assert [cell.text_content() for cell in row] == ["1", "", "God", " is good. ¦ a;=1+1;b", "3"]
    assert row.xpath(".//mark/text()") == ["good"]
    by_match = odd.html("/panel/lines", q="near|god|end", order="match").xpath(
        "//td[@class='match']"
    )
    assert [cell.text_content().lower() for cell in by_match] == ["end"] * 2 + ["god"] * 2 + [
        "near"
    ] * 3


def test_downloads_are_whole_and_stay_text(odd):
    assert ";'=1+1" in odd.get("/download/lines.csv", q="a").text
    assert len(odd.get("/download/words.csv", k=1, all=1).text.splitlines()) == 10
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(odd.get("/download/lines.xlsx", q="god").content)
    )
    assert "concordance(query='god'" in book.get_sheet_by_name("Note").to_python()[0][0]


def test_concepts_lead_to_their_lines(speeches):
    typed = {"dictionary": "war: war, cold war\ntax: tax*"}
    with Reader(speeches) as reader:
        assert_counts_lead_to_their_lines(reader, "categories", [1], **typed)
        assert_counts_lead_to_their_lines(reader, "category_groups", [2], by="party", **typed)
        assert_counts_lead_to_their_lines(reader, "senses", [1], q="power", senses=2)
        link = reader.html("/panel/topics", topics=4).xpath("//tbody//a/@href")[0]
        passages = reader.get(link.replace("/concepts", "/panel/passages").partition("#")[0])
        first = lxml.html.fromstring(passages.text).xpath("//tbody/tr")[0]
        marked = reader.html(first.xpath(".//a/@href")[0]).xpath("//mark/text()")
        assert (
            re.findall(r"\w+", " ".join(marked))[:20]
            == re.findall(r"\w+", first[2].text_content())[:20]
        )
        assert len(reader.get("/download/topics.csv", topics=4).text.splitlines()) == 5
        figure = reader.get("/download/category_groups.svg", **typed, **{"f.from.year": 1990}).text
        assert "year is at least 1990" in figure and "&gt;=" not in figure
