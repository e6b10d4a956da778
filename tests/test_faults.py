"""Real processes that are killed, starved or locked out."""

import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

import wordstats
from tests.helpers import COMMAND, KINGS, assert_same_corpus, counted, write
from wordstats.building.steps import STEPS

# Stops inside the stage named on the command line, once that stage has done its work.
STALLING = """
import sys, time
from wordstats.building import progress
from wordstats.cli import main
stage, finish = sys.argv.pop(1), progress.Progress.finish
def stall(self):
    if self._stage == stage:
        print("stalled", flush=True)
        time.sleep(60)
    finish(self)
progress.Progress.finish = stall
main()
"""
STAGES = [step.doing for step in STEPS]


def stalled(stage, *arguments):
    command = [sys.executable, "-c", STALLING, stage, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "stalled\n", process.communicate()
    return process


def files_here():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture
def long_text(addresses):
    return write("long.txt", "\n".join(addresses["text"]))


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("stage", ["Reading", "Counting pairs", "Computing the SVD"])
def test_an_interrupted_build_leaves_only_its_finished_stages_and_says_so(long_text, sign, stage):
    command = [*COMMAND, "build", long_text, "-o", "a.duckdb", "--window", "40"]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    next(line for line in process.stderr if stage in line)
    process.send_signal(sign)
    said = process.communicate()[1]
    assert ("Traceback" in said, process.returncode) == (False, 130)
    # The signal may come a stage late.
    left = [name for name in files_here() if name != "long.txt"]
    assert left == ["a.duckdb.wordstats-unfinished"] * ("same build again" in said)
    assert left or stage == "Reading"


def test_a_running_build_is_not_cleared_by_another():
    process = stalled(STAGES[2], "build", KINGS, "-o", "slow.duckdb")
    running = files_here()
    counted(KINGS, path="quick.duckdb").close()
    process.kill()
    process.communicate()
    assert files_here() == sorted([*running, "quick.duckdb"])


@pytest.mark.parametrize("stage", [STAGES[0], STAGES[3], STAGES[5], STAGES[6]])
@pytest.mark.parametrize(
    "change", [("add", "more.txt"), ("remove", "doc_id = 0"), ("update", "--no-lowercase")]
)
def test_a_killed_change_changes_nothing(stage, change):
    texts = [*KINGS.read_text().splitlines(), "The Queen"]
    wordstats.build(texts, "a.duckdb").close()
    write("more.txt", "the king rode a horse")
    process = stalled(stage, change[0], "a.duckdb", change[1])
    process.kill()
    process.communicate()
    with wordstats.open("a.duckdb", write=True) as corpus:
        assert_same_corpus(corpus, wordstats.build(texts))
    assert files_here() == ["a.duckdb", "more.txt"]


@pytest.mark.parametrize(
    ("arguments", "room"),
    [
        (["build", "long.txt", "--overwrite", "-o"], 10_000),
        (["build", "long.txt", "--overwrite", "-o"], 6_000_000),
        (["add", "kings.duckdb"], 6_000_000),
    ],
)
def test_a_full_disk(kings_file, kings, long_text, arguments, room):
    def shrink_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    last = "long.txt" if arguments[0] == "add" else "kings.duckdb"
    result = subprocess.run(
        [*COMMAND, *arguments, last], capture_output=True, text=True, preexec_fn=shrink_the_disk
    )
    assert (result.returncode, "ran out of space" in result.stderr) == (1, True), result.stderr
    with wordstats.open(kings_file, write=True) as corpus:
        assert_same_corpus(corpus, kings)
    assert [name for name in files_here() if "unfinished" not in name] == [
        "kings.duckdb",
        "long.txt",
    ]


def test_running_out_of_memory(kings_file, addresses):
    before = kings_file.read_bytes()
    with pytest.raises(wordstats.ResourceError, match=r"Memory ran out.*`memory_limit`"):
        counted(addresses, path=kings_file, overwrite=True, memory_limit="32MB", window=50)
    assert (kings_file.read_bytes(), files_here()) == (before, ["kings.duckdb"])


def test_an_svd_too_large_for_the_limit_is_refused_before_pairing(addresses):
    progress = wordstats.Progress(False)
    with pytest.raises(wordstats.ResourceError, match=r"SVD.*needs about.*MB.*`dimensions`"):
        wordstats.build(addresses, memory_limit="200MB", dimensions=4000, progress=progress)
    assert list(progress.seconds) == [STAGES[0]]


def test_a_low_memory_limit_changes_no_count(addresses):
    query = "SELECT count(*), sum(count), sum(hash(word, context, count)) FROM cooccurrence"
    tight = counted(addresses, path="a.duckdb", memory_limit="150MB", window=15).sql(query)
    assert tight.equals(counted(addresses, window=15).sql(query))


def test_a_single_line_of_100_mb():
    write("line.txt", "alpha beta gamma delta epsilon zeta eta theta iot " * 2_000_000)
    with counted("line.txt", path="line.duckdb", window=2, progress=False) as corpus:
        info = corpus.info()
    assert (info["segments"], info["tokens"], info["pairs"]) == (1, 18_000_000, 35_999_997)


def test_a_file_is_replaced_only_when_asked(kings_file):
    old = wordstats.open(kings_file)
    with pytest.raises(wordstats.CorpusFileError, match="overwrite"):
        wordstats.build(["x y"], kings_file)
    assert "king" in old
    assert "x" in wordstats.build(["x y"], kings_file, overwrite=True)
    with pytest.raises(wordstats.CorpusFileError, match="replaced"):
        old.info()


def test_a_stale_log_does_not_reach_the_new_file(kings_file):
    script = "import duckdb, os; c = duckdb.connect('kings.duckdb'); "
    script += "c.execute('DELETE FROM blend_vectors'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert "kings.duckdb.wal" in files_here()
    assert wordstats.build(KINGS, kings_file, overwrite=True).info()["vectors"] == 26
    assert files_here() == ["kings.duckdb"]


def test_a_connection_to_the_replaced_file_cannot_mislead(kings_file):
    with (
        duckdb.connect(kings_file, read_only=True),
        pytest.raises(wordstats.CorpusFileError, match="old one"),
    ):
        wordstats.build(["x y"], kings_file, overwrite=True)
    assert "x" in wordstats.open(kings_file)


def test_a_file_held_by_a_db_browser(kings_file):
    with duckdb.connect(kings_file):
        for arguments in (["info", kings_file], ["build", KINGS, "-o", kings_file, "--overwrite"]):
            result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
            assert (result.returncode, "DB browser" in result.stderr) == (1, True)


def test_many_readers(kings_file, kings):
    corpus = wordstats.open(kings_file)
    others = [subprocess.Popen([*COMMAND, "check", kings_file]) for _ in range(2)]

    def ask(source):
        return (
            source.most_similar("king").rows(),
            source.concordance("king", where="doc_id = 0").rows(),
            source.sql("SELECT sum(count) FROM cooccurrence").item(),
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, [corpus] * 40)) == [ask(kings)] * 40
    assert [process.wait() for process in others] == [0, 0]
    with pytest.raises(wordstats.CorpusFileError, match="close"):
        wordstats.open(kings_file, write=True)


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_a_closed_pipe_is_quiet(kings_file, style):
    command = [*COMMAND, "sql", kings_file, "FROM range(200000)", "--format", style]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    "name", ["it's; [a] {b}?x=1.duckdb", "vocabulary.db", "temp.duckdb", "a.csv"]
)
def test_any_file_name_will_do(name):
    wordstats.build(KINGS, name).close()
    with wordstats.open(name, write=True) as corpus:
        corpus.add(["the king rode"])
        assert corpus.check().is_empty()


def test_parsers_end_when_their_build_is_killed(english_model, long_text):
    import psutil

    command = [*COMMAND, "build", long_text, "-o", "a.duckdb", "--annotate", english_model]
    build = psutil.Popen([*command, "--threads", "2"], stderr=subprocess.DEVNULL)
    busy = []
    while len(busy) < 2:
        assert build.poll() is None
        time.sleep(0.2)
        busy = [child for child in build.children() if child.cpu_times().user > 2]
    build.kill()
    for _ in range(300):
        # Nothing may be there to reap them.
        if not (busy := [p for p in busy if p.is_running() and p.status() != "zombie"]):
            break
        time.sleep(0.1)
    assert busy == []
