"""The files in sql/ are what they declare, and can be pasted into a console."""

import re
import tomllib

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import wordstats
from tests.helpers import KINGS, ROOT, cells, mapping, released_file
from tests.sql_inputs import tables_read
from wordstats.db.layout import INTERNAL
from wordstats.db.runner import Runner
from wordstats.db.statements import SQL_FOLDER, definitions, files_in, sql, sql_file, table, union

PATHS = [p.relative_to(SQL_FOLDER).with_suffix("").as_posix() for p in SQL_FOLDER.rglob("*.sql")]


def test_every_file_declares_what_it_reads_and_is_given(kings):
    stored = set(kings.sql("SELECT table_name FROM duckdb_tables()")["table_name"])
    for path, file in zip(PATHS, map(sql_file, PATHS), strict=True):
        assert {*file.reads, *file.given} == tables_read(file.text), path
        # So no file can find a temporary table by its name.
        assert set(file.reads) <= stored | definitions().keys(), path


def test_a_file_has_the_name_of_the_relation_that_it_defines():
    assert [name for name, file in definitions().items() if file.name != name] == []


def test_every_file_is_used():
    code = "".join(path.read_text() for path in (ROOT / "wordstats").rglob("*.py"))
    read = {name for path in PATHS for name in sql_file(path).reads}
    public = tomllib.loads((ROOT / "wordstats/db/comments.toml").read_text())["relations"]
    # In these, a file is chosen by its name alone.
    folders = re.findall(r'f"([\w/]+)/\{', code)

    def is_used(path):
        folder, _, name = path.rpartition("/")
        if sql_file(path).name in definitions():
            return sql_file(path).name in {*read, *public} or f'"{path}"' in code
        return (
            f'"{path}"' in code
            or folder in ("checks", "migrations")
            or (folder in folders and f'"{name}"' in code)
        )

    assert [path for path in PATHS if not is_used(path)] == []


def test_no_two_files_have_one_name():
    names = [path.split("/")[-1] for path in PATHS]
    assert [name for name in names if names.count(name) > 1] == []


def test_a_misspelt_or_missing_input_is_refused():
    with pytest.raises(LookupError, match=r"no use for.*token_by_id"):
        sql("storage/word_tallies", token_by_id=table("batch"))
    with pytest.raises(LookupError, match=r"needs.*relation.*size"):
        sql("storage/total_size")


def test_steps_keep_their_own_values_and_hide_no_table():
    runner = Runner(duckdb.connect().execute("CREATE TABLE distances AS SELECT 9 AS distance"))
    near, far = (sql("storage/distances", nearest=n, farthest=n) for n in (1, 5))
    every = union("every", [near, runner.keep(far), far, table("distances")])
    assert sorted(runner.run(every)) == [(1,), (5,), (5,), (9,)]


def test_the_model_and_the_views_run_as_pasted(kings_file):
    with duckdb.connect(kings_file, read_only=True) as console:
        console.execute("SET search_path = 'main,internal'")
        for folder in ("model", "views"):
            for name, query in files_in(folder).items():
                # A plain corpus has no annotation, and no labels.
                rows = console.execute(query.text).fetchall()
                assert rows or name in ("annotation_details", "labels", "samples"), name
        pasted = console.sql(sql("model/04_summed_pairs").text)
        assert pasted.sum("units").fetchall() == [(320,)]


def test_the_tutorial_names_each_file_of_the_model():
    linked = re.findall(r"`(\w+)\.sql`", (ROOT / "docs" / "tutorial.md").read_text())
    assert list(dict.fromkeys(linked)) == list(files_in("model"))


def test_no_question_leans_on_a_stored_view(kings):
    corpus = wordstats.build(KINGS)
    corpus.sql(
        ";".join(
            f"DROP VIEW IF EXISTS {INTERNAL.get(name, table(name)).name}" for name in definitions()
        )
    )
    for method, *arguments in [("collocates", "king"), ("explain", "king", "queen"), ("check",)]:
        assert getattr(corpus, method)(*arguments).equals(getattr(kings, method)(*arguments))
    corpus.update(window=2)
    assert cells(corpus) == cells(wordstats.build(KINGS, window=2))


ALL = {"min_pair_count": 1}
QUESTIONS = [
    ("collocates", {"words": "king", **ALL}),
    ("collocates", {"words": "the", "group_by": "side", "where": "side <> '$k--'", **ALL}),
    ("collocates", {"words": "the king", "across": "doc_id", "window": 2, **ALL}),
    ("keyness", {"where": "side = 'a'"}),
    ("keyness", {"where": "side = 'a'", "across": "doc_id"}),
    ("contrast", {"query": "king", "other": "queen"}),
    ("frequency", {"words": ["the king", "queen"], "group_by": "side", "across": "doc_id"}),
    ("word_list", {"query": wordstats.cql('"the" []{0,2} "crown|throne"')}),
    ("ngrams", {"n": 2, "across": "doc_id"}),
    ("concordance", {"query": "king", "near": "the", "order": "R1"}),
    ("network", {"words": ["king", "queen"]}),
    ("find_phrases", {}),
    ("explain", {"a": "king", "b": "queen"}),
    ("most_similar", {"word": "king"}),
    ("search", {"text": "crown"}),
    ("lookup", {"words": "King"}),
    ("passage", {"doc_id": 0}),
]


@pytest.mark.parametrize("version", [1, 2, None])
def test_shown_sql_gives_the_rows_when_pasted_and_names_what_python_adds(version):
    path = released_file("plain", version or 2)
    if version is None:
        with wordstats.open(path, write=True) as corpus:
            corpus.update()
    for method, arguments in QUESTIONS:
        with wordstats.open(path) as corpus:
            expected = getattr(corpus, method)(**arguments)
            shown = corpus.show_sql(method, **arguments)
        with duckdb.connect(path, read_only=True) as console:
            pasted = console.sql(shown).pl()
        assert len(pasted), method
        assert_frame_equal(pasted, expected[pasted.columns], check_dtypes=False)
        comments = " ".join(re.findall(r"^-- (.*)", shown, re.MULTILINE))
        assert all(name in comments for name in expected.columns if name not in pasted), method


def test_shown_sql_does_not_grow_with_the_corpus(speeches):
    few, many = (speeches.show_sql("keyness", "year < 1980", min_frequency=n) for n in (1000, 1))
    assert len(many) < 1.02 * len(few)


def test_shown_sql_keeps_a_word_a_value(cli):
    word = "x');drop--$k"
    wordstats.build(pl.DataFrame({"text": [[word, "b"]] * 3}), "a.duckdb").close()
    shown = cli("collocates", "a.duckdb", word, "--show-sql").stdout
    with wordstats.open("a.duckdb") as corpus:
        assert corpus.connection.sql(shown).pl()["word"].to_list() == [word]
        assert mapping(corpus, "SELECT word, frequency FROM vocabulary")[word] == 3
        with pytest.raises(wordstats.SettingsError, match="must be one of"):
            corpus.show_sql("remove", "true")
