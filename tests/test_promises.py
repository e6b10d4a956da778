"""Released programs keep working, and released files keep opening."""

import json
import lzma
from pathlib import Path

import pytest

import wordstats
from tests.helpers import released_file
from tests.releases.format_1 import program
from wordstats.db.migrations import earlier_rules

pytestmark = pytest.mark.filterwarnings("ignore::wordstats.WordstatsWarning")
ANSWERS = json.loads(lzma.decompress((program.HERE / "answers.json.xz").read_bytes()))


@pytest.fixture
def _new_builds_read_as_released(monkeypatch):
    """The program's texts have a ligature, which a new corpus no longer counts as another word."""
    released = wordstats.Settings(unicode_form=earlier_rules(1)["unicode_form"])
    monkeypatch.setattr("wordstats.api.Settings", lambda: released)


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
        # Whole counts are printed as 18 now, which any reader of CSV takes for 18.0.
        assert str(found).replace(".0", "") == released.replace(".0", ""), place
    else:
        near = pytest.approx(released, abs=2e-5) if isinstance(released, float) else released
        assert found == near, place


def test_every_name_argument_default_and_flag_is_still_there():
    assert_kept(program.surface(), ANSWERS["surface"])


@pytest.mark.usefixtures("_new_builds_read_as_released")
@pytest.mark.parametrize("name", program.CORPORA)
def test_a_released_file_answers_as_it_did_without_a_write(name):
    path = released_file(name)
    before = path.stat().st_mtime_ns, path.read_bytes(), path.parent.stat().st_mtime_ns
    path.chmod(0o444)
    path.parent.chmod(0o555)
    with wordstats.open(path) as corpus:
        assert_kept(program.counted_answers(corpus), ANSWERS[name]["counted"])
        assert_kept(program.fitted_answers(corpus), ANSWERS[name]["fitted"])
    # Root may write anywhere, but the folder's time would show even a file made and removed.
    assert (path.stat().st_mtime_ns, path.read_bytes(), path.parent.stat().st_mtime_ns) == before


@pytest.mark.parametrize("name", program.CORPORA)
def test_a_released_file_changes_as_it_did(name):
    assert_kept(program.add_to(released_file(name)), ANSWERS[name]["changed"])


@pytest.mark.usefixtures("_new_builds_read_as_released")
def test_released_commands_and_charts():
    path = released_file("plain")
    assert_kept(program.printed(path), ANSWERS["printed"], "/printed")
    assert program.charts(wordstats.open(path)) == ANSWERS["charts"]


@pytest.mark.parametrize("name", program.CORPORA)
def test_a_released_build_counts_as_it_did(name):
    # Ligatures and abbreviations were read wrongly; the old rules for them can still be asked for.
    settings = program.CORPORA[name] | earlier_rules(1)
    corpus = wordstats.build(program.source(name), Path("a.duckdb"), **settings)
    assert_kept(program.counted_answers(corpus), ANSWERS[name]["counted"])
