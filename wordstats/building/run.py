"""What the steps of one build or change share. Each leaves its result here, as a handle."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wordstats.building.forecast import Forecast
from wordstats.building.progress import Progress
from wordstats.db import schema
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import Query, table
from wordstats.settings import Settings
from wordstats.text.tokenize import Tokenizer


class VectorShape(NamedTuple):
    words: int  # the commonest ones
    dimensions: int


@dataclass
class Run:
    runner: Runner
    settings: Settings  # as requested
    resources: Resources
    progress: Progress
    scratch: Path
    # The settings in force when the stored pairs were counted; None if there are none to build on.
    earlier: Settings | None = None
    # Whether there is an index to build on.
    has_index: bool = False
    # What the automatic settings came to.
    automatic: dict[str, int] = field(default_factory=lambda: {"min_count": 1, "dimensions": 0})
    # Where the tokens are: in the file, or without keep_text in a temporary table.
    segments: Query = field(default_factory=lambda: table("tokens_by_id"))
    earlier_vocabulary: Query = field(init=False)
    word_counts: Query = field(init=False)
    # The segments that this run stored, or took out.
    added: Query | None = None
    removed: Query | None = None
    # The other segments that have a word which thereby became kept, or stopped being so.
    touched: Query = field(init=False)
    # Tallies of all pairs, if the tokens are not what the pairs are to be made from.
    tallies: Query | None = None
    forecast: Forecast | None = None  # of a new corpus
    vector_shape: VectorShape | None = None

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.settings)

    @property
    def in_force(self) -> Settings:
        return self.settings.changed(self.automatic)

    @property
    def is_incremental(self) -> bool:
        """Whether the counts can be corrected for the text that came or went."""
        # Rounded weights would not cancel exactly.
        has_whole_units = self.settings.weighting != "harmonic" or self.settings.window <= 16
        return self.has_index and bool(self.added or self.removed) and has_whole_units

    def write_parameters(self) -> None:
        schema.write_parameters(self.runner, self.in_force, self.tokenizer.normalize)
