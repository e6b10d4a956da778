import subprocess
import sys

import duckdb
import polars as pl
import pytest

import wordstats
from tests.helpers import KINGS, counted, write
from wordstats import CorpusFileError, QueryError, SettingsError, UnknownWordError


@pytest.fixture(scope="module")
def picky():
    texts = ["the crown jewel " * 6, "sceptre " * 3, "crown " * 4, *["alone"] * 7, "last " * 5]
    return wordstats.build(texts, min_count=5, stop_words=["the"], max_words=3, dimensions=2)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("crwon", "never seen.*'crown'"),
        ("sceptre", r"(?s)occurs 3 times.*5 times or more.*min_count=3"),
        ("The", "stop word"),
        ("last", "max_words"),
        ("alone", "without any context"),
    ],
)
@pytest.mark.parametrize("space", ["counts", "ppmi", "svd", "pmi_model"])
def test_an_unknown_word_says_which_kind_it_is(picky, word, message, space):
    with pytest.raises(UnknownWordError, match=message) as caught:
        picky.vector(word, space)
    assert isinstance(caught.value, KeyError)


def test_a_phrase_where_one_word_is_needed_names_the_cure(picky):
    with pytest.raises(UnknownWordError, match="merge_phrases"):
        picky.pmi("crown jewel", "crown")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"windw": 2}, "Did you mean 'window'"),
        ({"window": 0}, "from 1 to 1,000"),
        ({"window": 10**9}, "from 1 to 1,000"),
        ({"window": True}, "whole number"),
        ({"dimensions": 10**6}, "4,096"),
        ({"weighting": "square"}, "flat, linear, harmonic"),
        ({"shift": 0}, "shift"),
        ({"smoothing": float("nan")}, "smoothing"),
        ({"lowercase": "no"}, "True or False"),
        ({"stop_words": "stop.txt"}, "pathlib.Path"),
        ({"contexts": []}, "no word"),
        ({"token_pattern": "(?<=a)b"}, "look-around"),
        ({"token_pattern": "a*"}, "empty string"),
        ({"token_pattern": "a", "tokenizer": "icu"}, "one of them"),
        ({"encoding": "klingon"}, "not a text encoding"),
        ({"memory_limit": "lots"}, "2GB"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_bad_setting(arguments, message):
    with pytest.raises(SettingsError, match=message):
        wordstats.build(KINGS, **arguments)


@pytest.mark.parametrize("source", [[], [""], ["... !"]])
def test_an_empty_corpus(source):
    with pytest.raises(wordstats.EmptyCorpusError, match="no token"):
        wordstats.build(source)


def test_a_huge_token_or_document_is_refused():
    with pytest.raises(wordstats.SourceError, match="limit is 100,000"):
        counted(["a " + "b" * 100_001])
    with write("huge.txt", "").open("wb") as sparse:
        sparse.truncate(1_000_000_001)
    with pytest.raises(wordstats.SourceError, match="limit"):
        counted("huge.txt")


@pytest.mark.parametrize(
    ("texts", "chosen", "space", "message"),
    [
        (KINGS, {"dimensions": 0}, "svd", "dimensions is 0"),
        (["a b"], {}, "svd", "under 3 words"),
        (KINGS, {"shift": 1000}, "svd", "rank 0"),
        (KINGS, {"direction": "left"}, "pmi_model", "asymmetric"),
        (KINGS, {"contexts": ["the"]}, "pmi_model", "asymmetric"),
    ],
)
def test_a_query_without_vectors_says_why(texts, chosen, space, message):
    with pytest.raises(QueryError, match=message):
        wordstats.build(texts, **chosen).most_similar("a", space=space)


@pytest.mark.parametrize(
    "where", ["doc_id > 9", "nope = 1", "doc_id < 9 draft", "true; DROP TABLE documents", ""]
)
def test_a_bad_condition(kings, where):
    with pytest.raises(QueryError, match="document"):
        kings.concordance("king", where=where)


def test_files_that_are_not_corpora_are_neither_opened_nor_replaced():
    with duckdb.connect("theirs.duckdb") as theirs:
        theirs.execute("CREATE TABLE settings (name TEXT, colour TEXT)")
    for path in (write("a.csv", "text\na b\n"), write("empty", ""), KINGS.parent, "theirs.duckdb"):
        with pytest.raises(CorpusFileError, match="not a wordstats corpus"):
            wordstats.open(path, write=True)
        with pytest.raises(CorpusFileError, match="not a wordstats corpus"):
            wordstats.build("a.csv", path, overwrite=True)
    with pytest.raises(CorpusFileError, match="no file"):
        wordstats.open("missing.duckdb", write=True)
    with pytest.raises(CorpusFileError, match="no folder"):
        wordstats.build(KINGS, "missing/a.duckdb")


def test_a_newer_format(kings_file):
    with duckdb.connect(kings_file) as connection:
        connection.execute("UPDATE settings SET value = '99' WHERE name = 'format_version'")
    with pytest.raises(CorpusFileError, match="Upgrade"):
        wordstats.open(kings_file)


def test_extras_are_not_imported_and_say_what_to_install():
    script = f"""
import sys, wordstats.cli.building, wordstats.cli.drawing, wordstats.cli.querying
extras = ["pyspark", "altair", "python_calamine"]
assert not set(extras) & set(sys.modules)
sys.modules.update(dict.fromkeys(extras))
open("a.xlsx", "w").close()
for use in (
    lambda: wordstats.spark.build(None, "a.duckdb"),
    lambda: wordstats.build({str(KINGS)!r}).plot.collocates("king"),
    lambda: wordstats.build("a.xlsx"),
):
    try:
        use()
    except wordstats.MissingExtraError as error:
        print(error)
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    for extra in ("spark", "plots", "excel"):
        assert f'pip install ".[{extra}]"' in said.stdout, said.stderr


def test_a_librarys_panic_is_explained_and_the_callers_own_error_is_not(kings, monkeypatch):
    def documents():
        yield "a b"
        raise FileNotFoundError("mine")

    with pytest.raises(FileNotFoundError, match="mine"):
        wordstats.build(documents())

    def panic(*_):
        raise pl.exceptions.PanicException("unreachable")

    monkeypatch.setattr("wordstats.query.vectors.space.Space.ranked", panic)
    with pytest.raises(wordstats.WordstatsError, match="most_similar"):
        kings.most_similar("king", forms=True)


def test_a_pattern_that_is_typed_as_a_phrase_names_its_cure(cli, kings, kings_file):
    with pytest.raises(wordstats.SettingsError, match=r"wordstats\.cql"):
        kings.concordance('[word="king"]')
    assert "--cql" in cli("concordance", kings_file, '[word="king"]', code=1).stderr
