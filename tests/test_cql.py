"""What CQL takes and refuses, and that what stands in the text is found."""

import re
import warnings

import pytest

import wordstats
from tests.helpers import counted, released_file, write
from tests.needs import real_data
from wordstats import QueryError, WordstatsWarning, cql


def matches(corpus, query, **arguments):
    return corpus.concordance(query, k=None, **arguments)["match"].to_list()


def test_of_the_matches_that_share_an_end_only_the_longest_counts():
    corpus, pattern = counted(["the big old red house stood"]), '"the"? "big|old|red"* "house"'
    assert matches(corpus, cql(pattern)) == ["the big old red house"]
    assert corpus.collocates(cql(pattern), min_pair_count=0).select("context", "count").rows() == [
        ("stood", 1)
    ]


@pytest.fixture(scope="module")
def prose():
    texts = ["However, it rained. However hard we tried", "мир schön gut", "We saw Berlin (twice)!"]
    return counted(texts, boundary="sentence", language="en")


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ('"however" ","', ["However,"]),
        ('"however" [word!=","]', ["However hard"]),
        ('"rained" [pos="PUNCT"]', ["rained."]),
        (r'"\(" [] "\)"', ["(twice)"]),
        (r'<s> "\w+" "\w+" "\w+" </s>', ["However, it rained", "мир schön gut"]),
        ('<s> "[[:alpha:]]{3}"', ["мир"]),
        ("[] </s> within s;", ["rained", "tried", "gut", "twice"]),
        ('"SCHON"%cd', ["schön"]),
        ("“saw” ‘berlin’", ["saw Berlin"]),
    ],
)
def test_what_cql_takes(prose, pattern, expected):
    assert matches(prose, cql(pattern)) == expected


def test_marks_are_tokens_when_asked(prose):
    assert matches(prose, "however *") == ["However, it", "However hard"]
    assert matches(prose, "however *", punctuation="token") == ["However,", "However hard"]
    listed = prose.word_list("however *", punctuation="token")
    assert listed["word"].to_list() == ["however ,", "however hard"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_finds_its_marks_in_the_text(version):
    with wordstats.open(released_file("plain", version), write=True) as corpus:
        before = matches(corpus, cql('[] ","'))
        corpus.update()
        assert matches(corpus, cql('[] ","')) == before != []


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        ('a:[] "b" :: a.word="c"', "[Ll]abel"),
        ('"a" within text', "within"),
        ('<np> "a"', "np"),
        ('"a" containing "b"', "containing"),
        ('@"a" "b"', "@"),
        ('"a" </s> "b"', "after </s>"),
        ("[]{301}", "over 300 tokens"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(prose, pattern, named):
    with pytest.raises(QueryError, match=named):
        prose.concordance(cql(pattern))


def test_capitals_are_found_or_the_user_is_told(prose):
    with pytest.warns(WordstatsWarning, match=r"lower-cased.*`corpus.update\(lowercase=False\)`"):
        prose.frequency(cql('"[A-Z].*"'))
    corpus = counted(["we saw Berlin"])
    corpus.update(lowercase=False)
    assert matches(corpus, cql('"[A-Z].*"')) == ["Berlin"]


@pytest.mark.parametrize(("typed", "meant"), [("berlinn", ["berlin"]), ("qqq", []), ("{q}", [])])
def test_an_unknown_word_comes_with_those_that_may_be_meant(prose, typed, meant):
    with pytest.raises(wordstats.UnknownWordError, match=re.escape(repr(typed))) as caught:
        prose.lookup(typed)
    assert caught.value.suggestions[:1] == meant


def test_the_command_words_a_cure_with_its_own_flags(cli, kings_file):
    said = cli("concordance", kings_file, "--cql", '"king" ","', "--punctuation", "stop", code=1)
    assert "Leave out `--punctuation stop`." in said.stderr


def test_the_sources_own_tags_and_features():
    rows = [
        "1 Geese goose NOUN NNS Number=Plur 2 nsubj _ _",
        "2 flew fly VERB VBD Mood=Ind|Tense=Past 0 root _ SpaceAfter=No",
        "3 . . PUNCT SENT _ 2 punct _ _",
    ]
    corpus = counted(write("a.conllu", "\n".join(rows).replace(" ", "\t") + "\n\n"))
    assert matches(corpus, cql('[tag="NN.*"] [feats="Tense=Past"]')) == ["Geese flew"]
    assert matches(corpus, cql('[] [tag="SENT"]')) == ["flew."]
    assert corpus.word_list(by="tag")["word"].to_list() == ["NNS", "VBD"]
    assert corpus.sql("SELECT tag, feats FROM annotation_details WHERE position = 0").rows() == [
        ("NNS", "Number=Plur")
    ]


def test_entities_and_what_a_parser_splits(english_model):
    text = "I don't think that Mary Smith cannot come to-morrow. It's late in London."
    corpus = counted([text], annotate=english_model)
    assert matches(corpus, cql('[entity="PERSON"]{2}')) == ["Mary Smith"]
    for typed in ("don't", "cannot", "It's", "I don't think"):
        assert matches(corpus, typed) == [typed]
    with pytest.warns(WordstatsWarning, match="looked up as 'to morrow'"):
        assert matches(corpus, "to-morrow") == ["to-morrow"]
    with pytest.raises(wordstats.UnknownWordError, match="several tokens"):
        corpus.pmi("don't", "think")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("en_ewt-ud-dev", "don't"), ("en_ewt-ud-dev", "cannot"), ("fr_gsd-ud-test", "du")],
)
def test_a_treebanks_split_words_are_found_as_written(name, typed, treebank):
    path = real_data(f"treebanks/{name}.conllu")
    corpus = treebank if name.startswith("en") else counted(path)
    forms = [line.split("\t")[1] for line in path.read_text().split("\n") if line[:1].isdigit()]
    expected = [form for form in forms if form.lower().replace("’", "'") == typed]
    assert matches(corpus, typed) == expected != []


@pytest.mark.parametrize(
    "ask",
    [
        lambda c: c.most_similar(c.vector("king"), across="doc_id"),
        lambda c: c.add(["more"], window=2),
    ],
)
def test_no_argument_is_ignored_in_silence(kings, ask):
    with warnings.catch_warnings():
        warnings.simplefilter("error", WordstatsWarning)
        with pytest.raises((wordstats.SettingsError, WordstatsWarning)):
            ask(kings)


def test_one_long_segment_needs_little_memory(addresses):
    text = " ".join(addresses["text"])[:1_000_000]
    corpus = counted([text], boundary="document", window=1, memory_limit="300MB")
    words = corpus.sql("SELECT word FROM tokens ORDER BY position")["word"].to_list()
    ends = {words.index("of", at) for at in range(len(words)) if _opens(words, at)}
    assert corpus.frequency(cql('"the" []{0,3} "of"'))["frequency"][0] == len(ends)
    assert corpus.ngrams(3, k=1)["word"][0] == "the united states"


def _opens(words, at):
    return words[at] == "the" and "of" in words[at + 1 : at + 5]
