"""The options that several commands take."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wordstats.settings import CHOICES, WORD_LISTS, Settings
from wordstats.sources.files import SUFFIXES
from wordstats.text.english import FUNCTION_WORDS

Decorator = Callable[[Any], Any]


class OrNone(click.ParamType[Any]):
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


def rows(default: int) -> Decorator:
    kind = OrNone(click.IntRange(min=0), "all", "none")
    return click.option(
        "-k", "--k", type=kind, default=default, show_default=True, help="How many rows."
    )


def space(default: str, choices: tuple[str, ...]) -> Decorator:
    return click.option("--space", type=click.Choice(choices), default=default, show_default=True)


def output(help_text: str) -> Decorator:
    return click.option("-o", "--output", required=True, metavar="FILE", help=help_text)


def either_condition(positional: str | None, named: str | None) -> str:
    if (positional is None) == (named is None):
        raise click.UsageError("Give one condition on the documents, such as 'year >= 1945'.")
    return positional or named or ""


corpus_file = click.argument("file")
where = click.option("--where", metavar="SQL", help="A condition on documents: 'year >= 1945'.")
condition = together(click.argument("condition", required=False), where)
against = click.option(
    "--against", metavar="SQL", help="The reference documents. [default: the rest]"
)
group_by = click.option(
    "--group-by",
    metavar="SQL",
    multiple=True,
    help="A column or expression on documents; repeatable.",
)
min_pair_count = click.option(
    "--min-pair-count", type=float, help="Leave out rarer pairs. [default: by the corpus's size]"
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
resources = together(
    click.option("--threads", type=int, help="[default: every core]"),
    click.option("--memory-limit", metavar="SIZE", help="Such as 2GB; the rest spills to disk."),
)
quiet = click.option("-q", "--quiet", is_flag=True, help="Print no progress and no summary.")
reading = together(
    click.option(
        "--text-column", metavar="NAME", help="The column of a table that holds the text."
    ),
    click.option("--encoding", default="utf-8", show_default=True, help="Of text, CSV and JSON."),
    click.option("--metadata", metavar="FILE", help="A table to join to text files by file name."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook. [default: the first]"),
    click.option(
        "--input-format",
        type=click.Choice(list(SUFFIXES)),
        help="For standard input, or to overrule the suffix.",
    ),
)

_AUTOMATIC = OrNone(click.INT, "auto", "none")
_SETTINGS: dict[str, tuple[Any, str]] = {
    "tokenizer": (None, "icu segments Chinese, Japanese and Thai."),
    "token_pattern": (OrNone(click.STRING, "none"), "A regular expression that matches one token."),
    "lowercase": (bool, "Count King and king as one word."),
    "merge_phrases": (None, "Phrases that each count as one token."),
    "boundary": (None, "What no window crosses."),
    "window": (int, "The greatest distance between two paired tokens."),
    "weighting": (None, "The weight at distance d: 1, (window-d+1)/window, or 1/d."),
    "direction": (None, "The side of a word on which its contexts stand."),
    "min_count": (_AUTOMATIC, "Drop rarer words. [default: 5, or 1 under 10,000 tokens]"),
    "max_words": (OrNone(click.INT, "none"), "Keep only this many of the commonest words."),
    "stop_words": (None, "Words to drop; `english` stands for its function words."),
    "contexts": (None, "Use only these words as the matrix's columns."),
    "gaps": (None, "Whether a dropped word still takes up its position."),
    "smoothing": (float, "The exponent on context totals; 0.75 is common."),
    "shift": (float, "PPMI subtracts ln(shift)."),
    "dimensions": (_AUTOMATIC, "0 builds no vectors. [default: 300, at most a third of the words]"),
    "singular_power": (float, "Vectors are U * S^power."),
    "seed": (int, "For the randomised SVD."),
    "keep_text": (bool, "Store the text and tokens, which concordances and changes need."),
}


def settings(show_defaults: bool) -> Decorator:
    decorators = []
    for name, (kind, text) in _SETTINGS.items():
        flag, default = "--" + name.replace("_", "-"), getattr(Settings, name)
        if show_defaults and default is not None:
            text += f" [default: {str(default).lower()}]"
        if name in WORD_LISTS:
            decorators += [
                click.option(flag, metavar="A,B,...|none", help=text),
                click.option(f"{flag}-file", metavar="FILE", help="The same, one a line."),
            ]
        elif kind is bool:
            decorators.append(click.option(f"{flag}/--no-{flag[2:]}", default=None, help=text))
        else:
            decorators.append(
                click.option(flag, type=kind or click.Choice(CHOICES[name]), help=text)
            )
    return together(*decorators)


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed, as Python keywords."""
    source = click.get_current_context().get_parameter_source
    typed = {
        name: value
        for name, value in arguments.items()
        if source(name) is ParameterSource.COMMANDLINE
    }
    for name in WORD_LISTS:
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
    if name == "stop_words" and "english" in words:
        words.remove("english")
        words += FUNCTION_WORDS
    return words or None
