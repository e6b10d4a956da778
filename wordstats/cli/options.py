"""The options that several commands take."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wordstats.display.values import as_cell
from wordstats.settings import Settings, descriptions
from wordstats.settings.stop_lists import stop_list
from wordstats.sources.options import ReadOptions

Decorator = Callable[[Any], Any]


class OrNone(click.ParamType):  # type: ignore[type-arg]  # generic only since click 8.4
    """A value, or a word for its absence such as `all`."""

    def __init__(self, inner: Any, *words: str) -> None:
        self._inner, self._words = inner, words
        self.name = f"{inner.name.removesuffix(' range')}|{words[0]}"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return None if value in self._words else self._inner.convert(value, param, ctx)


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def output(help_text: str) -> Decorator:
    return click.option("-o", "--output", required=True, metavar="FILE", help=help_text)


def _remembered(context: click.Context, _parameter: object, file: str) -> str:
    """For the commands that a cure suggests."""
    context.meta["file"], context.meta["command"] = file, context.command
    return file


corpus_file = click.argument("file", callback=_remembered)
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
resources = together(
    click.option("--threads", type=int, help="[default: every core]"),
    click.option("--memory-limit", metavar="SIZE", help="Such as 2GB; the rest spills to disk."),
)
quiet = click.option("-q", "--quiet", is_flag=True, help="Print no progress and no summary.")
style = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)


def word_list(flag: str, text: str) -> Decorator:
    return together(
        click.option(flag, metavar="A,B,...|none", help=text),
        click.option(f"{flag}-file", metavar="FILE", help="The same, one a line."),
    )


def described(options: Any, show_defaults: bool = True, only: Collection[str] = ()) -> Decorator:
    """A flag for each field of `Settings` or `ReadOptions`."""
    decorators = []
    for name, (kind, meaning, _, unset) in descriptions(options).items():
        if only and name not in only:
            continue
        flag, default = "--" + name.replace("_", "-"), getattr(options, name)
        text = meaning.replace("`", "")
        if show_defaults and default is not None:
            text += f" [default: {as_cell(default).replace(', ', ',').lower()}]"
        if kind is list:
            decorators.append(word_list(flag, text))
        elif name == "keep_text":
            counts = "Store each document's counts, and no text."
            decorators.append(click.option(f"{flag}/--no-keep-text", default=None, help=text))
            decorators.append(click.option("--keep-counts", is_flag=True, help=counts))
        elif kind is bool:
            decorators.append(click.option(f"{flag}/--no-{flag[2:]}", default=None, help=text))
        else:
            by_kind: Any = click.INT if isinstance(kind, range) else click.STRING
            by_kind = click.FLOAT if isinstance(kind, list) else by_kind
            typed = click.Choice(kind) if isinstance(kind, tuple) else by_kind
            if default is None and options is Settings:
                typed = OrNone(typed, unset, "none")
            decorators.append(click.option(flag, type=typed, help=text))
    return together(*decorators)


reading = described(ReadOptions)
OF_TABLES = ("encoding", "sheet", "skip_rows", "quoting", "decimal", "date_format")


def reading_only(*names: str) -> Decorator:
    return described(ReadOptions, only=names)


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed, as Python keywords."""
    source = click.get_current_context().get_parameter_source
    typed = {
        name: value
        for name, value in arguments.items()
        if source(name) is ParameterSource.COMMANDLINE
    }
    if typed.pop("keep_counts", False):
        typed["keep_text"] = "counts"
    for name in [name for name in arguments if f"{name}_file" in arguments]:
        if f"{name}_file" in typed:
            if name in typed:
                raise click.UsageError(
                    f"Give {name.replace('_', ' ')} as a list or a file, not both."
                )
            typed[name] = Path(typed.pop(f"{name}_file"))
        elif name in typed:
            typed[name] = _word_list(name, typed[name])
    return typed


def _word_list(name: str, value: str) -> list[str] | None:
    if "." in value and os.path.isfile(value):
        raise click.UsageError(f"{value} is a file: give it to --{name.replace('_', '-')}-file.")
    words = [] if value in ("none", "") else value.split(",")
    if name in ("stop_words", "exclude"):
        # Among other words, `it` and `no` are words too, and not Italian and Norwegian.
        languages = [entry for entry in words if len(entry) > 2 or len(words) == 1]
        words = [w for entry in words for w in (entry in languages and stop_list(entry)) or [entry]]
    if name == "spaces":
        return None if words == ["all"] else words
    return words or None
