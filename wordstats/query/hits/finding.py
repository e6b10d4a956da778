"""Find a pattern's hits, as CQP does."""

import math
from dataclasses import dataclass
from itertools import chain, product

import polars as pl

from wordstats.arguments import PUNCTUATION
from wordstats.db.statements import Fragment, Query, sql, union
from wordstats.errors import SettingsError, listing, warn
from wordstats.query.hits import categories, layers
from wordstats.query.hits.automaton import Automaton
from wordstats.query.hits.categories import Category, InCapitals
from wordstats.query.hits.layers import Layer
from wordstats.query.hits.lines import Lines, with_spans, words_of
from wordstats.query.hits.matching import Matcher, anchors
from wordstats.query.hits.types import TypeFinder, Types
from wordstats.query.question import Question
from wordstats.settings import one_of
from wordstats.syntax import patterns
from wordstats.syntax.patterns import ANY_TOKEN, Is, Pattern, Repeat, Series, Test

# Each is a join of its own. Beyond this many, one pass of the automaton is quicker.
_MOST_WAYS = 8
Findable = Pattern | Category | Lines


@dataclass(frozen=True)
class Hits:
    rows: Query  # segment_id, and the position and length among the layer's tokens
    layer: Layer
    # If the hits are just all the tokens of some types, those. Counting then needs no hit.
    types: Types | None = None

    @property
    def in_words(self) -> Query:
        """With position and length among the words, and slot and slots among the layer's tokens."""
        if self.layer.has_marks:
            return sql("queries/hits/unmarked_hits", hits_in_segments=in_segments(self))
        return sql("queries/hits/word_hits", hits=self.rows)

    def labelled(self, by: str, only: str | None = None) -> Query:
        """With `word`: the words, forms, lemmas or tags that each matched, or `only` one such."""
        return sql(
            "queries/hits/labelled_hits",
            hits_in_segments=in_segments(self),
            token_types=self.layer.types,
            by=Fragment(by),
            only=only,
        )


def in_segments(hits: Hits) -> Query:
    return sql("queries/hits/hits_in_segments", hits=hits.rows, segments=hits.layer.segments)


def find(
    question: Question, pattern: Findable, punctuation: str = "ignore", by: str = "word"
) -> Hits:
    """`by` is the attribute that the hits may be labelled with."""
    one_of("punctuation", punctuation, PUNCTUATION)
    if isinstance(pattern, Category):
        return _of_category(question, pattern, punctuation, layers.layer_for(question.store, [by]))
    if isinstance(pattern, Lines):
        layer, places = layers.layer_for(question.store, [by]), words_of(question, pattern)
        rows = question.runner.keep_frame("line_hits", places.drop("line").unique())
        return Hits(Matcher(question, layer, TypeFinder(question, layer)).in_scope(rows), layer)
    automaton, leaves = Automaton(pattern), list(dict.fromkeys(patterns.leaves(pattern)))
    # Every corpus has punctuation, tagged or not.
    attributes = [leaf.attribute for leaf in leaves if leaf != Is("pos", "PUNCT")]
    layer = layers.layer_for(question.store, [by, *attributes])
    types = TypeFinder(question, layer)
    types.check(leaves)
    if any(map(types.names_a_mark, leaves)):
        if punctuation == "stop":
            raise SettingsError(
                "This pattern names a mark, so it cannot match if marks stop a match.",
                "Leave out {punctuation}.",
                punctuation="stop",
            )
        punctuation = "token"
    if punctuation == "token":
        layer = layers.with_marks(question, layer, _candidates(pattern, layer, types))
        types = TypeFinder(question, layer)
    matcher = Matcher(question, layer, types)

    if isinstance(pattern, Test):
        passing = types.passing(pattern)
        _check_counted(question, pattern, passing)
        return Hits(matcher.single_tokens(passing), layer, None if layer.has_marks else passing)
    if ways := _fixed_ways(pattern):
        rows = union("matches", [matcher.by_joins(tests) for tests in ways if tests])
    else:
        rows = matcher.by_automaton(pattern, automaton)
    if punctuation == "stop":
        rows = _in_one_clause(question, rows)
    if len(ways) != 1:
        rows = sql("queries/hits/longest_matches", matches=rows)
    return Hits(question.runner.keep(rows), layer)


