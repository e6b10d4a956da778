"""A corpus's sizes and soundness."""

import re
from typing import Any

import polars as pl

from wordstats.arguments import Scope, Words, as_list
from wordstats.db import transcript
from wordstats.db.runner import as_frame
from wordstats.db.statements import files_in, sql
from wordstats.db.store import Store
from wordstats.disk.paths import shown
from wordstats.errors import QueryError, counted
from wordstats.errors.failures import errors_explained
from wordstats.query.scope import select
from wordstats.query.vocabulary import vocabulary_of

# After these, what was loaded from the documents may be stale.
_CHANGING = re.compile(r"(?i)\b(alter|update|insert|merge|delete|create)\b")


def info(store: Store, with_cells: bool = True) -> dict[str, Any]:
    sizes = {**store.fact("queries/summary/corpus_sizes"), **store.sizes}
    if with_cells:
        sizes |= store.fact("queries/summary/matrix_sizes")
    order = (
        *("documents", "empty_documents", "segments", "tokens", "kept_tokens", "words"),
        *("kept_words", "context_words", "pairs", "cells", "ppmi_cells", "vectors"),
        *("svd_vectors", "pmi_model_vectors", "blend_vectors"),
    )
    return {
        "path": store.path and str(store.path),
        "file_bytes": store.path and store.path.stat().st_size,
        **{name: sizes[name] for name in order if name in sizes},
        "built_with": sizes["built_with"],
        "dimensions": store.settings.dimensions,
        "settings": store.settings.as_dict(),
    }


def as_text(store: Store) -> str:
    place = repr(shown(store.path)) if store.path else "in memory"
    if store.connections.closed_because:
        return f"<Corpus {place}, closed>"
    sizes = info(store, with_cells=False)
    parts = (
        counted(sizes["documents"], "document"),
        counted(sizes["tokens"], "token"),
        counted(sizes["kept_words"], "kept word"),
        counted(sizes["dimensions"], "dimension"),
    )
    return f"<Corpus {place}: {', '.join(parts)}>"


def check(store: Store) -> pl.DataFrame:
    faults = []
    checks = {name.removeprefix("wrong_"): query for name, query in files_in("checks").items()}
    if not store.indexes_neighbours:
        del checks["neighbours"]
    for name, query in checks.items():
        opening = re.findall(r"^-- (.*)", str(query.text).split("-- reads:")[0], re.MULTILINE)
        problem = " ".join(opening)
        try:
            with store.runner(whatever_text=True) as runner:
                if rows := runner.count(query):
                    example = runner.row(sql("queries/summary/example", relation=query))
                    faults.append((name, rows, problem, str(example)))
        except QueryError as error:
            faults.append((name, 1, "The check could not run.", str(error).splitlines()[0]))
    schema = {"check": pl.String, "rows": pl.Int64, "problem": pl.String, "example": pl.String}
    return pl.DataFrame(faults, schema, orient="row")


def documents(store: Store, scope: Scope) -> pl.DataFrame:
    with store.runner() as runner:
        return runner.answer(select(runner, scope).metadata)


def lookup(store: Store, words: Words) -> pl.DataFrame:
    vocabulary = vocabulary_of(store)
    spelt = vocabulary.normalize(as_list(words))
    vocabulary.find(spelt)
    entries = pl.DataFrame([vocabulary.seen(word) for word in dict.fromkeys(spelt)])
    lemmas = {} if store.settings.unit == "lemma" else vocabulary.lemmas(spelt)
    return entries.drop("word_id").with_columns(lemma=pl.col("word").replace(lemmas))


def user_query(store: Store, query: str, params: Any) -> pl.DataFrame:
    cure = "`SHOW TABLES` lists the relations; only a corpus opened for writing can change."
    with store.connections.in_use(), errors_explained("running a query", cure):
        transcript.note_own(query, params if isinstance(params, dict) else {})
        try:
            return as_frame(store.connection.sql(query, params=params or None))
        finally:
            if not store.is_constant and _CHANGING.search(query):
                store.forget()
