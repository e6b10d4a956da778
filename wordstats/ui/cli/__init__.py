"""The `wordstats` command. It only parses and prints."""

from wordstats.ui.cli import building, drawing, querying
from wordstats.ui.cli.group import main

__all__ = ["building", "drawing", "main", "querying"]
