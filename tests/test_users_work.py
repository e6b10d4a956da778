"""Nothing that a user entrusted to a corpus is lost, misplaced or given away."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import polars as pl
import pytest

import wordstats
from tests.helpers import KINGS, REPEATS, assert_same_corpus, counted, mapping, only_warnings, write
from wordstats.db.runner import Runner

SECRETS = ("Zbigniew", "zbigniew", "embezzled", "Wroclawska")
INTERVIEWS = pl.DataFrame(
    {
        "text": [
            "the harvest was late",
            "Zbigniew embezzled the harvest fund",
            "the fund was late",
        ],
        "name": ["Ana", "Wroclawska", "Cem"],
    }
)


def in_bytes(path, words=SECRETS):
    return [word for word in words if word.encode() in Path(path).read_bytes()]


def files_here():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture(scope="module")
def _interview_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("shared") / "a.duckdb"
    counted(INTERVIEWS, path=path).close()
    return path.read_bytes()


@pytest.fixture
def interviews(_interview_bytes):
    with wordstats.open(write("a.duckdb", _interview_bytes), write=True) as corpus:
        yield corpus


@pytest.mark.skipif(os.name == "nt", reason="There, an open corpus cannot be read as bytes.")
def test_what_is_removed_is_gone_from_the_bytes_and_the_users_own_stays(interviews):
    assert len(in_bytes("a.duckdb")) == 4
    interviews.sql(
        "CREATE SCHEMA mine; CREATE TABLE mine.notes (id INTEGER PRIMARY KEY, note VARCHAR); "
        "INSERT INTO mine.notes VALUES (1, 'keep'); COMMENT ON TABLE mine.notes IS 'Mine'; "
        "CREATE VIEW named AS SELECT name FROM documents; CREATE MACRO twice(n) AS 2 * n"
    )
    Path("a.duckdb").chmod(0o600)
    with wordstats.open("a.duckdb", write=True) as second_handle:
        interviews.remove("name = 'Wroclawska'")
        assert second_handle.contents.documents == 2
    assert interviews.sql("SELECT note, twice(id) FROM mine.notes").rows() == [("keep", 2)]
    assert interviews.sql("FROM named")["name"].to_list() == ["Ana", "Cem"]
    assert_same_corpus(interviews, counted(INTERVIEWS[[0, 2]]))
    interviews.close()
    assert (in_bytes("a.duckdb"), files_here()) == ([], ["a.duckdb"])
    assert sys.platform == "win32" or Path("a.duckdb").stat().st_mode & 0o077 == 0


def test_a_name_that_gives_way_to_a_pseudonym_is_gone_too(interviews):
    interviews.set_metadata(pl.DataFrame({"doc_id": [1], "name": ["Speaker 2"]}))
    interviews.close()
    assert in_bytes("a.duckdb", ["Wroclawska", "embezzled"]) == ["embezzled"]


def test_a_removal_that_cannot_write_its_file_changes_nothing(interviews, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Runner, "copy_database", full)
    with pytest.raises(wordstats.ResourceError, match="ran out of space"):
        interviews.remove("doc_id = 1")
    assert_same_corpus(interviews, counted(INTERVIEWS))
    interviews.close()
    assert files_here() == ["a.duckdb"]


@pytest.mark.parametrize(("moment", "left"), [("before", 3), ("after", 2)])
def test_a_removal_that_is_killed_at_its_rename_is_all_or_nothing(interviews, moment, left):
    interviews.close()
    killed = f"""
import os, pathlib, wordstats
rename = pathlib.Path.replace
def dying(draft, target):
    if {moment == "after"}:
        rename(draft, target)
    os._exit(9)
pathlib.Path.replace = dying
wordstats.open("a.duckdb", write=True).remove("doc_id = 1")
"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    with wordstats.open("a.duckdb", write=True) as corpus:
        assert corpus.contents.documents == left and corpus.check().is_empty()
    assert files_here() == ["a.duckdb"] and bool(in_bytes("a.duckdb")) == (left == 3)


