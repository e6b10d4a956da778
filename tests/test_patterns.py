"""Wildcards and CQL, against a matcher made of Python's own regular expressions."""

import random
import re
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordstats
from tests.helpers import counted, released_file
from wordstats import QueryError, WordstatsWarning, cql
from wordstats.query.hits import matching

# Each is a piece of CQL, and the same as a regular expression over one character for each token.
TESTS = st.sampled_from(
    [
        *[('"a"', "a"), ('[word="B"]', "b"), ("[]", "[a-z,]"), ('[word!="a"]', "[b-z,]")],
        *[('"z"', "z"), ('"[a-c]"', "[a-c]"), ('[word="c" | word="d"]', "[cd]")],
        *[('[!(word="a|b") & word!="d"]', "[ce-z,]"), ('","', ","), ('[word!=","]', "[a-z]")],
    ]
)
TIMES = st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{1,3}", "{2,}"])
PATTERNS = st.recursive(
    TESTS,
    lambda inner: (
        st.tuples(inner, inner).map(lambda p: (f"{p[0][0]} {p[1][0]}", p[0][1] + p[1][1]))
        | st.tuples(inner, inner).map(
            lambda p: (f"({p[0][0]} | {p[1][0]})", f"(?:{p[0][1]}|{p[1][1]})")
        )
        | st.tuples(inner, TIMES).map(lambda p: (f"({p[0][0]}){p[1]}", f"(?:{p[0][1]}){p[1]}"))
    ),
    max_leaves=5,
)
_draw = random.Random(0)
_LETTERS = ("".join(_draw.choices("aabbcd,", k=_draw.randint(0, 10))) for _ in range(40))
LINES = [f"{letters[:3]}a{letters[3:]}" for letters in _LETTERS]


def naive_hits(lines, regex, punctuation, edge):
    """(line, words before, text) by CQP's rule: the shortest match from each start, and of those
    that share an end, the longest."""
    found = []
    for number, line in enumerate(lines):
        slots = line if punctuation == "token" else line.replace(",", "")
        clause_of = [n for n, clause in enumerate(line.split(",")) for _ in clause]
        by_end = {}
        for start in [0] if edge == "<s>" else range(len(slots)):
            ends = [len(slots)] if edge == "</s>" else range(start + 1, len(slots) + 1)
            end = next((end for end in ends if re.fullmatch(regex, slots[start:end])), None)
            if end and (punctuation != "stop" or clause_of[start] == clause_of[end - 1]):
                by_end.setdefault(end, start)
        for start, end in sorted((start, end) for end, start in by_end.items()):
            found.append((number, len(slots[:start].replace(",", "")), slots[start:end]))
    return found


@pytest.fixture(scope="module")
def letters():
    return counted([" ".join(line) for line in LINES], window=1)


@settings(max_examples=120)
@given(
    PATTERNS,
    st.sampled_from(["ignore", "stop", "token"]),
    st.sampled_from(["", "", "<s>", "</s>"]),
    st.sampled_from([None, None, 1, 30]),
)
def test_the_matcher_agrees_with_a_naive_one(letters, both, punctuation, edge, documents):
    pattern, regex = both
    if '","' in pattern:
        punctuation = "token"
    if re.fullmatch(regex, ""):
        edge = ""
    pattern = {"<s>": f"<s> ({pattern})", "</s>": f"({pattern}) </s>", "": pattern}[edge]
    where = documents and f"doc_id < {documents}"
    found = letters.concordance(cql(pattern), where=where, k=None, punctuation=punctuation)
    texts = found["match"].str.replace_all(" " if punctuation == "token" else "[ ,]", "")
    assert sorted(zip(found["doc_id"], found["position"], texts, strict=True)) == sorted(
        naive_hits(LINES[:documents], regex, punctuation, edge)
    ), pattern


@pytest.mark.parametrize(
    ("pattern", "regex"),
    [
        ("[] []", ".."),
        ("[]{3,}", ".{3,}"),
        ('[]{1,2} "a" | "b" [] "d" | []* "a" "c"', ".{1,2}a|b.d|.*ac"),
    ],
)
def test_patterns_with_no_anchor_or_several(letters, pattern, regex):
    found = letters.concordance(cql(pattern), k=None)
    expected = naive_hits(LINES, regex, "ignore", "")
    assert found["doc_id", "position"].rows() == [hit[:2] for hit in expected]


