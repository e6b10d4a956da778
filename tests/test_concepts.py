"""Dictionaries, coded samples, shares, senses and topics."""

import fnmatch
import random
import unicodedata
from pathlib import Path

import polars as pl
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import wordstats
from benchmarks import concepts as proofs
from tests.helpers import counted, released_file, write
from wordstats import QueryError, SettingsError, SourceError, WordstatsWarning, cql

LINES = [random.Random(n).choices(["a", "ab", "b", "c", "cb"], k=n % 9 + 1) for n in range(60)]
entry = st.lists(st.sampled_from(["a", "b", "c", "a*", "*b", "zz", "a|c"]), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def letters():
    return counted(map(" ".join, LINES))


def naive_count(entries):
    def fits(word, wanted):
        return any(fnmatch.fnmatch(word, choice) for choice in wanted.split("|"))

    total = 0
    for line in LINES:
        end = 0
        for start in range(len(line)):
            rest = line[start:]
            lengths = [len(e) for e in entries if len(e) <= len(rest) and all(map(fits, rest, e))]
            total += bool(lengths) and start >= end
            end = max([end, *(start + length for length in lengths)])
    return total


@settings(max_examples=25)
@given(st.lists(st.lists(entry, min_size=1, max_size=4), min_size=2, max_size=2))
def test_a_categorys_count_is_a_naive_one(letters, categories):
    asked = {str(n): list(map(" ".join, entries)) for n, entries in enumerate(categories)}
    found = letters.frequency(wordstats.dictionary(asked, nested=True))
    assert found["frequency"].to_list() == list(map(naive_count, categories))


def test_a_dictionary_goes_wherever_a_query_does():
    corpus = counted(["The cold war, a well-known war.", "An army met a navy, a+ for that."])
    talk = {"war": ["war", "Cold War", cql('"army|navy"'), "tank"], "fame": ["well-known", "a+"]}
    with pytest.warns(WordstatsWarning, match="2 of the dictionary's 6 entries.*'tank', 'a\\+'"):
        assert corpus.frequency(talk)["word", "frequency"].rows() == [("war", 4), ("fame", 1)]
    assert corpus.word_list(talk, k=1)["category", "word"].rows() == [
        ("war", "army"),
        ("fame", "well known"),
    ]
    assert corpus.concordance(talk)["match"].to_list() == [
        "cold war",
        "well-known",
        "war",
        "army",
        "navy",
    ]
    assert corpus.collocates({"x": "army"}, window=1, min_pair_count=0)[
        "context"
    ].sort().to_list() == ["an", "met"]
    assert corpus.concordance({"x": "navy, a"}, punctuation="token")["match"].to_list() == [
        "navy, a"
    ]
    with pytest.raises(SettingsError, match="'war' has no entry"):
        corpus.frequency({"war": []})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.dic", "%\r\n1\twar\r\n02\tdenial\r\n%\r\narm*\t1\r\ncold war\t01\r\nno\t2\r\n"),
        ("a.yml", "war:\n  - arm*\n  - cold war\ndenial: [no]\n"),
        ("a.csv", "\ufeffWord;Category\narm*;war\ncold war;war\nno;denial\n"),
        ("b.yaml", "war: [arm*]\ndenial: [no]\nwar: [cold war]\n"),
        ("a.tsv", "war\tarm*\nwar\tcold war\ndenial\tno\n"),
    ],
)
def test_dictionary_files(name, text):
    assert wordstats.dictionary(write(name, text)) == {
        "war": ["arm*", "cold war"],
        "denial": ["no"],
    }


def test_word_lists_and_bad_dictionaries(cli, kings_file):
    write("lists/royal.txt", "; a comment\n\nking\nqueen\n"), write("lists/README.txt", "About")
    assert wordstats.dictionary("lists") == {"royal": ["king", "queen"]}
    assert "royal" in cli("frequency", kings_file, "--dictionary", "lists").stdout
    for name, text, said in [
        ("b.dic", "%\n1\twar\n%\narmy\t7\n", "line 4"),
        ("b.yml", "war:\npeace: [calm]\n", "No entry is in 'war'"),
        ("b.csv", "war,peace\narmy,calm\n", "Which column"),
    ]:
        with pytest.raises(SourceError, match=said):
            wordstats.dictionary(write(name, text))


TEXTS = [f"Café {n}: the bank, and the Bank.\nA bank-note." for n in range(12)]


def coded(lines):
    return lines.with_columns(
        label=pl.col("match").replace_strict({"Bank": "big"}, default="small")
    )


