"""One file among several handles, processes and machines."""

import datetime
import os
import subprocess
import sys

import duckdb
import polars as pl
import pytest

import wordstats
from tests.helpers import COMMAND, KINGS, counted, write

LIMITS = "SELECT current_setting('threads'), current_setting('memory_limit')"


def test_opening_a_file_does_not_drop_the_lock_of_another_connection(kings_file):
    with duckdb.connect(kings_file):
        wordstats.open(kings_file, write=True).close()
        with pytest.raises(wordstats.CorpusFileError):
            wordstats.open(kings_file)
        command = [*COMMAND, "add", kings_file, write("more.txt", "a b")]
        assert "locked" in subprocess.run(command, capture_output=True, text=True).stderr


def test_a_second_handle_leaves_the_limits_of_the_first(kings_file):
    first = wordstats.open(kings_file, threads=1, memory_limit="1GB")
    before = first.sql(LIMITS).row(0)
    wordstats.open(kings_file)
    with pytest.warns(wordstats.WordstatsWarning, match="already open with threads=1"):
        wordstats.open(kings_file, threads=2)
    assert first.sql(LIMITS).row(0) == before
    assert before[0] == 1


def test_threads_follow_the_cores_that_the_process_may_use(kings_file, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    assert wordstats.open(kings_file).sql(LIMITS).row(0)[0] == pl.thread_pool_size() < 64


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Chicago"])
def test_zoned_times_are_grouped_in_utc_on_every_machine(zone):
    when = pl.Series([datetime.datetime(2020, 1, 1, 0, 30)]).dt.replace_time_zone("Europe/Berlin")
    counted(pl.DataFrame({"text": ["a b"], "t": when}), path="a.duckdb").close()
    script = "import wordstats; c = wordstats.open('a.duckdb'); "
    script += (
        "print(c.frequency('a', 'year(t)')[0, 1], c.sql('SELECT year(t) FROM documents').item())"
    )
    said = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "TZ": zone})
    assert said.split() == [b"2019", b"2019"]


def test_a_folder_with_a_question_mark():
    folder = write("why?/a.txt", "a b").parent
    with pytest.raises(wordstats.CorpusFileError, match=r"because of the \?.*moved there"):
        counted(folder, path=folder / "a.duckdb")
    counted(folder, path="a.duckdb").close()
    os.rename("a.duckdb", folder / "a.duckdb")
    assert "a" in wordstats.open(folder / "a.duckdb")


def test_a_name_that_is_too_long(kings):
    name = "n" * 300
    for use in (
        lambda: wordstats.build(KINGS, f"{name}.duckdb"),
        lambda: wordstats.open(name),
        lambda: kings.export(f"{name}.vec"),
        lambda: kings.report("king", f"{name}.html"),
    ):
        with pytest.raises(wordstats.CorpusFileError, match="shorter name"):
            use()


@pytest.mark.parametrize("size", [5_000, 300_000])
def test_a_truncated_corpus_has_a_cure_that_works(kings_file, size):
    os.truncate(kings_file, size)
    with pytest.raises(wordstats.CorpusFileError, match=r"damaged.*delete it"):
        wordstats.build(KINGS, kings_file, overwrite=True)
    kings_file.unlink()
    assert "king" in wordstats.build(KINGS, kings_file, overwrite=True)


def test_an_sqlite_file_is_not_a_corpus():
    import sqlite3

    sqlite3.connect("a.db").execute("CREATE TABLE t (n)").connection.close()
    with pytest.raises(wordstats.CorpusFileError, match="not a wordstats corpus"):
        wordstats.open("a.db")
