"""Stored samples: their labels with the text of their lines, and how far their coders agree."""

from itertools import combinations
from typing import Any, NamedTuple

import polars as pl

from wordstats.arguments import ALL_CODERS, SETTLED, Scope
from wordstats.db.runner import Runner
from wordstats.db.statements import defined, sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, counted, listing, warn
from wordstats.query import answer
from wordstats.query.hits import lines, sheets
from wordstats.query.question import asking
from wordstats.settings import checked
from wordstats.syntax.columns import metadata_names
from wordstats.syntax.spellings import first_spellings, folded

# Characters of its segment that are shown on each side of a line, and on a sheet to fill in.
_REACH, _CODERS_REACH = 100, 300
_TRAILING = ("coder", "query", "selection")


class Sample(NamedTuple):
    """Its rows of two tables. A name that is not stored has none."""

    sample_lines: pl.DataFrame
    stored_labels: pl.DataFrame

    @classmethod
    def read(cls, runner: Runner, name: str) -> "Sample":
        name = checked("name", name, str)
        drawn, given = (
            runner.frame(sql("queries/concepts/of_sample", relation=table(relation), name=name))
            for relation in cls._fields
        )
        return cls(drawn.sort("number"), sheets.in_one_spelling(given, "label"))

    @classmethod
    def stored(cls, runner: Runner, name: str) -> "Sample":
        sample = cls.read(runner, name)
        if sample.sample_lines.is_empty():
            cause = f"No labels are stored under {name!r}."
            if names := runner.frame(defined("samples"))["name"].unique().sort().to_list():
                raise QueryError(f"{cause} There are {listing(names)}.")
            raise QueryError(cause, "Store some with {label()}.")
        return sample

    @property
    def coders(self) -> list[str]:
        return sorted(set(self.stored_labels["coder"]) - {SETTLED})

    def coder_called(self, typed: str) -> str:
        if not checked("coder", typed, str).strip():
            raise SettingsError("A coder needs a name, so that their labels stay their own.")
        return first_spellings([SETTLED, *self.coders, typed])[typed]

    @property
    def final(self) -> pl.DataFrame:
        """A line has its settled label, or else is shared among the labels of its coders."""
        is_settled = pl.col("coder") == SETTLED
        rows = self.stored_labels.filter(is_settled | ~is_settled.any().over("line"))
        weight, coders = pl.col("weight"), pl.col("coder").n_unique().over("line")
        part = weight / weight.sum().over("line", "coder") / coders
        rows = rows.with_columns(part * weight.sum().over("line") / coders)
        found = rows.group_by("line", "label").agg(weight.sum())
        return sheets.weighted_back(found.join(self.sample_lines.drop("weight"), "line"))

    @property
    def disputed(self) -> pl.DataFrame:
        """line, and `given`: what each coder called it. A settled line stays among them."""
        own = self.stored_labels.filter(pl.col("coder") != SETTLED).sort("coder", "label")
        each = own.group_by("line", "coder", maintain_order=True).agg(
            pl.col("label").str.join(", ")
        )
        settled = self.stored_labels.filter(coder=SETTLED)["line"].implode()
        differs = pl.col("label").n_unique().over("line") > 1
        differing = each.filter(differs | pl.col("line").is_in(settled))
        given = pl.format("{}: {}", "coder", "label").str.join("; ")
        return differing.group_by("line").agg(given=given)

    def sheet_of(self, coder: str) -> pl.DataFrame:
        """Every line in the order drawn, with that coder's labels and nobody else's."""
        own = self.stored_labels.filter(coder=coder).select("line", "label", own_weight="weight")
        rows = self.sample_lines.join(own, "line", "left", maintain_order="left")
        return rows.with_columns(weight=pl.coalesce("own_weight", "weight"), coder=pl.lit(coder))


def samples(store: Store) -> pl.DataFrame:
    with asking(store, Scope()) as question:
        return answer.table(question, defined("samples"))


