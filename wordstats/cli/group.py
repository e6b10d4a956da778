"""The command itself. Its help needs no library, so the commands load only when one is run."""

import gc
from functools import cache
from importlib import import_module
from typing import Any

import click

_OVERVIEW = {
    "Make a corpus": "build, subset",
    "Use a browser": "explore",
    "Change it": "add, remove, update, set-metadata, remove-columns",
    "Describe it": "info, settings, documents, duplicates, check, lookup, contains",
    "Read the text": "concordance, passage, search",
    "Count": "frequency, word-list, ngrams, find-phrases",
    "Find collocates": "collocates, sketch, network, pmi",
    "Compare": "keyness, contrast, meaning-change, compare",
    "Follow time": "trends, periods",
    "Find similar words": "most-similar, similarity, explain, analogy, weat, evaluate",
    "Estimate PMI": "estimate-pmi, estimate-passage-pmi, salient-words",
    "Study concepts": "senses, topics, shares, scale",
    "Code a sample": "label, samples, labels, agreement, disagreements",
    "Delete labels": "clear-labels, delete-sample",
    "Draw": "plot, report",
    "Take data out": "sql, vector, matrix, export",
}


@cache
def _load_commands() -> None:
    # Imports leave no garbage, and searching their objects for it takes a quarter of the time.
    gc.disable()
    try:
        for module in ("building", "drawing", "exploring", "querying"):
            import_module(f"wordstats.cli.{module}")
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        _load_commands()
        from wordstats.cli.messages import plainly_reported

        with plainly_reported(ctx):
            return super().invoke(ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows click would expand * in quoted arguments too. Inputs are globbed later anyway.
        return super().main(*args, **{"windows_expand_args": False, **kwargs})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        _load_commands()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ", ".join(_OVERVIEW.values()).split(", ")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_OVERVIEW.items()))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`wordstats COMMAND --help` tells what a command does, and lists its options.",
)
@click.version_option(package_name="wordstats", message="wordstats %(version)s")
def main() -> None:
    """Turn text into one DuckDB file of word statistics, and ask it questions.

    \b
      wordstats build novels/ -o novels.duckdb --boundary paragraph
      wordstats most-similar novels.duckdb king
      wordstats concordance novels.duckdb king --near crown
    """
