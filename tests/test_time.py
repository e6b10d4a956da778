"""Controls, trends and periods, on books whose words were planted."""

import datetime
import json

import numpy as np
import polars as pl
import pytest

import wordstats
from tests.helpers import counted, only_warnings
from tests.made_up import books

YEARS = np.arange(1900, 1960)
ALONG = (YEARS - 1900) / 59
# Two in three of the later books are on side a, and one in three of the earlier.
IS_A = (YEARS % 3 == 0) ^ (YEARS >= 1930)
RATES = {
    "rising": 5 * 16**ALONG,
    "falling": 80 - 75 * ALONG,
    "jumping": np.where(YEARS >= 1936, 60, 15),
    "dropping": np.where(YEARS >= 1918, 12, 48),
    "peaking": 12 + 60 * np.exp(-0.5 * ((YEARS - 1925) / 5) ** 2),
    "dipping": 60 - 52 * np.exp(-0.5 * ((YEARS - 1940) / 5) ** 2),
    "flat": np.full(60, 40),
    "partisan": 8 * 4**ALONG * np.where(IS_A, 3, 1),
    "burst": np.where(YEARS == 1950, 600, 2),
}


@pytest.fixture(scope="module")
def planted():
    rng = np.random.default_rng(1)
    counts = [{word: rng.poisson(rates[n]) for word, rates in RATES.items()} for n in range(60)]
    about = {
        "year": YEARS,
        "day": [datetime.date(year, 6, 1) for year in YEARS],
        "side": np.where(IS_A, "a", "b"),
        "half": np.where(YEARS >= 1930, "late", "early"),
        "known": [None, *YEARS[1:].tolist()],
    }
    with books(counts, **about) as corpus:
        yield corpus


def by_word(rows, key="word"):
    return {row[key]: row for row in rows.to_dicts()}


def test_a_control_leaves_the_difference_that_is_the_groups_own(planted):
    with pytest.warns(
        wordstats.WordstatsWarning, match="differ strongly in 'year'.*control='year'"
    ):
        plain = by_word(planted.keyness("side = 'a'"))
    assert plain["partisan"]["verdict"] == "Holds across sources; the sides differ in year"
    assert plain["rising"]["log_ratio"] > 0.4
    with pytest.warns(wordstats.WordstatsWarning, match="differ strongly in 'year'"):
        planted.keyness("side = 'a' AND year > 1930", "side = 'b' AND year <= 1930")

    held = planted.keyness("side = 'a'", control="year")
    assert (
        held.filter(pl.col("q_value") < 0.05)["word"].to_list() == ["partisan"] == [held["word"][0]]
    )
    rows = by_word(held)
    assert rows["partisan"]["low"] < np.log2(3) < rows["partisan"]["high"] < 2.1
    assert rows["partisan"]["verdict"] == "Holds across sources"
    assert abs(rows["rising"]["log_ratio"]) < 0.2
    assert rows["rising"]["frequency"] == plain["rising"]["frequency"]
    assert held.columns == list(plain["rising"])


def test_a_year_that_ones_own_sql_adds_is_noted():
    counts = [{"partisan": int(rate), "flat": 40} for rate in RATES["partisan"]]
    with books(counts, side=np.where(IS_A, "a", "b"), made=YEARS.astype(str) + " AD") as corpus:
        assert corpus.keyness("side = 'a'")["verdict"][0] == "Holds across sources"
        corpus.sql("ALTER TABLE documents ADD COLUMN year INTEGER")
        corpus.sql("UPDATE documents SET year = made[:4]::INTEGER")
        with pytest.warns(wordstats.WordstatsWarning, match="differ strongly in 'year'"):
            corpus.keyness("side = 'a'")
        corpus.sql("ALTER TABLE documents RENAME made TO author")
        assert corpus.frequency("flat")["across"][0] == "author"


def test_sides_that_were_chosen_by_date_are_not_noted(planted):
    with only_warnings("^$"):
        assert "Holds across sources" in planted.keyness("year >= 1930")["verdict"]


def test_strata_undo_simpsons_paradox():
    # Within each genre, side a has twice the rate. But it writes more of the genre that has less.
    cells = [("a", "verse", 20)] * 9 + [("b", "verse", 10)] * 3
    cells += [("a", "prose", 200)] * 3 + [("b", "prose", 100)] * 9
    side, genre, hits = zip(*cells, strict=True)
    corpus = books([{"w": n} for n in hits], side=side, genre=genre)
    assert corpus.keyness("side = 'a'", of="w")["log_ratio"][0] < 0
    [row] = corpus.keyness("side = 'a'", of="w", control="genre").to_dicts()
    assert (row["log_ratio"], row["use"]) == (pytest.approx(1, abs=0.005), "over")


@pytest.mark.parametrize("control", ["year", "day", "half"])
def test_a_control_that_fixes_the_group_cannot_be_told_from_it(planted, control):
    with pytest.warns(wordstats.WordstatsWarning, match="cannot be told apart"):
        rows = planted.keyness("year >= 1930", control=control)
    assert set(rows["verdict"]) == {"Cannot be told from the control"}
    assert rows.select("log_ratio", "low", "p_value").count().row(0) == (0, 0, 0)


