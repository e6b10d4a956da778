"""The `wordstats` command. It only parses and prints."""

import gc

from wordstats.cli import building, drawing, exploring, querying
from wordstats.cli.group import main

__all__ = ["building", "drawing", "exploring", "main", "querying"]

# All that was imported stays to the end, and looking through it for garbage would delay the exit.
gc.freeze()
