"""Surveys, chats, scans and dictionaries as their programs save them. All are imitations."""

import bz2
import datetime
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

import wordstats
from tests.helpers import counted, mapping, only_warnings, tokens, write
from tests.needs import real_data
from wordstats import SourceError
from wordstats.display.values import as_command

SURVEY = [
    ["ID", "Age", "Score", "Faculty", "Answer"],
    ["s1", 20, 3.5, "Social Sciences", "The library closes far too early"],
    ["s2", 31, 4.0, "Law", "More sockets in the reading room"],
]


def rows(corpus, columns):
    return corpus.sql(f"SELECT {columns} FROM documents ORDER BY doc_id").rows()


def workbook(name, **sheets):
    with xlsxwriter.Workbook(name) as book:
        for title, cells in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(cells):
                sheet.write_row(number, 0, row)
    return Path(name)


def titled(lines):
    cells = (
        ";".join(str(cell).replace(".5", ",5").replace(".0", "") for cell in row) for row in lines
    )
    return "Student survey 2024\n\n" + "\n".join(cells)


@pytest.mark.filterwarnings("error::wordstats.WordstatsWarning")
@pytest.mark.parametrize(
    "saved",
    [
        lambda: write("a.csv", titled(SURVEY)),
        lambda: workbook("a.xlsx", Data=[["Student survey 2024"], [], *SURVEY]),
        lambda: workbook("a.xlsx", Cover=[["Student survey"], ["Year", 2024]], Data=SURVEY),
        lambda: write("a.csv", titled([SURVEY[0], ["Q"] * 5, ['{"ImportId":1}'] * 5, *SURVEY[1:]])),
    ],
)
def test_a_survey_with_a_title_is_the_clean_one(saved):
    corpus = counted(saved())
    assert rows(corpus, "ID, Age, Score, Faculty") == [tuple(row[:4]) for row in SURVEY[1:]]
    assert tokens(corpus)[:2] == ["the", "library"]


def test_a_title_above_metadata_a_dictionary_or_labels_changes_nothing():
    metadata = write("m.csv", titled([["file", "year"], ["a.txt", 1900]]))
    corpus = counted(write("a.txt", "the rain"), metadata=metadata)
    assert corpus.sql("FROM documents").columns[3:] == ["file", "year"]
    listed = write("d.csv", titled([["category", "word"], ["wet", "rain"]]))
    assert wordstats.dictionary(listed) == {"wet": ["rain"]}
    corpus.label("x", write("l.csv", titled([["line", "label"], ["d0:4-8", "wet"]])))
    assert corpus.labels("x")["match", "label"].rows() == [("rain", "wet")]


@only_warnings("is taken as its header", "Left out.*Summe", "No two kept")
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name,text,\nAna,good film,late\nBo,bad film,late", "good film bad film"),
        (",,text\na,b,good film\nc,d,bad film", "good film bad film"),
        ("text\nRain due | BBC\nMarkets fall | AP", "rain due bbc markets fall ap"),
        ("feedback\nToo slow\nContent\nDark mode", "too slow content dark mode"),
        ("text,label\ngood,1\n\nan unlabelled film,", "good an unlabelled film"),
        ("text,n\nsum,4\ntotal,2", "sum total"),
        ("text,n\nrain,4\nSumme,4", "rain"),
        ("ID,Why?\n,Open-Ended Response\n1,too slow", "too slow"),
        ("StartDate,text\nStart Date,Why did you leave?\n2024-01-02,too slow", "too slow"),
    ],
)
def test_the_rows_of_data_are_told_from_headers_and_remarks(content, expected):
    assert tokens(counted(write("a.csv", content))) == expected.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sentence\nWell, that was good\nYes, I liked it", "has 2 cells"),
        ("id,question,answer\n1,What did you like best of all?,the food", "Which column"),
    ],
)
def test_a_table_that_could_be_read_two_ways_is_refused(content, message):
    with pytest.raises(SourceError, match=message):
        counted(write("a.csv", content))