def test_documents_without_the_control_are_left_out_aloud(planted):
    with pytest.warns(wordstats.WordstatsWarning, match="Left out 1 document of .* with no value"):
        rows = planted.keyness("side = 'a'", control="known", sort_by="frequency")
    rest = planted.keyness("side = 'a'", "side = 'b' AND year > 1900", None, control="year")
    assert by_word(rows)["flat"]["log_ratio"] == pytest.approx(by_word(rest)["flat"]["log_ratio"])
    assert rows["word"][0] == "x"


def test_shares_with_a_control_are_those_of_groups_that_are_alike_in_it(planted):
    plain = planted.shares(["rising", "falling"], "side").filter(label="rising")
    held = planted.shares(["rising", "falling"], "side", control="year").filter(label="rising")
    assert plain["share"][0] - plain["share"][1] > 0.12
    assert abs(held["share"][0] - held["share"][1]) < 0.03
    assert (held["verdict"][0], held.columns) == ("Could be chance", plain.columns)
    real = planted.shares(["partisan", "flat"], "side", control="year")
    assert set(real["verdict"]) == {"Differs by group"}


def test_the_note_of_shares_names_the_test_that_was_run(planted):
    plain = planted.table("shares", ["rising", "falling"], "side").note
    held = planted.table("shares", ["rising", "falling"], "side", control="year").note
    assert ("Wald" in plain, "Brown-Forsythe" in plain) == (True, False)
    assert ("Wald" in held, "Brown-Forsythe" in held) == (False, True)
    none = planted.table("shares", ["rising", "falling"], "side", control=[]).note
    assert ("Wald" in none, "B-spline" in none) == (True, False)
    assert "Wald" not in planted.table("shares", ["rising", "falling"]).note


@pytest.fixture(scope="module")
def company():
    """The company of `bank` turns from rivers to money, and side a always adds `green`."""
    rng, texts = np.random.default_rng(0), []
    filler = [f"f{n}" for n in range(40)]
    for along, is_a in zip(ALONG, IS_A, strict=True):
        near = [*rng.choice(["river", "money"], 30, p=[0.98 - 0.96 * along, 0.02 + 0.96 * along])]
        near += ["green"] * rng.poisson(12 if is_a else 3) + ["old"] * 10
        lines = [f"bank {word}" for word in near]
        lines += [" ".join(rng.choice(filler, 5)) for _ in range(100)]
        texts.append("\n".join([*lines, *["river water fish", "money coin pay"] * 10]))
    table = pl.DataFrame({"text": texts, "year": YEARS, "side": np.where(IS_A, "a", "b")})
    return wordstats.build(table, boundary="line", dimensions=10)


def test_a_contrast_takes_a_control(company):
    rows = company.contrast("bank", where="side = 'a'", control="year")
    assert (rows["context"][0], rows["verdict"][0]) == ("green", "Holds across sources")
    assert rows["sources"][0] <= 60


def test_a_change_of_meaning_that_is_one_of_time_shrinks_under_a_control(company):
    asked = {"where": "((year - 1900) // 3 % 3 = 1) <> (year >= 1930)"}
    with only_warnings("differ strongly"):
        plain = company.meaning_change(**asked, words="bank")["change"][0]
    assert company.meaning_change(**asked, words="bank", control="year")["change"][0] < plain / 2


def test_a_words_collocates_have_trends(company):
    rows = by_word(company.trends("year", near="bank"))
    assert (rows["river"]["shape"], rows["money"]["shape"]) == ("falls", "rises")
    steady = company.trends("year", near="bank", shape="steady")
    assert steady["word"][0] == "old"
    assert len(company.concordance("bank", near="old", k=None)) == steady["frequency"][0]


def test_each_planted_shape_is_named_placed_and_sized(planted):
    found = planted.trends("year")
    rows = by_word(found)
    shapes = {"rising": "rises", "falling": "falls", "jumping": "jumps", "dropping": "drops"}
    shapes |= {"peaking": "peaks", "dipping": "dips", "flat": "steady"}
    assert {word: rows[word]["shape"] for word in shapes} == shapes
    assert (rows["jumping"]["at"], rows["dropping"]["at"], rows["rising"]["at"]) == (
        1936,
        1918,
        None,
    )
    assert abs(rows["peaking"]["at"] - 1925) <= 2
    for word, truth in {"rising": 4, "jumping": 2, "dropping": -2, "flat": 0}.items():
        assert rows[word]["low"] < truth < rows[word]["high"] < truth + 0.9
    assert (rows["flat"]["verdict"], rows["burst"]["verdict"]) == (
        "No clear change",
        "Mostly one source",
    )
    assert "burst" not in found["word"][:6]


