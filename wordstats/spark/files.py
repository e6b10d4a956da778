"""`wordstats build --spark`: start a session, and give it the input files."""

import dataclasses
import os
import re
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.corpus import Corpus
from wordstats.counting.build import check_target
from wordstats.errors import EmptyCorpusError, SourceError, WordstatsError, import_extra
from wordstats.paths import PathLike, resolved
from wordstats.resources import Resources
from wordstats.settings import Settings
from wordstats.sources.source import ReadOptions, Source, open_source
from wordstats.spark.driver import build_with, failures_explained
from wordstats.workspace import Workspace


def build_from_files(
    master: str,
    inputs: Sequence[str],
    path: PathLike,
    overwrite: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
    progress: bool | None = None,
    **arguments: Any,
) -> Corpus:
    """Spark itself reads URIs, as Parquet. Local files go through the usual readers first."""
    pyspark = import_extra("pyspark.sql", "spark", "Counting on Spark")
    names = [field.name for field in dataclasses.fields(ReadOptions)]
    options = ReadOptions(**{name: arguments.pop(name) for name in names if name in arguments})
    settings, resources = (
        Settings(keep_text=False).changed(arguments),
        Resources(threads, memory_limit),
    )
    if len({"://" in name for name in inputs}) > 1:
        raise SourceError("The inputs mix URIs and local paths. Give one kind.")
    target = resolved(path)
    check_target(target, overwrite)
    workspace = Workspace(beside=target)
    try:
        source, groups, text_column = Source(()), [list(inputs)], options.text_column
        if "://" not in inputs[0]:
            source = open_source([Path(name) for name in inputs], options, workspace.path, target)
            groups, text_column = _staged(source, workspace.path), "doc_id"
        with _session(pyspark, master) as session, failures_explained():
            united = reduce(_united, (session.read.parquet(*files) for files in groups))
            return build_with(
                united, text_column, source.files, target, overwrite, settings, resources, progress
            )
    finally:
        workspace.close()


def _united(first: Any, second: Any) -> Any:
    # Spark would unite text and numbers as numbers, and 007 would lose its zeros.
    types = {name.lower(): kind for name, kind in first.dtypes}
    for name, kind in second.dtypes:
        if kind != types.get(name.lower(), kind) and "string" in (kind, types[name.lower()]):
            column = f"`{name.replace('`', '``')}`"
            first, second = (f.withColumn(name, f[column].cast("string")) for f in (first, second))
    return first.unionByName(second, allowMissingColumns=True)


def _session(pyspark: Any, master: str) -> Any:
    if master.startswith("local"):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = pyspark.SparkSession.builder.master(master).appName("wordstats")
    try:
        return builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    except Exception as error:
        raise WordstatsError(
            f"Cannot start Spark at {master!r}: {' '.join(str(error).splitlines()[:2])} "
            "Check the master's address, and that Java 17 or later is installed."
        ) from error


def _staged(source: Source, scratch: Path) -> list[list[str]]:
    """Parquet copies of the documents, in groups of one schema each.

    The text goes in a column doc_id, the one name that no metadata can have.
    """
    groups: list[list[str]] = []
    schema = None
    for number, documents in enumerate(source.batches):
        has_tokens = not documents.texts["given_tokens"].has_nulls()
        text = documents.texts["given_tokens" if has_tokens else "text"].alias("doc_id")
        # An empty column says nothing about its type.
        typed = [column for column in documents.about if column.null_count() < len(column)]
        frame = pl.DataFrame([text, *typed])
        if frame.is_empty():
            continue
        if frame.schema != schema:
            groups.append([])
            schema = frame.schema
        copy = scratch / f"part-{number:08}.parquet"
        frame.write_parquet(copy)
        groups[-1].append("file://" + re.sub(r"([\\*?\[\]{}])", r"\\\1", copy.as_posix()))
    if not groups:
        raise EmptyCorpusError("The inputs hold no document. Check that they have rows.")
    return groups
