"""`wordstats build --spark`: start a session, and give it the input files."""

import os
import re
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.building.progress import Progress
from wordstats.building.replacing import check_target
from wordstats.building.spark.driver import build_with, failures_explained, spark_module
from wordstats.db.resources import Resources
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, resolved
from wordstats.disk.workspace import Workspace
from wordstats.errors import EmptyCorpusError, SourceError, WordstatsError, warn
from wordstats.settings import Settings
from wordstats.sources.options import ReadOptions
from wordstats.sources.source import Source, open_source


def build_from_files(
    master: str,
    inputs: Sequence[str],
    options: ReadOptions,
    path: PathLike,
    overwrite: bool,
    settings: Settings,
    resources: Resources,
    progress: Progress,
) -> Store:
    sessions = spark_module("pyspark.sql").SparkSession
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
        with _session(sessions, master) as session, failures_explained():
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


@contextmanager
def _session(sessions: Any, master: str) -> Iterator[Any]:
    """A program has one Spark at a time, so the caller's is used, and is left running."""
    if running := sessions.getActiveSession() or sessions._instantiatedSession:
        if (theirs := running.conf.get("spark.master", master)) != master:
            warn(f"Using the running Spark session at {theirs!r}. To use {master!r}, stop it.")
        yield running
        return
    if master.startswith("local"):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = sessions.builder.appName("wordstats")
    builder = builder.remote(master) if master.startswith("sc://") else builder.master(master)
    try:
        session = builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    except Exception as error:
        raise WordstatsError(
            f"Cannot start Spark at {master!r}: {' '.join(str(error).splitlines()[:2])} "
            "Check the master's address, and that Java 17 or later is installed."
        ) from error
    with session:
        yield session


def _staged(source: Source, scratch: Path) -> list[list[str]]:
    """Parquet copies of the documents, in groups of one schema each.

    The text goes in a column doc_id, the one name that no metadata can have.
    """
    # Executors may run as another user. They can enter, but only by a name that none can guess.
    folder = scratch / uuid.uuid4().hex
    folder.mkdir()
    folder.chmod(0o755)
    scratch.chmod(0o711)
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
        copy = folder / f"part-{number:08}.parquet"
        frame.write_parquet(copy)
        copy.chmod(0o644)
        groups[-1].append("file://" + re.sub(r"([\\*?\[\]{}])", r"\\\1", copy.as_posix()))
    if not groups:
        raise EmptyCorpusError("The inputs hold no document. Check that they have rows.")
    return groups
