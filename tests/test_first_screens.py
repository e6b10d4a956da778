"""What an expert must be able to accept: neighbours, keywords, change, intervals and marks."""

import math
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import scipy.stats

import wordstats
from benchmarks import evidence as proofs
from tests.helpers import counted, tokens, write
from tests.made_up import books
from tests.needs import real_data
from wordstats import WordstatsWarning, cql
from wordstats.settings.stop_lists import stop_list


def test_neighbours_come_in_one_form_and_without_the_words_own(speeches):
    with_forms = speeches.most_similar("reduce", 30, forms=True)["word"].to_list()
    assert {"reducing", "cut"} <= set(with_forms)
    found = speeches.most_similar("reduce", 30)
    assert len(found) == 30 and not found["word"].str.starts_with("reduc").any()
    assert found["word"].is_in(["cut", "cuts", "cutting"]).sum() == 1
    cosines = speeches.similarity("reduce", found["word"].to_list())
    assert found["similarity"].to_list() == pytest.approx(cosines, abs=1e-5)
    assert found["frequency"].to_list() == speeches.lookup(found["word"])["frequency"].to_list()
    assert found["frequency"].median() > speeches.lookup(with_forms)["frequency"].median()
    assert "child" not in speeches.most_similar("children", None)["word"]
    stable = speeches.most_similar("tax", 5, across="president")
    assert "taxes" not in stable["word"] and stable["stability"].max() > 0.5


def test_evidence_puts_a_large_steady_difference_first():
    ours = [{"steady": 30, "slight": 520, "burst": 200 * (n == 0), "rare": 1} for n in range(4)]
    corpus = books(ours + [{"steady": 3, "slight": 480}] * 12)
    by_tokens = corpus.keyness("doc_id < 4", use="over", across=False)["word"].to_list()
    found = corpus.keyness("doc_id < 4", use="over")
    assert by_tokens[0] == "burst" and found["word"][0] == "steady"
    rows = {row[0]: row[1:] for row in found["word", "agreeing", "compared", "top_source"].rows()}
    assert rows["burst"] == (1, 4, "document 0") and rows["steady"][:2] == (4, 4)
    under = corpus.keyness("doc_id >= 4", use="under").filter(word="rare")
    assert under["agreeing", "compared"].row(0) == (12, 12)
    assert corpus.keyness("doc_id < 4", k=1, sort_by="log_ratio")["word"][0] == "burst"
    assert corpus.keyness("doc_id < 4", k=1, sort_by="frequency")["word"][0] == "x"


def test_sources_on_both_sides_are_compared_within_themselves():
    """Women speak more in the plays that are about love, and less of it than the men there."""
    love, sizes = [30, 12, 1, 12, 1, 6], [3000, 1000, 200, 3000, 200, 3000]
    corpus = books([{"love": n} for n in love], sizes, play=[0, 0, 1, 1, 2, 2], sex=list("fmfmfm"))
    pooled = corpus.keyness("sex = 'f'", across=False).filter(word="love")
    assert pooled["log_ratio"][0] == pytest.approx(math.log2(32 / 3400 / (30 / 7000)))
    paired = corpus.keyness("sex = 'f'", across="play").filter(word="love")
    # Mantel and Haenszel's ratio.
    ratio = (30 / 4 + 2 * 3000 / 3200) / (12 * 3 / 4 + 18 * 200 / 3200)
    assert paired["log_ratio"][0] == pytest.approx(math.log2(ratio))
    assert paired["use", "agreeing", "compared"].row(0) == ("under", 1, 3)


def test_keyness_of_runs_patterns_and_categories():
    texts = ["the old man, the old dog", "a young man met a young man and the dog"]
    corpus = counted(texts, min_count=1)

    def counts(of):
        found = corpus.keyness("doc_id = 0", k=None, of=of)
        return {row[0]: row[1:] for row in found["word", "frequency", "reference_frequency"].rows()}

    assert counts(2)["the old"] == (2, 0) and "man the" not in counts(2)
    assert counts(cql('[] "man"')) == {"old man": (1, 0), "young man": (0, 2)}
    assert counts({"age": ["old", "young"], "pets": "dog"}) == {"age": (2, 2), "pets": (1, 1)}
    pets = corpus.keyness("doc_id = 0", of={"pets": "dog"})
    assert pets["log_ratio"][0] == pytest.approx(math.log2(10 / 6))


def test_another_corpus_is_as_good_as_other_documents(addresses, cli):
    early, late = addresses.query("year < 1955"), addresses.query("year > 2010")
    whole = counted(addresses.query("year < 1955 or year > 2010"), window=1)
    expected = whole.keyness("year < 1955").drop("top_source")
    ours, theirs = (
        counted(early, window=1, path="a.duckdb"),
        counted(late, window=1, path="b.duckdb"),
    )
    for against in (theirs, Path("b.duckdb")):
        found = ours.keyness(against=against)
        assert found["word", "agreeing"].equals(expected["word", "agreeing"])
        assert found["low"].to_list() == pytest.approx(expected["low"].to_list())
    assert expected["word"][0] in cli("keyness", "a.duckdb", "--reference", "b.duckdb").stdout
    with pytest.raises(wordstats.SettingsError, match="Path"):
        ours.keyness(against="b.duckdb")


