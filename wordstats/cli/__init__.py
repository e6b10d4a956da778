"""The `wordstats` command. It only parses and prints."""

from wordstats.cli import building, drawing, querying
from wordstats.cli.group import main

__all__ = ["building", "drawing", "main", "querying"]
