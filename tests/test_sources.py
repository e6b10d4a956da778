import datetime
import decimal
import gzip
import json
import os
import zipfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter

import wordstats
from tests.helpers import REPEATS, counted, only_warnings, tokens, write
from tests.needs import real_data
from wordstats import SourceError, WordstatsWarning

TABLE = pl.DataFrame(
    {
        "id": ["007", "12", "13"],
        "Text": ['NA, "null";\nTRUE', None, "007"],
        "year": [1944, None, 1946],
        "day": [datetime.date(2020, 1, 2)] * 3,
    }
)
CSV = TABLE.write_csv()
LINES = TABLE.write_ndjson()


def assert_is_the_table(corpus):
    assert tokens(corpus) == ["na", "null", "true", "007"]
    found = corpus.sql("SELECT id, year, day, token_count FROM documents ORDER BY doc_id")
    assert found.drop("token_count").equals(TABLE.drop("Text"))
    assert found["token_count"].to_list() == [3, 0, 1]
    assert corpus.info()["empty_documents"] == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CSV),
        ("t.CSV", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("t.csv", CSV.replace("\n", "\r")),
        ("t.csv", TABLE.write_csv(separator=";")),
        ("t.csv", "sep=;\n" + TABLE.write_csv(separator=";")),
        ("t.csv", TABLE.write_csv(quote_style="always")),
        ("t.csv", CSV.replace("12,,", "12,,NA")),
        ("t.csv", "\n" + CSV.replace("\n12", "\n\n,,,\n  \n12") + "\n\n"),
        ("t.csv", "Survey\n" + CSV),
        ("t.csv", "Survey, 2024\nExported:;May\n;;;\n" + TABLE.write_csv(separator=";")),
        ("t.csv", "Who,,When,\n" + CSV),
        ("t.csv", TABLE.write_csv(separator="|")),
        ("t.csv", CSV.replace("\n12", "\nid,Text,year,day\n12")),
        ("t.csv", CSV.replace("2020-01-02", '"Thursday, January 2, 2020"')),
        ("t.tsv", TABLE.write_csv(separator="\t")),
        ("it's [a] {b}; *.csv" if os.name == "posix" else "it's [a] {b};.csv", CSV),
        ("t.csv.GZ", gzip.compress(CSV.encode(), mtime=0)),
        ("t.jsonl", LINES),
        ("t.json", "\ufeff" + LINES.replace("\n", "\r\n\r\n")),
        ("t.json", json.dumps(json.loads(TABLE.write_json()), indent=2)),
        ("t.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_file_as_people_save_it_equals_its_clean_twin(name, content):
    assert_is_the_table(counted(str(write(name, content))))


def test_parquet_and_excel():
    TABLE.write_parquet("t.parquet")
    TABLE.write_excel("t.XLSX", position="B3")
    assert_is_the_table(counted("t.parquet"))
    assert_is_the_table(counted("t.XLSX"))


@pytest.mark.parametrize(
    "convert",
    [
        lambda table: table,
        lambda table: table.lazy(),
        lambda table: table.to_pandas(use_pyarrow_extension_array=True).set_index("id"),
        lambda table: table.to_arrow(),
        lambda table: duckdb.connect().from_arrow(table.to_arrow()),
    ],
)
def test_tables_in_memory(convert):
    assert_is_the_table(counted(convert(TABLE)))


def test_standard_input(cli):
    cli("build", "-", "-o", "table.duckdb", "--input-format", "csv", stdin=CSV)
    assert_is_the_table(wordstats.open("table.duckdb"))
    cli("build", "-", "-o", "text.duckdb", stdin="a b")
    assert tokens(wordstats.open("text.duckdb")) == ["a", "b"]


def test_iterables_are_read_once_and_may_mix_kinds():
    corpus = counted(iter(["a b", ["c d", "E"], None, []]))
    assert tokens(corpus) == ["a", "b", "c d", "e"]
    assert corpus.info()["documents"] == 4
    assert tokens(counted(pd.Series(["a b", None]))) == ["a", "b"]
    assert tokens(counted(pl.DataFrame({"lemmas": [["a b", "c"], None], "n": [1, 2]}))) == [
        "a b",
        "c",
    ]


def test_a_sheet_can_be_chosen():
    with xlsxwriter.Workbook("b.xlsx") as book:
        for title in ("one", "two"):
            pl.DataFrame({"text": [f"{title} x"]}).write_excel(book, title)
    with pytest.warns(WordstatsWarning, match="not 'two'.*`sheet`"):
        assert tokens(counted("b.xlsx")) == ["one", "x"]
    assert tokens(counted("b.xlsx", sheet="two")) == ["two", "x"]
    with pytest.raises(SourceError, match="'one', 'two'"):
        counted("b.xlsx", sheet="three")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "t.tsv",
            'n\ttext\n1\t"Stop it\n2\tfine\n3\tsaid no"\n4\tlast\n',
            "2 rows.*4 if.*`quoting`",
        ),
        ("t.txt", "a b".encode("utf-16"), "encoding='utf-16'"),
        ("t.csv", "text\na b".encode("utf-16"), "encoding='utf-16'"),
        ("t.jsonl", '{"text": "a", "x": ' + "[" * 1000 + "]" * 1000 + "}", "over 16 deep"),
        ("t.json", '[{"text": "a", "x": ' + '{"x":' * 20 + "1" + "}" * 21 + "]", "over 16 deep"),
        ("t.jsonl", '{"post": {"body": "a b"}}', "'post.body'"),
        ("t.csv", 'id,text\n1,"a\nb"\n2,c,d\n', "t.csv, line 4.*3 cells"),
        ("t.csv", "id,text,n\n1,a,2\n2,b\n", "t.csv, line 3.*2 cells"),
        ("t.csv", 'id,text\n1,a\n2,"b\n3,c\n', "t.csv, line 3.*quotation"),
        ("t.csv", "a,b\nx y,z w\n", "'a', 'b'.*`text_column`"),
        ("t.csv", b"text\na\ncaf\xe9 x\n", "t.csv.*line 3.*byte 10.*`encoding`"),
        ("t.txt", b"a\n" * 9000 + b"\xff", "t.txt.*line 9,001.*`encoding`"),
        ("t.txt", "a b".encode("utf-16-le"), "NUL.*`encoding`"),
        ("t.txt.gz", gzip.compress(b"a b" * 99, mtime=0)[:-9], "gzip"),
        ("t.jsonl", '{"text": "a"}\n\n{"text": "b"\n{"text": "c"}\n', "t.jsonl, line 3"),
        ("t.jsonl", '{"text": "a"}\n3\n', "t.jsonl, line 2"),
        ("t.json", '[{"text": "a"},\n{"text" "b"}]', "t.json, line 2"),
        ("t.jsonl", '{"text": {"a": 1}}\n', "not strings"),
        ("t.parquet", "nonsense", "t.parquet"),
        ("t.xlsx", "nonsense", "t.xlsx"),
        ("t.rtf", "{rtf1}", "Convert it"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_what_cannot_be_read_is_refused_with_its_place(name, content, message):
    with pytest.raises(SourceError, match=message):
        counted(write(name, content))


def test_cells_keep_what_a_type_would_lose():
    write("t.csv", "text,long,sex,when,n\n1 2,12345678901234567890,F,01/02/2020,1\n3,1,T,,2.5\n")
    with pytest.warns(WordstatsWarning, match="'when'.*looks like dates"):
        first = counted("t.csv").sql('SELECT long, sex, "when", n FROM documents').row(0)
    assert first == ("12345678901234567890", "F", "01/02/2020", 1.0)


def test_a_late_cell_decides_the_type_too():
    write("t.csv", "text,n\n" + "a b,1\n" * 30_000 + "c,Total\n")
    with pytest.warns(WordstatsWarning, match="'n'.*'Total'"):
        assert counted("t.csv").sql("FROM documents ORDER BY doc_id")["n"][-1] == "Total"


def test_a_column_that_starts_empty_keeps_its_own_type(monkeypatch):
    monkeypatch.setattr("wordstats.sources.documents.BATCH_ROWS", 1)
    files = [write("a.csv", "text,id\na,1\n"), write("b.csv", "text,id\nb c,\nd,007\n")]
    with pytest.warns(WordstatsWarning, match="now text"):
        ids = counted(files).sql("FROM documents ORDER BY doc_id")["id"]
    assert ids.to_list() == ["1", None, "007"]


def test_verse_numbers_stay_apart():
    with pytest.warns(WordstatsWarning, match="3.1 and 3.10"):
        corpus = counted(write("t.csv", "text,verse,n,n\na b,3.1,1,2\nc,3.10,1,2\n"))
    assert corpus.frequency("a", "verse")["verse"].to_list() == ["3.1", "3.10"]


def test_a_table_without_a_header_gets_a_warning():
    with pytest.warns(WordstatsWarning, match="'great product'.*header"):
        counted(write("t.csv", "1,great product\n0,bad product\n"))


def test_a_file_marked_as_utf8_is_not_read_as_something_else():
    with pytest.raises(SourceError, match="marked as UTF-8"):
        counted(write("a.txt", "\ufeffBrontë"), encoding="cp1252")


def test_totals_and_remarks_under_a_table_are_no_documents():
    with pytest.warns(WordstatsWarning, match="no documents: 'Total', 'Source: us'"):
        corpus = counted(write("t.csv", "text,n\nsum,2\na b,1\nTotal,3\n\nSource: us\n"))
    assert tokens(corpus) == ["sum", "a", "b"]


def test_a_cell_of_several_megabytes():
    assert counted(write("t.csv", "n,text\n1," + "ab " * 2_000_000)).info()["tokens"] == 2_000_000


def test_a_folder_is_read_in_order_and_says_what_it_skips():
    for name in ("b.txt", "a/z.TXT", "c.md", ".hidden.txt", ".git/x.txt", "photo.jpg"):
        write(f"in/{name}", f"{Path(name).stem} x")
    with pytest.warns(WordstatsWarning, match="1 file: 'in/photo.jpg'"):
        assert tokens(counted("in"))[::2] == ["z", "b", "c"]
    assert tokens(counted("in/**/*.[tT][xX][tT]"))[::2] == ["z", "b"]
    assert tokens(counted([Path("in/c.md"), Path("in/b.txt")]))[::2] == ["c", "b"]


def test_tables_are_united_by_name():
    write("in/a.csv", "text,year,note,id\na b,1900,,1\n")
    write(
        "in/b.jsonl",
        '{"TEXT": "c", "Year": 1950.5, "note": "2020-01-02", "id": "007", "new": true}',
    )
    with pytest.warns(WordstatsWarning, match="'id'"):
        documents = counted("in").sql("SELECT year, note, id, new FROM documents ORDER BY doc_id")
    assert documents.rows() == [
        (1900, None, "1", None),
        (1950.5, datetime.date(2020, 1, 2), "007", True),
    ]


def test_clashing_and_odd_column_names():
    odd = 'a"b; {c} [d] ^e.*$'
    with pytest.warns(WordstatsWarning, match="meta_Doc_ID"):
        corpus = counted(pl.DataFrame({"text": ["a b"], "Doc_ID": [9], odd: ["x"], "left": [1]}))
    assert corpus.sql("FROM documents").columns[3:] == ["meta_Doc_ID", odd, "left"]
    assert corpus.frequency("a", odd)[odd].to_list() == ["x"]
    assert corpus.concordance("b").select("left", "meta_left").row(0) == ("a ", 1)


def test_metadata_is_joined_by_file_name():
    for name in ("emma", "sub/kim", "odd"):
        write(f"in/{name}.txt", "a b")
    write("in/about.csv", "year,file\n1901,kim.txt\n1815,emma\n1900,lost.txt\n")
    with pytest.warns(WordstatsWarning) as caught:
        corpus = counted("in", metadata="in/about.csv")
    assert corpus.sql("FROM documents ORDER BY doc_id")["year"].to_list() == [1815, None, 1901]
    assert ["odd.txt" in str(caught[0].message), "lost.txt" in str(caught[1].message)] == [True] * 2
    with pytest.raises(SourceError, match="2 rows"):
        counted("in/*.txt", metadata=pl.DataFrame({"file": ["emma.txt", "emma.txt"]}))


def test_file_names_in_a_list_are_not_taken_for_documents():
    names = [str(write(name, "a b")) for name in ("a.txt", "b.txt")]
    with pytest.raises(SourceError, match=r"Path objects.*glob"):
        counted(names)


@pytest.mark.parametrize(
    "source", ["missing.txt", "text " * 99, "missing/*.txt", {"text": ["a"]}, [b"a"], 3, ["\ud800"]]
)
def test_what_is_no_source(source):
    with pytest.raises(SourceError):
        counted(source)


@pytest.mark.parametrize(
    ("name", "arguments", "documents"),
    [
        ("messy/avengers.csv", {"encoding": "latin-1"}, 173),
        ("messy/castle-solutions-3.csv", {}, 1321),
        ("messy/gsm8k-test.jsonl", {"text_column": "question"}, 1319),
        ("messy/rashomon.txt", {"encoding": "shift_jis"}, 1),
    ],
)
@only_warnings(REPEATS)
def test_real_messy_files(name, arguments, documents):
    assert counted(real_data(name), **arguments).info()["documents"] == documents


@pytest.mark.filterwarnings("error")
def test_numbers_in_the_text_column_are_words_and_raise_no_doubt():
    path = write("a.csv", "age,text\n30,12\n41,7\n52,about 12\n")
    assert wordstats.build(path, dimensions=0).frequency("12")["frequency"].to_list() == [2]


@pytest.mark.parametrize(
    ("first", "second", "doubt"),
    [
        ('"1945"', '"1990"', "looks like numbers"),
        ("1945", '"n/a"', "looks like numbers"),
        ('"02/01/2020"', '"04/03/2020"', "looks like dates"),
    ],
)
def test_json_strings_that_would_compare_wrongly_are_pointed_out(first, second, doubt):
    path = write(
        "a.jsonl", "".join(f'{{"text": "a b", "when": {value}}}\n' for value in (first, second))
    )
    with pytest.warns(wordstats.WordstatsWarning, match=f"'when' of a.jsonl {doubt}"):
        wordstats.build(path, dimensions=0)


def test_a_nan_in_json_is_refused_with_its_line():
    path = write("a.jsonl", '{"text": "a b", "age": 1}\n{"text": "a b", "age": NaN}\n')
    with pytest.raises(wordstats.WordstatsError, match="line 2: NaN is not JSON"):
        wordstats.build(path)


@pytest.mark.parametrize(
    ("name", "content", "arguments", "expected"),
    [
        (
            "t.tsv",
            'n\ttext\n1\t"a\n2\tb\n3\tc"\n4\td\n',
            {"quoting": "none"},
            ['"a', "b", 'c"', "d"],
        ),
        ("t.tsv", 'n\ttext\n1\t"Hello," he said\n', {}, ['"Hello," he said']),
        ("t.csv", 'id,text,x\n1,  "a, b c",\n', {}, ["a, b c"]),
        ("t.csv", '"a, b, c";text\n1;d, e\n', {}, ["d, e"]),
        ("t.csv", "Survey,,\n\nid,answer\n1,a b\n", {"skip_rows": 1}, ["a b"]),
        ("t.csv", 'T\nid,text\nId,"Why?\nSay"\n{},{}\n1,a\n', {"skip_rows": "1,3-4"}, ["a"]),
        (
            "t.csv",
            "text\nTom &amp; Ann don&#39;t<br>go\n",
            {"markup": "html"},
            ["Tom & Ann don't", "go"],
        ),
        ("t.txt", "a <b>b</b>\nc < d", {"markup": "html"}, ["a b", "c < d"]),
        ("t.txt", "a b".encode("utf-16"), {"encoding": "utf-16"}, ["a b"]),
        ("t.jsonl", r'{"text": "cat \ud83d dog \ud83d\ude00"}', {}, ["cat \ufffd dog 😀"]),
    ],
    ids=range(10),
)
def test_options_describe_a_source(name, content, arguments, expected):
    segments = counted(write(name, content), **arguments).sql("FROM segments ORDER BY segment_id")
    assert segments["text"].to_list() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('n,text\n1,"Stop it\n2,fine\n3,said no"\n', "1 rows.*3 if.*quoting"),
        ("text;n\na z;1,234\nb;2,345\n", "'n'.*`decimal`"),
        ("text;n\na z;1.234\nb;2.345\n", "'n'.*`decimal`"),
        ('text,n\na z,"1,5"\n', "'n'.*`decimal`"),
        ("text,d\na z,01/02/2024\n", "'d'.*`date_format`.*%d/%m/%Y or %m/%d/%Y"),
    ],
    ids=range(5),
)
def test_a_doubt_names_the_option_that_settles_it(content, message):
    with pytest.warns(WordstatsWarning, match=message):
        counted(write("t.csv", content))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("cells", "arguments", "expected"),
    [
        (["1,5", "2"], {}, [1.5, 2]),
        (["1.234,5", "NA"], {}, [1234.5, None]),
        (["1,234.5", "12"], {}, [1234.5, 12]),
        (["1,234", "2.000"], {"decimal": ","}, [1.234, 2000]),
        (["1,234", "2"], {"decimal": "."}, [1234, 2]),
        (["31.01.2024", "1.2.2024"], {}, [datetime.date(2024, 1, 31), datetime.date(2024, 2, 1)]),
        (
            ["31 Jan 2024", "1 February 2024"],
            {},
            [datetime.date(2024, 1, 31), datetime.date(2024, 2, 1)],
        ),
        (["1/31/2024 10:30"], {}, [datetime.datetime(2024, 1, 31, 10, 30)]),
        (["01/02/24"], {"date_format": "%m/%d/%y"}, [datetime.date(2024, 1, 2)]),
    ],
)
def test_a_cell_with_one_reading_gets_it(cells, arguments, expected):
    path = write("t.csv", "text;x\n" + "".join(f"a b;{cell}\n" for cell in cells))
    assert (
        counted(path, **arguments).sql("FROM documents ORDER BY doc_id")["x"].to_list() == expected
    )


