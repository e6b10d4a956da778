"""Stored labels, with the text of their lines; and how far two sets of labels agree."""

from typing import Any

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, listing
from wordstats.query import answer
from wordstats.query.hits import lines
from wordstats.query.question import asking
from wordstats.settings import checked
from wordstats.syntax.columns import metadata_names

# Characters of its segment that are shown on each side of a line.
_REACH = 100
_LINES_AT_ONCE = 100_000


def labels(store: Store, name: str) -> pl.DataFrame:
    store.require_text()
    with asking(store, Scope()) as question:
        rows = lines.existing(question.runner, _stored(question.runner, name))
        rows = rows.select("line", "label", "stratum", "weight", "doc_id", "start", "stop")
        if not rows["stratum"].count():
            rows = rows.drop("stratum")
        return with_text(question.runner, rows.sort("doc_id", "start", "label"))


def with_text(runner: Runner, rows: pl.DataFrame, as_one: bool = False) -> pl.DataFrame:
    """Rows with doc_id, start and stop. Their text and metadata take the place of the last two."""
    places, texts = rows.select("line", "doc_id", "start", "stop").unique().sort("doc_id"), []
    for part in list(places.iter_slices(_LINES_AT_ONCE)) or [places]:
        with runner.lent("lines", part) as given:
            reached = lines.segments_of(given)
            query = sql("queries/concepts/line_texts", line_segments=reached, reach=_REACH)
            texts.append(runner.frame(query))
    found = rows.drop("start", "stop").join(pl.concat(texts), "line", maintain_order="left")
    if as_one:
        found = found.drop("left", "right").rename({"match": "text"})
    documents = runner.frame(table("documents"))
    names = metadata_names(documents.columns[3:], taken=[*found.columns, "source_path"])
    about = documents.rename(names).select(
        "doc_id", *map(pl.selectors.by_name, names.values()), "source_path"
    )
    return found.join(about, "doc_id", maintain_order="left")


def agreement(store: Store, first: Any, second: Any) -> pl.DataFrame:
    with asking(store, Scope()) as question:
        runner, sides = question.runner, {}
        for side, given in {"first": first, "second": second}.items():
            rows = _stored(runner, given) if isinstance(given, str) else lines.filled(given)
            if rows["line"].is_duplicated().any():
                raise SettingsError(f"Kappa needs one label a line, and the {side} set has more.")
            sides[side] = runner.keep_frame(side, rows.select("line", "label"))
        found = answer.table(question, sql("queries/concepts/agreement", **sides))
    if not found["lines"][0]:
        raise QueryError("The two sets have no line in common. Label one sample twice.")
    return found


def _stored(runner: Runner, name: str) -> pl.DataFrame:
    rows = runner.frame(sql("queries/concepts/named_labels", name=checked("name", name, str)))
    if rows.is_empty():
        names = (
            runner.frame(sql("queries/concepts/named_labels", name=None))["name"].unique().sort()
        )
        cause = f"No labels are stored under {name!r}."
        if len(names):
            raise QueryError(f"{cause} There are {listing(names.to_list())}.")
        raise QueryError(cause, "Store some with {label()}.")
    return rows