@pytest.mark.parametrize(
    "text",
    [
        "the\t60\nKing\t9\nking\t1\nof\t30\n",
        "60 the\r\n10 king\r\n30 of\r\n1 a\r\n",
        "#Word Types: 3\n#Word Tokens: 100\n#Search Hits: 0\n1\t60\tthe\t\n2\t10\tking\t\n",
        "Type\tPOS\tRank\tFreq\tRange\nthe\t\t1\t60\t3\nking\t\t3\t10\t1\nof\t\t2\t30\t2\n",
        '\ufeff"corpus","bnc"\n"subcorpus","-"\n"Item","Frequency"\n"the",90\n"king",10\n',
        "word;count\n1990;90\nking;10\n",
    ],
)
def test_keyness_against_a_frequency_list(text):
    corpus = counted(["king king the of", "king the the of"])
    path = write("list.txt", text.replace("30 of", "29 of"))
    row = corpus.keyness(against=path, k=None).filter(word="king")
    assert row["frequency", "reference_frequency"].row(0) == (3, 10)
    assert row["log_ratio"][0] == pytest.approx(math.log2(3 / 8 / (10 / 100)))
    with pytest.warns(WordstatsWarning, match="no sources"):
        found = corpus.keyness(against=path)
    assert found["low"].count() == found["q_value"].count() == 0


def test_a_list_that_is_not_one_is_refused():
    with pytest.raises(wordstats.SourceError, match="line 2"):
        counted(["a b"]).keyness(against=write("list.txt", "the\t5\nof\tmany\n"))


@pytest.mark.parametrize("k", [3, None])
def test_ngrams_leave_out_runs_by_their_ends(k):
    corpus = counted(["the bill of rights of man"] * 3 + ["bill of rights"])
    found = corpus.ngrams(3, k=k, exclude="english")
    assert found["word", "frequency"].rows() == [("bill of rights", 4), ("rights of man", 3)]
    assert corpus.ngrams(1, k=k, exclude=["of"])["word"][0] == "bill"


@pytest.mark.parametrize("commoner", ["red wine of", "of red wine"])
def test_a_run_that_is_left_out_takes_no_place_among_the_first(commoner):
    corpus = counted([commoner] * 3 + ["bill of rights"] * 2)
    assert corpus.ngrams(3, k=1, exclude=["of"])["word"].to_list() == ["bill of rights"]


def test_no_interval_is_narrower_than_poissons():
    corpus = books([{"even": 2, "never": n == 5} for n in range(6)])
    found = corpus.frequency(["even", "never"], where="doc_id < 5", across="doc_id")
    for hits, low, high in found["frequency", "low", "high"].rows():
        exact = scipy.stats.chi2.ppf([0.025, 0.975], [2 * hits or 1e-9, 2 * hits + 2]) / 2 * 100
        assert (low, high) == pytest.approx(exact, rel=0.01, abs=1e-6)


