"""A build that was stopped goes on, unless what it would give has changed."""

import shutil
from collections import namedtuple
from pathlib import Path

import duckdb
import pytest

import wordstats
from tests.helpers import KINGS, assert_same_corpus, counted, write
from tests.test_faults import files_here, stalled
from wordstats.building import forecast

READING, COUNTING, INDEXING = "Reading and tokenising", "Counting pairs", "Indexing"
SVD, MODEL, BLEND = "Computing the SVD", "Fitting the PMI model", "Blending the vectors"


class StoppedAt(wordstats.Progress):
    def __init__(self, stage):
        super().__init__(show=False)
        self.last = stage

    def start(self, stage):
        if stage == self.last:
            raise KeyboardInterrupt
        super().start(stage)


def interrupt(stage, *arguments, **keywords):
    with pytest.raises(KeyboardInterrupt):
        wordstats.build(*arguments, **keywords, progress=StoppedAt(stage))


def first_stage(*arguments, **keywords):
    """Of a build that runs to its end."""
    progress = wordstats.Progress(False)
    wordstats.build(*arguments, **keywords, progress=progress).close()
    return next((stage for stage in progress.seconds if stage != "Storing pairs"), None)


@pytest.mark.parametrize(
    ("killed_after", "resumed_at", "keep_text"),
    [
        # A step that does not end its stage is not saved.
        (READING, READING, True),
        (COUNTING, COUNTING, True),
        (INDEXING, SVD, True),
        (MODEL, BLEND, True),
        (BLEND, None, True),
        ("Choosing the vocabulary", READING, False),
        ("Storing pairs", COUNTING, False),
    ],
)
def test_a_killed_build_goes_on_and_equals_an_unbroken_one(
    kings_file, killed_after, resumed_at, keep_text
):
    before, flag = kings_file.read_bytes(), "--keep-text" if keep_text else "--no-keep-text"
    process = stalled(
        killed_after, "build", KINGS, "-o", kings_file, "--overwrite", "--window", 2, flag
    )
    process.kill()
    process.communicate()
    assert kings_file.read_bytes() == before
    counted(KINGS, path="other.duckdb").close()
    assert first_stage(KINGS, kings_file, True, window=2, keep_text=keep_text) == resumed_at
    assert files_here() == ["kings.duckdb", "other.duckdb"]
    unbroken = wordstats.build(KINGS, window=2, keep_text=keep_text)
    with wordstats.open(kings_file) as corpus:
        assert_same_corpus(corpus, unbroken)
        assert corpus.sql("SHOW TABLES").equals(unbroken.sql("SHOW TABLES"))


@pytest.mark.parametrize(
    ("change", "arguments", "resumed_at"),
    [
        (None, {}, MODEL),
        (("texts/a.txt", "the king rode a mule!"), {}, READING),
        (("texts/c.txt", "one more"), {}, READING),
        (("years.csv", "file,year\na,1\nb,3\n"), {}, READING),
        (("a.duckdb.wordstats-unfinished/corpus.duckdb", "damaged"), {}, READING),
        (None, {"window": 2}, READING),
        (None, {"encoding": "cp1252"}, READING),
        (None, {"memory_limit": "1GB"}, SVD),
    ],
)
def test_what_has_changed_decides_where_it_goes_on(change, arguments, resumed_at):
    write("texts/a.txt", "the king rode a horse")
    write("texts/b.txt", KINGS.read_text())
    write("years.csv", "file,year\na,1\nb,2\n")
    interrupt(MODEL, "texts", "a.duckdb", metadata="years.csv")
    if change:
        write(*change)
    assert first_stage("texts", "a.duckdb", metadata="years.csv", **arguments) == resumed_at
    with wordstats.open("a.duckdb") as corpus:
        assert_same_corpus(corpus, wordstats.build("texts", metadata="years.csv", **arguments))


def test_a_file_that_was_left_out_is_named_again():
    write("a.txt", KINGS.read_text())
    write("broken.txt", b"caf\xe9 au lait")
    with pytest.warns(wordstats.WordstatsWarning, match="broken.txt"):
        interrupt(SVD, ".", "a.duckdb", on_error="skip")
    with pytest.warns(wordstats.WordstatsWarning) as said:
        assert first_stage(".", "a.duckdb", on_error="skip") == SVD
    assert ["broken.txt" in str(warning.message) for warning in said] == [True]


