"""A sample from its draw to its shares, with one coder or several."""

import itertools
from contextlib import suppress

import polars as pl
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import wordstats
from tests.helpers import counted, mapping, only_warnings, released_file, write

WARS = ["the war is good", "the war is awful"]


def verdicts(corpus, name):
    return dict(corpus.labels(name)["right", "label"].rows())


def judged(corpus):
    sheet = corpus.concordance("war", sample=9)
    return sheet.with_columns(label=pl.col("right").str.strip_prefix(" is "))


def test_a_sheet_goes_on_its_own_lines_in_a_build_of_another_order():
    sheet, swapped = judged(counted(WARS)), counted(WARS[::-1])
    with pytest.warns(wordstats.WordstatsWarning, match="2 lines came with the ids of other"):
        swapped.label("x", write("a.csv", sheet.select("line", "label", "fingerprint").write_csv()))
        assert swapped.concordance(sheet.filter(label="good"))["right"].to_list() == [" is good"]
        assert swapped.shares(sheet, "doc_id").filter(share=1.0)["label", "doc_id"].sort(
            "doc_id"
        ).rows() == [("awful", 0), ("good", 1)]
    assert verdicts(swapped, "x") == {" is good": "good", " is awful": "awful"}
    # A sheet of the released main has no fingerprint, and so only its words to go by.
    for other, given in ((swapped, sheet.drop("fingerprint")), (counted(["the war is on"]), sheet)):
        with pytest.raises(wordstats.SourceError, match="Other words stand at 'd0:4-7'"):
            other.label("y", given)


@pytest.fixture
def parties():
    """Eight lines, of which the first four are a's."""
    texts = [f"the war {n}" for n in range(8)]
    return counted(pl.DataFrame({"text": texts, "party": list("aaaabbbb")}))


def coded(corpus, name, coder, labels):
    """One letter for each document, and a dot for no label."""
    sheet = corpus.labels(name, coder)
    given = [None if labels[doc_id] == "." else labels[doc_id] for doc_id in sheet["doc_id"]]
    return sheet.with_columns(label=pl.Series(given, dtype=pl.String))


def test_two_coders_work_blind_and_settle_where_they_differ(parties):
    drawn = parties.concordance("war", sample=8)
    parties.label("wars", drawn, choices=["y", "n"])
    assert parties.samples()["query", "lines", "coder", "labelled"].rows() == [("war", 8, None, 0)]
    parties.label("wars", coded(parties, "wars", "Ana", "yyyynn.."))
    assert parties.labels("wars", "ana")["line"].equals(drawn["line"])
    assert parties.labels("wars", "Ben")["label"].count() == 0
    parties.label("wars", coded(parties, "wars", "Ben", "YYYnnnny"))
    parties.label("wars", coded(parties, "wars", "ANA", "......nn"))
    assert parties.samples()["coder", "labelled"].rows() == [("Ana", 8), ("Ben", 8)]
    # Six of eight agree, where chance gives a half.
    agreed = parties.agreement("wars")
    assert agreed["first", "second", "agreement", "kappa"].rows() == [("Ana", "Ben", 0.75, 0.5)]
    with pytest.warns(wordstats.WordstatsWarning, match="differ on 2 lines"):
        shares = parties.shares(parties.labels("wars"), "party")
    assert shares.filter(label="y")["party", "share"].rows() == [("a", 3.5 / 4), ("b", 0.5 / 4)]
    differing = parties.disagreements("wars").sort("doc_id")
    assert differing["doc_id", "given"].rows() == [(3, "Ana: y; Ben: n"), (7, "Ana: n; Ben: y")]
    parties.label("wars", differing.with_columns(label=pl.lit("y")))
    shares = parties.shares(parties.labels("wars"), where="party = 'b'")
    assert dict(shares["label", "share"].rows()) == {"y": 0.25, "n": 0.75}
    assert parties.agreement("wars").equals(agreed)


def test_a_label_is_replaced_only_by_its_own_coder(parties):
    sheet = parties.concordance("war", sample=8)
    parties.label("wars", sheet.with_columns(label=pl.lit("y")))
    with pytest.raises(wordstats.SettingsError, match=r"replace 8 labels.*coder='unnamed'"):
        parties.label("wars", sheet.with_columns(label=pl.lit("n")))
    parties.label("wars", sheet.with_columns(label=pl.lit("n")), "Ben")
    with pytest.warns(wordstats.WordstatsWarning, match="1 label of 'wars' changed"):
        parties.label("wars", sheet[:1].with_columns(label=pl.lit("n")), "unnamed")
    parties.clear_labels("wars", sheet["line"][:3], "ben")
    counts = mapping(parties, "SELECT coder, label, count(*) FROM labels GROUP BY ALL")
    assert counts == {("unnamed", "y"): 7, ("unnamed", "n"): 1, ("Ben", "n"): 5}
    with pytest.raises(wordstats.SettingsError, match="are 'y', 'n', and not 'm'"):
        parties.label("wars", sheet.with_columns(label=pl.lit("m")), "Cem", ["y", "n"])
    parties.delete_sample("wars")
    assert parties.samples().is_empty() and parties.sql("FROM labels").is_empty()


