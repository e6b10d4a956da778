"""Decide which words are kept."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.building.run import Run
from wordstats.building.vector_shape import vector_shape
from wordstats.db.statements import sql, table
from wordstats.errors import (
    EmptyCorpusError,
    QueryError,
    SettingsError,
    counted,
    listing,
    warn,
)
from wordstats.query.scope import select
from wordstats.settings.stop_lists import own_entries
from wordstats.text.advice import UNSPLIT_SENTENCES, look_like_sentences


def choose_vocabulary(run: Run) -> None:
    runner, settings = run.runner, run.settings
    tokens = runner.row(sql("storage/token_total"))["tokens"]
    if not tokens:
        documents = counted(runner.count(table("documents")), "document")
        raise EmptyCorpusError(
            f"The corpus would be empty: {documents} and no token.",
            "Check that the source and its {text_column} hold text, and that any {token_pattern} "
            "matches it.",
        )
    check_across(run)
    least = run.automatic["min_count"] = settings.min_count_for(tokens)
    run.write_parameters()
    runner.store("vocabulary", sql("model/02_vocabulary", vocabulary=run.word_counts))
    sizes = runner.row(sql("storage/vocabulary_sizes"))
    if not sizes["kept_words"]:
        raise EmptyCorpusError(
            f"No word would be kept: a word needs {counted(least, 'use')}, and the commonest has "
            f"{counted(sizes['highest_frequency'], 'use')}.",
            "Lower {min_count} or shorten {stop_words}."
            if settings.stop_words
            else "Lower {min_count}.",
        )
    if settings.stop_words:
        _check_stop_words(run, settings.stop_words)
    if look_like_sentences(sizes):
        warn(UNSPLIT_SENTENCES)
    if settings.contexts is not None:
        _check_contexts(run, run.tokenizer.normalize(settings.contexts))
    # This warns or refuses if the vectors cannot fit, which is better done before the counting.
    vector_shape(run)


def check_across(run: Run) -> None:
    """No step reads this setting, so a slip would otherwise first show in a question."""
    if run.settings.across is not None:
        try:
            select(run.runner, Scope(across=run.settings.across))
        except QueryError as error:
            raise SettingsError(
                f"The corpus's sources cannot be told apart. {error.cause}",
                "Set {across} to a column of the documents, or to an expression over those.",
            ) from error


def _check_stop_words(run: Run, entries: tuple[str, ...]) -> None:
    tokens = zip(entries, run.tokenizer.words_of(entries), strict=True)
    if several := [entry for entry, words in tokens if len(words) > 1]:
        known = run.runner.frame(table("vocabulary"))["word"]
        suspects = sorted(own_entries(entries).intersection(several))
        words = zip(suspects, run.tokenizer.normalize(suspects), strict=True)
        if idle := [entry for entry, word in words if word not in known]:
            warn(
                f"These stop words are several tokens each, so they drop nothing: {listing(idle)}.",
                "List their tokens; or make each one token, with {merge_phrases} or {hyphens}.",
                hyphens="keep",
            )


def _check_contexts(run: Run, listed: list[str]) -> None:
    found = run.runner.frame(table("vocabulary")).filter(pl.col("is_context"))["word"]
    missing = sorted(set(listed) - set(found))
    if found.is_empty():
        raise EmptyCorpusError(
            f"None of the contexts ({listing(missing)}) is a kept word.",
            "List words of this text, or lower {min_count}.",
        )
    if missing:
        warn(f"These contexts are not kept words, and are left out: {listing(missing)}.")
