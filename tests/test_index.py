"""The index holds what the text does, whatever has happened to the corpus."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordstats
from tests import naive
from tests.helpers import counted, mapping

COLUMNS = """SELECT doc_id, word, sum(column_units) / any_value(weight_scale) AS total
    FROM internal.document_counts JOIN vocabulary USING (word_id), internal.parameters
    WHERE is_context GROUP BY doc_id, word HAVING total <> 0"""


def assert_indexed(corpus, texts, chosen):
    """`texts` is by doc_id."""
    stored = corpus.sql("SELECT doc_id, word FROM tokens ORDER BY segment_id, position").rows()
    assert stored == [(doc_id, word) for doc_id, text in texts.items() for word in text.split()]
    assert mapping(corpus, "FROM document_words") == Counter(stored)
    kept = naive.count(list(texts.values()), chosen)[0]
    dropped = [word for word in naive.WORDS if word not in kept]
    alone = chosen | {"stop_words": dropped, "min_count": 1, "max_words": None}
    expected = {
        (doc_id, word): total
        for doc_id, text in texts.items()
        for word, total in naive.totals(naive.count([text], alone)[2])[1].items()
    }
    assert mapping(corpus, COLUMNS) == pytest.approx(expected)
    assert corpus.check().is_empty()


@settings(max_examples=12)
@given(
    st.lists(naive.documents, min_size=3, max_size=3),
    st.fixed_dictionaries(naive.SETTINGS | {"stop_words": st.none() | st.just(["b"])}),
    st.integers(1, 4),
)
def test_the_index_agrees_with_a_naive_count_after_each_change(texts, chosen, window):
    texts = {0: "a a a c c c", **dict(enumerate(texts, 1))}
    chosen |= {"contexts": None}
    corpus = counted([texts[0], texts[1]], **chosen)
    corpus.add([texts[2], texts[3]])
    assert_indexed(corpus, texts, chosen)
    corpus.remove("doc_id = 1")
    del texts[1]
    assert_indexed(corpus, texts, chosen)
    corpus.update(window=window, min_count=2)
    assert_indexed(corpus, texts, chosen | {"window": window, "min_count": 2})


def test_a_file_without_its_text_has_no_index():
    counted(["the king rode"] * 5, path="a.duckdb", keep_text=False).close()
    with wordstats.open("a.duckdb") as corpus:
        for name in ("postings", "document_counts", "document_totals"):
            assert corpus.sql(f"SELECT count(*) FROM internal.{name}").item() == 0


@pytest.mark.parametrize("relation", ["tokens", "document_words"])
def test_sql_for_one_word_reads_no_segment(kings, relation):
    plan = kings.connection.sql(f"EXPLAIN FROM {relation} WHERE word = 'king'").fetchall()
    assert "vocabulary" in str(plan)
    assert "tokens_by_id" not in str(plan)


@pytest.mark.parametrize("damage", ["position = 1 - position", "next_id = 31", "previous_id = 2"])
def test_check_notices_a_damaged_index(damage):
    corpus = counted(["a b c", "a b"])
    corpus.sql(f"UPDATE internal.postings SET {damage} WHERE segment_id = 1")
    assert not corpus.check().is_empty()


def test_phrases_of_common_and_rare_words_agree_with_a_naive_count():
    """The index names only the 31 lowest ids beside a token, so words on both sides are asked."""
    draw = random.Random(0)
    filler = " ".join(f"w{rank}" for rank in range(40) for _ in range(20 * (40 - rank)))
    corpus = counted([filler])
    asked = ["w0", "w30", "w31", "w32"]
    ids = dict(corpus.sql("SELECT word, word_id FROM vocabulary").rows())
    assert [ids[word] for word in asked] == [0, 30, 31, 32]
    lines = [draw.choices(asked, k=draw.randint(1, 6)) for _ in range(300)]
    corpus.add(["\n".join(map(" ".join, lines))])
    phrases = [*product(asked, repeat=2), *draw.sample(list(product(asked, repeat=3)), 12)]
    phrases += [("w32", "w0", "w30", "w31"), ("w0", "*", "w32"), ("w32", "w0", "*")]
    for phrase in phrases:
        expected = sum(
            all(wanted in (word, "*") for wanted, word in zip(phrase, line[start:], strict=False))
            for line in lines
            for start in range(len(line) - len(phrase) + 1)
        )
        found = corpus.concordance(" ".join(phrase), k=None, where="doc_id = 1")
        assert len(found) == expected, phrase


def test_a_phrase_does_not_read_the_places_of_its_common_word():
    corpus = counted(["the king saw the queen and the apple", "a king"])
    the = corpus.sql("SELECT word_id FROM vocabulary WHERE word = 'the'").item()
    corpus.sql("DELETE FROM internal.postings WHERE word_id = ?", [the])
    assert corpus.concordance("the king")["doc_id"].to_list() == [0]
