"""What an unfinished corpus records about itself, so that the same build can go on with it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import polars as pl

from wordstats.building.progress import Progress
from wordstats.building.run import Run
from wordstats.building.steps import STEPS, Step
from wordstats.db import file
from wordstats.db.migrations import FORMAT_VERSION
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import table
from wordstats.disk.paths import remove_unfinished, shown, unfinished
from wordstats.errors import QueryError, WordstatsWarning, warn
from wordstats.errors.failures import errors_explained
from wordstats.settings import FITTED_SPACES, Settings

_JOURNAL, _SEAL = table("unfinished_build"), ".json"


def stages_of(settings: Settings) -> list[Sequence[Step]]:
    """The steps, grouped so that each group leaves all that later ones need in the file."""
    # Without keep_text the tokens are never in the file, so the pairs are made at once.
    last_steps = {"vocabulary" if settings.has_text else "pairs", "marginals", "index"}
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
        self._is_resumable = source_digest is not None
        self._has_discarded = self.is_whole = False
        self.finished: list[str] = []
        self.warnings: list[WordstatsWarning] = []

    @contextmanager
    def draft_for(self, target: Path, spill: Path) -> Iterator[Path]:
        """The draft as an earlier run of this build left it, or else the place for one. If the
        build stops, the draft stays as long as it is whole or can be gone on with."""
        folder = unfinished(target)
        draft = folder / file.DRAFT_NAME
        self._has_discarded = draft.exists() and not self._read(draft, spill)
        if not (self.finished or self.is_whole):
            remove_unfinished(target)
            # Whatever the target's permissions, no one else reads the text in the draft or its log.
            folder.mkdir(mode=0o700)
        try:
            yield draft
        except BaseException as error:
            if self.is_whole and draft.exists():
                cure = "Run the same build again, or move that file yourself."
                error.add_note(f"The finished corpus is {shown(draft)}. {cure}")
            elif self.finished and self._is_resumable and draft.exists():
                error.add_note(
                    f"The finished stages are in {shown(folder)}. Run the same build again to go "
                    "on from there, or delete that folder."
                )
            else:
                remove_unfinished(target)
            raise
        remove_unfinished(target)

    def seal(self, draft: Path) -> None:
        """The whole corpus has no journal in it, and may yet be refused its name."""
        self.is_whole = True
        with suppress(OSError):  # a full disk does not stop a rename
            draft.with_suffix(_SEAL).write_text(self._entry(), encoding="utf-8")

    def _read(self, draft: Path, spill: Path) -> bool:
        # A want of memory or disk is another error than this, and leaves the draft alone.
        try:
            if is_sealed := draft.with_suffix(_SEAL).exists():
                entry = json.loads(draft.with_suffix(_SEAL).read_bytes())
            else:
                with (
                    errors_explained("opening the unfinished build"),
                    file.create(draft, spill) as old,
                ):
                    entry = json.loads(Runner(old).row(_JOURNAL)["entry"])
        except (QueryError, json.JSONDecodeError):
            return False
        if entry["recipe"] != self._recipe or not self._is_resumable:
            return False
        self.finished, self._automatic = entry["finished"], entry["automatic"]
        self.is_whole = is_sealed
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
            self.repeat(
                run.progress, "Going on with the unfinished build, from its last finished stage."
            )
        return stages

    def repeat(self, progress: Progress, news: str) -> None:
        progress.say(news)
        # A file that was left out, for one, is still left out.
        for message in self.warnings:
            warn(message.cause, message.cure)

    def record(self, run: Run, stage: Sequence[Step]) -> None:
        self.finished += [step.name for step in stage]
        self._automatic = run.automatic
        run.runner.store_frame(_JOURNAL.name, pl.DataFrame({"entry": [self._entry()]}))

    def _entry(self) -> str:
        entry = {
            "recipe": self._recipe,
            "vector_bytes": self._vector_bytes,
            "finished": self.finished,
            "automatic": self._automatic,
            "warnings": [(w.cause, w.cure.sentence, w.cure.values) for w in self.warnings],
        }
        return json.dumps(entry)

    def take_out(self, runner: Runner) -> None:
        runner.drop_stored(_JOURNAL.name)
        self.finished = []