@pytest.fixture(scope="module")
def small():
    text = "tax taxes taxation and more taxes\n"
    text += "Kindness of a woman, goodness of women. Blue eyes; grey eyes"
    return counted(
        [text + "\nThe game ended. Rain fell on Mrs. Vale - in C++ code", ["what?", "a*b", "x"]]
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("tax*", {"tax": 1, "taxes": 2, "taxation": 1}),
        ("*NESS", {"kindness": 1, "goodness": 1}),
        ("wom?n", {"woman": 1, "women": 1}),
        ("blue|grey eyes", {"blue eyes": 1, "grey eyes": 1}),
        ("* of *", {"kindness of a": 1, "goodness of women": 1}),
        ("what?", {"what?": 1}),
        (r"a\** x", {"a*b x": 1}),
        (["tax", "grey eyes"], {"tax": 1, "grey eyes": 1}),
    ],
)
def test_plain_queries_and_the_lines_behind_each_row(small, query, expected):
    assert dict(small.word_list(query).select("word", "frequency").rows()) == expected
    assert small.frequency(query)["frequency"].sum() == sum(expected.values())
    assert small.concordance(query, k=1)["total_hits"][0] == sum(expected.values())
    assert {word: len(small.concordance(query, match=word)) for word in expected} == expected


@pytest.mark.parametrize(
    ("query", "hits"),
    [("ended rain", 0), ("woman goodness", 0), ("eyes grey", 0), ("vale in", 0), ("mrs vale", 1)],
)
def test_punctuation_stops_a_match(small, query, hits):
    assert [len(small.concordance(query, punctuation=p)) for p in ("ignore", "stop")] == [1, hits]


def test_an_old_file_finds_its_punctuation_in_the_text():
    with wordstats.open(released_file("plain"), write=True) as corpus:
        for expected in (0, 1):
            found = corpus.frequency(["throne the", "sat too"], punctuation="stop")
            assert found["frequency"].to_list() == [expected, 0]
            corpus.add(["the throne the queen sat, too"])


def test_nothing_is_dropped_unannounced(small):
    for query, message in [
        ("C++", "looked up as 'c'"),
        ("tax|zebra", "never has 'zebra'"),
        ("zz*", "No word"),
    ]:
        with pytest.warns(WordstatsWarning, match=message):
            small.frequency(query)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ('[pos="ADJ" [x', r"(?s)character 12.*\n {13}\^"),
        ('[colour="JJ"]', "character 2.*lemma, pos"),
        ('"a"{3,1}', "character 4"),
        ('"a', "character 1"),
        ("", "character 1"),
        ('"a("', "not a regular expression"),
        ('[lemma="be"]', "no lemmas.*annotate='lemma'"),
        ('[pos="ADJ"]', "no parts of speech.*spacy:en_core_web_sm"),
        ("[]{400}", "over 300 tokens"),
        ('[]* "tax" []{16} "of"', "ways to go on"),
        ("(" * 3000 + '"a"?' + ")?" * 3000, "nested too deeply|over 300"),
    ],
    ids=range(11),
)
def test_a_bad_pattern_says_where_or_why(small, pattern, message):
    with pytest.raises(QueryError, match=message):
        small.concordance(cql(pattern))


def test_a_runaway_is_refused(letters, monkeypatch):
    monkeypatch.setattr(matching, "MAX_STEPS", 100)
    with pytest.raises(QueryError, match="run away"):
        letters.frequency(cql('[]+ "b"'))


def test_a_value_is_never_sql(small):
    assert small.frequency(cql("""[word="x'; DROP TABLE documents; --"]"""))["frequency"][0] == 0


def test_dispersion_by_hand():
    corpus = counted(["a a a b", "a b b b b b", "c c c c c c c c c c"])
    # |3/4 - 4/20| + |1/4 - 6/20| + |0 - 10/20|, halved
    assert corpus.word_list("a").row(0)[:5] == pytest.approx(("a", 4, 200_000, 2, 0.55))
    assert corpus.word_list(k=2)["word"].to_list() == ["c", "b"]


SIDES = {"x": ["a b c a b c a b c a, b c d", "c a b c a b c a. a b"], "y": ["d e f g h i j k"]}


@pytest.fixture(scope="module")
def sided():
    rows = [(side, text) for side, texts in SIDES.items() for text in texts]
    return counted(pl.DataFrame(rows, ["side", "text"], orient="row"))


@pytest.mark.parametrize("n", [1, 2, 4, 7])
@pytest.mark.parametrize("k", [3, None])
def test_ngrams_agree_with_a_naive_count(sided, n, k):
    found = sided.ngrams(n, group_by="side", k=k)
    for side, texts in SIDES.items():
        clauses = [part.split() for text in texts for part in re.split("[,.]", text)]
        counts = Counter(" ".join(c[i : i + n]) for c in clauses for i in range(len(c) - n + 1))
        expected = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:k]
        assert found.filter(side=side).select("word", "frequency").rows() == expected


