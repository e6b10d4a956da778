"""What a corpus file holds beside the counts: its views, comments and stored settings."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import polars as pl

from wordstats.db import migrations, windows
from wordstats.db.file import damaged, not_a_corpus
from wordstats.db.layout import COMMENTS, INTERNAL, INTERNAL_MARK
from wordstats.db.runner import Runner, absent_tables
from wordstats.db.statements import Query, defined, definitions, sql, table
from wordstats.db.writing import with_values
from wordstats.errors import CorpusFileError, warn
from wordstats.settings import VECTOR_TABLES, Settings, descriptions

# Each comment rewrites the table's definition, so a very wide table would take seconds.
_MOST_COLUMN_COMMENTS = 100
_RELATIONS = COMMENTS["relations"]


def describe(runner: Runner, settings: Settings, views: Mapping[str, Query]) -> None:
    """Store those views and the defined ones, and a comment on every relation and public column."""
    stored = {name: comment for name, _, comment in runner.run(sql("storage/relations"))}
    for relation, own in _RELATIONS.items():
        is_view = relation in definitions() or relation in views
        is_taken = is_view and relation in stored and relation not in INTERNAL
        if is_taken and not is_ours(relation, stored[relation]):
            warn(f"Your own relation {relation} stays, so wordstats' view of that name is absent.")
            continue
        if is_view:
            # Each reads only tables: from the schema internal, DuckDB 1.4 would look for a public
            # relation in the database that is in use.
            query = views.get(relation) or _variant(relation, settings) or defined(relation)
            runner.view(relation, with_values(*runner.written(query)))
        other = "Metadata from the source." if relation == "documents" else own["about"]
        texts: dict[str | None, str] = {None: own["about"]}
        columns = [] if relation in INTERNAL else list(runner.column_types(table(relation)))
        for column in columns[:_MOST_COLUMN_COMMENTS]:
            is_metadata = relation == "documents" and len(texts) > 3
            known = own.get(column) or COMMENTS["columns"].get(column)
            texts[column] = other if is_metadata or not known else known
        runner.comment(relation, is_view, texts)


def lend_newer_views(runner: Runner, version: int, rules: Settings) -> list[str]:
    """Let a user's SQL on an older file read the public relations as they are today."""
    lent = []
    for relation, own in _RELATIONS.items():
        is_new = own.get("since", 1) > version and relation not in (*INTERNAL, "lines", "examples")
        is_free = is_new and all(
            name != relation for name, *_ in runner.run(sql("storage/relations"))
        )
        if is_free or own.get("changed", 1) > version:
            query = _variant(relation, rules) or _relation(relation)
            runner.view(relation, runner.written(query).text, temporary=True)
            lent.append(relation)
    return lent


def is_ours(name: str, comment: str | None, kind: str = "view") -> bool:
    """A name that an earlier format left free may be the user's, and then lacks our comment."""
    own, said = COMMENTS["macros" if kind == "macro" else "relations"].get(name), comment or ""
    if own is None or said.startswith(INTERNAL_MARK):
        return said.startswith(INTERNAL_MARK)
    return (kind != "macro" and "since" not in own) or said.startswith(own["about"][:20])


def _relation(name: str) -> Query:
    return defined(name) if name in definitions() else table(name)


def _variant(relation: str, settings: Settings) -> Query | None:
    """What a view is under these settings, where that is not the text of its file."""
    # Without a best space, all the tables of vectors are empty.
    best = table(VECTOR_TABLES[settings.best_space or "svd"])
    if relation == "vectors":
        return best
    if relation == "similarities":
        return defined(relation, vectors=best)
    if not _relation(relation).tables() & absent_tables(settings):
        return None
    # The pairs are then stored, and must not be read through the views that refuse.
    if relation == "pairs":
        return defined(relation, counted_pairs=table("pairs_by_id"))
    return sql("storage/without_text", relation=defined(relation))


def write_parameters(
    runner: Runner, settings: Settings, normalize: Callable[[Iterable[str]], list[str]]
) -> None:
    """Settings reach SQL as tables."""
    runner.store("distance_weights", windows.weights_of(settings))
    plain = """window weighting direction gaps min_count max_words smoothing shift symmetric_counts
    symmetric_ppmi"""
    parameters = sql(
        "storage/parameters",
        keep_text=settings.has_text,
        stop_words=normalize(settings.stop_words or ()),
        contexts=settings.contexts and normalize(settings.contexts),
        **{name: getattr(settings, name) for name in plain.split()},
    )
    runner.store("parameters", parameters)


def write_settings(runner: Runner, requested: Settings, in_force: Settings) -> None:
    rows = [("format_version", str(migrations.FORMAT_VERSION), None)] + [
        (name, _written(value), _written(getattr(requested, name)))
        for name, value in in_force.as_dict().items()
    ]
    schema = dict.fromkeys(("name", "value", "requested"), pl.String)
    runner.store_frame("settings", pl.DataFrame(rows, schema, orient="row"))


class StoredSettings(NamedTuple):
    format: int
    requested: Settings
    in_force: Settings
    has_simple_sentences: bool  # in an older file, they may end at every full stop


def read_settings(runner: Runner, path: Path | None) -> StoredSettings:
    newest = migrations.FORMAT_VERSION
    try:
        rows = runner.run(sql("storage/settings"))
        version = int({name: value for name, value, _ in rows}["format_version"])
        if version <= newest:
            place = "internal" if version >= migrations.SQL_FORMAT else "main"
            if place == "internal":
                migrations.check_name(runner.row(sql("storage/file_path"))["database_name"])
            runner.column_types(table(f"{place}.pairs_by_id"))
    except (duckdb.CatalogException, duckdb.BinderException, KeyError, ValueError) as error:
        raise not_a_corpus(path) from error
    except (duckdb.IOException, duckdb.SerializationException) as error:
        raise damaged(path, error) from error
    if version < 1:
        raise not_a_corpus(path)
    if version > newest:
        raise CorpusFileError(
            f"{path} has format {version}, written by a newer wordstats; this one reads up to "
            f"format {newest}. Upgrade wordstats."
        )
    unstated = migrations.RULES_OF_FORMAT_1 if version == 1 else {}
    requested = unstated | {name: text for name, _, text in rows}
    values = unstated | {name: text for name, text, _ in rows}
    kind = Settings if version == newest else migrations.CutAsWritten
    if values.get("word_marks") == "false":
        kind = migrations.CutAtWordMarks
    return StoredSettings(
        version,
        Settings(**_parsed(requested)),
        kind(**_parsed(values)),
        values.get("boundary") == "sentence" and values.get("sentence_rule") == "simple",
    )


def _written(value: object) -> str | None:
    is_plain = value is None or isinstance(value, str)
    return value if is_plain else json.dumps(value, ensure_ascii=False)  # type: ignore[return-value]


def _parsed(texts: Mapping[str, str | None]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, about in descriptions(Settings).items():
        if name in texts:
            text, is_plain = texts[name], about.kind is str or isinstance(about.kind, tuple)
            is_plain = is_plain and not (name == "keep_text" and text != "counts")
            values[name] = text if text is None or is_plain else json.loads(text)
    return values
