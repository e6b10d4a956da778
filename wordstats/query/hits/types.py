"""The types of token that pass a test, and how many tokens those are."""

import re
import unicodedata
from typing import NamedTuple

import duckdb

from wordstats.db.statements import Fragment, Query, sql
from wordstats.errors import QueryError, listing, warn
from wordstats.query.hits import conditions
from wordstats.query.hits.layers import Layer
from wordstats.query.question import Question
from wordstats.syntax.patterns import Is, Logic, Test

_USUAL_MARKS = [*".,;:!?'\"()[]-–—/*&%“”«»¿¡。、،؟।", "--", "..."]
# A letter that no one asks for: a test that it passes is one for any token at all.
_ANY_LETTERS = ["ǂ", "ǂǂ", "ǂǂǂ"]


class Types(NamedTuple):
    rows: Query  # type_id, word_id, word and frequency
    frequency: int
    word_id: int | None = None  # if they are known to be one word


class TypeFinder:
    def __init__(self, question: Question, layer: Layer) -> None:
        self._question, self._layer = question, layer
        self._found: dict[Test, Types] = {}
        self._trials: dict[Is, tuple[bool, bool]] = {}

    def passing(self, test: Test) -> Types:
        if test not in self._found:
            self._found[test] = self._listed_words(test) or self._searched(test)
        return self._found[test]

    def passes_a_mark(self, leaf: Is) -> bool:
        return self._trial(leaf)[0]

    def names_a_mark(self, leaf: Is) -> bool:
        passes_a_mark, passes_anything = self._trial(leaf)
        return passes_a_mark and not passes_anything and leaf.attribute != "word"

    def check(self, leaves: list[Is]) -> None:
        """Refuse a test that is wrong, and warn of one that cannot do what it was meant to."""
        for leaf in leaves:
            if self._question.store.settings.lowercase and conditions.asks_for_capitals(leaf):
                warn(
                    f"This corpus is lower-cased, so {leaf.value!r} matches small letters too.",
                    "Run {update()} to tell capitals apart.",
                    lowercase=False,
                )
            if conditions.is_one_spelling(leaf) or self.passes_a_mark(leaf):
                continue
            if not self.passing(leaf).frequency:
                warn(self._why_idle(leaf))

    def _why_idle(self, leaf: Is) -> str:
        if leaf.attribute in conditions.LABELS:
            used = sql("queries/hits/labels_used", attribute=Fragment(leaf.attribute))
            labels = [label for (label,) in self._question.runner.run(used)]
            return f"No token has {leaf.attribute} {leaf.value!r}. There are {listing(labels, 60)}."
        typed = leaf.value
        if leaf.kind == "wildcard":
            typed = re.sub(r"\\(.)|[%_]", lambda m: m[1] or "*?"[m[0] == "_"], typed)
        return f"No word of this corpus matches {typed!r}. A pattern is for one token."

    def _trial(self, leaf: Is) -> tuple[bool, bool]:
        """Whether some mark passes a test, and whether a word that no one asks for does too."""
        is_spelling = leaf.attribute not in conditions.LABELS
        if is_spelling and leaf.kind != "regex" and any(map(str.isalnum, leaf.value)):
            return False, False
        if leaf not in self._trials:
            own = [c for c in leaf.value if unicodedata.category(c)[0] == "P"]
            whole = [leaf.value] if own and leaf.kind == "exact" else []
            trial = sql(
                "queries/hits/mark_trial",
                marks=self._question.vocabulary.normalize([*_USUAL_MARKS, *own, *whole]),
                mark_tags=self._mark_tags() if leaf.attribute == "tag" else [],
                letters=_ANY_LETTERS,
                condition=conditions.condition(leaf, self._question.vocabulary.tokenizer),
            )
            try:
                self._trials[leaf] = self._question.runner.run(trial)[0]
            except (duckdb.InvalidInputException, duckdb.BinderException) as error:
                raise QueryError(
                    f"{leaf.value!r} is not a regular expression in RE2's syntax: "
                    f"{str(error).splitlines()[0]}. A backslash makes the next character plain."
                ) from error
        return self._trials[leaf]

    def _mark_tags(self) -> list[str]:
        return list(self._question.store.fact("queries/hits/mark_tags")["tags"] or ())

    def _listed_words(self, test: Test) -> Types | None:
        """Words that were looked up already need no second scan of the vocabulary."""
        parts = test.tests if isinstance(test, Logic) and test.needs == "any" else (test,)
        words = [p.value for p in parts if isinstance(p, Is) and conditions.is_one_spelling(p)]
        if self._layer.is_annotated or self._layer.has_marks or len(words) < len(parts):
            return None
        return of_words(self._question, self._question.vocabulary.normalize(words))

    def _searched(self, test: Test) -> Types:
        runner = self._question.runner
        condition = conditions.condition(test, self._question.vocabulary.tokenizer)
        rows = runner.keep(
            sql("queries/hits/passing_types", token_types=self._layer.types, condition=condition)
        )
        total = sql("storage/total_size", relation=rows, size=Fragment("frequency"))
        return Types(rows, runner.row(total)["size"])


def of_words(question: Question, words: list[str]) -> Types:
    """Those of some normalised words that occur."""
    entries = list(question.vocabulary.find(words).values())
    rows = sql(
        "queries/hits/named_words",
        words=[entry.word for entry in entries],
        word_ids=[entry.word_id for entry in entries],
        frequencies=[entry.frequency for entry in entries],
    )
    only_id = entries[0].word_id if len(entries) == 1 else None
    return Types(rows, sum(entry.frequency for entry in entries), only_id)
