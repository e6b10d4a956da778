"""A file of any released format opens whole. What it holds is read with plain DuckDB."""

import re
from contextlib import contextmanager, nullcontext

import duckdb
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import wordstats
from tests import naive
from tests.helpers import RELATIONS, ROOT, TEXT_RELATIONS, cells, mapping, released_file, tokens

pytestmark = pytest.mark.filterwarnings("error::wordstats.WordstatsWarning")
FILES = [
    (path.name.split(".")[0], int(path.parent.name.removeprefix("format_")))
    for path in sorted(ROOT.glob("tests/releases/*/*.duckdb.xz"))
]
# These were cut by a rule that is gone, and in a way that shows.
CUT_OTHERWISE = [("closed", 1), ("marks", 4), ("sentences", 4)]
USERS_OWN = ("labels", "documents", "notes", "noted")


def rows(connection, name):
    frame = connection.sql(f"FROM {name}").pl()
    return frame.sort([column for column in frame.columns if column != "vector"])


def held_by(path):
    """Each public relation and each of the user's, under the name that it has today."""
    with duckdb.connect(path, read_only=True) as console:
        stored = {name for (name,) in console.sql("SHOW TABLES").fetchall()}
        settings = dict(console.sql("SELECT name, value FROM settings").fetchall())
        names = stored & {*RELATIONS, *USERS_OWN} - {"settings", "similarities"}
        if settings["keep_text"] == "false":
            names -= set(TEXT_RELATIONS)
        held = {name: rows(console, name) for name in names}
    held["svd_vectors"] = held["vectors"]
    spaces = [held.get(f"{space}_vectors", ()) for space in ("blend", "pmi_model", "svd")]
    held["vectors"] = next(filter(len, spaces))
    return held, settings


def assert_holds(connection, held):
    for name, expected in held.items():
        found = rows(connection, name).drop("coder", strict=False)
        assert_frame_equal(found, expected, check_dtypes=False, rel_tol=1e-9)
    king, queen = (
        held["vectors"].filter(word=w)["vector"].to_numpy()[0] for w in ("king", "queen")
    )
    cosine = king @ queen / np.linalg.norm(king) / np.linalg.norm(queen)
    found = connection.sql("FROM similarities WHERE word = 'king' AND other = 'queen'").fetchall()
    assert found == [("king", "queen", pytest.approx(cosine, abs=1e-5))]


@contextmanager
def never_written(path):
    def state():
        # Root may write anywhere, but the folder's time would show even a file made and removed.
        return path.stat().st_mtime_ns, path.read_bytes(), path.parent.stat().st_mtime_ns

    before = state()
    path.chmod(0o444)
    path.parent.chmod(0o555)
    yield
    assert state() == before


@pytest.mark.parametrize(("name", "version"), FILES)
def test_an_older_file_is_read_whole_without_a_write(name, version):
    path = released_file(name, version)
    held, settings = held_by(path)
    with never_written(path), wordstats.open(path) as corpus:
        assert_holds(corpus.connection, held)
        assert corpus.settings.window == int(settings["window"])
        svd = held["svd_vectors"].filter(word="king")["vector"][0]
        assert corpus.vector("king", "svd") == pytest.approx(svd.to_list())
        assert corpus.info()["vectors"] == len(held["vectors"])
        if "tokens" in held:
            lines = corpus.concordance("queen", k=None)
            assert lines["match"].to_list() == ["queen"] * len(held["tokens"].filter(word="queen"))
        assert corpus.check().is_empty()


