import datetime
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import wordstats
from tests import naive
from tests.helpers import (
    DROPPED_CONTEXTS,
    KINGS,
    NO_PAIRS,
    REPEATS,
    TEXT_RELATIONS,
    assert_same_corpus,
    counted,
    only_warnings,
    tokens,
    write,
)
from wordstats.building.steps import STEPS
from wordstats.settings import descriptions

texts = st.lists(naive.documents | st.just("A b. C a b"), min_size=1, max_size=3)
CHANGES = {
    **naive.SETTINGS,
    "boundary": st.sampled_from(["line", "sentence", "document"]),
    "lowercase": st.booleans(),
    "tokenizer": st.sampled_from(["words", "whitespace"]),
    "merge_phrases": st.sampled_from([None, ["a b"]]),
    "dimensions": st.sampled_from([None, 0, 3]),
    "singular_power": st.sampled_from([0, 0.5]),
}
changes = st.lists(st.sampled_from(list(CHANGES)), min_size=1, max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: CHANGES[name] for name in names})
)


class LivingCorpus(RuleBasedStateMachine):
    """After every change the corpus equals a fresh build; after a refusal, it is as it was."""

    @initialize(gaps=CHANGES["gaps"], min_count=CHANGES["min_count"])
    def build(self, gaps, min_count):
        self.settings, self.next_key = {"gaps": gaps, "min_count": min_count}, 0
        self.table = self.keyed(["a b c a b", "c d e a\nb f"])
        self.corpus = wordstats.build(self.table, **self.settings)

    def keyed(self, new):
        self.next_key += len(new)
        return pl.DataFrame({"text": new, "key": range(self.next_key - len(new), self.next_key)})

    def attempt(self, change, table, chosen):
        try:
            change()
        except wordstats.EmptyCorpusError:
            with pytest.raises(wordstats.EmptyCorpusError):
                wordstats.build(table, **chosen)
        else:
            self.table, self.settings = table, chosen

    @rule(new=texts)
    def add(self, new):
        rows = self.keyed(new)
        self.attempt(lambda: self.corpus.add(rows), pl.concat([self.table, rows]), self.settings)

    @rule(data=st.data())
    def remove(self, data):
        key = data.draw(st.sampled_from(self.table["key"].to_list()))
        rest = self.table.filter(pl.col("key") != key)
        self.attempt(lambda: self.corpus.remove(f"key = {key}"), rest, self.settings)

    @rule(change=changes)
    def update(self, change):
        self.attempt(lambda: self.corpus.update(**change), self.table, {**self.settings, **change})

    @invariant()
    def equals_a_fresh_build(self):
        assert_same_corpus(self.corpus, wordstats.build(self.table, **self.settings))


@only_warnings(NO_PAIRS, DROPPED_CONTEXTS)
def test_any_sequence_of_changes_equals_a_fresh_build():
    limits = settings(max_examples=12, stateful_step_count=8)
    run_state_machine_as_test(LivingCorpus, settings=limits)


def test_every_setting_is_read_by_a_step():
    steps = {step.name for step in STEPS} | {"spaces"}
    read = {name for name, about in descriptions(wordstats.Settings).items() if about.step in steps}
    assert read == wordstats.Settings().as_dict().keys() - {"keep_text", "across"}


@pytest.mark.parametrize(
    "change", [{"window": 2}, {"weighting": "linear"}, {"stop_words": ["the"]}, {"min_count": 2}]
)
def test_these_changes_start_from_the_tokens(change):
    corpus = counted(KINGS)
    corpus.sql("DELETE FROM internal.segment_texts")
    corpus.update(**change)
    assert_same_corpus(corpus, counted(KINGS, **change), leave_out=TEXT_RELATIONS)


def test_add_pairs_only_the_new_documents():
    corpus = counted(["a b"])
    corpus.sql("DELETE FROM internal.tokens_by_id")
    corpus.add(["a b c"])
    assert_same_corpus(corpus, counted(["a b", "a b c"]), leave_out=["pairs", *TEXT_RELATIONS])


def test_new_dimensions_count_nothing_again():
    corpus, progress = wordstats.build(KINGS), wordstats.Progress(False)
    assert len(corpus.vector("king")) == 8
    corpus.update(dimensions=3, progress=progress)
    assert list(progress.seconds) == [
        "Computing the SVD",
        "Fitting the PMI model",
        "Blending the vectors",
    ]
    assert len(corpus.vector("king")) == 3


AUTHORS = pl.DataFrame({"text": ["a b", "b c", "c a"], "writer": list("xyz"), "year": [1, 2, 3]})


def test_the_sources_change_without_a_recount_and_go_along_in_a_subset():
    corpus, progress = counted(AUTHORS, across="writer"), wordstats.Progress(False)
    assert corpus.subset("year > 1").settings.across == "writer"
    corpus.update(across="year // 2", progress=progress)
    assert list(progress.seconds) == ["Checking the sources"]
    assert corpus.sql("SELECT value FROM settings WHERE name = 'across'").item() == "year // 2"
    corpus.update(across=None)
    assert corpus.settings.across is None


@pytest.mark.parametrize("across", ["author", "year +", "unnest([writer, 'q'])"])
def test_sources_that_the_documents_cannot_give_are_refused_before_any_counting(across):
    corpus, progress = counted(AUTHORS), wordstats.Progress(False)
    with pytest.raises(wordstats.SettingsError, match="Set `across` to a column"):
        wordstats.build(AUTHORS, "a.duckdb", across=across, progress=progress)
    with pytest.raises(wordstats.SettingsError, match="Set `across` to a column"):
        corpus.update(across=across, weighting="linear", progress=progress)
    assert "Counting pairs" not in progress.seconds
    assert (corpus.settings.across, list(Path().iterdir())) == (None, [])


