"""A query's hits: all, or those behind a row of a word list, collocates or a sketch."""

from dataclasses import dataclass, replace

from wordstats.arguments import LABELS
from wordstats.db import windows
from wordstats.db.statements import Query, sql
from wordstats.errors import SettingsError
from wordstats.query import counts, hits
from wordstats.query.collocation import sketch
from wordstats.query.hits.types import of_words
from wordstats.query.question import Question
from wordstats.settings import checked, one_of
from wordstats.syntax.cql import Queries


@dataclass(frozen=True)
class LineFilter:
    """The row of another answer whose lines are wanted."""

    near: str | None
    window: int | None
    direction: str | None
    relation: str | None
    pos: str | None
    match: str | None
    by: str

    def __post_init__(self) -> None:
        if one_of("by", self.by, LABELS) != "word" and self.match is None:
            raise SettingsError(
                "No row of a word list is named.", "Give {match} too, or leave out {by}."
            )
        has_window = self.window is not None or self.direction is not None
        if self.relation is not None:
            if has_window or self.match is not None:
                raise SettingsError(
                    "The lines of a sketch are chosen by their dependencies alone.",
                    "With {relation}, leave out {window}, {direction} and {match}.",
                )
        elif self.pos is not None:
            raise SettingsError(
                "A part of speech chooses only among the lines of a sketch.",
                "Give {relation} too, or leave out {pos} and test the tag in a CQL pattern.",
            )
        elif has_window and self.near is None:
            raise SettingsError(
                "There is no collocate to look for in the window.",
                "Give {near} too, or leave out {window} and {direction}.",
            )

    @property
    def pairs(self) -> bool:
        """Whether each line is for a hit together with another word."""
        return self.near is not None or self.relation is not None


def filtered_hits(
    question: Question, query: Queries, punctuation: str, only: LineFilter
) -> tuple[Query, bool]:
    """One row for each line, and whether the rows' slots count marks."""
    if only.relation is not None:
        return _in_relation(question, query, punctuation, only), False
    asked = hits.read(question.store, query, punctuation)
    found = hits.find(question, asked.pattern, punctuation, only.by)
    if only.match is not None:
        found = _matching(question, found, only.match, only.by)
    if only.near is None:
        return found.in_words, found.layer.has_marks
    if asked.word is not None:
        question.vocabulary.kept(asked.word)
    return _near(question, found, only.near, only), found.layer.has_marks


def _matching(question: Question, found: hits.Hits, match: str, by: str) -> hits.Hits:
    is_spelling = by in ("word", "form", "lemma")
    label = question.vocabulary.normalized(match) if is_spelling else match
    return replace(found, rows=question.runner.keep(found.labelled(by, only=label)))


def _near(question: Question, found: hits.Hits, context: str, only: LineFilter) -> Query:
    window = windows.asked(question.store.settings, only.window, only.direction)
    contexts = of_words(question, [question.vocabulary.context(context).word]).rows
    pairs = sql(
        "queries/reading/near_hits", near_tokens=counts.near(found, window), contexts=contexts
    )
    return question.runner.keep(pairs)


def _in_relation(question: Question, lemma: Queries, punctuation: str, only: LineFilter) -> Query:
    if punctuation != "ignore":
        raise SettingsError(
            "A dependency reaches across any mark.", "With {relation}, leave out {punctuation}."
        )
    links = sql(
        "queries/collocation/link_hits",
        word_links=sketch.links(question, checked("query", lemma, str), only.pos),
        relation=checked("relation", only.relation, str),
        near=only.near and question.vocabulary.normalized(only.near),
    )
    return question.runner.keep(links)
