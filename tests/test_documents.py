"""PDF, Word and the other files that are one document each. Other libraries write the samples."""

import datetime
import io
import zipfile

import docx
import fpdf
import odfdo
import polars as pl
import pytest

from tests.helpers import counted, tokens, write
from tests.needs import real_data
from wordstats import SourceError, WordstatsWarning
from wordstats.sources import files

BODY = ["Le droit à l'eau", "Une eau claire coule."]
DAY = datetime.datetime(2020, 1, 2, tzinfo=datetime.UTC)
HTML = """<!doctype html><meta charset="windows-1252"><title>Eau</title>
<meta name="author" content="Anne"><meta name="date" content="2020-01-02"><style>p {}</style>
<header>Site</header><nav><a>Accueil</a></nav><h1>Le droit à l&#39;eau</h1><!-- note -->
<p>Une <b>e</b>au
claire <script>var x</script>coule.<p hidden>secret</p><footer>Contact</footer>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Eau</title>
<author>Anne</author></titleStmt><sourceDesc><date when="2020-01-02"/></sourceDesc></fileDesc>
</teiHeader><text><front><p>Titre</p></front><body><head>Le droit à l'eau</head><p>Une
<choice><sic>eu</sic><corr>eau</corr></choice><note>sic</note><lb/>clai-
<lb break="no"/>re <hi>cou</hi>le.</p></body></text></TEI>"""


def zipped(entries):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return data.getvalue()


def word():
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.created = "Eau", "Anne", DAY
    document.sections[0].header.add_paragraph("Brouillon")
    document.add_heading(BODY[0])
    cell = document.add_table(1, 1).cell(0, 0).paragraphs[0]
    for run in ("Une e", "au\tclaire", " coule."):
        cell.add_run(run)
    document.save(data := io.BytesIO())
    return data.getvalue()


def open_document():
    document = odfdo.Document("text")
    document.meta.title, document.meta.initial_creator, document.meta.creation_date = (
        "Eau",
        "Anne",
        DAY,
    )
    document.body.clear()
    document.body.append(odfdo.Header(1, BODY[0]))
    document.body.append(paragraph := odfdo.Paragraph("Une  eau claire coule."))
    paragraph.insert_note(after="claire", note_id="n", citation="1", body="Une note")
    document.save(data := io.BytesIO())
    return data.getvalue()


