"""The `wordstats` command."""

from wordstats.ui.cli import main

__all__ = ["main"]