@pytest.mark.parametrize(
    "other", [{"query": "the"}, {"where": "party = 'a'"}, {"per": "party"}, {"near": "the"}]
)
def test_samples_of_different_hits_are_not_pooled(parties, other):
    parties.label("x", parties.concordance("war", sample=2))
    parties.label("x", parties.concordance("War", sample=8, seed=1))
    with pytest.raises(wordstats.SourceError, match="is of the hits of 'war', so it cannot"):
        parties.label("x", parties.concordance(**{"query": "war", "sample": 2} | other))
    assert parties.samples()["lines"].to_list() == [8]


def test_the_command_takes_a_sample_to_its_shares(cli):
    counted(pl.DataFrame({"text": WARS * 2, "year": [1, 1, 2, 2]}), path="a.duckdb").close()
    cli("concordance", "a.duckdb", "war", "--where", "year = 2", "--sample", 9, "-o", "a.xlsx")
    assert "0 of 2 lines" in cli("label", "a.duckdb", "x", "a.xlsx", "--choices", "y,n").output
    for coder, label in {"Ana": "y", "Ben": "n"}.items():
        cli("labels", "a.duckdb", "x", "--coder", coder, "-o", f"{coder}.csv")
        pl.read_csv(f"{coder}.csv").with_columns(label=pl.lit(label)).write_csv(f"{coder}.csv")
        assert (
            f"2 of 2 lines labelled by {coder}"
            in cli("label", "a.duckdb", "x", f"{coder}.csv").output
        )
    assert (
        "“war” in the documents where year = 2" in cli("shares", "a.duckdb", "--labels", "x").stderr
    )
    assert "Ana: y; Ben: n" in cli("disagreements", "a.duckdb", "x").stdout
    assert "1 of 2 lines" in cli("clear-labels", "a.duckdb", "x", "d2:4-7", "--coder", "Ben").output
    assert '"lines": 1' in cli("agreement", "a.duckdb", "x", "--format", "json").stdout
    cli("delete-sample", "a.duckdb", "x")
    assert cli("samples", "a.duckdb", "--format", "json").stdout.split() == ["[", "]"]


def test_the_labels_of_a_released_file_are_a_sample():
    path = released_file("plain", 4)
    with wordstats.open(path) as corpus:
        stored = corpus.sql("SELECT name, line, label FROM labels ORDER BY ALL")
        listed = corpus.samples()
        assert listed["coder", "lines", "labelled"].row(0) == ("unnamed", len(stored), len(stored))
    with wordstats.open(path, write=True) as corpus:
        name = listed["name"][0]
        corpus.label(name, corpus.labels(name), "Ben")
        assert corpus.agreement(name)["lines", "agreement"].row(0) == (len(stored), 1)
        own = "SELECT name, line, label FROM labels WHERE coder = 'unnamed' ORDER BY ALL"
        assert corpus.sql(own).equals(stored)


TEXTS = [f"the war of {name} is over. Long live {name}" for name in ("Troy", "roses", "us", "ears")]
NUMBERS = itertools.count()


