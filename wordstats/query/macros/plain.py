"""A macro's hits. A method reads its query in Python, and a macro in SQL."""

from typing import NamedTuple

from wordstats.db.index import COMMON_IDS
from wordstats.db.statements import Fragment, Query, sql, table, union
from wordstats.query.hits import Hits
from wordstats.query.hits.layers import word_layer
from wordstats.query.hits.types import Types
from wordstats.query.macros.planning import WITHOUT_TEXT, Facts, keep
from wordstats.query.scope import Selection
from wordstats.settings import Settings
from wordstats.text.normalize import same_characters


class PlainQuery(NamedTuple):
    notes: Query
    word: Query  # the entry of the one word that is asked for, if the query is no more than that
    words: Hits  # those of a query that is one token long, and else none
    phrases: tuple[Hits, ...] = ()  # those of a longer one

    def hits_in(self, selection: Selection) -> Hits:
        rows = union("hits", [hits.rows for hits in (self.words, *self.phrases)])
        if not selection.is_everything:
            segments = selection.within(table("segment_texts"))
            rows = sql("queries/hits/chosen_segments", segments=rows, chosen=segments)
        return Hits(keep(rows), word_layer())


def read(facts: Facts, text: str, is_word: bool) -> PlainQuery:
    """`text` is SQL for a word, or unless it `is_word` for a phrase, a wildcard or a choice."""
    typed = spelt(facts.settings, text)
    return _one_word(typed) if is_word else _any_query(facts, typed)


def _one_word(typed: Query) -> PlainQuery:
    entry = keep(sql("macros/query/typed_word", spelt=typed))
    word, unknown = (
        sql("macros/query/seen_word", typed_word=entry, is_seen=seen) for seen in (True, False)
    )
    return PlainQuery(_notes(entry, unknown), word, _of_types(word))


def _any_query(facts: Facts, typed: Query) -> PlainQuery:
    settings = facts.settings
    options = sql(
        "macros/query/query_options",
        spelt=typed,
        merges=bool(settings.merge_phrases),
        has_hyphens=facts.has_hyphens,
        parts_at_marks=settings.token_pattern is None and settings.tokenizer != "whitespace",
    )
    options = keep(options)
    each = [sql("macros/query/word_readings", query_options=options)]
    each += [sql("macros/query/parsed_readings", query_options=options)] if facts.is_parsed else []
    given = {"query_options": options, "readings": keep(union("readings", each))}
    slots = keep(sql("macros/query/query_slots", **given))
    spans = sql("macros/query/phrase_matches", query_slots=slots, common_ids=COMMON_IDS)
    matches = sql("queries/hits/spans_that_fit", spans=spans, sizes=table("segment_texts"))
    notes = [_notes(options, keep(sql("macros/query/unknown_words", **given)))]
    notes.append(sql("macros/query/syntax_notes", spelt=typed, query_options=options))
    if not settings.has_text:
        notes.append(sql("macros/query/phrase_notes", query_slots=slots, problem=WITHOUT_TEXT))
    phrases = Hits(keep(sql("queries/hits/longest_matches", matches=matches)), word_layer())
    return PlainQuery(
        union("notes", notes),
        keep(sql("macros/query/asked_word", query_options=options, query_slots=slots)),
        _of_types(sql("macros/query/query_words", query_slots=slots)),
        (phrases,) if settings.has_text else (),
    )


def _notes(options: Query, unknown: Query) -> Query:
    near = sql("queries/vocabulary/near_spellings", missing=unknown)
    given = {"query_options": options, "unknown_words": unknown, "near_spellings": near}
    return sql("macros/query/query_notes", **given)


def _of_types(types: Query) -> Hits:
    rows = sql("queries/hits/spans", places=word_layer().places(types), offset=0, length=1)
    return Hits(rows, word_layer(), Types(types, frequency=0))


def spelt(settings: Settings, text: str) -> Query:
    same = same_characters(settings)
    if settings.lowercase and settings.language in ("tr", "az"):
        same["I"] = "ı"
    # translate() drops the characters that are left over.
    characters = sorted(same, key=lambda character: not same[character])
    return sql(
        "macros/query/spelt",
        text=Fragment(text),
        lowercase=settings.lowercase,
        characters="".join(characters),
        replacements="".join(map(same.__getitem__, characters)),
    )
