"""Write the macros into a corpus file."""

import re
import uuid
from collections.abc import Callable
from functools import lru_cache, partial

from wordstats.db.layout import COMMENTS, INTERNAL_MARK
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.writing import literal, to_paste
from wordstats.query.collocation.collocates import usual_pair_count
from wordstats.query.macros import questions
from wordstats.query.macros.arguments import expressions, parameters_of
from wordstats.query.macros.plain import spelt
from wordstats.query.macros.planning import STORED, WITHOUT_TEXT, Facts
from wordstats.query.scope.sources import sources_in
from wordstats.query.vectors.families import family_numbers
from wordstats.settings import VECTOR_TABLES, Settings
from wordstats.syntax.columns import quoted

_PLACE, _UNREAD = re.compile(r"\x00(\w+)\x00"), re.compile(r"(?m)^ *(--.*)?\n|^ +")
_IS_WHOLE = "among IS NULL AND group_by IS NULL"


def store(runner: Runner, settings: Settings) -> None:
    stamp = f"To ask this corpus, first run USE and its name. (Stamp {uuid.uuid4().hex[:12]})"
    runner.stamp(stamp, f"{INTERNAL_MARK} by this name the macros know their own file.")
    stamp = f"internal.{quoted(stamp)}"
    least = usual_pair_count(runner.row(sql("storage/token_total"))["tokens"])
    facts = Facts(settings, min_pair_count=least, **runner.row(sql("macros/facts")))
    sources, columns = sources_in(runner, settings), list(runner.column_types(table("documents")))
    for name, statements in _statements(facts, bool(sources)).items():
        values = expressions(name, columns, sources or "false") | {"stamp": literal(stamp)}
        text = _guarded(name, _formatted(statements, values))
        _store(runner, name, f"SELECT * FROM query({text})", is_table=True)
    _store(runner, "estimate_pmi", _estimate(settings, table(stamp)), is_table=False)


def _guarded(name: str, text: str) -> str:
    """DuckDB takes `among = 'year < 1900'` for a comparison, and passes its result by position."""
    kinds = ", ".join(f"typeof({each})" for each in parameters_of(name) if each != "across")
    refusal = _refusal("Name an argument with := and not =, as in k := 10.", parameters_of(name)[0])
    return f"CASE WHEN 'BOOLEAN' IN ({kinds}) THEN {refusal} ELSE {text} END"


def _formatted(statements: str, values: dict[str, str]) -> str:
    used = list(dict.fromkeys(_PLACE.findall(statements)))
    numbered = _PLACE.sub(lambda place: f"{{{used.index(place[1])}}}", statements)
    return f"format({numbered}, {', '.join(values[name] for name in used)})" if used else numbered


def _estimate(settings: Settings, stamp: Query) -> str:
    # As bare expressions, the words are keys of a join. A subquery would be tried with every word.
    first, second = (
        Fragment(_text(spelt(settings, word)).removeprefix("SELECT").removesuffix("AS whole"))
        for word in "ab"
    )
    return _text(sql("macros/similar/estimated_pmi", stamp=stamp, first=first, second=second))


def store_families(runner: Runner, settings: Settings) -> None:
    """SQL has no stemmer."""
    words = runner.relation(table(VECTOR_TABLES[settings.best_space or "svd"])).select("word").pl()
    numbers = family_numbers(runner, settings, words["word"])
    runner.store_frame("word_families", words.with_columns(family=numbers))


def _store(runner: Runner, name: str, text: str, is_table: bool) -> None:
    own = COMMENTS["macros"][name]
    runner.macro(name, own["parameters"], text, is_table, own["about"])


@lru_cache(maxsize=16)
def _statements(facts: Facts, has_sources: bool) -> dict[str, str]:
    """For each table macro, an expression that chooses its statement."""
    settings = facts.settings
    sourced = f"coalesce(across::VARCHAR <> 'false', {has_sources})"
    # A parser may have split even such a word.
    is_word = "FALSE" if facts.is_parsed else r"regexp_full_match(query::VARCHAR, '[\pL\pN]+')"

    def grouped(question: Callable[..., Query]) -> str:
        if settings.has_text:
            return _chosen(partial(question, facts), is_word, _IS_WHOLE, sourced)
        whole = _chosen(partial(question, facts, is_whole=True, has_sources=False), is_word)
        if settings.has_counts and question is questions.frequency:
            of_word = _chosen(partial(question, facts, True), _IS_WHOLE, sourced)
            cases = f"WHEN {_IS_WHOLE} AND NOT {sourced} THEN {whole} WHEN {is_word} THEN {of_word}"
            return f"CASE {cases} ELSE {no_text} END"
        is_plain = f"{_IS_WHOLE} AND coalesce(across::VARCHAR = 'false', TRUE)"
        return f"CASE WHEN {is_plain} THEN {whole} ELSE {no_text} END"

    no_text = _refusal(WITHOUT_TEXT)
    found = {"frequency": grouped(questions.frequency), "collocates": grouped(questions.collocates)}
    found |= dict.fromkeys(("concordance", "word_list", "keyness"), no_text)
    found["most_similar"] = _refusal("This corpus has no vectors. wordstats can add them.", "query")
    if settings.has_counts:
        no_sides = _refusal("Give a condition on the documents, such as 'year < 1900'.")
        sides = _chosen(questions.keyness, sourced)
        found["keyness"] = f"CASE WHEN among IS NULL THEN {no_sides} ELSE {sides} END"
    if settings.has_text:
        found["word_list"] = _chosen(partial(questions.word_list, facts), sourced)
        found["concordance"] = _chosen(
            partial(questions.concordance, facts), is_word, "among IS NULL", "near IS NOT NULL"
        )
    if settings.best_space:
        found["most_similar"] = _chosen(partial(questions.most_similar, facts, has_sources))
    return found


def _chosen(question: Callable[..., Query], *conditions: str) -> str:
    """The statement that `question` gives when it is told whether each condition holds."""
    if not conditions:
        text = _text(question()).replace("{", "{{").replace("}", "}}")
        return "'" + text.replace("'", "''") + "'"
    if conditions[0] == "FALSE":
        return _chosen(partial(question, False), *conditions[1:])
    yes, no = (_chosen(partial(question, holds), *conditions[1:]) for holds in (True, False))
    return f"CASE WHEN {conditions[0]} THEN {yes} ELSE {no} END"


def _refusal(problem: str, parameter: str = "among") -> str:
    # Without an argument in it, DuckDB would raise this when the macro is stored.
    return f"error(concat({literal(problem)}, left({parameter}::VARCHAR, 0)))::VARCHAR"


def _text(query: Query) -> str:
    return _UNREAD.sub("", to_paste(query, STORED))