def test_labels_keep_their_words_through_every_change():
    texts = [unicodedata.normalize("NFD", text) for text in TEXTS]
    corpus = counted(texts, token_pattern=r"\w+")
    drawn = corpus.concordance("bank", sample=9, seed=3)
    sample = corpus.concordance("bank", sample=9, seed=3, order="reading")
    assert not drawn["doc_id"].is_sorted() and set(drawn["line"]) == set(sample["line"])
    assert set(sample["line"]) != set(corpus.concordance("bank", sample=9, seed=4)["line"])
    for line, match in sample["line", "match"].rows():
        doc_id, start, stop = map(int, line[1:].replace("-", ":").split(":"))
        assert texts[doc_id][start:stop] == match
    corpus.label("mine", coded(sample))
    corpus.add(["bank"])
    corpus.update(boundary="sentence", tokenizer="words", merge_phrases=["and the"])
    stored = corpus.labels("mine")
    assert stored["line", "label", "match"].equals(coded(sample)["line", "label", "match"])
    assert corpus.concordance(stored)["match"].equals(sample["match"])
    assert dict(corpus.frequency(stored)["word", "frequency"].rows()) == dict(
        stored["label"].value_counts().rows()
    )
    assert len(corpus.subset("true").sql("FROM labels")) == 9
    gone = stored["doc_id"][0]
    corpus.remove(f"doc_id = {gone}", drop_labels=True)
    assert corpus.labels("mine").equals(stored.filter(pl.col("doc_id") != gone))
    with pytest.warns(WordstatsWarning, match=f"this corpus lacks: 'd{gone}:"):
        corpus.concordance(stored)


def test_a_workbook_is_filled_in_and_stored_twice(cli):
    counted(TEXTS, path="a.duckdb").close()
    cli("concordance", "a.duckdb", "bank", "--sample", 6, "-o", "s.xlsx")
    assert (
        "may hold labels" in cli("concordance", "a.duckdb", "bank", "-o", "s.xlsx", code=1).stderr
    )
    header, *rows = CalamineWorkbook.from_path("s.xlsx").get_sheet_by_index(0).to_python()
    lines = [row[header.index("line")] for row in reversed(rows)]
    pl.DataFrame({"Line": [*lines, "d99:0-4"], "label": [1, 1, 2, 2, None, None, 1]}).write_excel(
        "s.xlsx"
    )
    assert "d99:0-4" in cli("label", "a.duckdb", "mine", "s.xlsx").stderr
    write("s.csv", f"line;label\n{lines[0]};2\n{lines[5]};2\n")
    said = cli("label", "a.duckdb", "mine", "s.csv", "--coder", "unnamed").stderr
    assert f"{lines[0]} was 1" in said and "5 of 6 lines" in said
    printed = cli("shares", "a.duckdb", "--labels", "mine").stdout
    assert "0.8" in printed and "95% interval" in printed


def test_an_older_file_takes_labels():
    with wordstats.open(released_file("plain", 1), write=True) as corpus:
        assert corpus.sql("FROM labels").is_empty()
        corpus.label("x", corpus.concordance("king", sample=2).with_columns(label=pl.lit("a")))
        assert corpus.labels("x")["match"].str.to_lowercase().to_list() == ["king", "king"]


def test_kappa_by_hand(letters):
    lines = letters.concordance("a", sample=50)
    first = lines.with_columns(label=pl.Series(["y"] * 25 + ["n"] * 25))
    second = lines.with_columns(label=pl.Series(["y"] * 20 + ["n"] * 5 + ["y"] * 10 + ["n"] * 15))
    # They agree on 0.7, and chance gives 0.5 * 0.6 + 0.5 * 0.4.
    assert letters.agreement(first, second).row(0)[:3] == pytest.approx((50, 0.7, 0.4))


def test_independent_hits_give_the_binomial_interval_and_test():
    words = ["thou"] * 120 + ["you"] * 280 + ["thou"] * 90 + ["you"] * 310
    corpus = counted(pl.DataFrame({"text": words, "late": [False] * 400 + [True] * 400}))
    found = corpus.shares(["thou", "you"], "late")
    assert found["label", "late", "count", "share"].row(0) == ("thou", False, 120, 0.3)
    exact = scipy.stats.binomtest(120, 400).proportion_ci()
    assert found["low", "high"].row(0) == pytest.approx(exact, rel=0.005)
    plain = scipy.stats.chi2_contingency([[120, 280], [90, 310]], correction=False).pvalue
    assert found["p_value"][0] == pytest.approx(plain, rel=0.15)


def test_sources_that_differ_widen_a_share():
    alike, unlike = counted(["a b " * 50] * 6), counted(["a " * 100, "b " * 100] * 3)
    assert alike.shares(["a", "b"])["low"][0] > 0.4 > 0.15 > unlike.shares(["a", "b"])["low"][0]


def test_a_stratified_sample_is_weighted_back_even_if_half_done():
    corpus = counted(
        pl.DataFrame({"text": ["x " * 30] * 3 + ["x " * 4] * 3, "kind": list("aaabbb")})
    )
    lines = corpus.concordance("x", sample=6, per="kind").with_columns(label="kind")
    half = lines.with_columns(label=pl.when(pl.int_range(12) > 2).then("label"))
    for given_lines in (lines, half):
        assert corpus.shares(given_lines)["share"][0] == pytest.approx(90 / 102)


