import re
import unicodedata

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordstats
from benchmarks.languages import token_f1
from benchmarks.sentences import boundary_f1, f1_at_every_stop, treebank_sentences
from tests.helpers import (
    assert_same_corpus,
    cells,
    counted,
    released_file,
    tokens,
    write,
)
from tests.needs import real_data
from wordstats.settings.stop_lists import LANGUAGE_CODES
from wordstats.sources.documents import text_columns
from wordstats.text.segment import split_segments
from wordstats.text.tokenize import Tokenizer


@pytest.mark.parametrize(
    ("text", "chosen", "expected"),
    [
        ("हिन्दी भाषा", {}, ["हिन्दी", "भाषा"]),
        ("مُحَمَّد שָׁלוֹם தமிழ்", {}, unicodedata.normalize("NFC", "مُحَمَّد שָׁלוֹם தமிழ்").split()),
        ("I can't I can’t", {}, ["i", "can't", "i", "can't"]),
        ("'tis the dogs' 90's", {}, ["tis", "the", "dogs", "90", "s"]),
        ("café cafe\u0301", {}, ["café", "café"]),
        ("ΟΔΟΣ οδος", {}, ["οδος", "οδος"]),
        ("İstanbul istanbul I\u0307stanbul", {}, ["istanbul"] * 3),
        ("It costs 1,200.50 dollars.", {}, ["it", "costs", "1,200.50", "dollars"]),
        ("well-known a.b,c x_y 3rd", {}, ["well", "known", "a", "b", "c", "x", "y", "3rd"]),
        ("co\u00adoperate می\u200cروم", {}, ["cooperate", "می\u200cروم"]),
        ("I ❤\ufe0f 👩\u200d💻 you", {}, ["i", "you"]),
        ("King king", {"lowercase": False}, ["King", "king"]),
        ("我的书 看 了", {"tokenizer": "whitespace"}, ["我的书", "看", "了"]),
        ("Hi,\u00a0you! \u00ad", {"tokenizer": "whitespace"}, ["hi,", "you!"]),
        ("#Tag (a) @you", {"token_pattern": r"([#@])\w+"}, ["#tag", "@you"]),
        ("cafe\u0301 noir", {"token_pattern": "[a-zé]+"}, ["café", "noir"]),
        ("我喜欢北京。Yes 𠮷", {"tokenizer": "icu"}, ["我", "喜欢", "北京", "yes", "𠮷"]),
        (["New York", "city", ""], {}, ["new york", "city"]),
        ("a b c b c a b", {"merge_phrases": ["a b", "A B C", "c b"]}, ["a b c", "b", "c", "a b"]),
        (["e-mail", "box"], {"merge_phrases": ["e-mail box"]}, ["e-mail box"]),
        ("a a a x\nb c", {"merge_phrases": ["a a", "x b"]}, ["a a", "a", "x", "b", "c"]),
    ],
)
def test_words(text, chosen, expected):
    assert tokens(counted([text], **chosen)) == expected


TEXT = "One. Two 3.5!\r\nStill two\r\n \r\n  四。五？six\rseven"


@pytest.mark.parametrize(
    ("boundary", "expected"),
    [
        ("line", ["One. Two 3.5!", "Still two", "  四。五？six", "seven"]),
        ("paragraph", ["One. Two 3.5!\r\nStill two", "  四。五？six\rseven"]),
        ("sentence", ["One.", "Two 3.5!", "Still two", "四。", "五？", "six\rseven"]),
        ("document", [TEXT]),
    ],
)
def test_segments_are_as_written(boundary, expected):
    segments = counted([TEXT], boundary=boundary).sql("FROM segments ORDER BY segment_id")
    assert segments["text"].to_list() == expected


@pytest.mark.parametrize("boundary", ["line", "paragraph", "sentence"])
@settings(max_examples=2)
@given(st.lists(st.text("ab .。\r\n\t\u2029é", min_size=1, max_size=30), min_size=20, unique=True))
def test_the_whole_text_can_be_recovered(boundary, edges):
    texts = [f"{edge} a b{number} {edge}" for number, edge in enumerate(edges)]
    corpus = counted(texts, boundary=boundary)
    corpus.update(boundary="document")
    assert corpus.sql("FROM segments ORDER BY doc_id")["text"].to_list() == texts


@pytest.mark.parametrize("language", ["zh", "zh-trad", "ja", "th"])
def test_icu_segments_scripts_without_spaces(language):
    raw = real_data(f"languages/{language}.raw.txt")
    assert token_f1(raw, real_data(f"languages/{language}.words.txt"), "icu") > 0.7
    assert token_f1(raw, real_data(f"languages/{language}.words.txt"), "words") > 0.7


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["zh.words", "ja.words", "th.words", "de.raw", "hi.raw", "ru.raw"])
def test_text_with_spaces_and_whole_lines_gets_no_warning(name):
    assert cells(counted(real_data(f"languages/{name}.txt")))