def _check_counted(question: Question, pattern: Findable, types: Types) -> None:
    """A corpus that keeps only counts has none by document for the words that it dropped."""
    settings, selection = question.store.settings, question.selection
    is_by_document = not selection.scope.is_whole or selection.across is not None
    if settings.has_text or not settings.has_counts or not is_by_document or pattern == ANY_TOKEN:
        return
    dropped = question.runner.frame(sql("queries/hits/dropped_words", types=types.rows))["word"]
    named = [] if isinstance(pattern, Category | Lines) else list(patterns.leaves(pattern))
    for word in (word for word in dropped if Is("word", word) in named):
        question.vocabulary.kept(word)
    if len(dropped):
        warn(f"This corpus counts only its kept words, and so not {listing(dropped.to_list())}.")


def _of_category(question: Question, category: Category, punctuation: str, layer: Layer) -> Hits:
    matcher = Matcher(question, layer, TypeFinder(question, layer))
    has_phrases = (category.slots["length"] > 1).any()
    if not (category.patterns or category.rivals or layer.is_annotated or has_phrases):
        words = categories.single_words(question, category)
        _check_counted(question, category, words)
        return Hits(matcher.single_tokens(words), layer, words)
    matches = _matches(question, category, punctuation, layer)
    if category.rivals:
        longer = _matches(question, category.rivals, punctuation, layer)
        matches = sql("queries/hits/outermost_matches", matches=matches, rivals=longer)
    rows = sql("queries/hits/joined_matches", matches=matches)
    return Hits(question.runner.keep(matcher.in_scope(rows)), layer)


def _matches(question: Question, category: Category, punctuation: str, layer: Layer) -> Query:
    entries = categories.entry_matches(question, category)
    if punctuation != "ignore":
        entries = _in_one_clause(question, entries)
    others = [
        _in_capitals(question, entry, punctuation)
        if isinstance(entry, InCapitals)
        else find(question, entry, punctuation)
        for entry in category.patterns
    ]
    marked = (question.runner.frame(hits.in_words) for hits in others if hits.layer.has_marks)
    if any(0 in hits["length"] for hits in marked):
        warn("A category counts stretches of words, so a match of punctuation alone is left out.")
    return union("matches", [hits.in_words for hits in (Hits(entries, layer), *others)])


def _in_capitals(question: Question, entry: InCapitals, punctuation: str) -> Hits:
    found = find(question, entry.pattern, "stop" if punctuation == "token" else punctuation)
    likely = sql("queries/hits/hits_beside_text", hits=found.in_words, text=entry.capitals[0])
    rows, is_written_so = question.runner.frame(likely), []
    for hit, (text, words, _) in with_spans(question, rows, has_marks=False):
        match = text[words[hit["position"], 0] : words[hit["position"] + hit["length"] - 1, 1]]
        is_written_so.append(all(word in match for word in entry.capitals))
    kept = rows.filter(pl.Series(is_written_so, dtype=pl.Boolean))
    return Hits(question.runner.keep_frame("capitals", kept), found.layer)


def _in_one_clause(question: Question, rows: Query) -> Query:
    clauses = sql("queries/hits/chosen_segments", segments=layers.clauses(question), chosen=rows)
    return sql("queries/hits/hits_in_one_clause", hits=rows, clauses=clauses)


def _fixed_ways(pattern: Pattern) -> list[list[Test]]:
    """Each way to match, as a test for each token. None, unless they are few and all indexed."""
    if isinstance(pattern, Test):
        return [[pattern]] if pattern == ANY_TOKEN or not patterns.is_negative(pattern) else []
    ways: list[list[Test]] = []
    if isinstance(pattern, Series):
        each = [_fixed_ways(part) for part in pattern.parts]
        if math.prod(map(len, each)) <= _MOST_WAYS:
            ways = [list(chain(*parts)) for parts in product(*each)]
    elif (
        isinstance(pattern, Repeat) and pattern.most and len(one := _fixed_ways(pattern.part)) == 1
    ):
        ways = [one[0] * times for times in range(pattern.least, pattern.most + 1)]
    return ways if len(ways) <= _MOST_WAYS and any(ways) else []


def _candidates(pattern: Pattern, layer: Layer, types: TypeFinder) -> Query:
    """Marks are in no index, so they are put in only where the pattern's rarest word stands."""

    def of_words_alone(test: Test) -> Types | None:
        is_for_marks = any(map(types.passes_a_mark, patterns.leaves(test)))
        return None if is_for_marks else types.passing(test)

    places = [layer.places(anchor.types.rows) for anchor in anchors(pattern, of_words_alone)]
    return union("candidates", places) if places else layer.sizes