def test_a_removal_loses_nothing_that_another_connection_writes(interviews, monkeypatch):
    with duckdb.connect("a.duckdb"), pytest.raises(wordstats.CorpusFileError, match="connection"):
        interviews.remove("doc_id = 1")
    copy = Runner.copy_database

    def meanwhile(*arguments):
        interviews.sql("CREATE TABLE notes AS SELECT 7 AS n")
        copy(*arguments)

    monkeypatch.setattr(Runner, "copy_database", meanwhile)
    with pytest.raises(wordstats.CorpusFileError, match="meanwhile"):
        interviews.remove("doc_id = 1")
    assert (interviews.sql("FROM notes").item(), interviews.contents.documents) == (7, 3)


def test_other_threads_go_on_asking_through_a_removal(interviews):
    counts, is_over = [], threading.Event()

    def ask():
        while not is_over.is_set():
            counts.append(len(interviews.concordance("harvest")))
        counts.append(interviews.sql("SELECT count(*) FROM tokens WHERE word = 'harvest'").item())

    readers = [threading.Thread(target=ask) for _ in range(2)]
    for reader in readers:
        reader.start()
    interviews.remove("doc_id = 1")
    is_over.set()
    for reader in readers:
        reader.join()
    assert set(counts) == {1, 2} and counts[-2:] == [1, 1]


def test_a_sheet_of_an_earlier_build_is_joined_by_path():
    files = [write("emma.txt", "a ball"), write("kim.txt", "a lama")]
    sheet = (
        counted(files).sql("FROM documents").with_columns(author=pl.Series(["Austen", "Kipling"]))
    )
    corpus = counted(files[::-1])
    corpus.set_metadata(sheet)
    assert mapping(corpus, "SELECT source_path, author FROM documents") == {
        "emma.txt": "Austen",
        "kim.txt": "Kipling",
    }
    with pytest.raises(wordstats.SourceError, match="another build"):
        corpus.remove(sheet[:1])


@pytest.mark.parametrize("witness", ["token_count", "name"])
def test_a_sheet_of_rows_that_have_moved_is_refused(interviews, witness):
    earlier = counted(INTERVIEWS[[1, 0, 2]]).sql(f"SELECT doc_id, {witness} FROM documents")
    with pytest.raises(wordstats.SourceError, match=f"'{witness}' name different documents"):
        interviews.set_metadata(earlier.with_columns(age=30))
    assert "age" not in interviews.sql("FROM documents")


def test_names_that_differ_only_as_typed_are_one():
    authors = ["Conrad", "Conrad ", "Bronte\u0308", "Bront\u00eb"]
    corpus = counted(pl.DataFrame({"text": ["war is war"] * 4, "author": authors}))
    corpus.set_metadata(pl.DataFrame({"author": [" Conrad"], "born": [1857]}), on="author")
    assert mapping(corpus, "SELECT author, sum(born) FROM documents GROUP BY ALL") == {
        "Conrad": 2 * 1857,
        "Brontë": None,
    }
    with pytest.raises(wordstats.SourceError, match="Spell it 'author'"):
        corpus.set_metadata(pl.DataFrame({"doc_id": [0], "Author": ["Ford"]}))
    found = corpus.frequency({"WAR": ["war"], "war ": ["is"]}, across=False)
    assert found["word", "frequency"].rows() == [("WAR", 12)]
    listed = write("lists.csv", "category,word\nWAR,army\nwar,navy\nfood,bread\n")
    assert wordstats.dictionary(listed) == {"WAR": ["army", "navy"], "food": ["bread"]}