@pytest.mark.parametrize("per", [None, "small"])
def test_the_intervals_of_samples_cover(per):
    assert proofs.coverage(25, per)["covered"] >= 0.88


@pytest.fixture(scope="module")
def planted(addresses):
    """`zork` stands for both taxes and missiles, and the text remembers which."""
    text = (
        pl.col("text")
        .str.replace_all(r"\btaxes\b", "zork")
        .str.replace_all(r"\bmissiles\b", "ZORK")
    )
    table = pl.from_pandas(addresses).with_columns(text)
    return wordstats.build(
        table, boundary="sentence", spaces=["svd"], dimensions=60, progress=False
    )


def test_two_senses_are_told_apart(planted):
    found = planted.senses("zork", 2)
    assert len(found) == planted.frequency("zork")["frequency"][0]
    assert found.equals(planted.senses("zork", 2))
    assert found.group_by("label", "match").len().group_by("label").max()["len"].sum() > 0.95 * len(
        found
    )
    assert any("nuclear" in label or "ballistic" in label for label in found["label"])
    meant = pl.col("match").replace({"zork": "taxes", "ZORK": "missiles"})
    examples = found.group_by("match").head(5).with_columns(label=meant)
    taught = planted.senses("zork", examples=examples)
    assert taught.select(pl.col("label") == meant).mean().item() > 0.95
    assert (
        planted.senses("zork")["label"].n_unique()
        > planted.senses("medicare")["label"].n_unique()
        == 1
    )
    with pytest.raises(QueryError, match="Lower `k`"):
        planted.senses("zork", 50, where="year = 1961")


def test_topics_are_themes_and_not_each_books_names():
    draw, themes = (
        random.Random(0),
        ["ship sea sail mast", "coin bank debt rent", "kiss love heart vow"],
    )

    def book(hero):
        scenes = (draw.choices([*draw.choice(themes).split(), hero, hero], k=30) for _ in range(20))
        return "\n".join(map(" ".join, scenes))

    corpus = counted([book(hero) for hero in ("ann", "bo", "cy", "di", "ed", "flo")])
    found = corpus.topics(3, chunk=30)
    assert found.equals(corpus.topics(3, chunk=30))
    leading = {frozenset(label.split(", ")[:4]) for label in found["label"]}
    assert leading == {frozenset(theme.split()) for theme in themes}
    assert found.group_by("line").agg(pl.sum("weight"))["weight"].to_list() == pytest.approx(
        [1] * 120
    )
    assert found["label"][0].split(", ")[0] in found["text"][0]
    assert corpus.shares(found)["count"].sum() == pytest.approx(120)
    with pytest.raises(QueryError, match="Lower `k`"):
        corpus.topics(50)


def test_the_pictures_of_concepts(cli, planted):
    from wordstats.plots import save

    talk = {"war": ["war"], "tax": ["tax*"]}
    svg = save(planted.plot.dispersion(talk, "year = 1961"), "a.svg").read_text()
    assert "place in the text" in svg and ">tax<" in svg
    counted(pl.DataFrame({"text": TEXTS, "year": [1, 2] * 6}), path="a.duckdb").close()
    cli("plot", "a.duckdb", "shares", "bank", "the", "--group-by", "year", "-o", "b.svg")
    assert "Shares, by year" in Path("b.svg").read_text()


def test_a_stratified_sample_is_stored_in_sittings_and_corrected():
    corpus = counted(pl.DataFrame({"text": ["x " * 20] * 6, "kind": list("aaaabc")}))
    lines = corpus.concordance("x", sample=5, per="kind", order="reading").with_columns(
        label="kind"
    )
    corpus.label("mine", lines[3:10])
    with pytest.warns(WordstatsWarning, match="2 of the sample's 3 groups"):
        corpus.shares(corpus.labels("mine"))
    for part in (lines[:3], lines[10:11], lines[:4].select("line", "label")):
        corpus.label("mine", part)
    shares = corpus.shares(corpus.labels("mine"))["share"].to_list()
    assert shares == pytest.approx([4 / 6, 1 / 6, 1 / 6])


def test_labels_are_text_and_belong_to_their_own_words():
    corpus = counted(["the bank one", "the bank two"])
    lines = corpus.concordance("bank", sample=2).with_columns(label=pl.Series(["NA", "1"]))
    lines.write_csv("a.csv")
    corpus.label("mine", "a.csv")
    assert corpus.labels("mine")["label"].to_list() == ["NA", "1"]
    with pytest.raises(SourceError, match="Other words"):
        counted(["one fish swims", "a large dog"]).label("mine", lines)
