"""What the steps of one build or change share."""

from dataclasses import dataclass

from wordstats.progress import Progress
from wordstats.resources import Resources
from wordstats.runner import Runner
from wordstats.settings import Settings


@dataclass
class Run:
    runner: Runner
    settings: Settings  # as requested
    resources: Resources
    progress: Progress
    # The settings in force when the stored pairs were counted; None if there are none to build on.
    earlier: Settings | None = None
    # The bounds of the segments that this run stored.
    new_segments: dict[str, int] | None = None
    # Whether the table removed_segments holds segments that this run took out.
    has_removed: bool = False
    # What the automatic settings came to.
    min_count: int = 1
    dimensions: int = 0