def test_odd_json_and_nested_text():
    record = {
        "post": {"body": "a b", "n": 1},
        "id": 2**64 - 1,
        "entities": {},
        "": 1,
        "a\0": {"": [{}]},
    }
    corpus = counted(write("t.jsonl", json.dumps(record)), text_column="post.body")
    assert tokens(corpus) == ["a", "b"]
    assert corpus.sql("SELECT id, entities, unnamed, post FROM documents").row(0) == (
        2**64 - 1,
        None,
        1,
        {"n": 1},
    )


def test_unusual_column_types_keep_their_values_or_are_named():
    periods = pd.DataFrame({"text": ["a b"], "x": pd.period_range("2020", periods=1, freq="Y")})
    half, wide = (
        pa.array(np.array([1.5], np.float16)),
        pa.array([decimal.Decimal("1.5")], pa.decimal256(50, 1)),
    )
    for table, value in [
        (periods, "2020"),
        *((pa.table({"text": ["a b"], "x": x}), v) for x, v in [(half, 1.5), (wide, "1.5")]),
    ]:
        assert counted(table).sql("SELECT x FROM documents").item() == value
    periods.to_parquet("t.parquet")
    for source in ("t.parquet", duckdb.sql("SELECT 'a b' AS text, INTERVAL 1 MONTH AS x")):
        with pytest.raises(SourceError, match="Column 'x'"):
            counted(source)


