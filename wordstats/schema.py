"""What a corpus file holds beside the counts: its views, comments and stored settings."""

import json
import math
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wordstats.errors import CorpusFileError
from wordstats.runner import Runner, rows_of, sql
from wordstats.settings import CHOICES, Settings
from wordstats.text.tokenize import Tokenizer

FORMAT_VERSION = 1
TEXT_VIEWS = ("segments", "tokens", "document_words")
# Each after those that it reads.
VIEWS = (
    *TEXT_VIEWS,
    *("pairs", "count_cells", "ppmi_cells", "contingency", "pmi_by_id", "association"),
    *("cooccurrence", "marginals", "pmi", "ppmi", "collocations", "similarities"),
)
_PLAIN_STRINGS = (*CHOICES, "token_pattern")
# lcm(1..16) leaves a double room for counts of 10^10. Beyond it, harmonic weights are rounded.
_EXACT_HARMONIC_WINDOW = 16


def create_views(runner: Runner, settings: Settings, names: tuple[str, ...] = VIEWS) -> None:
    for name in names:
        query = sql(f"views/{name}")
        if name in TEXT_VIEWS and not settings.keep_text:
            query = sql("views/without_text", relation=query)
        runner.view(name, query)


def write_comments(runner: Runner) -> None:
    comments = _comments()
    for relation, own in comments["relations"].items():
        other = "Metadata from the source." if relation == "documents" else own["about"]
        texts: dict[str | None, str] = {None: own["about"]}
        for column in runner.column_types(rows_of(relation)):
            is_metadata = relation == "documents" and len(texts) > 3
            known = own.get(column) or comments["columns"].get(column)
            texts[column] = other if is_metadata or not known else known
        runner.comment(relation, relation in VIEWS, texts)


def write_parameters(runner: Runner, settings: Settings, min_count: int) -> None:
    """Settings reach SQL as tables."""
    tokenizer = Tokenizer(settings)
    scales = {
        "flat": 1,
        "linear": settings.window,
        "harmonic": math.lcm(*range(1, min(settings.window, _EXACT_HARMONIC_WINDOW) + 1)),
    }
    words = pl.List(pl.String)
    columns: dict[str, tuple[object, Any]] = {
        "window_size": (settings.window, pl.Int64),
        "weighting": (settings.weighting, pl.String),
        "weight_scale": (scales[settings.weighting], pl.Float64),
        "direction": (settings.direction, pl.String),
        "gaps": (settings.gaps, pl.String),
        "min_count": (min_count, pl.Int64),
        "max_words": (settings.max_words, pl.Int64),
        "stop_words": (tokenizer.normalize(settings.stop_words or ()), words),
        "contexts": (settings.contexts and tokenizer.normalize(settings.contexts), words),
        "smoothing": (settings.smoothing, pl.Float64),
        "shift": (settings.shift, pl.Float64),
        "symmetric_counts": (settings.symmetric_counts, pl.Boolean),
        "symmetric_ppmi": (settings.symmetric_ppmi, pl.Boolean),
        "keep_text": (settings.keep_text, pl.Boolean),
    }
    row = pl.DataFrame(pl.Series(name, [value], dtype) for name, (value, dtype) in columns.items())
    runner.store_frame("parameters", row)
    runner.store("distance_weights", sql("steps/distance_weights"))


def write_settings(runner: Runner, requested: Settings, in_force: Settings) -> None:
    rows = [("format_version", str(FORMAT_VERSION), None)] + [
        (name, _written(value), _written(getattr(requested, name)))
        for name, value in in_force.as_dict().items()
    ]
    schema = dict.fromkeys(("name", "value", "requested"), pl.String)
    runner.store_frame("settings", pl.DataFrame(rows, schema, orient="row"))


def read_settings(runner: Runner, path: Path | None) -> tuple[Settings, Settings]:
    """The settings requested, and those in force."""
    try:
        rows = runner.run(sql("queries/settings"))
        version = int({name: value for name, value, _ in rows}["format_version"])
        if version <= FORMAT_VERSION:
            runner.column_types(rows_of("pairs_by_id"))
    except (duckdb.CatalogException, duckdb.BinderException, KeyError, ValueError) as error:
        raise not_a_corpus(path) from error
    if version > FORMAT_VERSION:
        raise CorpusFileError(
            f"{path} has format {version}, written by a newer wordstats; this one reads up to "
            f"format {FORMAT_VERSION}. Upgrade wordstats."
        )
    rows = [row for row in rows if row[0] in Settings().as_dict()]
    return (
        Settings(**{name: _parsed(name, requested) for name, _, requested in rows}),
        Settings(**{name: _parsed(name, value) for name, value, _ in rows}),
    )


def not_a_corpus(path: Path | None) -> CorpusFileError:
    return CorpusFileError(
        f"{path} is not a wordstats corpus, so it is left alone. Choose another file; "
        "`wordstats build INPUT -o FILE` makes one."
    )


@cache
def _comments() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("comments.toml").read_text(encoding="utf-8"))


def _written(value: object) -> str | None:
    return (
        value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )


def _parsed(name: str, text: str | None) -> Any:
    return text if text is None or name in _PLAIN_STRINGS else json.loads(text)
