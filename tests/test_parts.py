"""Texts with parts, and corpora that come tagged."""

import bz2
import datetime
import io
import lzma
import re
import zipfile
from pathlib import Path

import docx
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import NO_PAIRS, counted, only_warnings, tokens, write
from tests.needs import real_data
from tests.test_documents import epub, pdf, texts, zipped
from wordstats import SettingsError, SourceError, WordstatsWarning, cql
from wordstats.sources import archives

ANNOTATION = "SELECT form, lemma, pos, tag FROM annotations JOIN annotation_details USING "
ANNOTATION += "(doc_id, segment_id, position) ORDER BY segment_id, position"


def tei(body, header=""):
    head = f"<teiHeader>{header}</teiHeader>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{head}<text><body>{body}</body></text></TEI>'


def parts(corpus, *columns):
    words = (
        "SELECT doc_id, string_agg(word, ' ' ORDER BY segment_id, position) AS words FROM tokens"
    )
    found = corpus.sql(f"FROM documents JOIN ({words} GROUP BY 1) USING (doc_id) ORDER BY doc_id")
    return found.select(*columns, "words").rows()


def test_hamlets_speeches():
    with zipfile.ZipFile(real_data("structured/shakespeare.zip")) as plays:
        path = write("hamlet.xml", plays.read("hamlet.xml"))
    corpus = counted(path, split="speech", boundary="sentence", window=1)
    speeches = corpus.sql("FROM documents ORDER BY doc_id")
    assert len(speeches) == 1138 and speeches["part"].to_list() == list(range(1, 1139))
    assert len(speeches.filter(speaker="Ophelia")) == 58 and speeches["sex"][0] == "MALE"
    assert speeches["author", "year", "act", "scene"].row(0) == ("William Shakespeare", 1602, 1, 1)
    assert corpus.frequency("suffer the slings")["frequency"][0] == 1
    assert tokens(corpus)[:4] == ["who's", "there", "nay", "answer"]
    assert "exits" not in tokens(corpus)


def test_a_novels_year_is_that_of_its_first_edition():
    novels = counted(sorted(real_data("structured").glob("ENG*.xml")), window=1)
    assert novels.sql("FROM documents ORDER BY doc_id")["year"].to_list() == [1890, 1895]


def test_the_brown_corpus():
    with zipfile.ZipFile(real_data("structured/brown.zip")) as whole:
        some = {n: whole.read(f"brown/{n}") for n in ("ca01", "cp01", "cats.txt", "README")}
    with pytest.warns(WordstatsWarning, match="Left out.*README"):
        corpus = counted(write("brown.zip", zipped(some)), input_format="tagged")
    assert corpus.sql("FROM documents ORDER BY doc_id")["category"].to_list() == ["news", "romance"]
    modals = corpus.frequency(cql('[tag="md"]'), where="category = 'news'")["frequency"][0]
    assert modals == len(re.findall(rb"/md\s", some["ca01"]))
    assert (
        counted(write("ca01.txt", some["ca01"])).frequency(cql('[tag="md"]'))["frequency"][0]
        == modals
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("too <app><lem>solid</lem><rdg>sullied</rdg></app>", "too solid"),
        ("<app><rdg>one</rdg><rdg>two</rdg></app>", "one"),
        ("oh <vocal><desc>laughs</desc></vocal>", "oh"),
        ("go<note>x</note>home", "go home"),
        ("<s>a</s><s>b</s>", "a b"),
        ("l<choice>\n <orig>o</orig>\n <reg>i</reg>\n </choice>fe", "life"),
        ("g<subst>\n<del>a</del>\n<add>o</add>\n</subst>d", "god"),
    ],
)
@only_warnings(NO_PAIRS)
def test_tei_is_read_as_its_guidelines_say(body, words):
    assert tokens(counted(write("a.xml", tei(f"<p>{body}</p>")))) == words.split()


