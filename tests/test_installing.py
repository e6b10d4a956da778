"""Other environments: a fresh install of wordstats, and an old DuckDB without it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordstats
from tests.helpers import KINGS, RELATIONS, ROOT, TEXT_RELATIONS

UV = [sys.executable, "-m", "uv", "--quiet"]
OLD_READER = """
import duckdb, json, sys
assert duckdb.__version__.startswith("1.4.")
opened = duckdb.connect("kings.duckdb", read_only=True)
attached = duckdb.connect()
attached.execute("ATTACH 'copy.duckdb' AS other (READ_ONLY)")
attached.execute("ATTACH 'decoy.duckdb' AS decoy (READ_ONLY); USE decoy")
print(json.dumps([
    {name: db.execute(f"FROM {prefix}{name} ORDER BY ALL").fetchall() for name in sys.argv[1:]}
    for db, prefix in [(opened, ""), (attached, "other.")]
]))
"""


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def environment_with(requirement):
    run(*UV, "venv", "--python", sys.executable, "environment")
    run(*UV, "pip", "install", "--python", "environment", requirement)
    return Path("environment/bin")


@pytest.mark.parametrize("keep_text", [True, False])
def test_duckdb_1_4_reads_every_relation_opened_and_attached(keep_text):
    wordstats.build(KINGS, "kings.duckdb", keep_text=keep_text, min_count=1).close()
    wordstats.build(["a b c d"], "decoy.duckdb").close()
    names = [name for name in RELATIONS if keep_text or name not in TEXT_RELATIONS]
    with wordstats.open("kings.duckdb", write=True) as corpus:
        if keep_text:
            corpus.add(["the king rode"])
        corpus.update(window=3, weighting="linear")
        ours = {name: corpus.sql(f"FROM {name} ORDER BY ALL").rows() for name in names}
    shutil.copy("kings.duckdb", "copy.duckdb")
    python = environment_with("duckdb==1.4.*") / "python"
    for theirs in json.loads(run(python, "-c", OLD_READER, *names)):
        for name, rows in ours.items():
            assert rows or name == "annotation_details"
            for row, their_row in zip(rows, theirs[name], strict=True):
                assert their_row == [pytest.approx(value, abs=1e-6) for value in row]


OLD_ASKER = """
import duckdb, json, sys
db = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([db.execute(line).fetchall() for line in sys.argv[2:]]))
"""


def test_duckdb_1_4_gives_the_same_answers_from_the_macros(speeches):
    lines = [
        *speeches.sql("FROM examples WHERE contains(sql, '(')")["sql"],
        "FROM concordance('of the * wor?d', near := 'free', among := 'year < 1990')",
        "FROM collocates('the world', group_by := 'party', across := 'president', k := 5)",
        "FROM lines WHERE word = 'tariff' ORDER BY ALL",
        "SELECT estimate_pmi('war', 'peace')",
    ]
    python = environment_with("duckdb==1.4.*") / "python"
    answers = json.loads(run(python, "-c", OLD_ASKER, speeches.path, *lines))
    for line, theirs in zip(lines, answers, strict=True):
        assert theirs == [pytest.approx(list(row), abs=1e-5) for row in speeches.sql(line).rows()]


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_outside_the_checkout_builds_and_queries(route):
    copy = Path("copy").resolve()
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "output", "__pycache__"))
    if route == "wheel":
        run(*UV, "build", copy, "--out-dir", "dist")
        requirement = str(next(Path("dist").glob("*.whl")))
    else:
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            run(*git, *arguments)
        requirement = f"git+{copy.as_uri()}"
    command = environment_with(requirement) / "wordstats"
    shutil.rmtree(copy)
    run(command, "build", KINGS, "-o", "k.duckdb")
    assert "queen" in run(command, "most-similar", "k.duckdb", "king", "-k", "1")
    run(command, "report", "k.duckdb", "king", "-o", "k.html")
    run(command, "check", "k.duckdb")
