import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordstats
from tests import naive
from tests.helpers import (
    DROPPED_CONTEXTS,
    KINGS,
    NO_PAIRS,
    assert_same_corpus,
    cells,
    counted,
    mapping,
    only_warnings,
    write,
)
from tests.needs import real_data
from wordstats.building import pairs
from wordstats.sources import documents


@settings(max_examples=80)
@given(st.lists(naive.documents, min_size=1, max_size=4), st.fixed_dictionaries(naive.SETTINGS))
@only_warnings(NO_PAIRS, DROPPED_CONTEXTS)
def test_sql_agrees_with_a_naive_counter(texts, chosen):
    kept, expected_pairs, matrix = naive.count(texts, chosen)
    if not kept:
        with pytest.raises(wordstats.EmptyCorpusError):
            counted(texts, **chosen)
        return
    corpus = wordstats.build(texts, **chosen)
    assert mapping(corpus, "FROM pairs") == expected_pairs
    assert cells(corpus) == pytest.approx(matrix)
    for column, totals in zip(("row_total", "column_total"), naive.totals(matrix), strict=True):
        found = mapping(corpus, f"SELECT word, {column} FROM marginals")
        assert found == pytest.approx({word: totals[word] for word in kept})
    pmi = naive.pmi(matrix, chosen["smoothing"])
    assert mapping(corpus, "SELECT word, context, pmi FROM pmi") == pytest.approx(pmi)
    shifted = {cell: value - math.log(chosen["shift"]) for cell, value in pmi.items()}
    ppmi = {cell: value for cell, value in shifted.items() if value > 1e-9}
    assert mapping(corpus, "FROM ppmi") == pytest.approx(ppmi)
    for space, expected in (("counts", matrix), ("ppmi", ppmi)):
        sparse, words, contexts = corpus.matrix(space)
        assert words == kept
        found = {(words[r], contexts[c]): value for (r, c), value in sparse.todok().items()}
        assert found == pytest.approx(expected)
    assert corpus.check().is_empty()


@pytest.mark.parametrize(
    ("texts", "chosen", "expected"),
    [
        (["a b", "c d"], {}, {"ab": 1, "ba": 1, "cd": 1, "dc": 1}),
        (["a a b"], {}, {"aa": 2, "ab": 2, "ba": 2}),
        (["a b", "a b", "b a"], {"direction": "right"}, {"ab": 2, "ba": 1}),
        (["c of t"], {"stop_words": ["OF"], "window": 1, "gaps": "close"}, {"ct": 1, "tc": 1}),
        (["h h h h"], {}, {"hh": 12}),
    ],
)
def test_counts_by_hand(texts, chosen, expected):
    assert cells(wordstats.build(texts, **chosen)) == {(*k,): v for k, v in expected.items()}


def test_a_dropped_word_keeps_its_neighbours_apart():
    with pytest.warns(wordstats.WordstatsWarning, match=NO_PAIRS):
        assert cells(wordstats.build(["c of t"], stop_words=["of"], window=1)) == {}


def test_row_totals_at_the_edges():
    totals = mapping(counted(["p q r"], window=1), "SELECT word, row_total FROM marginals")
    assert totals == {"p": 1, "q": 2, "r": 1}


def test_one_word_has_finite_scores():
    (row,) = counted(["ha ha ha ha"]).sql("FROM collocations").rows()
    assert row == ("ha", "ha", 12, 12, 0, 1, 0, 0, 14)


def test_totals_past_32_bits_and_products_past_64():
    corpus = counted(["a b", "a c", "b d"], keep_text=False, min_count=1)
    huge = 2**40 + 1
    corpus.sql("UPDATE internal.pairs_by_id SET count = ?", [huge])
    corpus.update(weighting="harmonic")
    assert cells(corpus)["a", "b"] == huge
    assert mapping(corpus, "SELECT word, row_total FROM marginals")["a"] == 2 * huge
    assert corpus.pmi("a", "b") == pytest.approx(math.log(6 / 4))
    assert corpus.collocates("a")["pmi"].to_list() == pytest.approx([math.log(3), math.log(1.5)])


def test_a_particle_goes_with_everything_and_favours_nothing():
    corpus = counted(real_data("languages/zh.words.txt"), tokenizer="whitespace")
    query = "FROM pmi WHERE word = ? AND context = ?"
    there, back = (corpus.sql(query, p).to_dicts()[0] for p in (["中国", "的"], ["的", "中国"]))
    assert there["count"] == 21
    assert round(there["p_context_given_word"], 3) == 0.070
    assert round(there["p_word_given_context"], 4) == 0.0033
    assert there["relatedness"] == back["relatedness"] == pytest.approx(1.007, abs=5e-4)


@pytest.mark.parametrize(("tokens", "expected"), [(9_999, 1), (10_000, 5)])
def test_min_count_follows_the_size(tokens, expected):
    assert counted(["a " * tokens]).settings.min_count == expected


def test_max_words_breaks_ties_by_code_point():
    corpus = counted(["é z a x x"], max_words=3)
    assert [word in corpus for word in "xazé"] == [True, True, True, False]


def test_the_english_stop_list_spares_negations():
    corpus = counted(["it is not the end, no, never"], stop_words="english")
    assert corpus.matrix()[1] == ["end", "never", "no", "not"]


@pytest.mark.parametrize("gaps", ["keep", "close"])
def test_batch_sizes_change_nothing(addresses, monkeypatch, gaps):
    texts = addresses.assign(text=addresses["text"].str[:600])
    whole = counted(texts, gaps=gaps, min_count=3, weighting="harmonic")
    monkeypatch.setattr(documents, "BATCH_BYTES", 3000)
    monkeypatch.setattr(pairs, "_PAIRS_AT_ONCE", 1)
    assert_same_corpus(counted(texts, gaps=gaps, min_count=3, weighting="harmonic"), whole)


@pytest.fixture(scope="module")
def sound_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "kings.duckdb"
    wordstats.build(KINGS, path).close()
    return path.read_bytes()


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("UPDATE documents SET token_count = 1", "documents"),
        ("UPDATE documents SET token_count = 1", "token_total"),
        ("DELETE FROM internal.segment_texts WHERE segment_id = 1", "segments"),
        ("UPDATE vocabulary SET frequency = 5 WHERE word = 'king'", "tokens"),
        ("UPDATE vocabulary SET kept = false WHERE word = 'king'", "vocabulary"),
        ("INSERT INTO internal.pairs_by_id VALUES (0, 1, 9, 1)", "pairs"),
        (
            "UPDATE internal.cooccurrence_by_id SET units = units + 1 WHERE word_id = 0",
            "cooccurrence",
        ),
        ("UPDATE internal.marginals_by_id SET row_total = 1", "marginals"),
        ("UPDATE internal.marginals_by_id SET row_total = 0", "collocations"),
        ("UPDATE svd_vectors SET word = 'stranger' WHERE word = 'king'", "vectors"),
        ("DELETE FROM pmi_model_signs", "dimensions"),
        ("DROP TABLE internal.cooccurrence_by_id", "cooccurrence"),
    ],
)
def test_each_check_finds_its_damage(sound_file, cli, damage, check):
    path = write("kings.duckdb", sound_file)
    with wordstats.open(path, write=True) as corpus:
        corpus.sql(damage)
    assert f'"check": "{check}"' in cli("check", path, "--format", "json", code=1).stdout
