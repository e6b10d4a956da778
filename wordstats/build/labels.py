"""Store labelled lines. They are someone's hours of work, so none is dropped in silence."""

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import sql
from wordstats.errors import SourceError, counted, listing, warn
from wordstats.query.hits import lines


def store_labels(runner: Runner, name: str, given: pl.DataFrame) -> None:
    rows = lines.existing(runner, lines.filled(given))
    if rows.is_empty():
        raise SourceError("None of these lines is in this corpus. Were they drawn from another?")
    new = rows.select("line", "doc_id", "label", "weight", name=pl.lit(name))
    new_labels = runner.keep_frame("new_labels", new)
    if replaced := runner.run(sql("changes/relabelled", new_labels=new_labels)):
        was = listing([f"{line} was {label}" for line, label in replaced], 20)
        warn(f"{counted(len(replaced), 'label')} of {name!r} changed: {was}.")
    runner.run(sql("changes/store_labels", new_labels=new_labels))