def test_a_diary_is_no_chat():
    diary = "12/03/2020 09:15 - Note: first day.\n\n13/03/2020 10:00 - Stayed at home."
    assert "home" in tokens(counted(write("a.txt", diary)))


def test_one_column_of_zeros_and_ones_is_two_categories():
    listed = write("d.csv", "word,polarity\ngood,1\nbad,0\nfine,1")
    assert wordstats.dictionary(listed) == {"1": ["good", "fine"], "0": ["bad"]}


def test_a_column_named_text_goes_before_the_one_that_was_guessed_earlier():
    corpus = counted(write("a.csv", "id,body\n1,rain today"))
    corpus.add(write("b.csv", "body,text\nsenate,we met"))
    assert tokens(corpus) == ["rain", "today", "we", "met"]


def test_the_na_of_r_is_no_answer():
    assert tokens(counted(write("a.csv", "text\nNA\nna na\nNA\nNA\n"))) == ["na", "na"]


def test_new_sources_are_read_as_the_first_were():
    first = write("ann_1990.csv", "a;b\nthe café was shut all day;x\n".encode("cp1252"))
    corpus = counted(first, encoding="cp1252", name_pattern="{who}_{year}.csv")
    corpus.add(write("bo_1991.csv", "a;b\nnée;this is the longer column now\n".encode("cp1252")))
    corpus.add(write("cy_1992.csv", "a;b\nx;naïve\n"), encoding="utf-8", text_column="b")
    corpus.add(["from Python"])
    assert tokens(corpus)[6:] == ["née", "naïve", "from", "python"]
    assert rows(corpus, "who, year") == [("ann", 1990), ("bo", 1991), ("cy", 1992), (None, None)]


@pytest.mark.parametrize(
    "written",
    [
        "Wed Jan 10 08:00:00 +0000 2018",
        "2018-01-10T09:00:00+01:00",
        "2018-01-10T08:00:00.000Z",
        "Wed, 10 Jan 2018 08:00:00 GMT",
        "January 10, 2018 8:00 AM",
        "2018/01/10 08:00",
    ],
)
def test_dates_as_programs_write_them(written):
    saved = pl.DataFrame({"text": ["a b"], "sent": [written]})
    for path in (write("a.csv", saved.write_csv()), write("a.jsonl", saved.write_ndjson())):
        assert rows(counted(path), "sent") == [(datetime.datetime(2018, 1, 10, 8),)]


@only_warnings("looks like numbers", "no interval")
def test_text_is_never_put_in_order_as_if_it_were_numbers():
    corpus = counted(write("a.csv", "text,year,id\na b,1990,007\na,c. 1850,012\nb,999,100\n"))
    for where in (
        "year >= '1900'",
        "year >= 1900",
        "'1900' < year",
        "year BETWEEN '1800' AND '2000'",
    ):
        with pytest.raises(wordstats.QueryError, match=r"It has 'c\. 1850', '999'"):
            corpus.frequency("a", where=where)
    for where in ("try_cast(year AS INTEGER) >= 1900", "id < '010'", "year = '1990'"):
        assert corpus.frequency("a", where=where)["tokens"].to_list() == [2]


@pytest.mark.parametrize(
    "chat",
    [
        "3/5/24, 9:14 PM - Messages and calls are end-to-end encrypted.\n"
        "3/5/24, 9:15\u202fPM - Ana: the bus\nis late\n3/5/24, 9:16 PM - Bo Li: <Media omitted>\n",
        "[05.03.24, 21:15:00] Ana: the bus\nis late\n"
        "\u200e[05.03.24, 21:16:00] Bo: \u200eBild weggelassen",
        "2024. 3. 5. 오후 9:15 - Ana: the bus is late\n2024. 3. 5. 오후 9:16 - Bo: null",
        "2024/3/5 晚上9:15 - Ana: the bus is late",
        "05.03.24, 9:15 abends - Ana: the bus is late\n"
        "05.03.24, 9:16 abends - Bo: Diese Nachricht wurde gelöscht.",
        "05/03/2024, 21:15 - Ana: the bus is late <This message was edited>\n"
        "13/03/2024, 08:00 - Bo: IMG-20240313-WA0001.jpg (file attached)\n",
    ],
)
def test_a_whatsapp_chat(chat):
    path = write("chat.txt", chat)
    assert tokens(counted(path)) == ["the", "bus", "is", "late"]
    turns = rows(counted(path, split="speech"), "speaker, time")
    assert turns == [("Ana", datetime.datetime(2024, 3, 5, 21, 15))]