@pytest.mark.parametrize(
    "xml",
    [
        tei('<s><w lemma="goose" pos="NN2">Geese</w> <w>flew</w><pc>.</pc></s>'),
        "<bncDoc><teiHeader><title>A title</title></teiHeader><wtext><s>"
        '<w c5="NN2" hw="goose">Geese </w><w>flew</w><c c5="PUN">.</c></s></wtext></bncDoc>',
        '<doc><header>x</header><s><w lemma="goose" pos="NN2">Geese</w> <w>flew</w>.</s></doc>',
    ],
)
def test_xml_brings_its_annotation(xml):
    corpus = counted(write("a.xml", xml), unit="lemma")
    assert texts(corpus) == ["Geese flew."] and tokens(corpus) == ["goose", "flew"]
    assert corpus.concordance(cql('[tag="NN2"]'))["match"].to_list() == ["Geese"]


@only_warnings(NO_PAIRS)
def test_any_element_is_a_part():
    body = '<div n="1"><head>One</head><div><p>a</p></div></div><div n="2"><p>b</p></div>'
    corpus = counted(write("a.xml", tei(body)), split="element:div")
    assert parts(corpus, "n", "headline", "part") == [(1, "One", 1, "one a"), (2, None, 2, "b")]


VERTICAL = '<doc year="1990">\n<s>\ncats\tNNS\tcat\nran\tVBD\trun\n<g/>\n.\tSENT\t.\n</s>\n</doc>\n'


def test_a_vertical_file():
    corpus = counted(write("a.vrt", VERTICAL + VERTICAL.replace("1990", "1991")), unit="lemma")
    assert parts(corpus, "year") == [(1990, "cat run"), (1991, "cat run")]
    assert texts(corpus)[0] == "cats ran."
    assert corpus.collocates("cat", pos="VBD")["context"].to_list() == ["run"]
    swapped = write("b.vrt", "the\tthe\tDT\ncats\tcat\tNNS\n")
    with pytest.raises(SourceError, match="columns"):
        counted(swapped)
    assert tokens(counted(swapped, columns="word,lemma,tag", unit="lemma")) == ["the", "cat"]
    write("in/a.vrt", VERTICAL), write("in/b.vrt", VERTICAL * 2 + "a\tb\n")
    with pytest.raises(SourceError, match="line 17"):
        counted("in")
    with pytest.warns(WordstatsWarning, match="(?s)1 unreadable file.*line 17.*`columns`"):
        assert counted("in", on_error="skip").info()["documents"] == 1


CHAT = """@UTF8
@Begin
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|Brown|CHI|2;03.04|female|||Target_Child|||
@Date:\t08-OCT-1962
*CHI:\t<I want> [/] more &-uh milk . \x15100_200\x15
%mor:\tqn|more n|milk .
%com:\tpoints
*MOT:\t(be)cause xxx it gonna [: going to]
\tspill +...
@End
"""


def test_a_chat_transcript():
    corpus = counted(write("a.cha", CHAT), split="speech")
    assert parts(corpus, "speaker", "age_months", "year") == [
        ("CHI", 27, 1962, "i want more milk"),
        ("MOT", None, 1962, "because it going to spill"),
    ]
    assert corpus.sql(ANNOTATION).rows()[2:4] == [
        ("more", "more", "QN", "qn"),
        ("milk", "milk", "N", "n"),
    ]


@only_warnings(NO_PAIRS)
def test_turns_and_patterns_cut_files_and_rows_alike():
    text = "Hearing of 1990\nMR. SMITH: I say this: no.\nJane Doe (clerk): Why?\nShe said: because."
    expected = [
        (None, "hearing of 1990"),
        ("MR. SMITH", "i say this no"),
        ("Jane Doe", "why she said because"),
    ]
    assert parts(counted(write("a.txt", text), split="speech"), "speaker") == expected
    rows = pl.DataFrame({"text": ["# 1\na\n# 2\nb", "c"], "book": ["x", "y"]})
    with pytest.warns(WordstatsWarning, match="nothing to cut at in 1 document"):
        corpus = counted(rows, split=r"pattern:^# (?P<chapter>\d+)")
    assert parts(corpus, "book", "chapter", "part") == [
        ("x", 1, 1, "a"),
        ("x", 2, 2, "b"),
        ("y", None, 1, "c"),
    ]
    for wrong in ("chapter", "pattern:(", "pattern:a*"):
        with pytest.raises(SettingsError, match="split"):
            counted(rows, split=wrong)


