import math
from collections import Counter

import pytest

import wordstats
from tests.helpers import assert_same_corpus, counted, tokens, write
from tests.needs import real_data
from wordstats import cql
from wordstats.text import parsing

ANNOTATIONS = (
    "SELECT form, lemma, pos, head, relation FROM annotations ORDER BY segment_id, position"
)
CONLLU = """# newdoc id = one
1 Ah ah INTJ _ _ 3 discourse _ SpaceAfter=No
2 , , PUNCT _ _ 3 punct _ _
3 parle parler VERB _ _ 0 root _ _
3.1 x x X _ _ _ _ _ _
4-5 du _ _ _ _ _ _ _ _
4 de de ADP _ _ 7 case _ _
5 le le DET _ _ 7 det _ _
6 Grand grand ADJ _ _ 7 amod _ _
7 Palais _ NOUN _ _ 3 obl _ _

# newdoc
1 Parlez parler VERB _ _ 0 root _ _
"""


def conllu_file():
    lines = (line if line[:1] == "#" else line.replace(" ", "\t") for line in CONLLU.split("\n"))
    return write("a.conllu", "\ufeff" + "\r\n".join(lines))


def test_conllu_by_hand():
    corpus = counted(conllu_file(), merge_phrases=["le grand"])
    assert corpus.sql(ANNOTATIONS).rows() == [
        ("ah", "ah", "INTJ", 1, "discourse"),
        ("parle", "parler", "VERB", None, "root"),
        ("de", "de", "ADP", 4, "case"),
        ("le grand", "le grand", "ADJ", 4, "amod"),
        ("palais", None, "NOUN", 1, "obl"),
        ("parlez", "parler", "VERB", None, "root"),
    ]
    assert corpus.concordance("de").select("left", "match", "name").rows() == [
        ("Ah, parle ", "du", "one")
    ]
    assert corpus.concordance("ah parle", punctuation="stop").is_empty()
    corpus.update(merge_phrases=["grand palais"], unit="lemma")
    assert tokens(corpus) == ["ah", "parler", "de", "le", "grand palais", "parler"]
    assert corpus.sql(ANNOTATIONS).row(4)[2:] == ("NOUN", 1, "obl")
    assert corpus.concordance("parler")["match"].to_list() == ["parle", "Parlez"]
    assert corpus.check().is_empty()
    with pytest.raises(wordstats.SourceError, match="line 2: not CoNLL-U"):
        counted(write("b.conllu", CONLLU))


def test_the_treebanks_answers(treebank):
    assert [treebank.info()[name] for name in ("documents", "segments", "tokens")] == [
        318,
        1987,
        22072,
    ]
    patterns = ['[lemma="be"]', '[pos="ADJ"] [lemma="service"]', '[pos="ADJ"]+ [pos="NOUN"]']
    # A run of adjectives before a noun is one hit, so there is one for each such noun.
    lines = real_data("treebanks/en_ewt-ud-dev.conllu").read_text().split("\n")
    rows = [line.split("\t") for line in lines]
    tags = [row[3] if row[0] else "end" for row in rows if row[0].isdigit() or not row[0]]
    nouns = " ".join(tag for tag in tags if tag != "PUNCT").count("ADJ NOUN")
    assert treebank.frequency(map(cql, patterns))["frequency"].to_list() == [983, 25, nouns]
    amod = dict(
        treebank.sketch("service").filter(relation="amod").select("collocate", "count").rows()
    )
    assert (amod["great"], amod["good"]) == (12, 4)


def test_a_sketch_agrees_with_the_file_and_leads_to_its_lines(treebank):
    triples = Counter()
    for block in real_data("treebanks/en_ewt-ud-dev.conllu").read_text().split("\n\n"):
        rows = {
            r[0]: r
            for r in (line.split("\t") for line in block.split("\n"))
            if r[0].isdigit() and r[3] != "PUNCT"
        }
        lemma = {n: (r[1] if r[2] == "_" else r[2]).lower() for n, r in rows.items()}
        for n, row in rows.items():
            if row[6] in rows:
                triples.update(
                    [(lemma[row[6]], row[7], lemma[n]), (lemma[n], f"{row[7]}_of", lemma[row[6]])]
                )
    for relation, collocate, count, log_dice in treebank.sketch("food", k=1)[:6, :4].rows():
        row = sum(n for (w, r, _), n in triples.items() if (w, r) == ("food", relation))
        column = sum(n for (_, _, c), n in triples.items() if c == collocate)
        assert count == triples["food", relation, collocate]
        assert log_dice == pytest.approx(14 + math.log2(2 * count / (row + column)))
        assert len(treebank.concordance("food", collocate, k=None, relation=relation)) == count