def epub():
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><p>{}</p></body></html>'
    package = """<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
    <metadata><dc:title>Eau</dc:title><dc:creator>Anne</dc:creator><dc:date>2020-01-02</dc:date>
    </metadata><manifest><item id="a" href="a.xhtml"/><item id="z" href="z%201.xhtml"/>
    <item id="n" href="n.xhtml" properties="nav"/></manifest>
    <spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    pages = {"a": BODY[1], "z 1": BODY[0], "n": "Sommaire"}
    return zipped(
        {f"book/{name}.xhtml": page.format(text) for name, text in pages.items()}
        | {"META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>'}
        | {"book/p.opf": package}
    )


def pdf(*pages):
    document = fpdf.FPDF()
    document.set_font("Helvetica")
    document.set_title("Eau")
    document.set_author("Anne")
    document.set_creation_date(DAY)
    for lines in pages:
        document.add_page()
        for number, line in enumerate(lines):
            document.text(20, 20 + 6 * number, line)
    return bytes(document.output())


SAMPLES = {
    "a.html": lambda: HTML.encode("cp1252"),
    "a.xml": lambda: TEI,
    "a.DOCX": word,
    "a.odt": open_document,
    "a.epub": epub,
}


def texts(corpus):
    return corpus.sql("FROM segments ORDER BY segment_id")["text"].to_list()


@pytest.mark.parametrize("name", SAMPLES)
def test_only_the_body_is_text_and_the_file_gives_its_metadata(name):
    corpus = counted(write(name, SAMPLES[name]()))
    assert texts(corpus) == BODY
    # An office file knows only when it was made, which is not the year of its text.
    is_office = name in ("a.DOCX", "a.odt")
    dates = {"file_date": DAY.date()} if is_office else {"date": DAY.date(), "year": 2020}
    own = corpus.sql("SELECT * EXCLUDE (doc_id, source_path, token_count) FROM documents")
    assert own.to_dicts() == [{"title": "Eau", "author": "Anne", **dates}]


def test_xml_of_any_kind():
    path = write("a.xml", "<r><a>one</a><b>two <i>th</i>ree</b></r>")
    assert texts(counted(path)) == ["one", "two three"]


def test_a_pdfs_lines_and_pages_are_put_together():
    pages = [
        [
            "Annual report",
            "A well-known river gives us all its wa-",
            "ter, and so the town has a well-",
            "1",
        ],
        ["Annual report", "known bridge, built in the old Anglo-", "Saxon way, of", "stone.", "2"],
        ["Annual report", "The end", "3"],
    ]
    corpus = counted(write("a.pdf", pdf(*pages)))
    assert texts(corpus) == [
        "A well-known river gives us all its water, and so the town has a well-known bridge, built "
        "in the old Anglo-Saxon way, of stone.",
        "The end",
    ]
    assert corpus.sql("SELECT title, author, file_date FROM documents").row(0) == (
        "Eau",
        "Anne",
        DAY.date(),
    )


@pytest.mark.parametrize(
    ("language", "size"), [("english", 500), ("french", 570), ("russian", 400)]
)
def test_real_pdfs(language, size):
    found, whole = (
        tokens(counted(real_data(f"documents/UDHR_{language}.{kind}"), language=language[:2]))
        for kind in ("pdf", "txt")
    )
    assert len(found) == pytest.approx(size, rel=0.05)
    assert sum(word in whole for word in found) >= 0.99 * len(found)


def test_a_scan_is_named():
    with pytest.warns(WordstatsWarning, match="scan.pdf.*OCR"):
        counted([write("scan.pdf", pdf([], [])), write("a.txt", "a b")])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>We have</i>\r\n42\r\n\r\n2\r\n"
            "00:00:03,000 --> 00:00:04,000\r\n[music] cats.\r\n\r\n"
            "3\r\n00:00:05,000 --> 00:00:06,000\r\nANN: Tom & I.",
        ),
        (
            "a.vtt",
            "WEBVTT\n\nNOTE x\n\nid\n00:01.000 --> 00:02.000 align:start\n<v Ann>We have\n42 cats."
            "\n\n00:03.000 --> 00:04.000\n42 cats.\nTom &amp; I.\n",
        ),
    ],
    ids=["srt", "vtt"],
)
def test_subtitles_give_only_what_is_said(name, content):
    assert texts(counted(write(name, content))) == ["We have 42 cats.", "Tom & I."]


def test_a_zip_is_read_as_a_folder_is():
    inner = zipped({"c.csv": "text\nthird one\n"})
    entries = {
        "b/a.docx": word(),
        "../a.txt": "first one",
        "c.zip": inner,
        "__MACOSX/a.txt": "x",
        "x.jpg": "",
    }
    about = pl.DataFrame({"file": ["a.txt", "a.docx"], "Title": ["mine", "yours"]})
    with pytest.warns(WordstatsWarning, match="in.zip/x.jpg"):
        corpus = counted(write("in.zip", zipped(entries)), metadata=about)
    assert corpus.sql(
        "SELECT source_path, title, author FROM documents ORDER BY doc_id"
    ).rows() == [
        ("in.zip/../a.txt", "mine", None),
        ("in.zip/b/a.docx", "yours", "Anne"),
        ("in.zip/c.zip/c.csv", None, None),
    ]
    with pytest.raises(SourceError, match="already in the corpus"), pytest.warns(WordstatsWarning):
        corpus.add("in.zip")


def test_limits_on_nesting_size_and_entities(monkeypatch):
    nested = zipped({"a.txt": "a"})
    for _ in range(3):
        nested = zipped({"a.zip": nested})
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100_000)
    for name, content, message in [
        ("a.zip", nested, "over 3 zips deep"),
        ("b.zip", zipped({"a.txt": "a" * 100_001}), "unpacks to 100,001 bytes"),
        ("a.xml", f'<!DOCTYPE r [<!ENTITY e0 "a">{entities}]><r>&e10;</r>', "a.xml"),
        (
            "b.xml",
            f'<!DOCTYPE r [<!ENTITY e SYSTEM "{write("mine", "x").resolve()}">]><r>&e;</r>',
            "b.xml",
        ),
    ]:
        with pytest.raises(SourceError, match=message):
            counted(write(name, content))


@pytest.mark.parametrize("kind", ["pdf", "docx", "odt", "epub", "xml", "zip", "srt", "json", "txt"])
def test_an_unreadable_file_stops_the_build_or_is_listed(kind):
    write("in/a.txt", "a b")
    write(f"in/bad.{kind}", b"caf\xe9" if kind == "txt" else "nonsense")
    with pytest.raises(SourceError, match=f"(?s)bad.{kind}.*on_error"):
        counted("in")
    with pytest.warns(WordstatsWarning, match=f"(?s)1 unreadable file.*bad.{kind}"):
        assert tokens(counted("in", on_error="skip")) == ["a", "b"]


def test_a_mixed_french_folder_builds_with_one_command(cli):
    for name, make in SAMPLES.items():
        write(f"in/{name}", make())
    write("in/b.pdf", real_data("documents/UDHR_french.pdf").read_bytes())
    write("in/b.txt", real_data("documents/UDHR_french.txt").read_bytes())
    cli(
        "build",
        "in",
        "-o",
        "a.duckdb",
        "--language",
        "fr",
        "--stop-words",
        "french",
        "--boundary",
        "sentence",
    )
    assert "claire" in cli("collocates", "a.duckdb", "eau", "-k", 2).stdout
    company = cli("collocates", "a.duckdb", "droit", "-k", 10).stdout
    assert all(word in company for word in ("liberté", "protection"))