def test_a_nexis_export():
    document = docx.Document()
    document.add_paragraph("Documents (3)")
    for n in (1, 2, 3):
        head = [f"Headline {n}", "The Times", f"January {n}, 2020 Friday", "Copyright 2020"]
        fields = ["Section:\u00a0NEWS", "Length:\u00a03 words", "Body"]
        for line in [*head, *fields, f"Story {n}.", "Load-Date: May 1, 2021", "End of Document"]:
            document.add_paragraph(line)
    document.save("a.docx")
    assert parts(counted("a.docx", split="article"), "headline", "section", "date") == [
        (f"Headline {n}", "NEWS", datetime.date(2020, 1, n), f"story {n}") for n in (1, 2, 3)
    ]


word = st.text("ab<>&_'\"#é", min_size=1, max_size=4).map(lambda rest: f"{rest}a")
sentences = st.lists(
    st.lists(st.tuples(word, st.sampled_from(["NN", "V$"])), min_size=1, max_size=4),
    min_size=1,
    max_size=3,
)


@settings(max_examples=4)
@given(sentences)
@only_warnings(NO_PAIRS)
def test_tagged_text_survives_both_exports(sentences):
    lines = "\n".join(" ".join(f"{form}/{tag}" for form, tag in s) for s in sentences)
    corpus = counted(write("a.pos", lines), window=1)
    expected = [(form, None, tag, tag) for s in sentences for form, tag in s]
    assert corpus.sql(ANNOTATION).rows() == expected
    for name in ("b.vrt", "b.conllu"):
        again = counted(corpus.export(name, overwrite=True), window=1)
        assert again.sql(ANNOTATION).rows() == expected
        assert again.info()["segments"] == len(sentences)


@pytest.mark.parametrize("name", ["a.vrt", "a.conllu"])
def test_a_corpus_reads_back_equal(name):
    french = "\n\n".join(
        real_data("treebanks/fr_gsd-ud-test.conllu").read_text().split("\n\n")[:40]
    )
    plain = pl.DataFrame(
        {"text": ["It's <here>, now.\nGo!", "B"], "year": [1, 2], "by": ['"&', None]}
    )
    for corpus in (counted(write("fr.conllu", french + "\n")), counted(plain)):
        again = counted(corpus.export(name, overwrite=True))
        assert tokens(again) == tokens(corpus)
        own = corpus.sql("SELECT * EXCLUDE (source_path) FROM documents ORDER BY doc_id")
        assert again.sql("FROM documents ORDER BY doc_id").select(own.columns).equals(own)
        for relation in ("annotations", "annotation_details") * bool(corpus.contents.attributes):
            assert again.sql(f"FROM {relation} ORDER BY ALL").equals(
                corpus.sql(f"FROM {relation} ORDER BY ALL")
            )


POSTS = b'{"text": "a b", "edited": false}\n{"text": "c", "edited": 1500}\n'


def long_window(data):
    options = {archives.zstd.CompressionParameter.window_log: 28}
    with archives.zstd.open(packed := io.BytesIO(), "w", options=options) as stream:
        stream.write(data)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"),
    [("RC_2020.zst", long_window), ("a.jsonl.bz2", bz2.compress), ("a.json.XZ", lzma.compress)],
)
def test_compressed_posts(name, pack, monkeypatch):
    with pytest.warns(WordstatsWarning, match="'edited'"):
        assert parts(counted(write(name, pack(POSTS))), "edited") == [
            ("false", "a b"),
            ("1500", "c"),
        ]
    with pytest.raises(SourceError, match="Cannot unpack"):
        counted(write(f"cut/{name}", pack(POSTS)[:-8]))
    with pytest.raises(SourceError, match="input_format"):
        counted(write("RC_2020", POSTS))
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 20)
    with pytest.raises(SourceError, match="limit"):
        counted(name)


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        (b"<!doctype html><title>T</title><article><p>some text</p></article>", ["some text"]),
        (b"<p>war<sup><a>12</a></sup>, m<sup>2</sup><pre>a\nb</pre>", ["war, m2", "a", "b"]),
        ('<meta charset="utf-8">café'.encode(), ["café"]),
        ("café".encode("cp1252"), ["café"]),
        ('<meta charset="gb2312">镕'.encode("gbk"), ["镕"]),
        (b"<div>" * 3000 + b"deep", ["deep"]),
    ],
    ids=range(6),
)
@only_warnings(NO_PAIRS)
def test_html_is_read_as_a_browser_shows_it(page, lines):
    assert texts(counted(write("a.html", page), encoding="cp1252")) == lines


