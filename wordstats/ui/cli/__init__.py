"""The `wordstats` command. It only parses and prints."""

from wordstats.ui.cli import building, drawing, exploring, querying
from wordstats.ui.cli.group import main

__all__ = ["building", "drawing", "exploring", "main", "querying"]
