import csv
import inspect
import io
import json
import os
import re
import subprocess
import sys
import types

import click
import pytest

import wordstats
from tests.helpers import KINGS, ROOT, write
from wordstats.cli import main


def test_every_method_is_a_documented_command(cli):
    methods = {name for name, _ in inspect.getmembers(wordstats.Corpus) if name[0] != "_"}
    of_a_running_program = {"close", "closed", "connection", "contents", "interrupt", "path"}
    as_options = {"show_sql", "table"}
    commands = {name.replace("_", "-") for name in methods - of_a_running_program - as_options}
    commands |= {"build", "contains"}
    assert commands == set(main.list_commands(None))
    assert commands <= set(re.split(r"[,\s]+", cli("--help").stdout))
    assert all(main.get_command(None, name) for name in commands)
    assert commands == main.commands.keys()
    manual = (ROOT / "docs" / "reference.md").read_text()
    for name, command in main.commands.items():
        assert command.help
        assert f"`wordstats {name} " in manual


def test_the_overview_loads_no_library_and_the_names_load_in_any_order(kings_file):
    script = f"""
import sys, wordstats
from wordstats.cli import main
main(["--help"], standalone_mode=False)
assert not {{"polars", "duckdb", "numpy"}} & set(sys.modules)
wordstats.open({str(kings_file)!r})
assert all(callable(getattr(wordstats, name)) for name in set(wordstats.__all__) - {{"spark"}})
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


def test_every_setting_is_a_documented_flag(cli):
    manual, usage = (
        (ROOT / "docs" / "settings.md").read_text("utf-8"),
        cli("build", "--help").stdout,
    )
    for name in wordstats.Settings().as_dict():
        assert f"--{name.replace('_', '-')}" in usage
        assert f"`{name}`" in manual


def test_a_build_says_what_it_counted_dropped_and_what_to_try(cli):
    result = cli("build", KINGS, "-o", "k.duckdb", "--min-count", 2, "--stop-words", "the,a")
    assert result.stdout == ""
    for said in (
        "[3/8] Counting pairs",
        "62 tokens",
        "Dropped 11 words",
        "wordstats most-similar k.duckdb",
    ):
        assert said in result.stderr


def test_version_and_exit_codes(cli, kings_file):
    assert cli("--version").stdout == f"wordstats {wordstats.__version__}\n"
    assert "Did you mean 'king'" in cli("vector", kings_file, "kingg", code=1).stderr
    assert "already exists" in cli("build", KINGS, "-o", kings_file, code=1).stderr
    assert "--output" in cli("build", KINGS, code=2).stderr
    assert "Parser Error" in cli("sql", kings_file, "SELEC 1 2", code=1).stderr


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("most_similar", ["king"]),
        ("explain", ["king", "queen"]),
        ("analogy", ["king", "queen", "he"]),
        ("collocates", ["king"]),
        ("concordance", ["the king"]),
        ("frequency", ["king"]),
        ("find_phrases", []),
        ("search", ["golden crown"]),
        ("salient_words", ["golden crown"]),
        ("sql", ["FROM marginals ORDER BY word"]),
        ("pmi", ["king", "the"]),
        ("similarity", ["king", "queen"]),
        ("estimate_pmi", ["king", "apple"]),
        ("estimate_passage_pmi", ["the king", "an apple"]),
    ],
)
def test_a_command_prints_what_its_method_returns(cli, kings_file, method, arguments):
    expected = getattr(wordstats.open(kings_file), method)(*arguments)
    command = [method.replace("_", "-"), kings_file, *arguments, "--format"]
    printed = json.loads(cli(*command, "json").stdout)
    assert printed == (expected if isinstance(expected, float) else expected.to_dicts())
    rows = 1 if isinstance(expected, float) else len(expected)
    assert len(cli(*command, "csv").stdout.splitlines()) == rows + 1
    assert len(cli(*command, "table").stdout.splitlines()) >= rows


def test_changes_from_the_command_line(cli, kings_file):
    cli("add", kings_file, write("more.txt", "the knight rode"))
    assert cli("contains", kings_file, "knight").stdout == "true\n"
    assert "knight" in cli("keyness", kings_file, "doc_id = 1").stdout
    cli("update", kings_file, "--stop-words-file", write("stop", "knight"), "--max-words", 9)
    assert "--stop-words none" in cli("vector", kings_file, "knight", code=1).stderr
    cli("update", kings_file, "--stop-words", "none", "--max-words", "none", "--window", 2)
    cli("subset", kings_file, "doc_id = 0", "-o", "part.duckdb")
    assert "Took out 1 document." in cli("remove", kings_file, "doc_id = 1").stderr
    assert "other_neighbours" in cli("compare", kings_file, "part.duckdb", "king").stdout
    assert json.loads(cli("info", kings_file, "--format", "json").stdout)["pairs"] == 94
    assert "ok" in cli("check", kings_file).stderr


def test_word_lists_on_the_command_line(cli, kings_file):
    assert "--stop-words-file" in cli("update", kings_file, "--stop-words", KINGS, code=2).stderr
    cli("update", kings_file, "--stop-words", "english,king")
    assert [word in wordstats.open(kings_file) for word in ("the", "king", "queen")] == [0, 0, 1]


def test_types_that_polars_lacks_are_printed(cli, kings_file):
    assert "2 days" in cli("sql", kings_file, "SELECT 1 AS n, INTERVAL 2 DAY AS span").stdout


def test_an_export_never_replaces_an_input(cli):
    cli("build", write("novel.txt", KINGS.read_text()), "-o", "a.duckdb")
    assert "inputs" in cli("export", "a.duckdb", "novel.txt", "--overwrite", code=1).stderr


def test_rows_are_never_cut_unannounced(cli, kings_file):
    assert "-k all" in cli("most-similar", kings_file, "king").stderr
    assert "14 hits; the first 2" in cli("concordance", kings_file, "the", "-k", 2).stderr
    assert (
        len(cli("most-similar", kings_file, "king", "-k", "all", "--forms").stdout.splitlines())
        == 27
    )
    assert len(cli("matrix", kings_file, "--space", "counts").stdout.splitlines()) == 199


def test_text_is_neither_an_escape_nor_a_formula(cli):
    words = ["=1+1", "@sum(a)", "-2", "+x", "\x1b[2j", "\x9b2j", "\u202eabc", "[bold]'\";{}"]
    cli("build", write("a.txt", " ".join(words)), "-o", "a.duckdb", "--tokenizer", "whitespace")
    query = 'SELECT word AS "=w", -1 AS n FROM tokens ORDER BY position'
    printed = {
        s: cli("sql", "a.duckdb", query, "--format", s).stdout for s in ("table", "csv", "json")
    }
    for text in [*printed.values(), cli("vector", "a.duckdb", "\x1b[2jj", code=1).stderr]:
        assert not set(text) & set("\x1b\x9b\u202e")
    assert [row["=w"] for row in json.loads(printed["json"])] == words
    rows = list(csv.reader(io.StringIO(printed["csv"])))
    assert rows[:5] == [["'=w", "n"], *(["'" + word, "-1"] for word in words[:4])]
    assert words[-1] in cli("concordance", "a.duckdb", words[-1]).stdout


def test_fewer_than_k_rows_get_no_note(cli, kings_file):
    assert cli("most-similar", kings_file, "king", "-k", 26, "--forms").stderr == ""
    grouped = cli("collocates", kings_file, "the", "-k", 2, "--group-by", "doc_id")
    assert (len(grouped.stdout.splitlines()), "of each group" in grouped.stderr) == (4, True)


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_whole_counts_print_whole(cli, kings_file, style):
    printed = cli(
        "collocates", kings_file, "king", "--sort-by", "count", "-k", 1, "--format", style
    )
    assert re.search(r"[ ,]6[ ,]", printed.stdout)


def test_a_star_in_an_argument_is_not_expanded_on_windows(kings_file, monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", types.SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(
        sys, "argv", ["wordstats", "sql", str(kings_file), "SELECT ?", "--param", "k*"]
    )
    main(standalone_mode=False)
    assert "k*" in capsys.readouterr().out


def test_flags_mean_the_same_in_every_format(cli):
    wordstats.build(["a b c", "a b d", "a c a c"], "a.duckdb", dimensions=0, window=1).close()
    asked = "collocates", "a.duckdb", "a", "--min-sources", 2, "--min-pair-count", 0
    rows = cli(*asked, "--format", "csv").stdout.split("\n")[1:-1]
    assert [row.split(",")[1] for row in rows] == ["b"]
    assert "4 hits, and none left" in cli("concordance", "a.duckdb", "a", "--skip", 9).stderr


def test_a_short_sketch_has_pythons_rows(cli, treebank):
    treebank.subset("doc_id < 150", "t.duckdb").close()
    printed = json.loads(cli("sketch", "t.duckdb", "have", "-k", 1, "--format", "json").stdout)
    with wordstats.open("t.duckdb") as corpus:
        assert printed == corpus.sketch("have", k=1).to_dicts()


def test_a_repeated_list_option_keeps_all_its_words():
    command = main.get_command(None, "meaning-change")
    typed = ["a.duckdb", "year < 1900", "--words", "war,tax", "--words", "peace"]
    assert command.make_context("", typed).params["words"] == ["war", "tax", "peace"]