def test_an_unclosed_bracket_in_a_cell_is_text():
    assert texts(counted(["if a<b then <i>c</i>"], markup="html")) == ["if a<b then c"]


def test_captions_that_roll_and_name_their_speakers():
    cues = ["one.", "one.\ntwo.", "two.\nI SAY THIS: WE WON", "Jane Doe: Hello."]
    srt = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},500\n{c}\n\n" for n, c in enumerate(cues, 1))
    assert texts(counted(write("a.srt", srt))) == ["one.", "two.", "I SAY THIS: WE WON", "Hello."]


@only_warnings(NO_PAIRS)
def test_word_without_what_does_not_print():
    document = docx.Document()
    document.add_paragraph("Contents", document.styles.add_style("TOC 1", 1))
    line = document.add_paragraph("Seen ")
    line.add_run("unseen").font.hidden = True
    emoji = '<symEx xmlns="urn:x" char="1F600"/>'
    line.add_run()._r.append(docx.oxml.parse_xml(emoji))
    document.save("a.docx")
    assert texts(counted("a.docx")) == ["Seen 😀"]


def test_what_is_lost_of_a_file_is_named():
    with pytest.warns(WordstatsWarning, match=r"a.pdf has no text on 1 of its 2 pages \('2'\)"):
        corpus = counted(write("a.pdf", pdf(["pre-", "and post-war"], [])))
    assert tokens(corpus) == ["pre", "and", "post", "war"]
    with zipfile.ZipFile(io.BytesIO(epub())) as book:
        entries = {name: book.read(name) for name in book.namelist()}
    entries["book/a.xhtml"] = entries["book/a.xhtml"][:-30]
    with pytest.warns(WordstatsWarning, match="a.epub.*cut short.*a.xhtml"):
        counted(write("a.epub", zipped(entries)))


def test_zips_from_macos_and_damaged_ones():
    unflagged = zipped({"cafXX.txt": "a b"}).replace(b"cafXX", "café".encode())
    assert (
        counted(write("a.zip", unflagged)).sql("FROM documents")["source_path"][0]
        == "a.zip/café.txt"
    )
    for method in (zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2):
        with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
            archive.writestr("a.txt", " ".join(map(str, range(999))))
        bad = write("b.zip", data.getvalue()[:50] + b"\xff" * 40 + data.getvalue()[90:])
        with pytest.warns(WordstatsWarning, match="Cannot unpack b.zip"):
            assert tokens(counted([bad, Path("a.zip")], on_error="skip")) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (
            "a.xhtml",
            '<html xmlns="http://www.w3.org/1999/xhtml"><script/><p>some text</p>',
            "some text",
        ),
        (
            "a.xml",
            tei('<p>about 3.5 of them <w type="foreign">oui</w></p>'),
            "about 3.5 of them oui",
        ),
        ("a.pos", "cats/NNS/cat ran/VBD/run", "cats ran"),
        ("a.vrt", "<doc><s>\ncats\tNNS\tcat\n</s></doc>", "cats"),
        ("a.cha", "*CHI:\t↫b-b↫ball .", "ball"),
    ],
)
@only_warnings(NO_PAIRS)
def test_less_usual_spellings_of_each_format(name, content, words):
    assert tokens(counted(write(name, content))) == words.split()
