"""The `wordstats` command. It only parses and prints."""

from wordstats.cli.group import main

__all__ = ["main"]
