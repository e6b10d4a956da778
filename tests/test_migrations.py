import duckdb
import pytest

import wordstats
from tests.helpers import RELATIONS, assert_same_corpus, released_file
from tests.releases.format_1 import program
from tests.releases.format_2 import program as second
from tests.test_faults import stalled
from wordstats.build.steps import STEPS, UPGRADE
from wordstats.db import migrations

pytestmark = pytest.mark.filterwarnings("ignore::wordstats.WordstatsWarning")
FORMAT = "SELECT value::INT FROM settings WHERE name = 'format_version'"
RULES = migrations.earlier_rules(1).keys() - {"spaces"}
LAYOUT = """SELECT table_name, column_name, data_type FROM duckdb_columns()
    WHERE NOT internal AND table_name NOT LIKE '%vectors' ORDER BY ALL"""


@pytest.mark.parametrize("name", program.CORPORA)
def test_an_upgraded_file_is_a_fresh_build_under_its_own_rules(cli, name):
    path = released_file(name)
    with wordstats.open(path) as corpus:
        fitted = {table: corpus.sql(f"FROM {table} ORDER BY 1") for table in program.FITTED}
    cli("update", path)
    with wordstats.open(path) as corpus:
        fresh = wordstats.build(
            program.source(name), **program.CORPORA[name] | migrations.earlier_rules(1)
        )
        assert corpus.sql(FORMAT).item() == migrations.FORMAT_VERSION
        assert corpus.sql(LAYOUT).equals(fresh.sql(LAYOUT))
        # In plain, the last singular value kept equals the next, so a fresh SVD has a choice.
        tied = ["vectors"] if name == "plain" else []
        assert_same_corpus(corpus, fresh, leave_out=["pmi_model_vectors", "pmi_model_signs", *tied])
        for table, before in fitted.items():
            assert corpus.sql(f"FROM {table} ORDER BY 1").equals(before)
        assert corpus.check().is_empty()


@pytest.mark.parametrize("name", second.CORPORA)
def test_an_upgraded_file_of_format_2_is_a_fresh_build(cli, name):
    path = released_file(name, 2)
    with wordstats.open(path) as corpus:
        fitted = {table: corpus.sql(f"FROM {table} ORDER BY 1") for table in second.FITTED}
    cli("update", path)
    with wordstats.open(path) as corpus:
        fresh = second.build(name, **{r: getattr(corpus.settings, r) for r in RULES})
        assert corpus.sql(FORMAT).item() == migrations.FORMAT_VERSION
        assert corpus.sql(LAYOUT).equals(fresh.sql(LAYOUT))
        assert_same_corpus(corpus, fresh, leave_out=[*fitted, "settings"])
        for table, before in fitted.items():
            assert corpus.sql(f"FROM {table} ORDER BY 1").equals(before)
        assert corpus.check().is_empty()


@pytest.mark.parametrize("name", ["plain", "closed", "bare"])
def test_a_file_that_stored_its_pairs_and_ppmi_reads_the_same_before_and_after(cli, name):
    path, fresh = released_file(name, 3), second.build(name)
    for is_upgraded in (False, True):
        if is_upgraded:
            cli("update", path)
        with wordstats.open(path) as corpus:
            assert_same_corpus(corpus, fresh, leave_out=[*second.FITTED, "settings"])
            assert corpus.info()["pairs"] == fresh.info()["pairs"]
            if name != "bare":
                assert corpus.concordance("the golden").equals(fresh.concordance("the golden"))
            assert corpus.check().is_empty()
    with wordstats.open(path) as corpus:
        assert corpus.sql(LAYOUT).equals(fresh.sql(LAYOUT))


@pytest.mark.parametrize("version", [1, 2])
def test_sql_sees_what_an_upgrade_adds(version):
    with wordstats.open(released_file("plain", version), write=True) as corpus:
        lemmas = "SELECT count(lemma) = count(*) FROM annotations"
        assert not corpus.sql(lemmas).item()
        corpus.update(annotate="lemma", language="en")
        assert corpus.sql(lemmas).item()


@pytest.mark.parametrize("version", [1, 2])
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
        before = corpus.sql(LAYOUT), program.counted_answers(corpus)
    process = stalled(stage, "update", path, "--window", 2)
    process.kill()
    process.communicate()
    with wordstats.open(path, write=True) as corpus:
        assert corpus.sql(FORMAT).item() == 1
        assert corpus.sql(LAYOUT).equals(before[0])
        assert program.counted_answers(corpus) == before[1]


def test_users_relations_survive_even_under_names_that_came_later():
    path = released_file("plain")
    with duckdb.connect(path) as connection:
        connection.execute("""
            CREATE TABLE notes AS SELECT 7 AS n; CREATE TABLE Token_Ids AS SELECT 8 AS n;
            CREATE VIEW smoothed_pmi AS SELECT 9 AS n; CREATE VIEW mine AS FROM pmi""")
    with wordstats.open(path, write=True) as corpus:
        for text in ("the king rode", "the queen rode"):
            with pytest.warns(wordstats.WordstatsWarning, match="Your own relation token_ids"):
                corpus.add([text])
        assert corpus.sql("FROM notes, token_ids, smoothed_pmi").row(0) == (7, 8, 9)
        assert corpus.sql("SELECT count(*) FROM tokens WHERE word = 'rode'").item() == 2
        assert len(corpus.sql("FROM mine WHERE word = 'rode'")) == 3


def test_migrations_run_in_order(monkeypatch, tmp_path):
    from wordstats.db import statements
    from wordstats.db.runner import Runner

    for number, step in {8: "n + 1", 9: "n * 10"}.items():
        (tmp_path / f"migrations/{number}").mkdir(parents=True)
        (tmp_path / f"migrations/{number}/t.sql").write_text(
            f"-- reads: t\nSELECT {step} AS n FROM t"
        )
    statements.definitions(), statements.sql("storage/relations")
    monkeypatch.setattr(statements, "SQL_FOLDER", tmp_path)
    monkeypatch.setattr(migrations, "FORMAT_VERSION", 9)
    connection = duckdb.connect().execute("CREATE TABLE t AS SELECT 1 AS n")
    assert Runner(connection, migrations.stand_ins(7, wordstats.Settings())).run(
        statements.table("t")
    ) == [(20,)]
    migrations.migrate(Runner(connection), 7)
    assert connection.execute("FROM t").fetchall() == [(20,)]
