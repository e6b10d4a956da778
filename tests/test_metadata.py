"""Metadata from names and from tables, and documents that repeat another."""

import random
from pathlib import Path

import polars as pl
import pytest

import wordstats
from tests.helpers import counted, released_file, write
from wordstats import SourceError, WordstatsWarning


def documents(corpus, columns):
    return corpus.sql(f"SELECT {columns} FROM documents ORDER BY doc_id").rows()


@pytest.fixture
def folder():
    for name in ("news/ann_Big Day_1990.txt", "sport/bo_007_1991.txt"):
        write(f"in/{name}", "a b")
    return "in"


def test_names_give_typed_metadata(folder):
    pattern = "{section}/{author}_{title}_{year}.txt"
    expected = [("news", "ann", "Big Day", 1990), ("sport", "bo", "007", 1991)]
    assert (
        documents(counted(folder, name_pattern=pattern), "section, author, title, year") == expected
    )
    corpus = counted(folder)
    corpus.set_metadata(name_pattern="{author}_*_{year}")
    assert documents(corpus, "author, year") == [("ann", 1990), ("bo", 1991)]
    write("in/x/cy_A_B_1992.txt", "c"), write("in/odd.txt", "c")
    with pytest.warns(WordstatsWarning) as said:
        assert documents(counted(folder, name_pattern=pattern), "title")[-1] == ("A_B",)
    assert "odd.txt" in str(said[0].message) and "more than one way" in str(said[1].message)
    with pytest.raises(SourceError, match="fits none"):
        counted(folder, name_pattern="{a}-{b}")


def test_one_cell_is_mended_and_nothing_is_recounted(folder, cli):
    write("about.csv", "file,year,pen\nann_Big Day_1990,199o,x\nbo_007_1991,1991,y\n")
    cli("build", folder, "-o", "a.duckdb", "--metadata", "about.csv", "--dimensions", 0)
    pl.DataFrame({"name": ["ann_Big Day_1990.txt", "lost"], "year": [1990, 1]}).write_excel(
        "fix.xlsx"
    )
    assert "'lost'" in cli("set-metadata", "a.duckdb", "fix.xlsx").stderr
    with wordstats.open("a.duckdb") as corpus:
        assert documents(corpus, "year, pen") == [(1990, "x"), (1991, "y")]
        assert corpus.check().is_empty()


def test_a_key_can_be_any_column_and_a_fault_changes_nothing():
    corpus = counted(pl.DataFrame({"text": ["a b"] * 3, "author": ["x", "y", "x"]}))
    corpus.set_metadata(pl.DataFrame({"author": ["x", "y"], "born": [1800, 1850]}))
    corpus.set_metadata(pl.DataFrame({"doc_id": [1], "author": ["z"]}))
    before = [("x", 1800), ("z", 1850), ("x", 1800)]
    assert documents(corpus, "author, born") == before
    with pytest.raises(SourceError, match="repeats 'x'"):
        corpus.set_metadata(pl.DataFrame({"author": ["x", "x"], "born": [1, 2]}), on="author")
    with pytest.raises(SourceError, match=r"Set `on`"):
        corpus.set_metadata(pl.DataFrame({"author": ["x"], "born": [1]}))
    assert documents(corpus, "author, born") == before


def test_stray_spaces_do_not_split_a_group_and_an_empty_table_is_named(folder):
    corpus = counted(folder)
    write("about.csv", "doc_id,author\n0,Eliot \n1, Eliot\n")
    corpus.set_metadata("about.csv")
    assert documents(corpus, "author") == [("Eliot",), ("Eliot",)]
    write("about.csv", "doc_id,author\n")
    with pytest.raises(SourceError, match="no rows"):
        corpus.set_metadata("about.csv")


def test_an_older_file_takes_metadata():
    with wordstats.open(released_file("plain", 2), write=True) as corpus:
        corpus.set_metadata(corpus.sql("SELECT doc_id, doc_id * 2 AS twice FROM documents"))
        assert all(twice == 2 * doc_id for doc_id, twice in documents(corpus, "doc_id, twice"))
        assert corpus.check().is_empty()


def test_duplicates_are_those_of_a_naive_search(cli):
    draw = random.Random(0)

    def words(count):
        return [f"w{draw.randrange(500)}" for _ in range(count)]

    notice, texts = words(20), []
    for _ in range(25):
        text = words(300) + notice
        changed = [
            f"x{n}" if draw.random() < draw.choice([0.01, 0.06]) else w for n, w in enumerate(text)
        ]
        texts += [text, draw.choice([changed, words(30) + text[30:], text[:150], text])]
    runs = [set(zip(*(text[n:] for n in range(5)), strict=False)) for text in texts]
    alike = {
        (later, earlier): len(ours & theirs) / max(len(ours), len(theirs))
        for later, ours in enumerate(runs)
        for earlier, theirs in enumerate(runs[:later])
    }
    expected = [(*pair, share) for pair, share in alike.items() if share >= 0.8]
    with pytest.warns(WordstatsWarning, match=r"repeat another.*`corpus.duplicates\(\)`"):
        corpus = counted(map(" ".join, texts), path="a.duckdb", window=1)
    assert corpus.duplicates().rows() == expected and len(expected) > 10
    corpus.close()
    cli("remove", "a.duckdb", "--duplicates")
    with wordstats.open("a.duckdb", write=True) as corpus:
        assert corpus.info()["documents"] == 50 - len(expected)
        corpus.remove(corpus.duplicates())
        assert corpus.info()["documents"] == 50 - len(expected)


def test_numbers_that_fit_file_names_by_chance_are_no_key():
    paths = [write(f"{n}.txt", "a b") for n in (1, 2, 3)]
    corpus = counted(paths, metadata=pl.DataFrame({"file": [1, 2, 3], "who": list("xyz")}))
    corpus.set_metadata(pl.DataFrame({"who": list("xyz"), "rating": [3, 1, 2]}))
    assert documents(corpus, "who, rating") == [("x", 3), ("y", 1), ("z", 2)]


def test_a_removed_column_leaves_the_files_bytes(cli):
    table = pl.DataFrame({"text": ["a b", "b c"], "who": ["Zxqy Wu", "Other"], "year": [1, 2]})
    wordstats.build(table, "a.duckdb", dimensions=0, across="year").close()
    assert "not a column of metadata" in cli("remove-columns", "a.duckdb", "doc_id", code=1).stderr
    assert "sources" in cli("remove-columns", "a.duckdb", "year", code=1).stderr
    cli("remove-columns", "a.duckdb", "who")
    assert b"Zxqy" not in Path("a.duckdb").read_bytes()
    assert wordstats.open("a.duckdb").sql("FROM documents").columns[3:] == ["year"]


def test_a_folder_that_has_grown_adds_only_its_new_files():
    write("texts/Ames_1900.txt", "one two")
    corpus = wordstats.build("texts", dimensions=0, name_pattern="{author}_{year}")
    write("texts/Bell_1910.txt", "three")
    with pytest.warns(wordstats.WordstatsWarning, match="Skipped 1 file.*Ames_1900"):
        corpus.add("texts")
    assert corpus.sql("SELECT author, token_count FROM documents").rows() == [
        ("Ames", 2),
        ("Bell", 1),
    ]
    with pytest.raises(wordstats.SourceError, match="Nothing is new"):
        corpus.add("texts")
    write("texts/Bell_1910.txt", "three four")
    with pytest.raises(wordstats.SourceError, match="has changed since"):
        corpus.add("texts")
