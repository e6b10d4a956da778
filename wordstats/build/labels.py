"""Store labelled lines. They are someone's hours of work, so none is dropped in silence."""

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.errors import SourceError, collected_warnings, counted, listing, warn
from wordstats.query.concepts.labels import with_text
from wordstats.query.hits import lines


def store_labels(runner: Runner, name: str, given: pl.DataFrame) -> None:
    rows = lines.existing(runner, lines.filled(given))
    if rows.is_empty():
        raise SourceError("None of these lines is in this corpus. Were they drawn from another?")
    if {"line", "match"} <= set(given.columns):
        _check_words(with_text(runner, rows.select("line", "doc_id", "start", "stop")), given)
    new_labels = runner.keep_frame("new_labels", rows.with_columns(name=pl.lit(name)))
    if replaced := runner.run(sql("changes/relabelled", new_labels=new_labels)):
        was = listing([f"{line} was {label}" for line, label in replaced], 20)
        warn(f"{counted(len(replaced), 'label')} of {name!r} changed: {was}.")
    # A stratum's weight is shared among all its labelled lines, the earlier ones too.
    with collected_warnings():
        every = lines.filled(
            runner.frame(sql("changes/kept_labels", new_labels=new_labels, name=name))
        )
    doc_id = pl.col("line").str.extract(r"\d+", 0).cast(pl.Int64)
    runner.run(sql("changes/forget_labels", name=name))
    runner.append_frame(
        table("stored_labels"), every.with_columns(name=pl.lit(name), doc_id=doc_id)
    )


def _check_words(here: pl.DataFrame, given: pl.DataFrame) -> None:
    """By letters alone, since a spreadsheet may rewrite a number or a mark."""
    letters = (
        pl.col("match")
        .cast(pl.String)
        .str.normalize("NFC")
        .str.to_lowercase()
        .str.replace_all(r"\P{L}", "")
    )
    both = here.select("line", letters).join(
        given.select(pl.col("line").cast(pl.String), theirs=letters), "line"
    )
    if len(wrong := both.filter(pl.col("match") != pl.col("theirs"), pl.col("theirs") != "")):
        raise SourceError(
            f"Other words stand at {listing(wrong['line'].to_list())} in this corpus than the "
            "column `match` has. Store the lines in the corpus that they were drawn from."
        )
