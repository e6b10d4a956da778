"""Write the macros into a corpus file."""

import re
import tomllib
import uuid
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from string import Template

import polars as pl

from wordstats.db.layout import COMMENTS, INTERNAL_MARK
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.writing import literal, to_paste
from wordstats.query.collocation.collocates import usual_pair_count
from wordstats.query.macros import questions
from wordstats.query.macros.plain import spelt
from wordstats.query.macros.planning import STORED, WITHOUT_TEXT, Facts
from wordstats.query.reading.concordance import OWN_COLUMNS as LINE_COLUMNS
from wordstats.query.scope.sources import sources_in
from wordstats.settings import VECTOR_TABLES, Settings
from wordstats.syntax.columns import OWN_COLUMNS, metadata_names, quoted
from wordstats.text.stems import families

_ARGUMENTS = tomllib.loads(Path(__file__).with_name("arguments.toml").read_text(encoding="utf-8"))
_PLACE, _UNREAD = re.compile(r"\x00(\w+)\x00"), re.compile(r"(?m)^ *(--.*)?\n|^ +")
_IS_WHOLE = "among IS NULL AND group_by IS NULL"
# most_similar takes the whole corpus, and its own sources.
_ABSENT = {"most_similar": ("among", "across")}


def store(runner: Runner, settings: Settings) -> None:
    stamp = f"To ask this corpus, first run USE and its name. (Stamp {uuid.uuid4().hex[:12]})"
    runner.stamp(stamp, f"{INTERNAL_MARK} by this name the macros know their own file.")
    stamp = f"internal.{quoted(stamp)}"
    words, tokens = (
        runner.row(sql("macros/facts")),
        runner.row(sql("storage/token_total"))["tokens"],
    )
    facts = Facts(
        settings, bool(words["has_hyphens"]), words["is_parsed"], usual_pair_count(tokens)
    )
    sources = sources_in(runner, settings)
    arguments = _arguments(list(runner.column_types(table("documents"))), sources or "false")
    arguments["stamp"] = literal(stamp)
    for name, statements in _statements(facts, bool(sources)).items():
        used = list(dict.fromkeys(_PLACE.findall(statements)))
        text = _PLACE.sub(lambda place: f"{{{used.index(place[1])}}}", statements)  # noqa: B023
        values = "".join(f", {arguments[each]}" for each in used)
        for absent in _ABSENT.get(name, ()):
            values = re.sub(rf"\b{absent}\b(?=::| IS)", "NULL", values)
        _store(runner, name, f"SELECT * FROM query(format({text}{values}))", is_table=True)
    # As bare expressions, they are keys of a join. A subquery would be tried with every word.
    first, second = (
        Fragment(_text(spelt(settings, word)).removeprefix("SELECT").removesuffix("AS whole"))
        for word in "ab"
    )
    estimate = sql("macros/similar/estimated_pmi", stamp=table(stamp), first=first, second=second)
    _store(runner, "estimate_pmi", _text(estimate), is_table=False)


def store_families(runner: Runner, settings: Settings) -> None:
    """SQL has no stemmer."""
    words = runner.relation(table(VECTOR_TABLES[settings.best_space or "svd"])).select("word").pl()
    lemmas = dict(runner.run(sql("queries/vocabulary/lemmas", words=words["word"].to_list())))
    has_lemmas = runner.row(sql("storage/layers/layers_present"))["lemma"]
    keys = words["word"]
    if len(words):
        keys = families(keys, lemmas if has_lemmas else {}, settings.language)
    runner.store_frame(
        "word_families", words.with_columns(family=keys.rank("dense").cast(pl.Int32))
    )


def _store(runner: Runner, name: str, text: str, is_table: bool) -> None:
    own = COMMENTS["macros"][name]
    runner.macro(name, own["parameters"], text, is_table, own["about"])


def _arguments(columns: list[str], sources: str) -> dict[str, str]:
    """With what they must know of the documents' columns."""
    metadata = metadata_names([name for name in columns if name not in OWN_COLUMNS], LINE_COLUMNS)
    shown = "".join(
        f"about.{quoted(name)} AS {quoted(alias)}, " for name, alias in metadata.items()
    )
    names = {
        # As in Python, the bare name of a column needs no quotes.
        name: f"""CASE WHEN list_contains({literal(columns)}, {name}::VARCHAR)
        THEN '"' || replace({name}::VARCHAR, '"', '""') || '"' ELSE {name}::VARCHAR END"""
        for name in ("among", "against", "across", "group_by")
    }
    names |= {
        "sources": literal(sources),
        "source": literal(quoted(sources) if sources in columns else sources),
    }
    filled = {name: Template(text).substitute(names) for name, text in _ARGUMENTS.items()}
    return filled | {"metadata": literal(shown)}


@lru_cache(maxsize=16)
def _statements(facts: Facts, has_sources: bool) -> dict[str, str]:
    """For each table macro, an expression that chooses its statement."""
    settings = facts.settings
    sourced = f"coalesce(across::VARCHAR <> 'false', {has_sources})"
    # A parser may have split even such a word.
    is_word = "FALSE" if facts.is_parsed else r"regexp_full_match(query::VARCHAR, '[\pL\pN]+')"

    def grouped(question: Callable[..., Query]) -> str:
        if settings.keep_text:
            return _chosen(partial(question, facts), is_word, _IS_WHOLE, sourced)
        whole = _chosen(partial(question, facts, is_whole=True, has_sources=False), is_word)
        return f"CASE WHEN {_IS_WHOLE} AND NOT {sourced} THEN {whole} ELSE {no_text} END"

    no_text = _refusal(WITHOUT_TEXT)
    found = {"frequency": grouped(questions.frequency), "collocates": grouped(questions.collocates)}
    found |= dict.fromkeys(("concordance", "word_list", "keyness"), no_text)
    found["most_similar"] = _refusal("This corpus has no vectors. wordstats can add them.", "query")
    if settings.keep_text:
        no_sides = _refusal("Give a condition on the documents, such as 'year < 1900'.")
        found["keyness"] = f"if(among IS NULL, {no_sides}, {_chosen(questions.keyness, sourced)})"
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