def test_a_new_tokenizer_needs_no_source_and_keeps_ids():
    corpus = counted(write("a.txt", "Well-known words"))
    corpus.add([["New York", "words"], ""])
    Path("a.txt").unlink()
    word_id = "SELECT word_id FROM vocabulary WHERE word = 'words'"
    before = corpus.sql(word_id).item()
    corpus.update(tokenizer="whitespace", lowercase=False)
    assert tokens(corpus) == ["Well-known", "words", "New York", "words"]
    assert corpus.sql(word_id).item() == before


def test_automatic_settings_are_resolved_anew():
    corpus = wordstats.build(KINGS)
    corpus.add(["the king " * 5000])
    assert (corpus.settings.min_count, "queen" in corpus) == (5, False)
    corpus.remove("doc_id = 1")
    assert (corpus.settings.min_count, corpus.settings.dimensions) == (1, 8)


def test_users_tables_and_views_survive(kings_file):
    with wordstats.open(kings_file, write=True) as corpus:
        corpus.sql("CREATE TABLE batch AS SELECT 7 AS n; CREATE TABLE word_counts AS SELECT 8 AS n")
        corpus.sql("CREATE VIEW mine AS SELECT word, vector FROM vectors WHERE word = 'king'")
        corpus.add(pl.DataFrame({"text": ["the king rode"], "year": [1]}))
        corpus.update(dimensions=2, lowercase=False)
        corpus.remove("year = 1")
    corpus = wordstats.open(kings_file)
    assert corpus.sql("FROM batch, word_counts").row(0) == (7, 8)
    assert len(corpus.sql("FROM mine")["vector"][0]) == 2


def test_the_relations_vectors_and_similarities_are_those_of_the_best_space(kings_file):
    cosine = """SELECT list_cosine_similarity(a.vector, b.vector) FROM other.{0} a, other.{0} b
        WHERE a.word = 'king' AND b.word = 'queen'"""
    similarity = "SELECT similarity FROM other.similarities WHERE (word, other) = ('king', 'queen')"
    for change, best in [
        ({}, "blend_vectors"),
        ({"spaces": ["svd", "pmi_model"], "dimensions": 4}, "pmi_model_vectors"),
        ({"direction": "left"}, "svd_vectors"),
        ({"dimensions": 0}, None),
    ]:
        with wordstats.open(kings_file, write=True) as corpus:
            corpus.update(**change)
        with duckdb.connect() as console:
            console.execute(f"ATTACH '{kings_file}' AS other (READ_ONLY)")
            vectors, found = (
                console.sql("FROM other.vectors").pl(),
                console.sql(similarity).fetchall(),
            )
            if best is None:
                assert (len(vectors), found) == (0, [])
            else:
                assert vectors.equals(console.sql(f"FROM other.{best}").pl())
                assert found == [pytest.approx(console.sql(cosine.format(best)).fetchall()[0])]


def test_a_file_is_not_added_twice_unless_asked():
    corpus = counted(write("a.txt", "a b"))
    for same in (Path("a.txt").resolve(), write("moved/a.txt", "a b")):
        with pytest.raises(wordstats.SourceError, match="allow_duplicates"):
            corpus.add(same)
    corpus.add("a.txt", allow_duplicates=True)
    corpus.add(["c d"])
    corpus.remove("source_path = 'a.txt'")
    corpus.add("a.txt")
    assert tokens(corpus) == ["c", "d", "a", "b"]


def test_a_failed_add_changes_nothing(kings):
    corpus = wordstats.build(KINGS)
    write("in/a.csv", "text,year\nnew words,1\n")
    write("in/b.txt", b"\xff")
    with pytest.raises(wordstats.SourceError):
        corpus.add("in")
    assert_same_corpus(corpus, kings)


def test_stored_batches_are_let_go_before_the_commit():
    held = []

    def documents():
        for _ in range(30):
            held.append(pa.total_allocated_bytes())
            yield "word " * 800_000

    with pytest.warns(wordstats.WordstatsWarning, match=REPEATS):
        counted(documents(), window=1, threads=1, progress=False)
    assert held[-1] - held[5] < 30_000_000


def test_a_reader_cannot_change_the_file(kings_file):
    with pytest.raises(wordstats.CorpusFileError, match="write=True"):
        wordstats.open(kings_file).update(window=2)


def test_the_file_does_not_grow_without_bound(addresses):
    counted(addresses[:12], path="a.duckdb").close()
    sizes = []
    with wordstats.open("a.duckdb", write=True) as corpus:
        for _ in range(12):
            corpus.add(addresses[-6:])
            corpus.remove("year > 2000")
            sizes.append(corpus.info()["file_bytes"])
    assert sizes[-1] <= 1.3 * sizes[3]


def test_a_subset_has_the_settings_in_force(speeches, addresses):
    subset = speeches.subset("year = 1961", window=2, dimensions=5)
    fresh = wordstats.build(addresses.query("year == 1961"), window=2, dimensions=5, min_count=5)
    assert_same_corpus(subset, fresh)


def test_metadata_keeps_its_type_through_changes():
    span = pl.DataFrame({"text": ["a b"], "span": [datetime.timedelta(days=2)]})
    corpus = counted(span)
    corpus.add(pl.DataFrame({"text": ["b c"], "other": [1]}))
    corpus.add(span)
    corpus.update(lowercase=False)
    for changed in (corpus, corpus.subset("true")):
        found = changed.sql("SELECT typeof(span), epoch(span) FROM documents ORDER BY doc_id")
        assert found.rows() == [("INTERVAL", 172800), ("INTERVAL", None), ("INTERVAL", 172800)]
