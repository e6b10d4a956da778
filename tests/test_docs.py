"""The manual's examples run, in the order that a reader meets them."""

import doctest
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import wordstats
from tests import needs
from tests.helpers import KINGS, RELATIONS, ROOT, write
from tests.method_page import method_page
from tests.option_tables import option_table
from wordstats.settings import Settings
from wordstats.sources.options import ReadOptions

pytestmark = pytest.mark.xdist_group("docs")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# `console` blocks install, benchmark or reach a cluster, and `text` blocks are not code.
BLOCK = re.compile(r"^```(python|pycon|sql|sh|shell-session)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND_AND_OUTPUT = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    command = [sys.executable, ROOT / "examples" / "demo.py"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return folder / "output", result.stdout


@pytest.fixture
def a_readers_files(demo):
    shutil.copytree(demo[0], "output")
    shutil.copytree(KINGS.parent, "fixtures")
    write("novels/emma.txt", KINGS.read_text())
    write("novels/kim.txt", "The king rode to the sea.\nThe queen rode home.")
    write("more/nostromo.txt", "The king lost the silver crown.")
    write("novels.csv", "file,year\nemma.txt,1815\nkim.txt,1901\n")
    answers = pl.DataFrame(
        {"id": ["007", "008"], "answer": ["too slow", "slow but kind"], "age": [30, 41]}
    )
    answers.write_csv("answers.csv")
    answers.write_excel("answers.xlsx", "Wave 2")


def printed_by(script, cli):
    """Starting Python takes longer than most commands, so plain ones run in this process."""
    lines = script.replace("\\\n", " ").splitlines()
    unquoted = [re.sub(r"""'[^']*'|"[^"$`]*\"""", "", line) for line in lines]
    if cli and all(re.fullmatch(r"wordstats [^|<>$*;&`]*", line) for line in unquoted):
        return "".join(cli(*shlex.split(line, comments=True)[1:]).output for line in lines)
    result = subprocess.run(["bash", "-ec", f"exec 2>&1; {script}"], capture_output=True)
    assert result.returncode == 0, result.stdout.decode()
    return result.stdout.decode()


def assert_prints_as_shown(session, cli):
    for command, shown in COMMAND_AND_OUTPUT.findall(session):
        printed, flags = printed_by(command, cli), doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed, flags), printed


@pytest.mark.usefixtures("a_readers_files")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_a_pages_examples_run(page, monkeypatch, cli):
    if page.name in ("README.md", "spark.md"):
        cli = None
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    if page.name == "spark.md":
        needs.java(monkeypatch)
    if page.name == "grammar.md":
        needs.english_model(monkeypatch)
    names = {}
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "shell-session":
            assert_prints_as_shown(code, cli)
        elif language == "sql":
            with wordstats.open("output/sotu.duckdb") as corpus:
                assert len(corpus.sql(code))
        else:
            printed_by(code, cli)


@pytest.mark.usefixtures("a_readers_files")
def test_the_page_on_sql_runs_in_the_duckdb_shell_and_in_r():
    page = (ROOT / "docs" / "sql.md").read_text()
    statements = "".join(code for language, code in BLOCK.findall(page) if language == "sql")
    shell = [needs.client("duckdb"), "-readonly", "-bail", "output/sotu.duckdb"]
    assert b"civil rights" in subprocess.check_output(shell, input=statements.encode())
    script = write("page.R", re.search(r"(?s)```r\n(.*?)```", page)[1])
    assert b"civil rights" in subprocess.check_output([needs.client("Rscript"), script])
    assert Path("Rplots.pdf").exists()


def test_every_relation_and_column_is_in_the_manual():
    page = (ROOT / "docs" / "relations.md").read_text()
    for name, columns in RELATIONS.items():
        row = next(line for line in page.split("\n") if line.startswith(f"| `{name}`"))
        assert all(f"`{column}`" in row for column in columns.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


def test_the_demos_neighbours_make_sense(demo):
    lines = dict(re.findall(r"^  (\w+): (.*)$", demo[1], re.MULTILINE))
    for word, neighbour in {
        "war": "rebellion",
        "economy": "jobs",
        "freedom": "liberty",
    }.items():
        assert neighbour in lines[word]


def test_the_study_runs_on_public_names_alone(capsys):
    study = ROOT / "examples" / "freedom.py"
    assert not re.search(r"_by_id|\._", study.read_text())
    with pl.Config():
        runpy.run_path(study)
    proofs = re.findall(r"counted (\d+), (\d+) lines", capsys.readouterr().out)
    assert [counted == lines for counted, lines in proofs] == [True, True]
    assert len(list(Path("output").glob("*.png"))) == 6


def test_the_study_of_concepts_is_short_and_draws_its_figures(capsys):
    study = ROOT / "examples" / "concepts.py"
    assert len(study.read_text().splitlines()) < 40
    with pl.Config():
        runpy.run_path(study)
    assert len(list(Path("output").glob("*.png"))) == 3
    assert "executive" in capsys.readouterr().out


@pytest.mark.usefixtures("a_readers_files")
@pytest.mark.parametrize(
    ("name", "said"),
    [("parties", "Held equal: year"), ("periods", "Periods along year"), ("occupations", "farmer")],
)
def test_a_short_study_has_no_statistics_of_its_own(name, said, capsys):
    study = ROOT / "examples" / f"{name}.py"
    assert set(re.findall(r"(?m)^(?:import|from) (\w+)", study.read_text())) == {"wordstats"}
    runpy.run_path(study)
    assert said in capsys.readouterr().out and Path(f"output/{name}.png").exists()


def test_the_study_of_women_and_men_says_what_holds(english_model, monkeypatch, capsys):
    # Every author has a beautiful woman and a tall man. Only the first has an angry woman.
    usual = "The beautiful woman smiled. The tall man saw a woman. She met the old man. " * 6
    texts = [usual + "An old woman waited. " * n for n in range(1, 15)]
    texts[0] += "An angry woman shouted. " * 60
    authors = {"author": list("abcdefghijklmn"), "gender": ["female", "male"] * 7}
    pl.DataFrame({"text": texts, **authors}).write_parquet("novels.parquet")
    monkeypatch.setattr(sys, "argv", ["study", "novels.parquet"])
    with pl.Config():
        runpy.run_path(ROOT / "examples" / "women_and_men.py")
    printed = capsys.readouterr().out
    assert re.search(r"beautiful .* Holds", printed)
    assert re.search(r"angry .* One source", printed)


@pytest.mark.parametrize(("page", "options"), [("settings", Settings), ("sources", ReadOptions)])
def test_the_manual_describes_each_option_as_the_code_does(page, options):
    assert option_table(options) in (ROOT / "docs" / f"{page}.md").read_text()


def test_the_manual_has_every_method_as_the_code_does():
    assert (ROOT / "docs" / "methods.md").read_text() == method_page()


def test_the_site_builds_and_needs_no_network():
    """A link to a page or a heading that does not exist is a warning, and so fails here."""
    command = [
        sys.executable,
        "-m",
        "sphinx",
        "--quiet",
        "--fail-on-warning",
        ROOT / "docs",
        "site",
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "graubard" in Path("site/searchindex.js").read_text()
    for page in Path("site").glob("*.html"):
        assert not re.search(r'<(script|link|img)[^>]*(src|href)="(https?:)?//', page.read_text())
