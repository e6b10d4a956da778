"""How many senses a word gets, in books that were made up to have a known answer."""

import random

import pytest

import wordstats

THEMES = [[f"{theme}{letter}" for letter in "abcdefgh"] for theme in "ghijklmnop"]
BOOKS = 8


def book(number):
    draw = random.Random(number)
    cast = [f"name{'abcdefgh'[number]}{letter}" for letter in "abcd"]
    lines = [draw.sample(theme, 6) for theme in THEMES for _ in range(30)]
    lines += [draw.sample(cast, 3) for _ in range(30)]
    lines += [["bank", *draw.sample(THEMES[0], 4)] for _ in range(8)]
    lines += [["bank", *draw.sample(THEMES[1], 4)] for _ in range(4)]
    lines += [["uncle", *draw.sample(cast, 3)] for _ in range(10)]
    lines += [["elbow", draw.choice(theme)] for theme in THEMES[:2] for _ in range(20)]
    return "\n".join(map(" ".join, [*lines, ["bank"]]))


@pytest.fixture(scope="module")
def books():
    texts = list(map(book, range(BOOKS)))
    return wordstats.build(texts, spaces=["svd"], dimensions=20, progress=False)


def test_the_names_of_each_book_are_not_senses(books):
    assert books.senses("uncle")["label"].n_unique() == 1


def test_one_neighbour_does_not_make_a_sense(books):
    assert books.senses("elbow")["label"].n_unique() == 1


def test_two_senses_are_found_and_hits_without_company_join_the_commoner(books):
    sizes = books.senses("bank")["label"].value_counts(sort=True)
    assert sizes["count"].to_list() == [(8 + 1) * BOOKS, 4 * BOOKS]
    for label, theme in zip(sizes["label"], THEMES[:2], strict=True):
        assert set(label.split(", ")) <= set(theme)


def test_one_document_can_have_two_senses():
    one = wordstats.build(["\n".join(map(book, range(BOOKS)))], spaces=["svd"], dimensions=20)
    assert one.senses("bank")["label"].n_unique() == 2
