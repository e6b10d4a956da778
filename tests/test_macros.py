"""The macros in a file give the rows of the methods of their names."""

import shutil

import duckdb
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import wordstats
from tests.helpers import KINGS, counted, released_file, write
from wordstats.query.macros.calls import call

pytestmark = pytest.mark.filterwarnings("ignore::wordstats.WordstatsWarning")
NAMES = {"among": "where"}
TESTS = ("p_value", "q_value", "verdict")
ODD = "x');drop--$k{0}"


def assert_same(corpus, name, first, **others):
    """Or else both refuse."""
    line = call(name, first, **others)
    arguments = {NAMES.get(key, key): value for key, value in others.items() if value is not None}
    if name != "frequency":
        arguments.setdefault("k", None)
    try:
        expected = getattr(corpus, name)(first, **arguments)
    except wordstats.WordstatsError:
        with pytest.raises(duckdb.InvalidInputException):
            corpus.connection.execute(line).fetchall()
        return 0
    found = corpus.sql(line)
    expected = expected.drop(TESTS) if name == "keyness" else expected
    assert_frame_equal(found, expected, abs_tol=1e-5, check_dtypes=bool(len(found)))
    return len(found)


@pytest.mark.parametrize(
    ("name", "first", "others"),
    [
        ("concordance", "Civil Rights", {"among": "year < 1970", "width": 3}),
        ("concordance", "freedom", {"near": "of", "k": 30}),
        ("concordance", "of the * states", {}),
        ("frequency", "rail*", {"group_by": "year // 10 * 10 AS decade"}),
        ("frequency", "Mr. Speaker", {"group_by": "party", "across": "president"}),
        ("word_list", "*ness", {"group_by": "party", "k": 5}),
        ("word_list", "free|open *", {"across": False, "k": 9}),
        ("word_list", None, {"k": 30}),
        ("collocates", "freedom", {}),
        ("collocates", "the world", {"group_by": "party", "across": "president", "k": 8}),
        ("keyness", "year >= 1990", {"k": 50}),
        ("keyness", "party = 'Republican'", {"across": "president", "k": 3000}),
        ("keyness", "year < 1960", {"against": "year > 2000", "across": False, "k": 20}),
        ("most_similar", "war", {"k": 15}),
        ("most_similar", "Watergate", {"k": 15}),
    ],
)
def test_on_real_text(speeches, name, first, others):
    assert assert_same(speeches, name, first, **others) or first == "Watergate"


def test_the_counts_are_those_of_a_hand_count(kings):
    assert kings.sql("SELECT frequency, tokens FROM frequency('the king')").row(0) == (4, 62)
    found = kings.sql("""SELECT "left", match, "right" FROM concordance('king ate', width := 1)""")
    assert found.rows() == [("the ", "king ate", " an")]


def test_estimated_pmi_takes_columns(speeches):
    found = speeches.sql(
        "SELECT estimate_pmi(word, 'Peace') FROM unnest(['war', 'tax']) AS t(word)"
    )
    expected = [speeches.estimate_pmi(word, "peace") for word in ("war", "tax")]
    assert sorted(found.to_series()) == pytest.approx(sorted(expected))
    with pytest.raises(wordstats.QueryError, match=r"zzz.*no vector"):
        speeches.sql("SELECT estimate_pmi('zzz', 'peace')")


WORDS = st.sampled_from(["a", "b", "ab", "Ba", "é", "c", "a", "b"])
UNITS = st.one_of(WORDS, st.sampled_from(["*", "a*", "?", "a|c", "z|b", "z", "z*", "a-b"]))
TEXTS = st.lists(
    st.lists(WORDS | st.sampled_from([",", "\n"]), min_size=3, max_size=25), min_size=4, max_size=8
)
SETTINGS = st.fixed_dictionaries(
    {
        "window": st.integers(1, 3),
        "gaps": st.sampled_from(["keep", "close"]),
        "stop_words": st.sampled_from([None, ["c"]]),
        "weighting": st.sampled_from(["flat", "harmonic"]),
        "lowercase": st.booleans(),
    }
)


