"""What a corpus file holds beside the counts: its views, comments and stored settings."""

import json
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wordstats.db import migrations, windows
from wordstats.db.file import damaged, not_a_corpus
from wordstats.db.runner import TEXT_TABLES, Runner
from wordstats.db.statements import Query, defined, definitions, sql, table
from wordstats.errors import CorpusFileError, warn
from wordstats.settings import Settings, descriptions

# Each comment rewrites the table's definition, so a very wide table would take seconds.
_MOST_COLUMN_COMMENTS = 100


def describe(runner: Runner, settings: Settings) -> None:
    """Store the views, and a comment on every relation and column."""
    comments, theirs = _comments(), set()
    stored = {name: comment for name, _, comment in runner.run(sql("storage/relations"))}
    # A view comes after those that it reads.
    wanted = (_relation(name) for name in comments["relations"])
    order = dict.fromkeys(step.name for query in wanted for step in query.steps())
    for relation in (name for name in order if name in comments["relations"]):
        own, is_view = comments["relations"][relation], relation in definitions()
        # Earlier formats left this name free, so it may be the user's.
        if is_view and "since" in own and stored.get(relation, own["about"]) != own["about"]:
            warn(f"Your own relation {relation} stays, so wordstats' view of that name is absent.")
            theirs.add(relation)
            continue
        if is_view:
            guarded, query = _guarded(relation, settings), defined(relation)
            stands_alone = guarded or theirs & {step.name for step in query.steps()}
            text = runner.written(guarded or query).text if stands_alone else query.text
            runner.view(relation, str(text))
        other = "Metadata from the source." if relation == "documents" else own["about"]
        texts: dict[str | None, str] = {None: own["about"]}
        for column in list(runner.column_types(table(relation)))[:_MOST_COLUMN_COMMENTS]:
            is_metadata = relation == "documents" and len(texts) > 3
            known = own.get(column) or comments["columns"].get(column)
            texts[column] = other if is_metadata or not known else known
        runner.comment(relation, is_view, texts)


def lend_newer_views(runner: Runner, version: int, rules: Settings) -> list[str]:
    """Let a user's SQL on an older file read the public relations that came later."""
    lent = []
    for relation, own in _comments()["relations"].items():
        if own.get("since", 1) > version and not own["about"].startswith("Internal"):
            taken = {name for name, *_ in runner.run(sql("storage/relations"))}
            if relation not in taken:
                query = _guarded(relation, rules) or _relation(relation)
                runner.view(relation, runner.written(query).text, temporary=True)
                lent.append(relation)
    return lent


def _relation(name: str) -> Query:
    return defined(name) if name in definitions() else table(name)


def _guarded(relation: str, settings: Settings) -> Query | None:
    if settings.keep_text or not _relation(relation).tables() & TEXT_TABLES:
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
    symmetric_ppmi keep_text"""
    parameters = sql(
        "storage/parameters",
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


def read_settings(runner: Runner, path: Path | None) -> tuple[int, Settings, Settings]:
    """The format, the settings requested, and those in force."""
    newest = migrations.FORMAT_VERSION
    try:
        rows = runner.run(sql("storage/settings"))
        version = int({name: value for name, value, _ in rows}["format_version"])
        if version <= newest:
            runner.column_types(table("pairs_by_id"))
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
    rows = [row for row in rows if row[0] in descriptions(Settings)]
    rules = migrations.earlier_rules(version)
    return (
        version,
        Settings(**rules | {name: _parsed(name, requested) for name, _, requested in rows}),
        Settings(**rules | {name: _parsed(name, value) for name, value, _ in rows}),
    )


@cache
def _comments() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("comments.toml").read_text(encoding="utf-8"))


def _written(value: object) -> str | None:
    is_plain = value is None or isinstance(value, str)
    return value if is_plain else json.dumps(value, ensure_ascii=False)  # type: ignore[return-value]


def _parsed(name: str, text: str | None) -> Any:
    kind = descriptions(Settings)[name].kind
    return text if text is None or kind is str or isinstance(kind, tuple) else json.loads(text)
