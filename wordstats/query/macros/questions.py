"""Each macro as a statement. It takes the counts and the answer from its method's own steps."""

from collections.abc import Sequence

from wordstats.arguments import LEAST_SOURCES, Testing
from wordstats.db import windows
from wordstats.db.statements import Fragment, Query, sql, table, union
from wordstats.query import counts
from wordstats.query.answer.evidence import FEW_USES
from wordstats.query.answer.tables import named
from wordstats.query.collocation.collocates import best_contexts, contingency
from wordstats.query.comparison import differences
from wordstats.query.macros.plain import PlainQuery, read
from wordstats.query.macros.planning import PUBLIC, WITHOUT_TEXT, Facts, argument, keep, scoped
from wordstats.query.question import Question
from wordstats.query.rates.frequency import rates
from wordstats.query.rates.word_list import commonest_words, ranks
from wordstats.query.reading.concordance import cut_lines
from wordstats.query.vectors.attestation import attested_words
from wordstats.query.vectors.families import FREQUENCY_WEIGHT, SURE_FREQUENCY
from wordstats.settings import VECTOR_TABLES
from wordstats.syntax.columns import OWN_COLUMNS

_K, _QUERY, _GROUPS = argument("k"), argument("query"), argument("groups")
_SUPPORT = ["sources", "top_share", "top_source", "text_share"]
_EVIDENCE = [*_SUPPORT, "low", "high", "verdict", "across"]
_MEASURES = ["pmi", "npmi", "log_likelihood", "t_score", "log_dice", "delta_p", "delta_p_reverse"]
_COUNTS = ["frequency", "reference_frequency", "log_likelihood", "log_ratio", "use"]
COLUMNS = {
    "frequency": ["word", "frequency", "per_million", "tokens", *_EVIDENCE],
    "word_list": ["word", "frequency", "per_million", "documents", "dispersion", *_EVIDENCE],
    "collocates": ["word", "context", "count", "expected", *_MEASURES, *_EVIDENCE],
    "keyness": ["word", *_COUNTS, "agreeing", "compared", *_SUPPORT, "low", "high", "across"],
    "most_similar": [
        "word",
        "similarity",
        "frequency",
        "stability",
        *_SUPPORT,
        "verdict",
        "across",
    ],
}


def concordance(facts: Facts, is_word: bool, is_whole: bool, has_near: bool) -> Query:
    question, scope_notes = scoped(is_whole, has_sources=False)
    query = read(facts, _QUERY, is_word)
    found = query.hits_in(question.selection)
    notes = [query.notes] if is_whole else [query.notes, scope_notes]
    hits, pairs = found.in_words, "NULL::INTEGER AS distance, NULL::DOUBLE AS weight"
    order = "segment_id, position, length"
    if has_near:
        near = read(facts, argument("near"), is_word=True)
        tokens = counts.near(found, windows.stored(facts.settings))
        hits = keep(sql("queries/reading/near_hits", near_tokens=tokens, contexts=near.word))
        notes += [near.notes, _kept(query), _kept(near, is_context=True)]
        pairs, order = "distance, weight", f"{order}, near_position"
    shown = sql("macros/answer/counted_hits", hits=hits, k=_K)
    cut = cut_lines(shown, sql("queries/hits/token_spans"), argument("width"), has_near)
    metadata = f'"its document".* EXCLUDE ({", ".join(OWN_COLUMNS)}) {argument("renamed")}'
    columns = (
        f'doc_id, "left", match, "right", {pairs}, {metadata}, '
        "source_path, segment_id, position::BIGINT AS position, total_hits"
    )
    return _answer(sql("macros/answer/described_hits", cut_lines=cut), notes, columns, order)


def frequency(facts: Facts, is_word: bool, is_whole: bool, has_sources: bool) -> Query:
    question, scope_notes = scoped(is_whole, has_sources, is_grouped=True)
    query = read(facts, _QUERY, is_word)
    parts = [counts.of_matches(question, hits, "") for hits in (query.words, *query.phrases)]
    rows = rates(question, union("source_counts", parts), labels=[""])
    columns = f"label AS word, {_GROUPS} {_listed('frequency', 1)}"
    notes = [scope_notes, query.notes]
    if not facts.settings.has_text and (has_sources or not is_whole):
        notes.append(_kept(query))
    return _answer(_grouped(question, rows), notes, columns)