class WorkedOnCorpus(RuleBasedStateMachine):
    """Each label and note is the text that it is about, so one that is misplaced shows."""

    def __init__(self):
        super().__init__()
        self.path = write(f"{next(NUMBERS)}/x", "").with_name("a.duckdb").resolve()
        self.labels, self.notes, self.sheets, self.catalogues = set(), set(), [], []
        self._build(TEXTS[:3])
        self.hand_out()
        self.label(0, "Ana")

    def _build(self, texts):
        files = [write(self.path.parent / f"{TEXTS.index(text)}.txt", text) for text in texts]
        counted(files, path=self.path, overwrite=True).close()
        self.corpus = wordstats.open(self.path, write=True)

    @staticmethod
    def _texts(corpus):
        whole = "string_agg(trim(text), ' ' ORDER BY segment_id)"
        return mapping(corpus, f"SELECT doc_id, {whole} FROM segments GROUP BY 1")

    def _work_in(self, corpus):
        texts, documents = self._texts(corpus), corpus.sql("FROM documents")
        labels = corpus.sql("SELECT coder, label, doc_id, line FROM labels").rows()
        notes = documents["note", "doc_id"].drop_nulls().rows() if "note" in documents else []
        assert all(
            texts[doc_id] == label and line == f"d{doc_id}:4-7" for _, label, doc_id, line in labels
        )
        assert all(texts[doc_id] == note for note, doc_id in notes)
        return {row[:2] for row in labels}, {note for note, _ in notes}

    @rule()
    def hand_out(self):
        text = pl.col("doc_id").replace_strict(self._texts(self.corpus))
        self.sheets.append(self.corpus.concordance("war", sample=9).with_columns(label=text))
        self.catalogues.append(self.corpus.sql("FROM documents").with_columns(note=text))

    @rule(number=st.integers(0, 9), coder=st.sampled_from(["Ana", "Ben"]))
    def label(self, number, coder):
        sheet = self.sheets[number % len(self.sheets)][number % 2 :]
        with suppress(wordstats.SourceError):
            self.corpus.label("wars", sheet, coder)
            self.labels |= {(coder, text) for text in set(sheet["label"]) & self._here()}

    @rule(number=st.integers(0, 9))
    def edit(self, number):
        catalogue = self.catalogues[number % len(self.catalogues)]
        with suppress(wordstats.SourceError):
            self.corpus.set_metadata(catalogue)
            self.notes |= set(catalogue["note"]) & self._here()

    @rule(text=st.sampled_from(TEXTS))
    def add(self, text):
        if text not in self._here():
            self.corpus.add(write(self.path.parent / f"{TEXTS.index(text)}.txt", text))

    @rule(number=st.integers(0, 9), drop_labels=st.booleans())
    def remove(self, number, drop_labels):
        texts = sorted(self._texts(self.corpus).items())
        doc_id, text = texts[number % len(texts)]
        with suppress(wordstats.CorpusFileError, wordstats.EmptyCorpusError):
            self.corpus.remove(f"doc_id = {doc_id}", drop_labels=drop_labels)
            self.notes.discard(text)
            if drop_labels:
                self.labels = {pair for pair in self.labels if pair[1] != text}

    @rule(boundary=st.sampled_from(["sentence", "line"]))
    def update(self, boundary):
        self.corpus.update(boundary=boundary)

    @rule(order=st.permutations(TEXTS))
    def overwrite(self, order):
        self._build(order[:3])
        if self.labels or self.notes:
            aside = max(self.path.parent.glob("a-old-*"), key=lambda path: path.stat().st_mtime_ns)
            with wordstats.open(aside) as old:
                assert self._work_in(old) == (self.labels, self.notes)
        self.labels, self.notes = set(), set()

    def _here(self):
        return set(self._texts(self.corpus).values())

    @invariant()
    def every_piece_of_work_is_on_its_text(self):
        assert self._work_in(self.corpus) == (self.labels, self.notes)

    def teardown(self):
        self.corpus.close()


@only_warnings("kept as", "ids of other documents", "this corpus lacks", "No document matches")
def test_any_sequence_of_changes_keeps_the_users_work_or_is_refused():
    limits = settings(max_examples=5, stateful_step_count=12)
    run_state_machine_as_test(WorkedOnCorpus, settings=limits)


def test_labels_of_two_who_wrote_the_same_stay_with_each():
    answers = pl.DataFrame({"text": ["no war"] * 2, "who": ["Ann", "Bob"]})
    sheet = counted(answers).concordance("war", sample=2).with_columns(label="who")
    corpus = counted(answers.reverse())
    with pytest.warns(wordstats.WordstatsWarning, match="2 lines came with the ids"):
        corpus.label("x", sheet)
    assert corpus.labels("x")["who", "label"].rows() == [("Bob", "Bob"), ("Ann", "Ann")]


def test_a_sheet_is_stored_only_as_its_own_coders(parties):
    parties.label("x", parties.concordance("war", sample=8))
    for coder, labels in {"Ana": "y" * 8, "Ben": "n" * 8}.items():
        parties.label("x", coded(parties, "x", coder, labels))
    with pytest.raises(wordstats.SettingsError, match="replace 8 labels"):
        parties.label("x", parties.labels("x", "Ben"), "Ana")
    with pytest.raises(wordstats.SettingsError, match="several coders"), only_warnings("differ"):
        parties.label("x", parties.labels("x"))
    with pytest.raises(wordstats.SettingsError, match="whose coders are 'Ana', 'Ben'"):
        parties.clear_labels("x", "d0:4-7")