def test_a_pattern_that_passes_over_capitals_gets_a_warning():
    with pytest.warns(wordstats.WordstatsWarning, match=r"\(\?i\)"):
        counted(["The King sat"], token_pattern="[a-z]+")


def test_word_lists_come_from_files_as_people_save_them():
    corpus = counted(
        ["the cat can't sit"], stop_words=write("s.txt", "\ufeffThe\r\n\r\ncan’t \r\n")
    )
    assert corpus.matrix()[1] == ["cat", "sit"]
    assert corpus.settings.stop_words == ("The", "can’t")


@pytest.mark.parametrize(
    ("text", "chosen", "expected"),
    [
        ("ﬁnal final Ｆｉｎａｌ", {}, "final final final"),
        ("ﬁnal", {"unicode_form": "NFC"}, "ﬁnal"),
        (
            "L’eau d'eau aujourd'hui jusqu'à",
            {"language": "fr"},
            "l' eau d' eau aujourd'hui jusqu' à",
        ),
        ("qu'aujourd'hui quelqu'un", {"language": "fr-CA"}, "qu' aujourd'hui quelqu'un"),
        (
            "l'eau l'arc-en-ciel",
            {"language": "fr", "tokenizer": "icu", "hyphens": "keep"},
            "l' eau l' arc-en-ciel",
        ),
        ("Dell'acqua un'altra c'è 'ciao'", {"language": "it"}, "dell' acqua un' altra c' è ciao"),
        ("l'aigua porta'l col·legi", {"language": "ca"}, "l' aigua porta 'l col·legi"),
        ("ISPARTA ısparta İzmir", {"language": "tr"}, "ısparta ısparta izmir"),
        ('צה״ל צה"ל ג׳ירפה ինչո՞ւ ٣٫٥ wo\u2060rd', {}, 'צה"ל צה"ל ג\'ירפה ինչո՞ւ ٣٫٥ word'),
        ("EU:n a:b", {"language": "fi"}, "eu:n a:b"),
        (
            "well-known well‑known a--b c- 1-2",
            {"hyphens": "keep"},
            "well-known well-known a b c 1-2",
        ),
        ("#rain rain @ann https://a.org/x 😀", {"tokenizer": "social"}, None),
        (
            "(www.a.org/x?y=1). a.b@c.org, ❤️❤ 👩‍💻🇫🇷👍🏽 C#",
            {"tokenizer": "social"},
            "www.a.org/x?y=1 a.b@c.org ❤ ❤ 👩‍💻 🇫🇷 👍🏽 c",
        ),
        ("我喜欢北京 #北京", {"language": "zh", "tokenizer": "social"}, "我 喜欢 北京 #北京"),
        ("a, b!", {"token_pattern": r"\w+|,"}, "a , b"),
        (["a", ",", "b"], {}, "a , b"),
    ],
)
def test_words_of_languages_and_posts(text, chosen, expected):
    assert tokens(counted([text], **chosen)) == (expected or text).split()


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Mrs. Ramsay spoke. Dr. Vale left.", None, ["Mrs. Ramsay spoke.", "Dr. Vale left."]),
        (
            "J. R. Smith saw\r\nit. Then\nhe left.",
            None,
            ["J. R. Smith saw\r\nit.", "Then\nhe left."],
        ),
        (
            '"Go. Now!" he said. "Why?" (She left.)',
            None,
            ['"Go.', 'Now!" he said.', '"Why?"', "(She left.)"],
        ),
        ("Il dit. « Oui. » M. Dupont rit.", "fr", ["Il dit.", "« Oui. »", "M. Dupont rit."]),
        ("كيف حالك؟ بخير", None, ["كيف حالك؟", "بخير"]),
        ("M. J. R. Roy voit Mme. Roy. Il rit.", "fr", ["M. J. R. Roy voit Mme. Roy.", "Il rit."]),
        ("یہ ہے۔ وہ ہے۔", "ur", ["یہ ہے۔", "وہ ہے۔"]),
    ],
)
def test_sentences(text, language, expected):
    corpus = counted([text], boundary="sentence", language=language)
    assert corpus.sql("FROM segments ORDER BY segment_id")["text"].to_list() == expected


@pytest.mark.parametrize("language", ["ar", "de", "fr", "hi", "ru", "tr", "zh-trad"])
def test_sentences_agree_with_treebanks(language):
    real_data("treebanks"), real_data("languages")
    sentences = treebank_sentences()[language]
    assert boundary_f1(sentences, language=language[:2]) >= max(0.95, f1_at_every_stop(sentences))


TRICKY = st.text(
    st.sampled_from("aIl İı.,!?'’\"«»-\n\r#@·ﬁ\u0307\u0301\u00ad\u200d😀。中ΣΐΩ")
    | st.characters(codec="utf-8"),
    max_size=40,
)
TEXT_SETTINGS = st.sampled_from(
    [
        {},
        {"language": "fr", "hyphens": "keep", "boundary": "sentence"},
        {"language": "tr", "unicode_form": "NFC"},
        {"language": "ca", "tokenizer": "social", "boundary": "sentence"},
        {"language": "ja", "tokenizer": "social", "hyphens": "keep"},
        {"tokenizer": "whitespace", "lowercase": False},
    ]
)


