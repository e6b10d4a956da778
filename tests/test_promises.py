"""Released programs keep working, and released files keep opening."""

import inspect
import json
import lzma
import re
from pathlib import Path

import pytest

import wordstats
from tests.helpers import released_file
from tests.releases.format_1 import program as first
from tests.releases.format_2 import program as second
from wordstats.db.migrations import earlier_rules

pytestmark = pytest.mark.filterwarnings("ignore::wordstats.WordstatsWarning")
PROGRAMS = {1: first, 2: second}
ANSWERS = {
    version: json.loads(lzma.decompress((program.HERE / "answers.json.xz").read_bytes()))
    for version, program in PROGRAMS.items()
}
each_release = pytest.mark.parametrize("version", PROGRAMS)
each_file = pytest.mark.parametrize(
    ("version", "name"), [(v, name) for v, program in PROGRAMS.items() for name in program.CORPORA]
)


@pytest.fixture
def _new_builds_read_as_released(monkeypatch, version):
    """The program's texts have a ligature, which a new corpus no longer counts as another word."""
    if version == 1:
        released = wordstats.Settings(unicode_form=earlier_rules(1)["unicode_form"])
        monkeypatch.setattr("wordstats.api.Settings", lambda: released)


def as_read(printed):
    """Whole counts are printed as 18 now, which any reader of CSV takes for 18.0."""
    return re.sub(r"(?<=\d)\.0(?!\d)", "", printed)


def assert_kept(found, released, place=""):
    """Equal, but that a dict may have gained keys."""
    if isinstance(released, dict):
        assert isinstance(found, dict), f"{place}: {found}"
        for key, value in released.items():
            assert key in found, f"{place} has lost {key}"
            assert_kept(found[key], value, f"{place}/{key}")
    elif isinstance(released, list):
        assert isinstance(found, list) and len(found) == len(released), f"{place}: {found}"
        for ours, theirs in zip(found, released, strict=True):
            if isinstance(theirs, dict) and "/printed/" in place:
                assert list(ours) == list(theirs), place
            assert_kept(ours, theirs, place)
    elif isinstance(released, str) and "/printed/" in place:
        assert as_read(str(found)) == as_read(released), place
    elif released != str(inspect.Parameter.empty):  # an argument may become optional
        near = pytest.approx(released, abs=2e-5) if isinstance(released, float) else released
        assert found == near, place


def test_the_comparison_tells_printed_numbers_apart():
    assert_kept("a,18\n", "a,18.0\n", "/printed/")
    with pytest.raises(AssertionError):
        assert_kept("a,15\n", "a,1.05\n", "/printed/")


@each_release
def test_every_name_argument_default_and_flag_is_still_there(version):
    assert_kept(PROGRAMS[version].surface(), ANSWERS[version]["surface"])


@pytest.mark.usefixtures("_new_builds_read_as_released")
@each_file
def test_a_released_file_answers_as_it_did_without_a_write(version, name):
    path, program, answers = released_file(name, version), PROGRAMS[version], ANSWERS[version]
    before = path.stat().st_mtime_ns, path.read_bytes(), path.parent.stat().st_mtime_ns
    path.chmod(0o444)
    path.parent.chmod(0o555)
    with wordstats.open(path) as corpus:
        assert_kept(program.counted_answers(corpus), answers[name]["counted"])
        assert_kept(program.fitted_answers(corpus), answers[name]["fitted"])
    # Root may write anywhere, but the folder's time would show even a file made and removed.
    assert (path.stat().st_mtime_ns, path.read_bytes(), path.parent.stat().st_mtime_ns) == before


@each_file
def test_a_released_file_changes_as_it_did(version, name):
    changed = PROGRAMS[version].add_to(released_file(name, version))
    assert_kept(changed, ANSWERS[version][name]["changed"])


@pytest.mark.usefixtures("_new_builds_read_as_released")
@each_release
def test_released_commands_and_charts(version):
    path, program = released_file("plain", version), PROGRAMS[version]
    assert_kept(program.printed(path), ANSWERS[version]["printed"], "/printed")
    assert program.charts(wordstats.open(path)) == ANSWERS[version]["charts"]


@each_file
def test_a_released_build_counts_as_it_did(version, name):
    if version == 1:
        # Ligatures and abbreviations were read wrongly; the old rules can still be asked for.
        settings = first.CORPORA[name] | earlier_rules(1)
        corpus = wordstats.build(first.source(name), Path("a.duckdb"), **settings)
    else:
        corpus = second.build(name, Path("a.duckdb"))
    assert_kept(PROGRAMS[version].counted_answers(corpus), ANSWERS[version][name]["counted"])
