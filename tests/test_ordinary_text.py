"""Text as people have it is read as a reader would read it, with no options."""

import textwrap

import polars as pl
import pytest

import wordstats
from tests.helpers import assert_same_corpus, counted, released_file, tokens, write
from tests.needs import real_data

PARAGRAPHS = [
    "The old king rode down to the harbour in the morning, and he waited there until the last of "
    "the boats had come in with the tide. Nobody spoke to him, and he spoke to nobody at all.",
    "In the evening the queen came down as well, with a lantern and a basket of bread, and they "
    "sat together on the wall until the stars were out over the water and the town was asleep.",
] * 2
LIBRARY = "我们每天下午都在学校的图书馆里看书，然后一起回家吃饭。" * 8


def segments(corpus):
    found = corpus.sql("FROM segments ORDER BY segment_id")["text"]
    return [" ".join(text.split()) for text in found]


def wrapped(width, between="\n\n", **layout):
    return between.join(textwrap.fill(paragraph, width, **layout) for paragraph in PARAGRAPHS)


def test_only_the_line_ends_that_wrap_a_paragraph_end_no_segment():
    sentences = ["The king rode down to the harbour.", "and then he waited for the boats,"] * 2
    verse = [
        "The king rode down to the harbour wall,",
        "And waited there for the boats to call.",
    ] * 3
    layouts = [
        wrapped(70),
        wrapped(32).replace("\n", "\r\n"),
        wrapped(72, "\n"),
        wrapped(63, "\n", initial_indent="    "),
        "\n".join(PARAGRAPHS),
    ]
    texts = [*layouts, "\n".join(sentences), "\n".join(verse)]
    corpus = counted(texts[:3])
    corpus.add(texts[3:])
    assert segments(corpus) == [*PARAGRAPHS * len(layouts), *sentences, *verse]
    assert_same_corpus(corpus, counted(texts))
    assert segments(counted([wrapped(70)], boundary="line")) == wrapped(70, "\n").split("\n")


def test_a_gutenberg_book_is_its_own_text_by_paragraphs(cli):
    path = real_data("messy/11-0.txt")
    said = cli("build", path, write("post.txt", "hi"), "-o", "a.duckdb", "--dimensions=0").stderr
    assert "wrapped lines of 1 document" in said and "licence in 1 document" in said
    corpus, own = wordstats.open("a.duckdb"), path.read_text("utf-8").split("***")[2]
    assert corpus.frequency("mock turtle")["frequency"][0] >= 54
    expected = counted([own, "hi"], boundary="paragraph")
    assert corpus.sql("FROM pairs ORDER BY ALL").equals(expected.sql("FROM pairs ORDER BY ALL"))
    assert corpus.sql("FROM documents")["author"][0] == "Lewis Carroll"
    assert counted(path, markup="none").frequency("project gutenberg tm")["frequency"][0] > 50


@pytest.mark.parametrize(
    ("text", "chosen", "expected"),
    [
        ("the govern-\nment fell", {}, "the government fell"),
        ("a well-\r\n  known man", {}, "a well known man"),
        ("a well-\nknown man", {"hyphens": "keep"}, "a well-known man"),
        ("pre-\nand post-war, Pick-\nwick, har¬\nbour", {}, "pre and post war pickwick harbour"),
        ("I waited for the bus-\nit never came", {}, "i waited for the bus it never came"),
        ("<td>red</td><td>wine</td><img " + 'a="y" ' * 40 + "hidden>", {}, "red wine"),
        ("die Regie⸗\nrung", {"language": "de"}, "die regierung"),
        ("the govern-\nment", {"boundary": "line"}, "the govern ment"),
        (
            "L'eau est claire, l’eau est froide, une eau",
            {},
            "l' eau est claire l' eau est froide une eau",
        ),
        ("qu'il voit l'Europe aujourd'hui", {}, "qu' il voit l' europe aujourd'hui"),
        (
            "D'Arcy and the chargé d'affaires of Peru",
            {},
            "d'arcy and the chargé d'affaires of peru",
        ),
        ("Tom &amp; Jerry don&#39;t, caf&eacute; AT&T;", {}, "tom jerry don't café at t"),
        ("so <i>good</i><br />if a <b and c", {}, "so good if a b and c"),
        ("a &amp; b", {"markup": "none"}, "a amp b"),
        ("a \x1b[31mred\x1b[0m word", {}, "a red word"),
        ("the war² of 1914¹⁰.[12] in m²", {}, "the war of 1914 in m2"),
        ("I saw 北京的图书馆 today", {}, "i saw 北京 的 图书 馆 today"),
        ("他 在 北京大学 的 图书馆 。", {}, "他 在 北京大学 的 图书馆"),
    ],
)
def test_words_are_those_that_a_reader_sees(text, chosen, expected):
    assert tokens(counted([text], **chosen)) == expected.split()