def test_a_draft_is_private_and_ends_with_the_mode_of_the_file_it_replaces(kings_file):
    kings_file.chmod(0o400)
    interrupt(SVD, KINGS, kings_file, True)
    assert Path(f"{kings_file}.wordstats-unfinished").stat().st_mode & 0o777 == 0o700
    assert first_stage(KINGS, kings_file, True) == SVD
    assert kings_file.stat().st_mode & 0o777 == 0o400


def test_a_person_is_told_of_an_unfinished_build_and_of_its_end(cli):
    write("a.txt", KINGS.read_text())
    interrupt(SVD, "a.txt", "why?.duckdb")
    assert "has not finished" in cli("info", "why?.duckdb", code=1).stderr
    # As a shell's * would, this names the unfinished build too.
    assert "Going on" in cli("build", *files_here(), "-o", "why?.duckdb").stderr
    interrupt(SVD, "a.txt", "b.duckdb")
    assert "Starting afresh" in cli("build", "a.txt", "-o", "b.duckdb", "--window", 2).stderr
    assert "afresh" not in cli("build", "a.txt", "-o", "c.duckdb").stderr


def test_another_source_leaves_no_copy_of_the_unfinished_text():
    interrupt(SVD, KINGS, "a.duckdb")
    wordstats.build(["x y"], "a.duckdb").close()
    assert files_here() == ["a.duckdb"]


def test_a_whole_build_is_kept_if_its_name_is_in_use_at_the_end(kings_file):
    class OpensTheOldFile(wordstats.Progress):
        def start(self, stage):
            self.browser = duckdb.connect(kings_file)

    progress = OpensTheOldFile(False)
    with pytest.raises(wordstats.CorpusFileError, match="same build again"):
        wordstats.build(KINGS, kings_file, True, window=2, progress=progress)
    progress.browser.close()
    again = wordstats.Progress(False)
    assert wordstats.build(KINGS, kings_file, True, window=2, progress=again).settings.window == 2
    assert not again.seconds


def test_two_builds_of_one_name_do_not_share_a_draft():
    process = stalled(INDEXING, "build", KINGS, "-o", "a.duckdb")
    try:
        assert first_stage(KINGS, "a.duckdb") == READING
        assert Path("a.duckdb.wordstats-unfinished").exists()
    finally:
        process.kill()
        process.communicate()


@pytest.fixture
def eight_files(addresses, monkeypatch):
    """Of 4 MB each, which are judged by their first batch."""
    monkeypatch.setattr(forecast, "_SAMPLE_TOKENS", 1000)
    for number in range(8):
        write(f"texts/{number}.txt", "\n".join(addresses["text"]) * 2)


def with_free_bytes(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(free))


@pytest.mark.usefixtures("eight_files")
def test_a_disk_that_is_plainly_too_small_is_refused_at_once(monkeypatch):
    shares = []
    monkeypatch.setattr(wordstats.Progress, "advance", lambda _, share: shares.append(share or 0))
    with_free_bytes(monkeypatch, 20_000_000)
    with pytest.raises(
        wordstats.ResourceError, match=r"needs about \d+ MB of disk.*20 MB are free"
    ):
        wordstats.build("texts", "a.duckdb")
    assert max(shares) < 0.5
    assert files_here() == ["texts"]


def test_a_corpus_in_memory_needs_no_disk(monkeypatch):
    with_free_bytes(monkeypatch, 0)
    assert "king" in counted(KINGS)


@pytest.mark.usefixtures("eight_files")
def test_a_long_build_says_early_how_much_text_there_is(monkeypatch, speeches):
    monkeypatch.setattr(forecast, "_SECONDS_WORTH_TELLING", 0)

    def stop_once_told(_, message):
        raise KeyboardInterrupt(message)

    monkeypatch.setattr(wordstats.Progress, "say", stop_once_told)
    with pytest.raises(KeyboardInterrupt, match=r"Expect about .*a file of \d+ MB") as told:
        wordstats.build("texts", "a.duckdb")
    millions = float(str(told.value).split()[3])
    assert millions == pytest.approx(16 * speeches.info()["tokens"] / 1e6, rel=0.1)
