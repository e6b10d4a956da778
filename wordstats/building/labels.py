"""Store samples and their labels. They are someone's hours of work, so none is lost unasked."""

from collections.abc import Sequence

import polars as pl

from wordstats.arguments import ALL_CODERS, SETTLED, UNNAMED
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.query.concepts.labels import Sample
from wordstats.query.hits import sheets
from wordstats.syntax.spellings import first_spellings, folded

_ORIGIN = ("query", "selection")


def store_labels(
    runner: Runner, name: str, given: pl.DataFrame, coder: str | None, choices: Sequence[str] | None
) -> None:
    sample, sheet = Sample.read(runner, name), sheets.located(runner, given)
    if sheet.is_empty():
        raise SourceError("None of these lines is in this corpus. Were they drawn from another?")
    drawn = _drawn(name, sample.sample_lines, sheet)
    used = sample.stored_labels["label"].unique(maintain_order=True).to_list()
    allowed = drawn["choices"].to_list()[0] if choices is None else choices
    spelt = first_spellings([*used, *(allowed or ())])
    allowed = allowed and list(dict.fromkeys(spelt[choice] for choice in allowed))
    new = sheets.in_one_spelling(sheet.drop_nulls("label"), "label", spelt.values())
    if allowed and (odd := sorted({*used, *new["label"]} - set(allowed))):
        raise SettingsError(
            f"The labels of {name!r} are {listing(allowed, 20)}, and not {listing(odd)}.",
            "Correct those, or add them to the {choices}.",
        )
    if new.is_empty() and len(drawn) == len(sample.sample_lines) and choices is None:
        raise SettingsError("No line has a label. Fill in the column `label` first.")
    if coder is None and ALL_CODERS in new["coder"]:
        raise SettingsError(
            "These lines are the outcome of several coders, and so are nobody's labels.",
            "Store each one's own sheet, which {labels()} gives if you name the coder.",
        )
    # A sheet that names one coder is not another's correction.
    others = {folded(own) for own in new["coder"].drop_nulls()} - {folded(coder or "")}
    is_named = coder is not None and not others
    whose = (
        pl.col("coder").fill_null(UNNAMED) if coder is None else pl.lit(sample.coder_called(coder))
    )
    new = sheets.in_one_spelling(new.with_columns(coder=whose), "coder", [SETTLED, *sample.coders])
    new = new.unique(["coder", "line", "label"], keep="first", maintain_order=True)
    _check_changes(name, sample.stored_labels, new, is_named)
    new = new.join(drawn.select("line", "stratum", "weight"), "line", suffix="_of_line").select(
        *("coder", "line", "doc_id", "label"),
        stratum="stratum_of_line",
        weight=pl.coalesce("weight", pl.col("weight_of_line") / pl.len().over("coder", "line")),
    )
    kept = sample.stored_labels.join(new, ["coder", "line"], "anti").select(new.columns)
    drawn = drawn.with_columns(choices=pl.lit(allowed, pl.List(pl.String)))
    _store(runner, name, Sample(drawn, pl.concat([kept, new])))


def clear_labels(runner: Runner, name: str, lines: Sequence[str], coder: str) -> None:
    sample = Sample.stored(runner, name)
    if odd := sorted(set(lines) - set(sample.sample_lines["line"])):
        raise SettingsError(f"The sample {name!r} has no line {listing(odd)}. Check the name.")
    if (whose := sample.coder_called(coder)) not in sample.stored_labels["coder"]:
        raise SettingsError(
            f"{whose!r} has no label in {name!r}, whose coders are {listing(sample.coders)}.",
            "Name one as {coder}.",
        )
    is_cleared = (pl.col("coder") == whose) & pl.col("line").is_in(list(lines))
    _store(runner, name, Sample(sample.sample_lines, sample.stored_labels.filter(~is_cleared)))


def forget_sample(runner: Runner, name: str) -> None:
    runner.run(
        sql(
            "changes/forget_sample",
            names=runner.keep_frame("names", pl.DataFrame({"name": [name]})),
        )
    )


def _drawn(name: str, stored: pl.DataFrame, sheet: pl.DataFrame) -> pl.DataFrame:
    """The sample's lines, and after them those that the sheet adds."""
    weight = pl.when(pl.col("weight").count() > 0).then(pl.col("weight").sum()).otherwise(1.0)
    each = sheet.unique(["line", "label"], maintain_order=True).group_by(
        "line", maintain_order=True
    )
    added = each.agg(pl.first("doc_id", "stratum", *_ORIGIN), weight=weight)
    added = added.join(stored, "line", "anti", maintain_order="left")
    if not stored["query"].count() and set(stored["line"]) <= set(sheet["line"]):
        # A sample that did not know its query learns it from a sheet of all its lines.
        stored = stored.with_columns(pl.lit(sheet[c][0], pl.String).alias(c) for c in _ORIGIN)
    told = sheet.drop_nulls("query") if stored["query"].count() else added
    origins = pl.concat(rows.select(_ORIGIN) for rows in (stored, added, told))
    if len(origins := origins.unique(maintain_order=True)) > 1:
        ours, theirs = (_described(*origin) for origin in origins.rows()[:2])
        raise SourceError(
            f"The sample {name!r} is of {ours}, so it cannot take {theirs}: their shares would "
            "be pooled. Store those under another name."
        )
    rows = pl.concat([stored, added], how="diagonal")
    return rows.with_columns(number=pl.int_range(1, pl.len() + 1))


def _described(query: str | None, selection: str | None) -> str:
    hits = "lines that name no query" if query is None else f"the hits of {query!r}"
    return f"{hits} where {selection}" if selection else hits


def _check_changes(name: str, stored: pl.DataFrame, new: pl.DataFrame, is_named: bool) -> None:
    replaced = stored.join(new, ["coder", "line"], "semi")
    replaced = replaced.join(new, ["coder", "line", "label"], "anti").sort("line")
    if replaced.is_empty():
        return
    was = listing([f"{line} was {label}" for line, label in replaced["line", "label"].rows()], 20)
    if not is_named:
        raise SettingsError(
            f"These lines would replace {counted(len(replaced), 'label')} of {name!r}: {was}.",
            "To correct them, give {coder} with a sheet that names nobody else. If another person "
            "coded these lines, give that person's name.",
            coder=replaced["coder"][0],
        )
    warn(f"{counted(len(replaced), 'label')} of {name!r} changed: {was}.")


def _store(runner: Runner, name: str, sample: Sample) -> None:
    forget_sample(runner, name)
    runner.append_frame(table("sample_lines"), sample.sample_lines.with_columns(name=pl.lit(name)))
    for own in sample.stored_labels.partition_by("coder"):
        weighted = sheets.weighted_back(own).with_columns(name=pl.lit(name))
        runner.append_frame(table("stored_labels"), weighted)