@settings(max_examples=12)
@given(TEXTS, SETTINGS, st.data())
def test_on_random_corpora_and_arguments(texts, chosen, data):
    numbers = pl.int_range(len(texts), eager=True)
    about = {"n": numbers, "left": numbers % 2, "the author": numbers % 3}
    corpus = counted(
        pl.DataFrame({"text": ["a b " + " ".join(t) for t in texts], **about}), **chosen
    )
    among = st.sampled_from([None, None, "n > 0", "n > 99"])
    across = st.sampled_from([None, "the author", "doc_id", False])
    grouped = {"among": among, "across": across, "group_by": st.sampled_from([None, "left"])}
    query = st.lists(UNITS, min_size=1, max_size=3).map(" ".join)
    for name, first, others in [
        (
            "concordance",
            query,
            {"among": among, "near": st.none() | WORDS, "width": st.integers(0, 2)},
        ),
        ("frequency", query, grouped),
        ("word_list", query, grouped),
        ("collocates", query, grouped),
        ("keyness", st.sampled_from(["n < 2", "n % 2 = 0"]), {"across": across}),
    ]:
        assert_same(corpus, name, data.draw(first), **data.draw(st.fixed_dictionaries(others)))


@pytest.mark.parametrize(
    ("text", "chosen", "queries"),
    [
        ("Η ΟΔΟΣ, η οδός; don’t", {}, ["ΟΔΟΣ", "don’t", "ΟΔ*"]),
        ("ISPARTA İzmir ılık", {"language": "tr"}, ["ISPARTA", "İzmir"]),
        ("我喜欢北京的图书馆", {}, ["北京", "喜欢 北京"]),
        ("cafe\u0301 the\u0301 au lait", {"tokenizer": "icu"}, ["café", "the\u0301 au", "lait"]),
        ("I \U0001f600 #rain @bo", {"tokenizer": "social"}, ["#rain", "\U0001f600 #rain"]),
        (f"a, b {ODD} c* 5%", {"tokenizer": "whitespace"}, ["a,", ODD, "c*", r"c\* ?%"]),
        ("a well-known man", {"hyphens": "keep"}, ["well-known", "well-k*"]),
        ("a well-known, govern-\nment man", {}, ["well-known", "well-k*", "government"]),
        ("in New York City now", {"merge_phrases": ["new york"]}, ["new york", "in New York city"]),
        ("She went and goes", {"annotate": "lemma", "language": "en", "unit": "lemma"}, ["go and"]),
        (["ready made", "tokens"], {}, ["ready made", "tokens"]),
    ],
)
def test_for_every_tokenizer(text, chosen, queries):
    corpus = counted(pl.DataFrame({"text": [text] * 2}), **chosen)
    for query in queries:
        assert assert_same(corpus, "concordance", query, width=1), query
    assert assert_same(corpus, "frequency", queries[-1])


def test_metadata_may_have_any_name_and_be_changed_in_sql():
    about = {"about": ["x", "y"], "frequency": ["daily", "weekly"], "q\"{0}'": [1, 2]}
    corpus = counted(pl.DataFrame({"text": ["a b a b", "a b a"], **about}))
    for column in about:
        assert assert_same(corpus, "frequency", "a", group_by=column)
    assert assert_same(corpus, "collocates", "a|zzz")
    corpus.sql("ALTER TABLE documents RENAME about TO who; ALTER TABLE documents ADD z INTEGER")
    assert assert_same(corpus, "concordance", "a")
    corpus.sql("CREATE TEMP TABLE documents AS FROM documents LIMIT 1")
    with pytest.raises(wordstats.QueryError, match="Your temporary documents hides"):
        corpus.sql("FROM frequency('a')")


def test_a_match_is_its_own_characters_after_accents_are_joined():
    corpus = counted(["\u095b\u0930 foo cafe\u0301 bar"], tokenizer="icu")
    assert corpus.concordance("foo|café")["match"].to_list() == ["foo", "cafe\u0301"]


def test_for_words_that_a_parser_split(treebank):
    for query in ("don't", "I can't *", "cannot", "e-mail", "food"):
        assert assert_same(treebank, "concordance", query), query
        assert assert_same(treebank, "frequency", query)


def test_after_changes_and_an_upgrade():
    with wordstats.open(released_file("svd", 4), write=True) as corpus:
        for change in (
            corpus.update,
            lambda: corpus.add(pl.DataFrame({"text": ["The kings met the king."], "match": ["x"]})),
            lambda: corpus.remove("doc_id = 0", drop_labels=True),
            lambda: corpus.update(window=2),
        ):
            change()
            for name in ("concordance", "collocates", "most_similar"):
                assert assert_same(corpus, name, "king", k=3)