WORK = {
    "metadata": lambda c: c.set_metadata(pl.DataFrame({"doc_id": [0], "age": [30]})),
    "metadata by SQL": lambda c: c.sql("UPDATE documents SET name = 'Anna' WHERE doc_id = 0"),
    "a table": lambda c: c.sql("CREATE TABLE samples_of_mine AS SELECT 1 AS n"),
    "a macro": lambda c: c.sql("CREATE MACRO twice(n) AS 2 * n"),
    "labels": lambda c: c.label("x", pl.DataFrame({"line": ["d0:4-11"], "label": ["crop"]})),
}


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_a_new_build_sets_a_corpus_with_work_aside_and_a_script_can_run_again(interviews, work):
    interviews.close()
    for _ in range(2):
        with wordstats.open("a.duckdb", write=True) as corpus:
            work(corpus)
            before = corpus.sql("FROM documents"), corpus.sql("FROM labels")
        with pytest.warns(wordstats.WordstatsWarning, match=r"kept as a-old-\w+\.duckdb"):
            counted(INTERVIEWS, path="a.duckdb", overwrite=True).close()
    (aside,) = Path().glob("a-old-*")
    with wordstats.open(aside) as old:
        assert old.sql("FROM documents").equals(before[0]) and old.sql("FROM labels").equals(
            before[1]
        )


def test_a_corpus_without_work_is_just_replaced(interviews):
    interviews.update(window=2, tokenizer="whitespace")
    counted(KINGS, path="a.duckdb", overwrite=True).close()
    assert files_here() == ["a.duckdb"]


@pytest.mark.parametrize("source", [KINGS, INTERVIEWS], ids=["file", "frame"])
def test_a_build_that_is_refused_its_name_is_kept(interviews, monkeypatch, capsys, source):
    def refused(*_):
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(wordstats.CorpusFileError) as raised:
        patch.setattr(Path, "replace", refused)
        counted(source, path="a.duckdb", overwrite=True)
    (draft,) = Path().glob("*/corpus.duckdb")
    assert str(draft) in raised.value.__notes__[0]
    with wordstats.open(draft) as kept:
        assert_same_corpus(kept, counted(source))
    with counted(source, path="a.duckdb", overwrite=True, progress=True) as corpus:
        assert_same_corpus(corpus, counted(source))
    assert ("Counting pairs" in capsys.readouterr().err) == (source is INTERVIEWS)
    assert files_here() == ["a.duckdb"]


@pytest.mark.parametrize("across", [None, "Name"])
def test_a_deposit_has_no_column_that_names_the_respondents(across):
    people = {"Name": ["Zed Quarles", "Bo"], "contact": [None, "bo@example.org"], "Phone": [5, 6]}
    table = pl.DataFrame({"text": ["a b", "a c"], **people, "filename": ["x", "y"]})
    with pytest.warns(wordstats.WordstatsWarning, match="may name people: .*'Phone', 'contact'"):
        copy = counted(table, across=across).subset("true", "copy.duckdb", keep_text="counts")
    assert copy.documents().columns[3:] == ["Name", "filename"][across is None :]
    copy.close()
    assert b"example.org" not in Path("copy.duckdb").read_bytes()


@pytest.mark.parametrize("way", ["build", "subset"])
def test_a_small_corpus_without_its_text_gives_none_of_it_away(tmp_path, way):
    remark = "I told nobody that the mayor had taken the money for himself"
    texts = ["the cat sat " * 5 + "zebras yodel xylophones weekly", "the cat sat"]
    table = pl.DataFrame(
        {"text": texts, "remark": [remark, "No more to say on this"], "age": [3, 4]}
    )
    for name, row in (("a", table[:1]), ("b", table[1:])):
        row.write_parquet(write(f"private/{name}/answers.parquet", ""))
    with pytest.warns(wordstats.WordstatsWarning) as said:
        if way == "build":
            corpus = counted(tmp_path / "private", path="shared.duckdb", keep_text=False)
        else:
            corpus = counted(tmp_path / "private").subset("true", "shared.duckdb", keep_text=False)
    assert "running text: 'remark'" in str(said[0].message) and "'age'" in str(said[1].message)
    assert set(corpus.sql("FROM pairs")["left_word"]) == {"the", "cat", "sat"}
    rare = corpus.sql("FROM vocabulary WHERE NOT kept ORDER BY word_id")["word"].to_list()
    assert rare == ["weekly", "xylophones", "yodel", "zebras"]
    assert corpus.sql("SELECT source_path, age FROM documents").rows() == [
        ("a/answers.parquet", 3),
        ("b/answers.parquet", 4),
    ]
    corpus.close()
    assert in_bytes("shared.duckdb", ["mayor", "private", tmp_path.name]) == []