@pytest.mark.parametrize(("name", "version"), [f for f in FILES if f not in CUT_OTHERWISE])
def test_an_upgrade_keeps_all_that_a_file_holds(name, version, kings):
    path = released_file(name, version)
    held, settings = held_by(path)
    with wordstats.open(path, write=True) as corpus:
        corpus.update()
        assert corpus.check().is_empty()
        upgraded = mapping(corpus, "SELECT name, value FROM settings")
    assert upgraded.pop("format_version") == "5"
    gone = {"format_version", "sentence_rule", "word_marks"}
    assert {n: v for n, v in settings.items() if n not in gone}.items() <= upgraded.items()
    assert not gone & upgraded.keys()
    layout = """SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal
        AND NOT regexp_matches(table_name, 'vectors|^documents|^note|^royal|Stamp') ORDER BY ALL"""
    with duckdb.connect() as console:
        console.execute(f"ATTACH '{path}' AS other (READ_ONLY); USE other")
        assert_holds(console, held)
        assert console.sql(layout).fetchall() == kings.sql(layout).rows()


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_text_that_is_added_to_an_older_file_is_counted_with_the_rest(version):
    path = released_file("plain", version)
    segments = held_by(path)[0]["tokens"].group_by("segment_id").agg(pl.col("word").str.join(" "))
    with wordstats.open(path, write=True) as corpus:
        corpus.add(["the king rode out"])
        chosen = corpus.settings.as_dict()
        assert cells(corpus) == naive.count([*segments["word"], "the king rode out"], chosen)[2]


@pytest.mark.parametrize("name", ["plain", "marks", "sentences"])
def test_labels_edits_and_the_users_relations_outlast_the_first_change(name):
    path = released_file(name, 4)
    held = held_by(path)[0]
    is_cut_anew = (name, 4) in CUT_OTHERWISE
    with wordstats.open(path, write=True) as corpus:
        with pytest.warns(match="cut and counted anew") if is_cut_anew else nullcontext():
            corpus.remove("doc_id = 3")
        labels = corpus.labels("rank").select("match", "label").rows()
        assert sorted(labels) == [("queen", f"in {doc_id}") for doc_id in (0, 1, 1, 2)]
        assert corpus.check().is_empty()
    with duckdb.connect(path, read_only=True) as console:
        assert rows(console, "labels").drop("coder").equals(held["labels"])
        assert rows(console, "noted").rows() == [("read twice", 1911)]
        edited = rows(console, "documents").select("year", "author").rows()
        assert edited == [(1900, None), (1911, "Vale"), (1920, None), (1940, "Nobody")]
        royal = rows(console, "blend_vectors").filter(pl.col("word").is_in(["king", "queen"]))
        assert rows(console, "royal").equals(royal)


def test_words_that_were_cut_at_a_mark_are_read_as_cut_and_are_never_mixed_with_whole_ones():
    with wordstats.open(released_file("marks", 4), write=True) as corpus:
        line = corpus.concordance("legi", width=1).select("left", "match", "right")
        assert line.rows() == [("col·", "legi", "... and")]
        assert corpus.concordance(wordstats.cql('"--" "at"'))["match"].to_list() == ["-- at"]
        assert "col·legi" in tokens(corpus.subset("doc_id = 1", dimensions=0))
        with pytest.warns(wordstats.WordstatsWarning, match="cut and counted anew"):
            corpus.add(["a col·legi"])
        assert [word for word in tokens(corpus) if re.search("col|legi", word)] == ["col·legi"] * 2
        assert corpus.concordance("col·legi")["match"].to_list() == ["col·legi"] * 2


@pytest.mark.parametrize(("name", "version"), [("closed", 1), ("sentences", 4)])
def test_sentences_that_ended_at_every_stop_are_cut_anew_by_the_first_change(name, version):
    titles = "SELECT text[:9] FROM segments WHERE text LIKE '_r%.%' ORDER BY segment_id"
    with wordstats.open(released_file(name, version), write=True) as corpus:
        with pytest.raises(wordstats.QueryError, match="nosuch"):
            corpus.remove("nosuch = 1")
        assert corpus.sql(titles).rows() == [("Mrs.",)]
        with pytest.warns(wordstats.WordstatsWarning, match="cut and counted anew"):
            corpus.set_metadata(pl.DataFrame({"doc_id": [0], "year": [1899]}))
        corpus.add(["Dr. King ate."])
        assert corpus.sql(titles).rows() == [("Mrs. Vale",), ("Dr. King ",)]
        assert corpus.check().is_empty()