def test_a_workbook_as_people_leave_it():
    with xlsxwriter.Workbook("a.xlsx") as book:
        hidden, sheet = book.add_worksheet(), book.add_worksheet()
        hidden.write_column(0, 0, ["text", "secret"])
        sheet.activate()
        hidden.hide()
        sheet.write_row(0, 0, ["Title"])
        sheet.write_row(1, 0, ["text", "small", "at", "fault"])
        sheet.write_row(2, 0, ["a b", 3e-12])
        sheet.write_datetime(2, 2, datetime.time(10, 30), book.add_format({"num_format": "hh:mm"}))
        sheet.write_formula(2, 3, "=1/0", None, "#DIV/0!")
    with zipfile.ZipFile("a.xlsx") as old, zipfile.ZipFile("b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"#DIV/0!", b"#SPILL!"))
    found = counted("b.xlsx").sql('SELECT small, "at", fault FROM documents')
    assert found.rows() == [(3e-12, datetime.time(10, 30), None)]


@pytest.mark.parametrize("on_error", ["stop", "skip"])
def test_the_cure_for_one_of_several_files_is_worded_for_python_and_for_the_command(cli, on_error):
    write("in/{a}.txt", "a b".encode("utf-16"))
    write("in/b.txt", "a b")
    stops = on_error == "stop"
    with pytest.raises(SourceError) if stops else pytest.warns(WordstatsWarning) as caught:
        counted("in", on_error=on_error)
    said = str(caught.value if stops else caught[0].message)
    assert "{a}.txt" in said and "`encoding='utf-16'`" in said and "--" not in said
    said = cli("build", "in", "-o", "a.duckdb", "--on-error", on_error, code=int(stops)).stderr
    assert "{a}.txt" in said and "`--encoding utf-16`" in said and "=" not in said
    assert ("`--on-error`" in said) == stops