@pytest.mark.parametrize("gaps", ["keep", "close"])
def test_collocates_in_another_window_and_the_lines_behind_them(addresses, gaps):
    texts, chosen = addresses[:4], {"gaps": gaps, "weighting": "linear", "stop_words": ["the"]}
    corpus, window = counted(texts, **chosen), {"window": 7, "direction": "right"}
    found, built = (
        corpus.collocates("war", **window),
        counted(texts, **chosen, **window).collocates("war"),
    )
    assert found.rows() == [pytest.approx(row) for row in built.rows()]
    for query in ("war", "united states|nations"):
        best = corpus.collocates(query, 1, **window).to_dicts()[0]
        lines = corpus.concordance(query, best["context"], k=None, **window)
        assert lines["weight"].sum() == pytest.approx(best["count"])


def test_marginals_by_frequency_by_hand():
    corpus = counted(
        ["health care and health care costs", "care for the sick", "good health"], window=1
    )
    row = corpus.collocates(
        "health", marginals="frequency", exclude=["AND"], min_pair_count=1
    ).to_dicts()
    assert [r["context"] for r in row] == ["care", "good"]
    assert (row[0]["count"], row[0]["expected"]) == (2, 3 * 3 / 12)
    assert row[0]["log_dice"] == pytest.approx(14 - 0.585, abs=1e-3)


def test_the_matrix_of_documents(cli):
    corpus = counted(["a b a\nc a", "", "b"], stop_words=["c"], path="a.duckdb")
    matrix, rows, words = corpus.matrix("documents")
    assert (matrix.toarray().tolist(), rows, words) == (
        [[3, 1], [0, 0], [0, 1]],
        [0, 1, 2],
        ["a", "b"],
    )
    matrix, rows, _ = corpus.matrix("documents", chunk=2)
    assert (matrix.toarray().tolist(), rows) == (
        [[1, 1], [1, 0], [1, 0], [0, 1]],
        [(0, 0), (0, 1), (0, 2), (2, 0)],
    )
    assert (
        "0,2,a,1"
        in cli("matrix", "a.duckdb", "--space", "documents", "--chunk", 2, "--format", "csv").stdout
    )


@pytest.mark.parametrize("kind", ["graphml", "gexf"])
def test_a_network_is_written_for_gephi(cli, kings, kings_file, kind):
    import networkx

    cli("network", kings_file, "king", "apple", "-k", 2, "-o", f"n.{kind}")
    edges = getattr(networkx, f"read_{kind}")(f"n.{kind}").edges(data="count")
    expected = [row[:3] for word in ("king", "apple") for row in kings.collocates(word, 2).rows()]
    assert sorted(edges) == sorted(expected)
    assert (
        '"the king"'
        in cli("word-list", kings_file, "--cql", '"the" "k.*g"', "--format", "json").stdout
    )


def test_a_network_that_was_edited_is_replaced_only_if_asked(cli, kings_file):
    Path("n.gexf").write_text("laid out in Gephi")
    refused = cli("network", kings_file, "king", "-o", "n.gexf", code=1)
    assert "--overwrite" in refused.stderr
    assert Path("n.gexf").read_text() == "laid out in Gephi"
    cli("network", kings_file, "king", "-o", "n.gexf", "--overwrite")
    assert "<gexf" in Path("n.gexf").read_text()
    assert "date" not in Path("n.gexf").read_text()


def test_delta_p_by_hand():
    corpus = counted(["a b"] * 3 + ["a c"] + ["d b"] * 4 + ["d c"] * 2, direction="right")
    row = corpus.collocates("a", sort_by="delta_p", min_pair_count=0).row(0, named=True)
    # P(b | a) - P(b | d), and P(a | b) - P(a | c)
    assert (row["context"], row["delta_p"], row["delta_p_reverse"]) == pytest.approx(
        ("b", 3 / 4 - 4 / 6, 3 / 7 - 1 / 3)
    )


def test_a_long_list_of_words_is_counted_at_once(speeches):
    listed = speeches.sql("SELECT word, frequency FROM vocabulary ORDER BY word_id LIMIT 2000")
    found = speeches.frequency(listed["word"], where="year > 0")
    assert found.select("word", "frequency").equals(listed)
    one, many = (
        speeches.show_sql("frequency", listed["word"][:n], where="year > 0") for n in (1, 2000)
    )
    assert one.count("JOIN") == many.count("JOIN")
