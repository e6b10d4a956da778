"""A corpus without its text is made to be passed on, so its metadata must not tell either."""

import re
from itertools import takewhile
from pathlib import Path

import polars as pl

from wordstats.building.run import Run
from wordstats.building.steps import Action
from wordstats.db.statements import Fragment, sql, table
from wordstats.errors import listing, warn
from wordstats.syntax.columns import OWN_COLUMNS, quoted

# A column is running text if its cells have this many words on average, or one has that many.
_MEAN_WORDS, _MOST_WORDS = 8, 15
_PERSONAL = re.compile(
    r"(?i)(^|first|last|sur|full|given|family|user|your)[ _-]?name$|e-?mail|\b(tele)?phone(\b|_)"
    r"|\bip[ _]?address"
)
_OUTSIDE = re.compile(r"[\\/]|[A-Za-z]:|\.\.[\\/]|~")


def discreetly(read: Action, run: Run) -> None:
    """Read the documents, and store their metadata without running text, names or folders."""
    runner = run.runner
    for name in ("documents", "source_files"):
        runner.hold_back(name)
    read(run)
    sizes = runner.run(sql("storage/longest_cells"))
    running = {name for name, mean, most, _ in sizes if mean >= _MEAN_WORDS or most >= _MOST_WORDS}
    personal = {name for name, *_, has_email in sizes if has_email or _PERSONAL.search(name)}
    personal -= {*running, run.settings.across}
    left_out = ", ".join(map(quoted, running | personal))
    paths = runner.relation(table("documents")).select("source_path").distinct().fetchall()
    shortened = runner.keep_frame("shortened", _shortened([path for (path,) in paths if path]))
    excluded = f"EXCLUDE ({left_out})" if left_out else ""
    for name, clause in {"documents": excluded, "source_files": ""}.items():
        given = {"relation": table(name), "shortened": shortened, "excluded": Fragment(clause)}
        runner.publish(name, sql("storage/with_shorter_paths", **given))
    for kind, names in {"of running text": running, "that may name people": personal}.items():
        if names:
            warn(
                f"Left out the columns {kind}: {listing(sorted(names), 100)}.",
                "If one is safe to share, put it back with {set_metadata()}.",
            )
    if staying := [c for c in runner.column_types(table("documents")) if c not in OWN_COLUMNS]:
        warn(f"The file has no text, but it has these columns: {listing(staying, 100)}.")


def _shortened(paths: list[str]) -> pl.DataFrame:
    """Each path that leads out of the working folder, without the folders that all those share."""
    outside = [path for path in paths if _OUTSIDE.match(path)]
    parts = [re.split(r"[\\/]", path.removeprefix(str(Path.home()))) for path in outside]
    levels = zip(*(own[:-1] for own in parts), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    short = ["/".join(own[shared:]).lstrip("/") for own in parts]
    return pl.DataFrame(
        [outside, short], {"source_path": pl.String, "short_path": pl.String}, orient="col"
    )
