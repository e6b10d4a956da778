"""A corpus's sizes and soundness."""

import itertools
from typing import Any

import polars as pl

from wordstats.errors import QueryError, counted
from wordstats.paths import shown
from wordstats.runner import SQL_FOLDER, sql
from wordstats.store import Store


def info(store: Store) -> dict[str, Any]:
    with store.runner() as runner:
        sizes = {**runner.row(sql("queries/corpus_sizes")), **store.sizes}
    order = (
        *("documents", "empty_documents", "segments", "tokens", "kept_tokens", "words"),
        *("kept_words", "context_words", "pairs", "cells", "ppmi_cells", "vectors"),
        "pmi_model_vectors",
    )
    return {
        "path": store.path and str(store.path),
        "file_bytes": store.path and store.path.stat().st_size,
        **{name: sizes[name] for name in order},
        "dimensions": store.settings.dimensions,
        "settings": store.settings.as_dict(),
    }


def as_text(store: Store) -> str:
    place = repr(shown(store.path)) if store.path else "in memory"
    if store.is_closed:
        return f"<Corpus {place}, closed>"
    sizes = info(store)
    parts = (
        counted(sizes["documents"], "document"),
        counted(sizes["tokens"], "token"),
        counted(sizes["kept_words"], "kept word"),
        counted(sizes["dimensions"], "dimension"),
    )
    return f"<Corpus {place}: {', '.join(parts)}>"


def check(store: Store) -> pl.DataFrame:
    faults = []
    for name in sorted(path.stem for path in (SQL_FOLDER / "checks").glob("*.sql")):
        query = sql(f"checks/{name}", weighted_pairs=sql("steps/weighted_pairs"))
        opening = itertools.takewhile(
            lambda line: line.startswith("--"), sql(f"checks/{name}").split("\n")
        )
        problem = " ".join(line.removeprefix("-- ") for line in opening)
        try:
            with store.runner() as runner:
                if rows := runner.count(query):
                    example = runner.row(sql("queries/example", relation=query))
                    faults.append((name, rows, problem, str(example)))
        except QueryError as error:
            faults.append((name, 1, "The check could not run.", str(error).splitlines()[0]))
    schema = {"check": pl.String, "rows": pl.Int64, "problem": pl.String, "example": pl.String}
    return pl.DataFrame(faults, schema, orient="row")