def test_tags_choose_rows_and_label_lists(treebank):
    every, adjectives = (treebank.collocates("food", None, pos=pos) for pos in (None, "adj"))
    assert {"good", "great"} <= set(adjectives["context"]) < set(every["context"]) - {"the"}
    assert set(adjectives.rows()) <= set(every.rows())
    expected = treebank.sql(
        "SELECT pos, count(*) FROM annotations GROUP BY 1 ORDER BY 2 DESC LIMIT 3"
    )
    assert treebank.word_list(k=3, by="pos").select("word", "frequency").rows() == expected.rows()
    with pytest.warns(wordstats.WordstatsWarning, match="'JJ'.*'ADJ'"):
        treebank.frequency(cql('[pos="JJ"]'))
    assert "amod_of" in treebank.report("great", "a.html").read_text()


def test_lemmas_carry_through():
    texts = ["The women were happy. A woman sings.", "Her eyes are blue"]
    corpus = wordstats.build(texts, annotate="lemma", language="en", unit="lemma", dimensions=3)
    lemmatised = counted(
        [
            ["the", "woman", "be", "happy", "a", "woman", "sing"],
            [tokens(corpus)[7], "eye", "be", "blue"],
        ]
    )
    assert corpus.sql("FROM pmi ORDER BY ALL").equals(lemmatised.sql("FROM pmi ORDER BY ALL"))
    assert corpus.concordance("woman")["match"].to_list() == ["women", "woman"]
    assert corpus.word_list("be", by="form")["word"].to_list() == ["are", "were"]
    assert set(corpus.salient_words("women sings")["word"]) == {"woman", "sing"}
    with pytest.raises(wordstats.UnknownWordError, match="form of 'eye'"):
        corpus.collocates("eyes")


@pytest.mark.parametrize(
    ("chosen", "error", "message"),
    [
        ({"annotate": "lemma"}, wordstats.SettingsError, "language"),
        ({"annotate": "lemma", "language": "xh"}, wordstats.SettingsError, "no dictionary"),
        ({"unit": "lemma"}, wordstats.SettingsError, "annotate"),
        (
            {"annotate": "spacy:xx_none"},
            wordstats.MissingExtraError,
            "python -m spacy download xx_none",
        ),
    ],
)
def test_what_is_missing_comes_with_its_cure(chosen, error, message):
    with pytest.raises(error, match=message):
        counted(["a b"], **chosen)


def test_a_corpus_without_layers_stores_none_and_can_gain_them():
    corpus = counted(["Parle de lui"])
    assert (
        corpus.sql("SELECT count(type_ids) + count(heads) FROM internal.tokens_by_id").item() == 0
    )
    corpus.add(conllu_file())
    assert corpus.frequency([cql('"parle"'), cql('[pos="VERB"]')])["frequency"].to_list() == [2, 2]
    corpus.remove("doc_id > 0")
    assert corpus.sql(ANNOTATIONS).row(0) == ("parle", None, None, None, None)
    with pytest.raises(wordstats.QueryError, match="no dependencies"):
        corpus.sketch("parle")


def test_spacy_parses_each_document_once(english_model, monkeypatch):
    texts = [
        "The old\r\n woman, smiling, opened her blue eyes. Dr. Vale left.\n\nRain fell.",
        "",
        "Men saw the women.",
    ]
    seen, parse = [], parsing._parse
    monkeypatch.setattr(
        parsing, "_parse", lambda name, passages: seen.extend(passages) or parse(name, passages)
    )
    corpus = counted(texts[:2], annotate=english_model)
    corpus.add(texts[2:])
    corpus.update(unit="lemma", merge_phrases=["blue eyes"])
    copy = corpus.subset("true")
    assert "".join(text for text, _ in seen) == "".join(texts)
    fresh = counted(texts, annotate=english_model, unit="lemma", merge_phrases=["blue eyes"])
    for changed in (corpus, copy):
        assert_same_corpus(changed, fresh, leave_out=["settings"])
    assert corpus.concordance("woman", relation="amod").select("left", "match").rows() == [
        ("The old\r\n ", "woman")
    ]
    assert corpus.sketch("open").filter(relation="dobj")["collocate"].to_list() == ["blue eye"]
    corpus.update(annotate=None, unit="word", merge_phrases=None)
    assert_same_corpus(corpus, counted(texts))


def test_docs_and_processes_give_the_same_annotation(english_model, monkeypatch):
    import spacy

    texts = ["The tall man opened the door. She smiled.", "Rain fell."]
    from_docs = counted(spacy.load(english_model.removeprefix("spacy:")).pipe(texts))
    monkeypatch.setattr(parsing, "_CHARACTERS_FOR_PROCESSES", 0)
    assert_same_corpus(
        counted(texts, annotate=english_model, threads=2), from_docs, leave_out=["settings"]
    )
    assert from_docs.sql(ANNOTATIONS).row(1) == ("tall", "tall", "ADJ", 2, "amod")