def test_too_few_sources_are_named_as_such():
    corpus = books(
        [{"a": 5 + n, "b": 1} for n in range(30)], 100, author=[n // 2 for n in range(30)]
    )
    with pytest.warns(WordstatsWarning, match="It takes 3 sources"):
        assert corpus.frequency("a", where="author = 0", across="doc_id")["low"][0] is None
    with pytest.warns(WordstatsWarning, match="no interval"):
        assert not corpus.keyness("author = 0", across="author")["low"].count()
    many = books([{f"w{n}": 1 + (n + book) % 3 for n in range(300)} for book in range(12)])
    with pytest.warns(WordstatsWarning, match="no row can hold unless"):
        many.keyness("doc_id < 2")
    with pytest.warns(WordstatsWarning, match="2 documents with 200 tokens are on neither side"):
        corpus.keyness("nullif(author, 3) > 5")


def test_one_source_is_judged_by_its_share_of_the_text_and_named():
    counts = [{"even": 52, "lumpy": 45}, {"even": 24, "lumpy": 2}, {"even": 24, "lumpy": 3}]
    corpus = books(counts, [5200, 2400, 2400], title=["Long", "Short", "Slim"])
    found = corpus.frequency(["even", "lumpy"])
    assert found["verdict"].to_list() == ["Several sources", "Mostly one source"]
    assert found["top_source", "text_share"].row(1) == ("Long", 0.52)


def test_well_attested_contexts_explain_a_likeness(speeches):
    plain = speeches.explain("war", "peace", 10, sort_by="contribution")
    found = speeches.explain("war", "peace", 10)
    assert found.select(pl.min_horizontal("count_a", "count_b")).min().item() >= 3
    assert set(found["context"]) != set(plain["context"])
    lines = speeches.concordance("peace", near=found["context"][0])
    assert lines["total_hits"][0] == found["count_b"][0]


def test_change_is_judged_against_the_drift_of_the_language(addresses):
    table = pl.from_pandas(addresses)
    later = set(np.flatnonzero(table["year"] >= 1980))
    corpus = proofs.planted(table, later, {"children": "defense", "new": "peace"}, dimensions=60)
    found = corpus.meaning_change("year >= 1980", k=None, contexts=5)
    assert {"defense", "peace"} <= set(found["word"][:10])
    assert (found["q_value"] < 0.05).mean() < 0.1
    assert not found["word"][:10].is_in(["the", "which", "have", "not"]).any()
    row = found.row(found["word"].index_of("peace"), named=True)
    assert "jobs" in row["contexts"] and "jobs" not in row["other_contexts"]
    uses = corpus.sql("SELECT count FROM document_words WHERE word = 'peace'")["count"]
    assert row["sources"] == len(uses)
    alone = corpus.meaning_change("year >= 1980", words=["peace"])
    assert alone["change"][0] == pytest.approx(row["change"], rel=1e-4)
    assert alone["p_value"][0] < 0.01


@pytest.mark.parametrize("language", ["ar", "de", "hi", "ja", "ru", "tr", "zh"])
def test_a_stop_list_drops_the_commonest_words_of_real_text(language):
    text = real_data(f"languages/{language}.words.txt").read_text("utf-8").lower()
    words = pl.Series("word", text.split()).value_counts(sort=True)["word"]
    commonest = words.filter(words.str.contains(r"\p{L}"))[:10]
    assert commonest.is_in(stop_list(language)).sum() >= 7


def test_stop_lists_are_spelt_as_their_languages_are():
    for language, text in {"he": "אבל של על", "tr": "şey nasıl", "el": "και της είναι"}.items():
        corpus = counted([f"{text} xx"], stop_words=language)
        assert corpus.sql("SELECT word FROM vocabulary WHERE kept")["word"].to_list() == ["xx"]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Im 19. Jahrhundert wohnten wir im 3. Stock.", "Dann nicht."]),
        ("de", ["Es waren 12.", "Dann kam er am 3. Mai."]),
        ("en", ["For this much thanks.", "’Tis cold."]),
        ("en", ["He said, ‘Go home.’", "Then he left."]),
    ],
)
def test_sentences_end_where_a_reader_would_say(language, sentences):
    corpus = counted([" ".join(sentences)], language=language, boundary="sentence")
    assert corpus.sql("FROM segments ORDER BY segment_id")["text"].to_list() == sentences


def test_a_capital_at_the_start_makes_no_german_noun():
    corpus = counted(["Kleine Kinder spielen."], language="de", annotate="lemma", unit="lemma")
    assert tokens(corpus) == ["klein", "kind", "spielen"]


def test_annotation_without_tags_has_punctuation_and_sentences():
    rows = "".join(
        f"{n}\t{form}" + "\t_" * 8 + "\n" for n, form in enumerate(["Go", ",", "now", "."], 1)
    )
    assert tokens(counted(write("a.conllu", rows))) == ["go", "now"]
    blank = counted(["Go, now. Then stop."], annotate="spacy:blank:en")
    assert tokens(blank) == ["go", "now", "then", "stop"] and blank.info()["segments"] == 2


def test_a_reference_may_lack_the_query_and_a_list_may_have_ranks_and_marks():
    corpus = counted(["the cat sat", "the cat"])
    found = corpus.keyness(against=counted(["x y z"]), of="cat")
    assert found["frequency", "reference_frequency"].rows() == [(2, 0)]
    found = corpus.keyness(against=write("a.txt", '1\t,\t50\n2\tthe\t9\n3\t"\t4\n4\tcat\t1\n'))
    assert dict(found["word", "reference_frequency"].rows()) == {"the": 9, "cat": 1, "sat": 0}
    assert found.filter(word="cat")["log_ratio"][0] == pytest.approx(2)


def test_a_verdict_does_not_call_one_books_keywords_chance():
    corpus = books([{"tess": 50}] + [{}] * 9)
    found = corpus.keyness("doc_id = 0", use="over")
    assert found["word", "verdict"].row(0) == ("tess", "One source")


def test_each_group_is_compared_with_the_others():
    corpus = books([{"a": 9}, {"a": 7, "b": 1}, {"b": 9}, {"c": 9}], use=list("xxyz"))
    found = corpus.keyness(group_by="use", k=1, use="over")
    assert found["meta_use", "word", "frequency", "reference_frequency"].rows() == [
        ("x", "a", 16, 0),
        ("y", "b", 9, 1),
        ("z", "c", 9, 0),
    ]
    with pytest.warns(WordstatsWarning, match="1 document with 2,000 tokens"):
        corpus.keyness("nullif(use, 'z') = 'x'", "use = 'y'")