def test_a_divided_word_is_shown_as_it_was_written():
    corpus = counted(["the govern-\nment² fell, l'eau 我喜欢北京"])
    assert corpus.concordance("government")["left", "match"].row(0) == ("the ", "govern-\nment")
    assert corpus.concordance("北京", width=1)["left", "match"].row(0) == ("喜欢", "北京")
    corpus.export("a.vrt")
    assert tokens(counted("a.vrt")) == tokens(corpus)


@pytest.mark.parametrize("chosen", [{}, {"language": "zh"}])
def test_wrapped_chinese_has_the_words_of_unwrapped(chosen):
    lines = "\n".join(LIBRARY[start : start + 25] for start in range(0, len(LIBRARY), 25))
    assert tokens(counted([lines], **chosen)) == tokens(counted([LIBRARY], language="zh"))


@pytest.mark.parametrize("language", ["ar", "de", "hi", "ja", "ru", "th", "tr", "zh"])
def test_a_file_with_one_sentence_a_line_keeps_its_lines(language):
    path = real_data(f"languages/{language}.raw.txt")
    lines = [" ".join(line.split()) for line in path.read_text("utf-8").splitlines()]
    corpus = counted(path, window=1)
    assert segments(corpus) == lines
    assert language != "zh" or corpus.frequency("中国")["frequency"][0] == 47


def test_a_few_lines_that_only_seem_to_run_on_stay_lines():
    chat = ["we met mr. jones at the station today", "she never came back from the market"] * 2
    thai = real_data("languages/th.raw.txt").read_text("utf-8").splitlines()
    texts = ["\n".join(thai[start : start + 5]) for start in range(0, len(thai), 5)]
    assert len(segments(counted([*texts, "\n".join(chat)], window=1))) == len(thai) + len(chat)


def test_a_few_spaces_do_not_keep_a_chinese_clause_whole():
    assert "今天" in tokens(counted(["今天天气很好我们去玩 好 啊 是 的"]))


def test_markdown_is_read_as_it_is_shown():
    text = "---\ntags: x\n---\n# A *title*\n\nSee [the map](//a.org)\nand go[^1][@li, 3].\n"
    assert segments(counted(write("a.md", text))) == ["A title", "See the map and go."]


def test_an_older_file_keeps_its_tokens_until_it_is_changed():
    path = released_file("plain", 4)
    with wordstats.open(path, write=True) as corpus:
        # As that release would have stored it, in the place of a segment of as many tokens.
        first = corpus.sql("FROM segment_texts ORDER BY segment_id LIMIT 1").row(0, named=True)
        text = "我喜欢北京 " + first["text"].split(maxsplit=1)[1]
        corpus.sql("UPDATE segment_texts SET text = ? WHERE segment_id = 0", [text])
        second = tokens(corpus)[1]
        line = corpus.concordance(second, k=1)
        assert (line["left"][0], line["match"][0].lower()) == ("我喜欢北京 ", second)
        with pytest.warns(wordstats.WordstatsWarning, match="cut and counted anew"):
            corpus.set_metadata(pl.DataFrame({"doc_id": [0], "note": ["x"]}))
        assert tokens(corpus)[:4] == ["我", "喜欢", "北京", second]