def labels(store: Store, name: str, coder: str | None) -> pl.DataFrame:
    store.require_text()
    with asking(store, Scope()) as question:
        sample = Sample.stored(question.runner, name)
        if coder is not None:
            own = sample.sheet_of(sample.coder_called(coder))
            return _as_sheet(question.runner, own, _CODERS_REACH)
        settled = sample.stored_labels.filter(coder=SETTLED)
        if unsettled := len(sample.disputed.join(settled, "line", "anti")):
            warn(
                f"The coders differ on {counted(unsettled, 'line')}, which their labels share "
                "equally.",
                "To settle them, use {disagreements()}.",
            )
        whose = sample.coders[0] if len(sample.coders) == 1 else ALL_CODERS
        rows = sample.final.with_columns(coder=pl.lit(whose))
        rows = rows.sort(*lines.places(rows["line"]), "label")
        return _as_sheet(question.runner, rows, _REACH)


def disagreements(store: Store, name: str) -> pl.DataFrame:
    store.require_text()
    with asking(store, Scope()) as question:
        sample = Sample.stored(question.runner, name)
        rows = sample.sheet_of(SETTLED).join(sample.disputed, "line", maintain_order="left")
        return _as_sheet(question.runner, rows, _CODERS_REACH, "given")


def _as_sheet(runner: Runner, rows: pl.DataFrame, reach: int, *more: str) -> pl.DataFrame:
    here = sheets.located(runner, rows.select("line").unique()).select("line", "start", "stop")
    strata = ["stratum"] if rows["stratum"].count() else []
    rows = rows.select("line", "label", *more, *strata, "weight", "doc_id", *_TRAILING)
    found = with_text(runner, rows.join(here, "line", maintain_order="left"), reach=reach)
    return found.select(pl.exclude(*_TRAILING, "fingerprint"), *_TRAILING, "fingerprint")


def with_text(
    runner: Runner, rows: pl.DataFrame, as_one: bool = False, reach: int = _REACH
) -> pl.DataFrame:
    """Rows with doc_id, start and stop. Their text and metadata take the place of the last two."""
    texts = lines.texts_of(runner, rows, reach)
    found = rows.drop("start", "stop").join(texts, "line", maintain_order="left")
    if as_one:
        found = found.drop("left", "right").rename({"match": "text"})
    documents = runner.frame(table("documents"))
    taken = [*found.columns, *sheets.COLUMNS, "source_path"]
    names = metadata_names(documents.columns[3:], taken)
    about = documents.rename(names).select(
        "doc_id", *map(pl.selectors.by_name, names.values()), "source_path"
    )
    return sheets.with_fingerprints(runner, found.join(about, "doc_id", maintain_order="left"))


def agreement(store: Store, first: Any, second: Any) -> pl.DataFrame:
    with asking(store, Scope()) as question:
        runner, found = question.runner, []
        for pair in _pairs(runner, first, second):
            sides = {
                side: runner.keep_frame(side, _one_label_a_line(rows, side))
                for side, (_, rows) in zip(("first", "second"), pair, strict=True)
            }
            names = {
                side: pl.lit(name, pl.String) for side, (name, _) in zip(sides, pair, strict=True)
            }
            scores = answer.table(question, sql("queries/concepts/agreement", **sides))
            found.append(scores.with_columns(**names))
    if (shared := pl.concat(found).filter(pl.col("lines") > 0)).is_empty():
        raise QueryError("The two sets have no line in common. Label one sample twice.")
    return shared


def _pairs(runner: Runner, first: Any, second: Any) -> list[tuple[Any, Any]]:
    """Of sets of labels, each with its name."""
    if second is not None:
        ours, theirs = (
            (given, Sample.stored(runner, given).final)
            if isinstance(given, str)
            else (None, sheets.labelled(sheets.located(runner, given)))
            for given in (first, second)
        )
        return [(ours, theirs)]
    sample = Sample.stored(runner, first)
    if len(sample.coders) < 2:
        raise QueryError(
            f"Agreement takes two coders, and {first!r} has {len(sample.coders)}.",
            "Have a second {coder} label the same lines.",
        )
    each = [(coder, sample.stored_labels.filter(coder=coder)) for coder in sample.coders]
    return list(combinations(each, 2))


def _one_label_a_line(rows: pl.DataFrame, side: str) -> pl.DataFrame:
    if rows["line"].is_duplicated().any():
        raise SettingsError(f"Kappa needs one label a line, and the {side} set has more.")
    return rows.select("line", label=pl.Series(map(folded, rows["label"]), dtype=pl.String))
