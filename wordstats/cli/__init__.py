"""The `wordstats` command. It only parses and prints."""

from wordstats.cli import building, drawing, exploring, querying
from wordstats.cli.group import main

__all__ = ["building", "drawing", "exploring", "main", "querying"]