def word_list(facts: Facts, has_sources: bool) -> Query:
    question, scope_notes = scoped(False, has_sources, is_grouped=True)
    query = read(facts, f"coalesce({_QUERY}, '*')", is_word=False)
    each = commonest_words(question, query.words, _K), *query.phrases
    rows = ranks(question, union("counts", [counts.by_document(hits) for hits in each]), _K)
    columns = f"{_GROUPS} {_listed('word_list')}"
    return _answer(_grouped(question, rows), [scope_notes, query.notes], columns)


def collocates(facts: Facts, is_word: bool, is_whole: bool, has_sources: bool) -> Query:
    question, scope_notes = scoped(is_whole, has_sources, is_grouped=True)
    query, window = read(facts, _QUERY, is_word), windows.stored(facts.settings)
    found, notes = query.hits_in(question.selection), [scope_notes, query.notes, _kept(query)]
    by_source = keep(counts.of_contexts(question, found, window))
    if facts.settings.has_text:
        margins = counts.Margins(question, window, by_frequency=False)
        tables = contingency(question, found, by_source, margins, facts.min_pair_count)
    else:
        least = facts.min_pair_count
        tables = sql("queries/collocation/word_contingency", types=query.word, min_pair_count=least)
        notes.append(_lacking(query.word, WITHOUT_TEXT))
    scored = sql(
        "queries/collocation/scored_contexts",
        contingency=tables,
        vocabulary=sql("macros/query/other_words", asked_word=query.word),
        label="",
        exclude=[],
    )
    rows = _grouped(question, best_contexts(question, scored, by_source, _K))
    return _answer(rows, notes, f"{_GROUPS} label AS word, {_listed('collocates', 1)}")


def keyness(has_sources: bool) -> Query:
    question, notes = scoped(is_whole=False, has_sources=has_sources, sides=2)
    sides = differences.Sides(keep(counts.of_words(question)), question.selection.sources)
    samples, every = differences.differences_of(question, sides, Testing())
    if has_sources:
        scored = differences.scores_of(question, sides, samples, every, Testing())
        every = sql(
            "macros/answer/unnumbered_rows", numbered=differences.with_evidence(*scored, samples)
        )
        first = differences.first_rows(every, "evidence", _K)
        first = keep(sql("macros/answer/unjudged_rows", differences=first))
    else:
        first = differences.first_rows(every, "log_likelihood", _K)
    rows = differences.judged(question, sides, samples, first)
    rows = keep(sql("queries/comparison/keywords", differences=rows))
    return _answer(named(question, rows), [notes], _listed("keyness"))


def most_similar(facts: Facts, has_sources: bool) -> Query:
    question, scope_notes = scoped(is_whole=True, has_sources=has_sources)
    query = read(facts, _QUERY, is_word=True)
    given = {
        "asked_word": query.word,
        "vectors": table(VECTOR_TABLES[str(facts.settings.best_space)]),
    }
    rows = sql(
        "macros/similar/ranked_neighbours",
        attested=keep(attested_words(question)),
        least_sources=LEAST_SOURCES,
        frequency_weight=FREQUENCY_WEIGHT,
        sure_frequency=SURE_FREQUENCY,
        few_uses=FEW_USES,
        k=_K,
        **given,
    )
    lacks = "This takes one word that has a vector. The relation vectors lists those."
    notes = [scope_notes, query.notes, _kept(query)]
    notes.append(_lacking(sql("macros/similar/worded_vectors", **given), lacks))
    return _answer(named(question, keep(rows)), notes, _listed("most_similar"))


def _listed(macro: str, start: int = 0) -> str:
    return ", ".join(COLUMNS[macro][start:]).replace("across", "counted_by AS across")


def _kept(query: PlainQuery, is_context: bool = False) -> Query:
    return sql("macros/query/word_notes", asked_word=query.word, is_context=is_context)


def _lacking(relation: Query, problem: str) -> Query:
    return sql("macros/query/lacking", relation=relation, problem=problem)


def _grouped(question: Question, rows: Query) -> Query:
    rows = named(question, keep(rows))
    return sql(
        "queries/answer/grouped_rows", shown_rows=rows, documents=question.selection.documents
    )


def _answer(rows: Query, notes: Sequence[Query], columns: str, order: str = "row_id") -> Query:
    stamp = Query("stamp", f"SELECT * FROM {argument('stamp')}")
    shadows = sql("macros/answer/shadow_notes", names=PUBLIC)
    return sql(
        "macros/answer/macro_rows",
        checked=sql("macros/answer/checked", stamp=stamp, notes=union("notes", [*notes, shadows])),
        shown_rows=rows,
        columns=Fragment(columns),
        order=Fragment(order),
    )