@only_warnings(REPEATS, "moved to the copies")
def test_a_duplicates_labels_move_to_the_copy_that_stays():
    story = " ".join(f"w{n}" for n in range(60)).replace("w30", "bridge")
    corpus = counted([story, "a bridge", story, "Reprinted: " + story])
    labels = corpus.concordance("bridge", sample=9).filter(pl.col("doc_id") > 1)
    corpus.label("exact", labels.filter(doc_id=2).with_columns(label=pl.lit("road")))
    corpus.label("near", labels.filter(doc_id=3).with_columns(label=pl.lit("rail")))
    corpus.remove(corpus.duplicates())
    line = f"d0:{story.index('bridge')}-{story.index('bridge') + 6}"
    assert corpus.sql("SELECT name, line, label FROM labels ORDER BY name").rows() == [
        ("exact", line, "road"),
        ("near", line, "rail"),
    ]
    assert corpus.samples()["lines"].to_list() == [1, 1]


def test_labels_that_no_copy_can_take_over_stop_a_removal(cli):
    counted(["the old war", "the old war", "a new war"], path="a.duckdb").close()
    sheet = write("a.csv", "line,label\nd0:8-11,yes\nd1:8-11,no\nd2:6-9,yes\n")
    cli("label", "a.duckdb", "wars", sheet)
    for doc_id, line in ((1, "d1:8-11"), (2, "d2:6-9")):
        refusal = cli("remove", "a.duckdb", f"doc_id = {doc_id}", code=1).output
        assert line in refusal and "--drop-labels" in refusal
    cli("remove", "a.duckdb", "doc_id > 0", "--drop-labels")
    with wordstats.open("a.duckdb") as corpus:
        assert corpus.sql("SELECT line, label FROM labels").rows() == [("d0:8-11", "yes")]


def test_rows_of_an_earlier_build_remove_and_overwrite_nobody():
    texts = ["one and the same long answer"] * 2 + ["quite another long answer here"]
    answers = pl.DataFrame({"text": texts, "id": ["r1", "r2", "r3"]})
    earlier, corpus = counted(answers), counted(answers[[0, 2, 1]])
    for stale in (earlier.duplicates(), earlier.sql("FROM documents WHERE id = 'r2'").to_pandas()):
        with pytest.raises(wordstats.SourceError, match="another build"):
            corpus.remove(stale)
    row = earlier.sql("SELECT doc_id, source_path, id, 33 AS age FROM documents WHERE id = 'r2'")
    with pytest.raises(wordstats.SourceError, match="another build"):
        corpus.set_metadata(row)


def test_a_label_never_moves_out_of_its_samples_documents():
    corpus = counted(pl.DataFrame({"text": ["one and the same war"] * 2, "party": ["a", "b"]}))
    sheet = corpus.concordance("war", where="party = 'b'", sample=1)
    corpus.label("x", sheet.with_columns(label="party"))
    with pytest.raises(wordstats.CorpusFileError, match="no copy can take over"):
        corpus.remove(corpus.duplicates())


def test_two_handles_can_remove_at_once(interviews):
    with wordstats.open("a.duckdb", write=True) as other, ThreadPoolExecutor() as pool:
        list(pool.map(wordstats.Corpus.remove, (interviews, other), ("doc_id = 0", "doc_id = 1")))
    assert interviews.sql("FROM documents")["name"].to_list() == ["Cem"]


def test_sources_that_are_changed_by_sql_count_at_once():
    corpus = counted(
        pl.DataFrame({"text": [f"a b{n}" for n in range(6)], "author": list("uvwxyz")})
    )
    assert corpus.frequency("a")["sources"][0] == 6
    corpus.sql("UPDATE documents SET author = 'u' WHERE author = 'v'")
    assert corpus.frequency("a")["sources"][0] == 5