def test_trends_run_along_dates_and_follow_categories(planted):
    [row] = planted.trends("day", of={"change": ["jump*"]}).to_dicts()
    assert (row["word"], row["shape"], row["at"]) == ("change", "jumps", datetime.date(1936, 6, 1))
    assert row["frequency"] == planted.lookup("jumping")["frequency"][0]
    assert planted.trends("year", shape="dips", k=1)["word"].to_list() == ["dipping"]


def test_one_authors_many_books_are_one_witness():
    years = range(1900, 1940)
    authors = [f"{year}" if year < 1925 else "prolific" for year in years]
    corpus = books(
        [{"tic": 60 if year >= 1925 else 5} for year in years], year=years, author=authors
    )
    assert corpus.trends("year", of="tic", across="doc_id")["q_value"][0] < 1e-6
    assert corpus.trends("year", of="tic")["q_value"][0] > 1e-3


def test_shuffled_years_give_no_trend_and_one_period(speeches):
    years = np.random.default_rng(0).permutation(speeches.sql("FROM documents")["year"]).tolist()
    shuffled = f"{years}[doc_id + 1]"
    assert (speeches.trends(shuffled, k=None)["q_value"] < 0.05).mean() <= 0.005
    [only] = speeches.periods(shuffled).to_dicts()
    assert (only["first"], only["documents"], only["low"]) == (1945, len(years), None)


@pytest.fixture(scope="module")
def eras():
    rng, texts = np.random.default_rng(0), []
    for year in YEARS:
        era = "coal" if year < 1921 else "oil" if year < 1947 else "atom"
        words = [f"w{n}" for n in range(100)] + [f"{era}{n}" for n in range(10)]
        texts.append(" ".join(rng.choice(words, 1000)))
    return counted(pl.DataFrame({"text": texts, "year": YEARS}), window=1)


def test_planted_breaks_are_found_and_described(eras):
    found = eras.periods("year")
    assert found["period", "first", "last", "documents"].rows() == [
        (1, 1900, 1920, 21),
        (2, 1921, 1946, 26),
        (3, 1947, 1959, 13),
    ]
    assert [{word[:3] for word in words} for words in found["words"]] == [{"coa"}, {"oil"}, {"ato"}]
    assert found["low", "high"].rows() == [(None, None), (1921, 1921), (1947, 1947)]
    assert eras.periods("year", 4)["verdict"].to_list().count("Could be chance") == 1
    assert len(eras.periods("year", where="year BETWEEN 1921 AND 1946")) == 1


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda c: c.trends("side"), "neither a number nor a date"),
        (lambda c: c.trends(["year", "day"]), "one number or date"),
        (lambda c: c.trends("yaer"), "Their columns are"),
        (lambda c: c.trends("year", where="year = 1900"), "two values"),
        (lambda c: c.trends("year", across=False), "there are none"),
        (lambda c: c.trends("year", shape="up"), "must be one of"),
        (lambda c: c.trends("year", "flat", "flat"), "not both"),
        (lambda c: c.periods("year", 30), "needs 3 sources"),
        (lambda c: c.keyness(against=c, control="year"), "both sides"),
        (lambda c: c.shares(["flat", "x"], control="year"), "no groups"),
    ],
)
def test_what_cannot_be_answered_says_why(planted, ask, cause):
    with pytest.raises(wordstats.WordstatsError, match=cause):
        ask(planted)


def test_the_command_takes_several_queries_and_controls(planted, cli):
    planted.subset("true", "a.duckdb").close()
    asked = ["--of", "flat", "--of", "partisan", "--format", "json"]
    rows = json.loads(
        cli("keyness", "a.duckdb", "side = 'a'", "--control=year,half", *asked).stdout
    )
    expected = planted.keyness("side = 'a'", of=["flat", "partisan"], control=["year", "half"])
    assert [row["log_ratio"] for row in rows] == pytest.approx(expected["log_ratio"].to_list())
    assert len(json.loads(cli("trends", "a.duckdb", "year", *asked).stdout)) == len(rows) == 2


def test_a_new_word_gets_no_ratio_beyond_what_its_uses_can_show():
    counts = [{"new": 20 * (year == 1959), "flat": year % 7} for year in YEARS]
    with books(counts, year=YEARS) as corpus:
        [row] = corpus.trends("year", of="new").to_dicts()
    # 20 uses in one book of 60, against half a use in all of them.
    assert row["log_ratio"] == pytest.approx(np.log2(20 * 60 / 0.5))


def test_a_year_that_is_text_is_named_as_the_cause(planted):
    with pytest.raises(wordstats.QueryError, match="year::INTEGER"):
        planted.trends("year::VARCHAR")
    with pytest.warns(wordstats.WordstatsWarning, match="cannot be told apart.*year::INTEGER"):
        planted.keyness("side = 'a'", control="year::VARCHAR")


def test_periods_of_decades_are_shown_to_their_last_year(planted):
    table = planted.table("periods", "year // 10 * 10 AS decade", k=2)
    assert table.title == "Periods along year, in steps of 10"
    assert (table.frame["last"][-1], "1959" in repr(table)) == (1950, True)
    assert " to 1959" in planted.plot.periods("year // 10 * 10", k=2).to_json()
