"""How a method's parameters are spelt on the command line. Its signature gives the defaults."""

import inspect
import re
from typing import Any, get_args

import click

from wordstats.arguments import (
    DIFFERENCE_SCORES,
    LABELS,
    MARGINALS,
    MATRICES,
    MEASURES,
    PUNCTUATION,
    SHAPES,
    SPACES,
    as_list,
)
from wordstats.cli import options
from wordstats.corpus import Corpus
from wordstats.display.docstrings import docstring_of
from wordstats.settings import Settings, descriptions

_CHOICES = {
    "space": SPACES,
    "matrix space": MATRICES,
    "sort_by": MEASURES,
    "explain sort_by": ("evidence", "contribution"),
    **dict.fromkeys(("keyness sort_by", "contrast sort_by"), DIFFERENCE_SCORES),
    "shape": SHAPES,
    "use": ("over", "under"),
    "punctuation": PUNCTUATION,
    "direction": descriptions(Settings)["direction"].kind,
    "by": LABELS,
    "marginals": MARGINALS,
    "method": ("hybrid", "bm25", "relatedness"),
}


def _joined(_context: object, _parameter: object, words: tuple[str, ...]) -> str | None:
    return " ".join(words) or None


def _one_or_list(_context: object, _parameter: object, words: tuple[str, ...]) -> Any:
    return words[0] if len(words) == 1 else words


def _commas(_context: object, _parameter: object, texts: str | tuple[str, ...]) -> list[str] | None:
    return [part.strip() for part in ",".join(as_list(texts)).split(",")] if texts else None


def _columns(_context: object, _parameter: object, texts: tuple[str, ...]) -> tuple[str, ...]:
    """Only names are split at commas, since an expression may have its own."""
    each = (text.split(",") if re.fullmatch(r"[\w ,]+", text) else [text] for text in texts)
    return tuple(part.strip() for parts in each for part in parts)


_EXPRESSIONS = {"metavar": "SQL", "multiple": True, "callback": _columns}
# Where a docstring speaks of Python's values, or a flag takes its value in another way.
_FLAGS: dict[str, dict[str, Any]] = {
    **{name: {"metavar": "SQL"} for name in ("where", "per")},
    "k": {"type": options.OrNone(click.IntRange(min=0), "all", "none"), "help": "How many rows."},
    "against": {"metavar": "SQL", "help": "The reference documents. [default: the rest]"},
    "group_by": _EXPRESSIONS | {"help": "A column or expression; repeatable."},
    "control": _EXPRESSIONS | {"help": "What to hold equal; repeatable."},
    "across": {
        "metavar": "SQL|none",
        "callback": lambda _context, _parameter, text: False if text == "none" else text,
        "help": "The independent sources, such as author. [default: the corpus's]",
    },
    "order": {"help": "reading, random, match, or places to sort by, such as R1 or L1,L2."},
    "negative": {"metavar": "WORD", "multiple": True, "help": "A word to subtract; repeatable."},
    "choices": {
        "metavar": "A,B,...",
        "callback": lambda _context, _parameter, text: text and text.split(","),
    },
    "examples": {"metavar": "NAME", "help": "Stored labels to learn the senses from."},
    "of": {
        "metavar": "N|QUERY",
        "type": str,
        "multiple": True,
        "callback": _one_or_list,
        "help": "Compare n-grams, or what a query matches; repeatable.",
    },
}


_OPTIONAL_WORDS = click.argument("words", metavar="[WORD]...", nargs=-1)
# Parameters that a command takes otherwise than as one argument, or as a flag of _FLAGS.
_OWN: dict[str, options.Decorator] = {
    "words": click.argument("words", metavar="WORD...", nargs=-1, required=True),
    **dict.fromkeys(("frequency words", "collocates words", "network words"), _OPTIONAL_WORDS),
    "shares of": click.argument("of", metavar="[QUERY]...", nargs=-1),
    "periods k": click.option("-k", type=int, help="How many periods. [default: it chooses]"),
    "scale positive": click.argument(
        "positive", metavar="[A,B,...]", required=False, callback=_commas
    ),
    "scale negative": click.argument(
        "negative", metavar="[C,D,...]", required=False, callback=_commas
    ),
    "scale of": click.option("--of", metavar="QUERY", multiple=True, help="Place it; repeatable."),
    "contrast query": click.argument("query", required=False),
    "senses query": click.argument("query", nargs=-1, callback=_joined),
    "senses k": click.option("-k", type=int, help="How many senses. [default: it chooses]"),
    "topics k": click.option("-k", default=20, show_default=True, help="How many topics."),
    "exclude": options.word_list("--exclude", "Words to leave out, or a language."),
    "sql params": click.option("--param", "params", multiple=True, help="A value for the next ?."),
    "most_similar word": click.argument("word", nargs=-1, required=True, callback=_one_or_list),
    "concordance query": click.argument("query", nargs=-1, callback=_joined),
    "word_list query": click.argument("query", nargs=-1, callback=_joined),
    "collocates pos": click.option(
        "--pos",
        metavar="TAG,...",
        multiple=True,
        callback=_commas,
        help="Only these parts of speech.",
    ),
    "agreement second": click.argument("second", required=False),
    "contrast other": click.argument("other", required=False),
    "forms": click.option(
        "--forms/--no-forms", default=None, help="List every form of a word, by cosine alone."
    ),
    "ngrams n": click.argument("n", type=int),
    "passage doc_id": click.argument("doc_id", type=int),
    "keyness where": options.together(
        click.argument("condition", required=False),
        click.option("--where", metavar="SQL", help="The same condition."),
    ),
    "meaning_change where": click.argument("where", metavar="CONDITION"),
    "meaning_change words": click.option(
        "--words", metavar="A,B,...", multiple=True, callback=_commas, help="Test only these."
    ),
    "compare words": _OPTIONAL_WORDS,
    **{
        f"weat {name}": click.argument(name, metavar=f"{name.upper()},...", callback=_commas)
        for name in "xyab"
    },
}


def flag(name: str, method: Any = Corpus.collocates, **otherwise: Any) -> options.Decorator:
    """With the type and the default of the method's parameter, and its docstring's words."""
    parameter = inspect.signature(method).parameters[name]
    meanings = docstring_of(Corpus).arguments | docstring_of(method).arguments
    details: dict[str, Any] = {"help": meanings[name].replace("`", "")}
    kinds = {parameter.annotation, *get_args(parameter.annotation)}
    if choices := _CHOICES.get(f"{method.__name__} {name}", _CHOICES.get(name)):
        details["type"] = click.Choice(choices)
    elif parameter.annotation is bool:
        details["is_flag"] = True
    elif numbers := kinds & {int, float}:
        details["type"] = numbers.pop()
    if parameter.default is not None:
        details |= {"default": parameter.default, "show_default": True}
    spelt = "-k" if name == "k" else "--" + name.replace("_", "-")
    return click.option(spelt, **details | _FLAGS.get(name, {}) | otherwise)


def of_method(method: Any) -> list[options.Decorator]:
    return [
        _OWN.get(f"{method.__name__} {p.name}")
        or _OWN.get(p.name)
        or (click.argument(p.name) if p.default is p.empty else flag(p.name, method))
        for p in list(inspect.signature(method).parameters.values())[1:]
    ]