@pytest.mark.parametrize("label", ["<v {}>", "{}: "])
def test_the_captions_of_a_meeting_have_their_speakers(label):
    said = [("Ana Ruiz", "We can"), ("Ana Ruiz", "start now."), ("iPhone (2)", "Note: I agree.")]
    cues = (
        f"{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{label.format(who)}{text}\n"
        for n, (who, text) in enumerate(said, 1)
    )
    corpus = counted(write("a.vtt", "WEBVTT\n\n" + "\n".join(cues)), split="speech")
    assert rows(corpus, "speaker, seconds, token_count") == [
        ("Ana Ruiz", 1, 4),
        ("iPhone (2)", 3, 3),
    ]


@pytest.mark.parametrize("heading", ["[{}] 00:01:0{}", "{}   1:0{}"])
def test_the_plain_transcript_of_a_meeting_has_its_speakers(heading):
    said = [("Ana Ruiz", "We can"), ("Ana Ruiz", "start now."), ("Bo", "I agree.")]
    text = "".join(f"{heading.format(who, n)}\n{words}\n\n" for n, (who, words) in enumerate(said))
    assert tokens(counted(write("a.txt", text))) == ["we", "can", "start", "now", "i", "agree"]
    turns = rows(counted("a.txt", split="speech"), "speaker, seconds, token_count")
    assert turns == [("Ana Ruiz", 60, 4), ("Bo", 62, 2)]


ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#">
<Description><MeasurementUnit>pixel</MeasurementUnit></Description><Layout><Page>
<TopMargin><TextBlock><TextLine><String CONTENT="GAZETTE"/></TextLine></TextBlock></TopMargin>
<PrintSpace><ComposedBlock><TextBlock><TextLine><String CONTENT="The"/><SP/>
<String CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harbour"/><HYP CONTENT="-"/></TextLine>
<TextLine><String CONTENT="bour" SUBS_TYPE="HypPart2" SUBS_CONTENT="harbour"/><SP/>
<String CONTENT="govern"/><HYP CONTENT="-"/></TextLine><TextLine><String CONTENT="ment."/>
</TextLine></TextBlock></ComposedBlock></PrintSpace></Page></Layout></alto>"""
PAGE = """<PcGts><Page><TextRegion><TextLine><Word><TextEquiv><Unicode>Ships</Unicode></TextEquiv>
</Word><TextEquiv><Unicode>Ships sail</Unicode></TextEquiv></TextLine>
<TextEquiv><Unicode>Ships sail</Unicode></TextEquiv></TextRegion></Page></PcGts>"""


def test_a_scanned_newspaper_is_its_words():
    for name, content in {
        "1": ALTO,
        "2": PAGE,
        "mets": "<mets><name>Library</name></mets>",
    }.items():
        write(f"paper/{name}.xml", content)
    with pytest.warns(wordstats.WordstatsWarning, match="Left out.*mets.xml"):
        corpus = counted("paper")
    assert tokens(corpus) == ["the", "harbour", "government", "ships", "sail"]
    assert corpus.frequency("the harbour government")["frequency"].to_list() == [1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "{\\rtf1\\ansi the king}", "no plain text"),
        ("a.dat", '<?xml version="1.0"?><a>b</a>', "no plain text"),
        ("a.txt", "From: Ana <a@example.org>\nSent: Monday\n\nhello", "no plain text"),
        ("a.TextGrid", 'File type = "ooTextFile"', "cannot be read"),
        ("a.xml", '<page><word text="the king rode out" left="10"/>1</page>', "of the kind <page>"),
        ("a.html", "<div>" * 100_000, "nested over 10,000"),
        ("a.txt.bz2", bz2.compress(b"a" * 10**7) * 500, "limit for its size"),
    ],
    ids=range(7),
)
def test_what_is_unknown_or_endless_is_refused(name, content, message):
    with pytest.raises(SourceError, match=message):
        counted(write(name, content))


def annotations(corpus):
    return corpus.sql(
        "SELECT form, lemma, pos FROM annotations ORDER BY segment_id, position"
    ).rows()


def test_chat_has_its_clitics_and_none_of_its_signs():
    lines = (
        "*CHI:\tMummy ‡ it's °here° ↘ .\n%mor:\tpropn|Mummy cm|begin pron|it~aux|be-S3 adv|here .\n"
    )
    corpus = counted(write("a.cha", f"@Begin\n{lines}"))
    assert [row[1:] for row in annotations(corpus)] == [
        ("mummy", "PROPN"),
        ("it", "PRON"),
        ("be", "AUX"),
        ("here", "ADV"),
    ]
    assert corpus.concordance("it's")["match"].to_list() == ["it's"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.vrt",
            "<s>\nHundar\tNN\t|hund|\n12\tRG\t@card@\n</s>\n",
            [("hundar", "hund", "NN"), ("12", "12", "RG")],
        ),
        (
            "a.xml",
            '<TEI><body><w lemma="a" msd="UPosTag=NOUN|Case=Nom">as</w>'
            '<w msd="UPosTag=X">b</w></body></TEI>',
            [("as", "a", "NOUN"), ("b", None, "X")],
        ),
        (
            "a.pos",
            "=====\n\n[ The/DT king/NN ]\nsat/VBD \n\n[ here/RB ]\n./. \n",
            [("the", None, "DT"), ("king", None, "NN"), ("sat", None, "VBD"), ("here", None, "RB")],
        ),
    ],
)
def test_tagged_files_as_their_manuals_have_them(name, content, expected):
    corpus = counted(write(name, content))
    assert annotations(corpus) == expected and len(corpus.sql("FROM segments")) == 1


def test_the_brown_corpus_needs_no_option():
    with only_warnings("README"):
        corpus = counted(real_data("structured/brown.zip"), window=1)
    assert mapping(corpus, "SELECT count(DISTINCT category), count(*) FROM documents") == {15: 500}
    assert "nn" not in corpus and "tag" in corpus.contents.attributes


def test_a_vertical_export_has_what_cwb_needs_and_loses_no_spelling():
    token = "{}\t{}" + "\t_" * 8 + "\n"
    words = [("1", "pain"), ("2-3", "du"), ("2", "de"), ("3", "le"), ("4", "four")]
    about = "# newdoc\n# meta::id = 7\n# meta::author = O'Hara\n"
    treebank = (about + "".join(token.format(*word) for word in words) + "\n") * 2
    text = counted(write("a.conllu", treebank)).export("a.vrt").read_text("utf-8")
    assert """<text id="d1" meta_id="7" author="O'Hara">""" in text
    assert counted("a.vrt").sql("FROM segments")["text"].to_list() == ["pain du four"] * 2


def test_each_article_of_a_nexis_export_has_its_own_title_and_year():
    import docx

    export = docx.Document()
    export.core_properties.title = "Files(2)"
    for headline, day in {"Ships late": "May 2020", "Port shut": "June 3, 2021 Thursday"}.items():
        for line in (
            headline,
            "The Gazette",
            day,
            "Length: 2 words",
            "Body",
            "It rained.",
            "End of Document",
        ):
            export.add_paragraph(line)
    export.save("a.docx")
    found = rows(counted("a.docx", split="article"), "title, headline, year")
    assert found == [("Ships late", "Ships late", 2020), ("Port shut", "Port shut", 2021)]


def hits(corpus, dictionary):
    return dict(corpus.frequency(dictionary)["word", "frequency"].rows())


@pytest.mark.parametrize("tick", ["1", "X"])
def test_a_liwc_22_dictionary_gives_a_word_to_its_fullest_entry(tick):
    path = write(
        "a.dicx", f"Entry,Weather,Food\nrain*,{tick},\nrainbow*,,{tick}\nice,{tick},{tick}\n"
    )
    assert wordstats.dictionary(path) == {"Weather": ["rain*", "ice"], "Food": ["rainbow*", "ice"]}
    corpus = counted(["rains on rainbows and ice"])
    assert hits(corpus, wordstats.dictionary(path)) == {"Weather": 2, "Food": 2}
    assert hits(corpus, wordstats.dictionary(path, nested=True)) == {"Weather": 3, "Food": 2}


def test_dictionaries_that_are_not_read_are_refused_and_the_systems_files_ignored():
    aliases = "a0: &a0 [x]\n" + "".join(
        f"a{n}: &a{n} {{b: *a{n - 1}, c: *a{n - 1}}}\n" for n in range(1, 30)
    )
    for name, content in {
        "a.lc3": "+good\nfine",
        "a.ykd": "<dictionary/>",
        "a.yml": aliases,
    }.items():
        with pytest.raises(SourceError, match=r"does not read|aliases"):
            wordstats.dictionary(write(name, content))
    write("lists/desktop.ini", "[.ShellClassInfo]".encode("utf-16"))
    assert wordstats.dictionary(write("lists/wet.txt", "rain").parent) == {"wet": ["rain"]}


@pytest.mark.parametrize("longer", ["not good", wordstats.cql('"not" "good"')])
def test_the_longest_entry_wins(longer):
    corpus, both = counted(["not good but good"]), {"praise": ["good"], "blame": [longer]}
    assert hits(corpus, both) == {"praise": 1, "blame": 1}
    assert hits(corpus, wordstats.dictionary(both, nested=True)) == {"praise": 2, "blame": 1}
    lines = corpus.concordance(wordstats.dictionary(both).filter("praise"))
    assert lines["left"].to_list() == ["not good but "]


def test_capitals_and_hyphens_in_entries_mean_what_they_say():
    corpus = counted(["The US army told us, self-assured, that US troops help us"])
    entries = {"nation": ["US"], "force": ["US navy", "self-assur*"]}
    with only_warnings("count zero"):
        assert hits(corpus, entries) == {"nation": 2, "force": 1}
    assert hits(corpus, {"NATION": ["US", "ARMY"]}) == {"NATION": 5}
    assert corpus.concordance("self-assur*")["match"].to_list() == ["self-assured"]


@only_warnings("no sources", "cut short")
def test_the_frequency_lists_of_cqpweb_and_of_a_workbook():
    listed = [["No.", "Word", "Frequency"], [1, "the", "1,060"], [2, "total", 30], [3, "king", 10]]
    lines = ["Frequency list: BNC", "_" * 20, "", *("\t".join(map(str, row)) for row in listed)]
    saved = write("a.txt", "\n".join([*lines, "_" * 20, "Total:\t\t2,200"]))
    corpus = counted(["the king", "the total"])
    for path, size in {saved: 2200, workbook("a.xlsx", A=listed): 1100}.items():
        row = corpus.keyness(against=path, k=None).filter(word="king")
        assert 2 ** row["log_ratio"][0] == pytest.approx((1 / 4) / (10 / size))


@pytest.mark.parametrize(
    ("system", "expected"), [("win32", '"$ it\'s"'), ("linux", "'$ it'\"'\"'s'")]
)
def test_a_suggested_command_runs_as_pasted(monkeypatch, system, expected):
    monkeypatch.setattr("sys.platform", system)
    assert as_command(["a.duckdb", "year<9", "$ it's"]) == f'a.duckdb "year<9" {expected}'
