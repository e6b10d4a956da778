"""The files in sql/ are what they declare, and can be pasted into a console."""

import re

import duckdb
import polars as pl
import pytest

import wordstats
from tests.helpers import KINGS, ROOT, cells, mapping, released_file
from tests.sql_inputs import tables_read
from wordstats.db.runner import Runner
from wordstats.db.statements import SQL_FOLDER, Query, definitions, files_in, rows_of, sql


def test_every_file_declares_what_it_reads():
    for path in SQL_FOLDER.rglob("*.sql"):
        query = sql(path.relative_to(SQL_FOLDER).with_suffix("").as_posix())
        assert set(query.reads) == tables_read(query.text), path


def test_a_misspelt_binding_is_refused():
    with pytest.raises(LookupError, match="token_by_id"):
        sql("storage/word_tallies", token_by_id=rows_of("batch"))


def test_a_recursive_query_can_be_bound():
    text = (
        "WITH RECURSIVE r AS (FROM first UNION SELECT n + 1 FROM r WHERE n < 3) FROM r ORDER BY -n"
    )
    query = Query(text, ("first",), {"first": Query("SELECT 1 AS n")})
    assert Runner(duckdb.connect()).run(query) == [(3,), (2,), (1,)]


def test_the_model_and_the_views_run_as_pasted(kings_file):
    with duckdb.connect(kings_file, read_only=True) as console:
        for folder in ("model", "views"):
            for name, query in files_in(folder).items():
                assert console.execute(query.text).fetchall(), name
        pasted = console.sql(sql("model/04_cooccurrence").text)
        assert pasted.sum("units").fetchall() == [(320,)]


def test_the_tutorial_links_each_file_of_the_model():
    linked = re.findall(r"\.\./sql/model/(\w+)\.sql", (ROOT / "docs" / "tutorial.md").read_text())
    assert list(dict.fromkeys(linked)) == list(files_in("model"))


def test_no_question_leans_on_a_stored_view(kings):
    corpus = wordstats.build(KINGS)
    corpus.sql(";".join(f"DROP VIEW IF EXISTS {name}" for name in definitions()))
    for method, *arguments in [("collocates", "king"), ("explain", "king", "queen"), ("check",)]:
        assert getattr(corpus, method)(*arguments).equals(getattr(kings, method)(*arguments))
    corpus.update(window=2)
    assert cells(corpus) == cells(wordstats.build(KINGS, window=2))


@pytest.mark.parametrize(
    ("method", "arguments", "column"),
    [
        ("collocates", {"words": "king", "min_pair_count": 1}, "log_dice"),
        ("collocates", {"words": "the", "group_by": "side", "where": "side <> '$k--'"}, "pmi"),
        ("keyness", {"where": "side = 'a'"}, "log_likelihood"),
        ("frequency", {"words": "the king", "group_by": "side"}, "per_million"),
        ("explain", {"a": "king", "b": "queen"}, "contribution"),
        ("search", {"text": "crown"}, "score"),
    ],
)
def test_shown_sql_gives_the_answer_when_pasted(method, arguments, column):
    path = released_file("plain")
    with wordstats.open(path) as corpus:
        expected, shown = getattr(corpus, method)(**arguments), corpus.show_sql(method, **arguments)
    with duckdb.connect(path, read_only=True) as console:
        assert console.sql(shown).pl()[column].to_list() == pytest.approx(
            expected[column].to_list()
        )


def test_shown_sql_keeps_a_word_a_value(cli):
    word = "x');drop--$k"
    wordstats.build(pl.DataFrame({"text": [[word, "b"]] * 3}), "a.duckdb").close()
    shown = cli("collocates", "a.duckdb", word, "--show-sql").stdout
    with wordstats.open("a.duckdb") as corpus:
        assert corpus.connection.sql(shown).pl()["word"].to_list() == [word]
        assert mapping(corpus, "SELECT word, frequency FROM vocabulary")[word] == 3
        with pytest.raises(wordstats.SettingsError, match="must be one of"):
            corpus.show_sql("remove", "true")