@settings(max_examples=500)
@given(TRICKY, TEXT_SETTINGS)
def test_any_text_is_cut_whole_and_spans_point_at_their_tokens(text, chosen):
    tokenizer = Tokenizer(wordstats.Settings(**chosen))
    segments = split_segments(
        text_columns(pl.Series([text])).with_row_index("document"), tokenizer.settings
    )
    assert "".join(segments["text"] + segments["ending"]) == text
    words = tokenizer.words_of(segments["text"])
    for (written, spans, _), expected in zip(tokenizer.spans(segments), words, strict=True):
        spelt = (re.sub(r"-?\r?\n", "", written[start:end]) for start, end in spans)
        assert tokenizer.normalize(spelt) == expected
        assert tokenizer.normalize(expected) == expected


def test_every_text_setting_works_through_update_and_subset():
    texts = ["M. Dupont boit l'eau-de-vie. #Fin ﬁne", "C'est ﬁni."]
    chosen = {
        "language": "fr",
        "tokenizer": "social",
        "hyphens": "keep",
        "unicode_form": "NFC",
        "boundary": "sentence",
    }
    corpus, fresh = counted(texts), counted(texts, **chosen)
    assert_same_corpus(corpus.subset("true", **chosen), fresh, leave_out=["settings"])
    corpus.update(**chosen)
    assert_same_corpus(corpus, fresh)
    line = corpus.concordance("EAU-de-vie").select("left", "match", "right")
    assert line.rows() == [("M. Dupont boit l'", "eau-de-vie", ".")]


def test_an_old_file_keeps_its_unicode_form_until_it_is_told_otherwise():
    with wordstats.open(released_file("plain"), write=True) as corpus:
        corpus.update(lowercase=False, dimensions=0)
        assert corpus.frequency("ﬁnal")["frequency"].item() == 1
        corpus.update(unicode_form="NFKC")
        assert corpus.frequency("ﬁnal")["frequency"].item() == 2


@pytest.mark.filterwarnings("error")
def test_stop_lists_by_name_and_code(cli):
    assert len(LANGUAGE_CODES) >= 20
    for name in ("french", "fr"):
        corpus = counted(["L'eau de la mer qu'il boit"], language="fr", stop_words=name)
        assert corpus.matrix()[1] == ["boit", "eau", "mer"]
    for given_list, kept in {
        "spanish": ["gato", "it", "perro"],
        "it,el": ["gato", "perro", "y"],
    }.items():
        cli(
            "build",
            write("a.txt", "el gato y el perro it"),
            "-o",
            "a.duckdb",
            "--overwrite",
            "--dimensions=0",
            "--stop-words",
            given_list,
        )
        with wordstats.open("a.duckdb") as corpus:
            assert corpus.matrix()[1] == kept
    with pytest.raises(wordstats.SettingsError, match="Write 'fr'"):
        counted(["a"], language="French")


def test_stop_entries_of_several_tokens_are_pointed_out():
    with pytest.warns(wordstats.WordstatsWarning, match="'e-mail', 'thank you'.*merge_phrases"):
        counted(["thank you for the e-mail"], stop_words=["thank you", "e-mail", "the"])


def test_whole_sentences_as_tokens_are_pointed_out():
    with pytest.warns(wordstats.WordstatsWarning, match="unsplit sentences") as caught:
        corpus = counted([["the king sat"], ["the queen sat"]])
    assert len(caught) == 1
    for ask in (corpus.most_similar, corpus.collocates):
        with pytest.raises(wordstats.WordstatsError, match="unsplit sentences"):
            ask("king")


def test_a_title_before_a_name_ends_no_sentence():
    novels = pl.read_parquet(real_data("novels/novels.parquet"))
    woolf = novels.filter(pl.col("text").str.contains("Mrs. Ramsay"))
    named = woolf["text"].str.count_matches(r"Mrs\.\s+Ramsay([^'’\w]|'\W)").sum()
    assert counted(woolf, boundary="sentence").frequency("mrs ramsay")["frequency"][0] == named


def test_a_lone_dash_is_a_token_between_spaces():
    with wordstats.build(["1914 - 1918 -- war"], tokenizer="whitespace", dimensions=0) as corpus:
        found = corpus.sql("SELECT word FROM tokens ORDER BY position")["word"].to_list()
    assert found == ["1914", "-", "1918", "--", "war"]


def test_thai_is_stored_as_it_is_typed():
    corpus = wordstats.build(["\u0e04\u0e33 \u0e04\u0e4d\u0e32"], min_count=1, dimensions=0)
    assert corpus.sql("SELECT word, frequency FROM vocabulary").rows() == [("\u0e04\u0e33", 2)]
