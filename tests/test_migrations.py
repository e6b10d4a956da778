import duckdb
import pytest

import wordstats
from tests.helpers import RELATIONS, cells, released_file
from tests.test_faults import stalled
from wordstats.building.steps import STEPS, UPGRADE
from wordstats.db import migrations

FORMAT = "SELECT value::INT FROM settings WHERE name = 'format_version'"
LAYOUT = """SELECT table_name, column_name, data_type FROM duckdb_columns()
    WHERE NOT internal AND table_name NOT LIKE '%vectors' ORDER BY ALL"""


@pytest.mark.parametrize("version", [1, 2])
def test_sql_sees_what_an_upgrade_adds(version):
    with wordstats.open(released_file("plain", version), write=True) as corpus:
        lemmas = "SELECT count(lemma) = count(*) FROM annotations"
        assert not corpus.sql(lemmas).item()
        corpus.update(annotate="lemma", language="en")
        assert corpus.sql(lemmas).item()


@pytest.mark.parametrize("version", [1, 2, 4])
def test_an_older_file_has_every_public_relation_unwritten(version):
    path = released_file("plain", version)
    before = path.read_bytes()
    with wordstats.open(path, write=True) as corpus:
        for name, columns in RELATIONS.items():
            assert corpus.sql(f"FROM {name}").columns[: len(columns.split())] == columns.split()
    assert path.read_bytes() == before


@pytest.mark.parametrize("stage", [UPGRADE, STEPS[3].doing])
def test_a_killed_upgrade_leaves_the_older_format(stage):
    path = released_file("plain")
    with wordstats.open(path) as corpus:
        before = corpus.sql(LAYOUT), cells(corpus)
    process = stalled(stage, "update", path, "--window", 2)
    process.kill()
    process.communicate()
    with wordstats.open(path, write=True) as corpus:
        assert corpus.sql(FORMAT).item() == 1
        assert corpus.sql(LAYOUT).equals(before[0])
        assert cells(corpus) == before[1]
        assert corpus.check().is_empty()


def test_users_relations_survive_even_under_names_that_came_later():
    path = released_file("plain")
    with duckdb.connect(path) as connection:
        connection.execute("""
            CREATE TABLE notes AS SELECT 7 AS n; CREATE TABLE Token_Ids AS SELECT 8 AS n;
            CREATE VIEW Annotations AS SELECT 9 AS n; CREATE VIEW mine AS FROM pmi""")
    with wordstats.open(path, write=True) as corpus:
        for text in ("the king rode", "the queen rode"):
            with pytest.warns(wordstats.WordstatsWarning, match="Your own relation") as said:
                corpus.add([text])
            assert {str(w.message).split()[3] for w in said} == {"annotations"}
        assert corpus.sql("FROM notes, token_ids, annotations").row(0) == (7, 8, 9)
        assert corpus.sql("SELECT count(*) FROM tokens WHERE word = 'rode'").item() == 2
        assert len(corpus.sql("FROM mine WHERE word = 'rode'")) == 3


def test_a_users_table_under_the_name_of_a_newer_one_is_never_overwritten():
    path = released_file("svd", 4)
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE svd_vectors AS SELECT 7 AS n")
    with wordstats.open(path, write=True) as corpus:
        with pytest.raises(wordstats.CorpusFileError, match="RENAME TO my_svd_vectors"):
            corpus.update()
        assert corpus.sql("FROM svd_vectors").rows() == [(7,)]
        assert "king" in corpus.sql("FROM vectors")["word"]


def test_migrations_run_in_order(monkeypatch, tmp_path):
    from wordstats.db import statements
    from wordstats.db.runner import Runner

    (tmp_path / "migrations").mkdir()
    for number, step in {9: "n + 1", 10: "n * 10"}.items():
        text = f"-- reads: t\nSELECT {step} AS n FROM t"
        (tmp_path / f"migrations/{number}_t.sql").write_text(text)
    statements.definitions(), statements.sql("storage/relations")
    monkeypatch.setattr(statements, "SQL_FOLDER", tmp_path)
    monkeypatch.setattr(migrations, "FORMAT_VERSION", 10)
    connection = duckdb.connect().execute("CREATE TABLE t AS SELECT 1 AS n")
    assert Runner(connection, migrations.stand_ins(7, wordstats.Settings(), "memory")).run(
        statements.table("t")
    ) == [(20,)]
    migrations.migrate(Runner(connection), 7)
    assert connection.execute("FROM t").fetchall() == [(20,)]
