"""The command that opens the explorer."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import wordstats.api
from wordstats.arguments import TIMEOUT_SECONDS
from wordstats.cli import options
from wordstats.cli.group import main
from wordstats.cli.messages import tell
from wordstats.corpus import Corpus
from wordstats.display.values import as_command
from wordstats.errors import CorpusFileError
from wordstats.explorer import server
from wordstats.explorer.shelf import Shelf
from wordstats.settings import Settings


@main.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--port", type=int, help=f"By default {server.USUAL_PORT}, or else a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page. [default: browser]")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=TIMEOUT_SECONDS,
    help=f"The seconds that a question may take. [default: {TIMEOUT_SECONDS:g}]",
)
@click.option("-o", "--output", help="Where to build texts. By default NAME.duckdb, here.")
@options.overwrite
@options.reading
@options.described(Settings, show_defaults=True)
@options.resources
def explore(
    inputs: tuple[str, ...], port: int | None, browser: bool, timeout: float, **rest: Any
) -> None:
    """Explore a corpus in the browser.

    An INPUT is a corpus file, or anything that `build` takes, which is then built first.
    Without one, a start page lists the corpora of this folder, and builds new ones.
    """
    with (
        server.listen(port) as listener,
        server.Explorer(
            _shelf(inputs, options.given(rest)), listener, browser, timeout
        ) as explorer,
        suppress(KeyboardInterrupt),
    ):
        click.echo(f"The explorer is at {explorer.address} until you press Ctrl-C.")
        explorer.wait()


def _shelf(inputs: tuple[str, ...], arguments: dict[str, Any]) -> Shelf:
    limits = {name: arguments.get(name) for name in ("threads", "memory_limit")}
    if inputs:
        return Shelf.of(_corpus(inputs, arguments), True, **limits)
    if unused := [name for name in arguments if name not in limits]:
        raise click.UsageError(f"--{unused[0].replace('_', '-')} needs an INPUT to build.")
    return Shelf(Path.cwd(), None, True, **limits)


def _corpus(inputs: tuple[str, ...], arguments: dict[str, Any]) -> Corpus:
    first = Path(inputs[0])
    if len(inputs) == 1 and _is_corpus(first):
        limits = {name: arguments.pop(name, None) for name in ("threads", "memory_limit")}
        if unused := [name for name, value in arguments.items() if value or name != "overwrite"]:
            raise click.UsageError(
                f"{first} is built already, so --{unused[0].replace('_', '-')} would do nothing. "
                "Leave it out, or change the corpus with `wordstats update`."
            )
        return wordstats.api.open(first, **limits)
    name = first.resolve().name if first.is_dir() else first.stem if first.exists() else "corpus"
    output = arguments.pop("output", f"{name}.duckdb")
    again = as_command(["wordstats", "explore", output])
    if Path(output).exists() and not arguments.get("overwrite"):
        raise CorpusFileError(
            f"{output} is there already. Run `{again}` to open it, or add --overwrite to build "
            f"anew."
        )
    corpus = wordstats.api.build(list(map(Path, inputs)), output, progress=True, **arguments)
    tell(f"Built {output}. Next time, run `{again}`.")
    return corpus


def _is_corpus(path: Path) -> bool:
    """One under another suffix is known by the mark that DuckDB's files start with."""
    if path.suffix == ".duckdb" or not path.is_file():
        return path.suffix == ".duckdb"
    with path.open("rb") as file:
        return file.read(12).endswith(b"DUCK")
