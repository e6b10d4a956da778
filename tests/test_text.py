import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordstats
from benchmarks.languages import token_f1
from tests.helpers import cells, counted, real_data, tokens, write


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


@settings(max_examples=20)
@given(
    st.text("ab .。\r\n\t\u2029é", max_size=30), st.sampled_from(["line", "paragraph", "sentence"])
)
def test_the_whole_text_can_be_recovered(text, boundary):
    corpus = counted([f"{text} a b {text}"], boundary=boundary)
    corpus.update(boundary="document")
    assert corpus.sql("FROM segments")["text"].to_list() == [f"{text} a b {text}"]


@pytest.mark.parametrize("language", ["zh", "zh-trad", "ja", "th"])
def test_icu_segments_scripts_without_spaces(language):
    raw = real_data(f"languages/{language}.raw.txt")
    assert token_f1(raw, real_data(f"languages/{language}.words.txt"), "icu") > 0.7
    with pytest.warns(wordstats.WordstatsWarning, match="--tokenizer icu"):
        counted(raw, min_count=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["zh.words", "ja.words", "th.words", "de.raw", "hi.raw", "ru.raw"])
def test_text_with_spaces_and_whole_lines_gets_no_warning(name):
    assert cells(counted(real_data(f"languages/{name}.txt")))


def test_hard_wrapped_prose_gets_a_warning():
    with pytest.warns(wordstats.WordstatsWarning, match="--boundary paragraph"):
        counted(real_data("messy/11-0.txt"))


def test_a_pattern_that_passes_over_capitals_gets_a_warning():
    with pytest.warns(wordstats.WordstatsWarning, match=r"\(\?i\)"):
        counted(["The King sat"], token_pattern="[a-z]+")


def test_colour_codes_get_a_warning():
    with pytest.warns(wordstats.WordstatsWarning, match="colour codes"):
        counted(["a \x1b[31mred\x1b[0m word"])


def test_word_lists_come_from_files_as_people_save_them():
    corpus = counted(
        ["the cat can't sit"], stop_words=write("s.txt", "\ufeffThe\r\n\r\ncan’t \r\n")
    )
    assert corpus.matrix()[1] == ["cat", "sit"]
    assert corpus.settings.stop_words == ("The", "can’t")
