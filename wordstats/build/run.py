"""What the steps of one build or change share."""

from dataclasses import dataclass, field
from functools import cached_property

from wordstats.build.progress import Progress
from wordstats.db import schema
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.settings import Settings
from wordstats.text.tokenize import Tokenizer


@dataclass
class Run:
    runner: Runner
    settings: Settings  # as requested
    resources: Resources
    progress: Progress
    # The settings in force when the stored pairs were counted; None if there are none to build on.
    earlier: Settings | None = None
    # What the automatic settings came to.
    automatic: dict[str, int] = field(default_factory=lambda: {"min_count": 1, "dimensions": 0})
    # The bounds of the segments that this run stored.
    new_segments: dict[str, int] | None = None
    # Whether the table removed_segments holds segments that this run took out.
    has_removed: bool = False
    # 1 or -1 if the table changed_pairs is all that was added to the stored pairs, or taken away.
    merged_sign: int = 0

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.settings)

    @property
    def in_force(self) -> Settings:
        return self.settings.changed(self.automatic)

    def write_parameters(self) -> None:
        schema.write_parameters(self.runner, self.in_force, self.tokenizer.normalize)