def test_a_file_without_text_answers_what_python_can():
    corpus = wordstats.build(KINGS, keep_text=False, min_count=1)
    for name in ("frequency", "collocates", "most_similar"):
        assert assert_same(corpus, name, "king")
    for line in ("concordance('king')", "frequency('the king')", "word_list()", "lines"):
        with pytest.raises(wordstats.QueryError, match="was built without"):
            corpus.sql(f"FROM {line}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("concordance('kingg') WHERE doc_id > 5 LIMIT 1", "never seen.*Did you mean king"),
        ("collocates('the kingg')", "'kingg' was never seen"),
        ("frequency('king | queen')", "a word on each side"),
        ("""frequency('[the="king"]')""", "CQL"),
        ("frequency('king', among = 'doc_id > 0')", "with := and not ="),
        ("most_similar('the king')", "takes one word"),
        ("frequency('')", "Expected a word"),
        ("frequency('king', among := 'yaer > 1')", "yaer"),
        ("word_list(among := 'doc_id > 9')", "No document matches"),
        ("keyness('true')", "one side"),
        ("keyness(NULL)", "Give a condition"),
        ("frequency($$king') UNION SELECT ('x$$)", "never seen"),
    ],
)
def test_errors_name_their_cause(kings, line, message):
    with pytest.raises(wordstats.QueryError, match=message):
        kings.sql(f"FROM {line}")


def test_a_macro_never_answers_from_another_file(kings_file):
    shutil.copy(kings_file, "b.duckdb")
    with wordstats.open("b.duckdb", write=True) as corpus:
        corpus.add(["the king"])
    console = duckdb.connect()
    console.execute(f"ATTACH '{kings_file}' AS a (READ_ONLY); ATTACH 'b.duckdb' AS b (READ_ONLY)")
    asked = [f"FROM a.{name}('king')" for name in ("concordance", "frequency", "most_similar")]
    for current in ("memory", "b"):
        console.execute(f"USE {current}")
        for line in (*asked, "FROM a.keyness('true')", "SELECT a.estimate_pmi('king', 'queen')"):
            with pytest.raises(duckdb.CatalogException, match="first run USE"):
                console.execute(line)
    own = "WITH vocabulary AS (SELECT 1) SELECT frequency FROM frequency('king')"
    assert console.execute(own).fetchall() == [(5,)]
    assert console.execute(f"USE a; {own}").fetchall() == [(4,)]


def test_a_browser_sees_only_what_is_public_and_its_examples_run(speeches):
    shown = speeches.sql(
        "SELECT comment FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal"
    )
    assert not shown["comment"].str.starts_with("Internal").any()
    assert "postings" not in speeches.sql("SHOW TABLES")["name"]
    examples = speeches.sql("FROM examples")["sql"]
    assert len(examples) == 8
    assert all(len(speeches.sql(example)) for example in examples)
    columns = ["left", "match", "right", "doc_id"]
    lines = speeches.sql("FROM lines WHERE word = 'freedom' ORDER BY segment_id, position")
    assert lines[columns].equals(speeches.concordance("freedom", k=None)[columns])


def test_the_sql_of_a_question_is_one_line_where_a_macro_can_answer(speeches):
    shown = speeches.show_sql("collocates", "war", where="year < 1980")
    assert shown == "FROM collocates('war', among := 'year < 1980', k := 20);\n"
    assert "WITH" in speeches.show_sql("collocates", "war", window=2)


def test_a_users_macro_or_examples_are_never_overwritten():
    path = released_file("plain", 4)
    with duckdb.connect(path) as connection:
        connection.execute("CREATE MACRO frequency(x) AS 7; CREATE TABLE examples AS SELECT 8")
        connection.execute("CREATE TABLE word_families AS SELECT 9")
    with wordstats.open(path, write=True) as corpus:
        with pytest.raises(wordstats.CorpusFileError, match=r"main\.frequency"):
            corpus.update()
        corpus.sql("DROP MACRO frequency")
        corpus.update()
        assert corpus.sql("FROM examples, word_families").row(0) == (8, 9)


def test_a_file_cannot_have_the_name_of_its_schema(kings_file):
    with pytest.raises(wordstats.CorpusFileError, match="another name"):
        counted(write("a.txt", "a b"), path="internal.duckdb")
    with pytest.raises(wordstats.CorpusFileError, match="another name"):
        wordstats.open(kings_file.rename("internal.duckdb"))
