"""What an unfinished corpus records about itself, so that the same build can go on with it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wordstats.build.run import Run
from wordstats.build.steps import STEPS, Step
from wordstats.db import file
from wordstats.db.migrations import FORMAT_VERSION
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import table
from wordstats.disk.paths import remove_unfinished, shown, unfinished
from wordstats.errors import QueryError, WordstatsWarning, warn
from wordstats.errors.failures import errors_explained
from wordstats.settings import FITTED_SPACES, Settings

_JOURNAL = table("unfinished_build")


def stages_of(settings: Settings) -> list[Sequence[Step]]:
    """The steps, grouped so that each group leaves all that later ones need in the file."""
    # Without keep_text the tokens are never in the file, so the pairs are made at once.
    last_steps = {"vocabulary" if settings.keep_text else "pairs", "marginals", "index"}
    stages: list[list[Step]] = [[]]
    for step in STEPS:
        stages[-1].append(step)
        if step.name in last_steps or step.name in FITTED_SPACES:
            stages.append([])
    return list(stages[:-1])


class Journal:
    """It is written in the transaction of each stage, and taken out when the corpus is whole."""

    def __init__(self, source_digest: str | None, settings: Settings, resources: Resources) -> None:
        described = [version("wordstats"), FORMAT_VERSION, source_digest, settings.as_dict()]
        self._recipe = hashlib.sha256(json.dumps(described).encode()).hexdigest()
        self._vector_bytes = resources.vector_bytes
        self._automatic: dict[str, int] = {}
        self._has_discarded = False
        self.finished: list[str] = []
        self.warnings: list[WordstatsWarning] = []

    @contextmanager
    def opened(self, target: Path, spill: Path) -> Iterator[tuple[Path, duckdb.DuckDBPyConnection]]:
        """The draft as an earlier run of this build left it, or else an empty one. If the build
        stops, the draft stays as long as it has a finished stage."""
        folder = unfinished(target)
        draft = folder / file.DRAFT_NAME
        self._has_discarded = draft.exists() and not self._read(draft, spill)
        if not self.finished:
            remove_unfinished(target)
            # Whatever the target's permissions, no one else reads the text in the draft or its log.
            folder.mkdir(mode=0o700)
        try:
            with file.create(draft, spill) as connection:
                yield draft, connection
        except BaseException as error:
            if self.finished and draft.exists():
                error.add_note(
                    f"The finished stages are in {shown(folder)}. Run the same build again to go "
                    "on from there, or delete that folder."
                )
            else:
                remove_unfinished(target)
            raise
        remove_unfinished(target)

    def _read(self, draft: Path, spill: Path) -> bool:
        # A want of memory or disk is another error than this, and leaves the draft alone.
        try:
            with errors_explained("opening the unfinished build"), file.create(draft, spill) as old:
                entry: dict[str, Any] = json.loads(Runner(old).row(_JOURNAL)["entry"])
        except QueryError:
            return False
        if entry["recipe"] != self._recipe:
            return False
        self.finished, self._automatic = entry["finished"], entry["automatic"]
        self.warnings = [
            WordstatsWarning(cause, cure, **values) for cause, cure, values in entry["warnings"]
        ]
        # Memory decides which words get vectors, and all spaces must agree on that.
        if entry["vector_bytes"] != self._vector_bytes:
            self.finished = [name for name in self.finished if name not in FITTED_SPACES]
        return True

    def resume(self, run: Run) -> list[Sequence[Step]]:
        """The stages that are left."""
        stages = [s for s in stages_of(run.settings) if s[-1].name not in self.finished]
        if self._has_discarded:
            run.progress.say(
                "Starting afresh: the unfinished build is damaged, or was made from other sources, "
                "with other settings or by another version of wordstats."
            )
        if self.finished:
            run.automatic |= self._automatic
            run.progress.say("Going on with the unfinished build, from its last finished stage.")
            # A file that was left out, for one, is still left out.
            for message in self.warnings:
                warn(message.cause, message.cure)
        return stages

    def record(self, run: Run, stage: Sequence[Step]) -> None:
        self.finished += [step.name for step in stage]
        entry = {
            "recipe": self._recipe,
            "vector_bytes": self._vector_bytes,
            "finished": self.finished,
            "automatic": run.automatic,
            "warnings": [(w.cause, w.cure.sentence, w.cure.values) for w in self.warnings],
        }
        run.runner.store_frame(_JOURNAL.name, pl.DataFrame({"entry": [json.dumps(entry)]}))

    def take_out(self, runner: Runner) -> None:
        runner.drop_stored(_JOURNAL.name)
        self.finished = []
