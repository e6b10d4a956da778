"""How a method's parameters are spelt on the command line. Its signature gives the defaults."""

import inspect
from typing import Any

import click

from wordstats.arguments import (
    DIFFERENCE_SCORES,
    LABELS,
    MARGINALS,
    MATRICES,
    MEASURES,
    PUNCTUATION,
    SPACES,
    as_list,
)
from wordstats.cli import options
from wordstats.settings import Settings, descriptions

_SQL = {"metavar": "SQL"}
_FLAGS: dict[str, dict[str, Any]] = {
    "k": {"type": options.OrNone(click.IntRange(min=0), "all", "none"), "help": "How many rows."},
    "space": {"type": click.Choice(SPACES), "help": "[default: the best that the corpus has]"},
    "where": {**_SQL, "help": "A condition on documents: 'year >= 1945'."},
    "against": {**_SQL, "help": "The reference documents. [default: the rest]"},
    "group_by": {
        **_SQL,
        "multiple": True,
        "help": "A column or expression on documents; repeatable.",
    },
    "across": {
        "metavar": "SQL|none",
        "callback": lambda _context, _parameter, text: False if text == "none" else text,
        "help": "The independent sources, such as author. [default: the corpus's]",
    },
    "min_sources": {"help": "Leave out rows with fewer sources."},
    "min_frequency": {"type": int, "help": "Leave out words with fewer uses."},
    "seed": {"help": "For whatever is drawn at random."},
    "sort_by": {"type": click.Choice(MEASURES), "help": "Rank by this column alone."},
    "min_pair_count": {
        "type": float,
        "help": "Leave out rarer pairs. [default: by the corpus's size]",
    },
    "near": {"metavar": "WORD", "help": "Show the pairs that the cell (QUERY, WORD) counted."},
    "width": {"help": "Tokens on each side."},
    "use": {"type": click.Choice(["over", "under"]), "help": "Only one kind of key word."},
    "order": {"help": "reading, random, match, or places to sort by, such as R1 or L1,L2."},
    "skip": {"help": "Pass over this many lines."},
    "punctuation": {
        "type": click.Choice(PUNCTUATION),
        "help": "Whether a match passes over it, stops at it, or takes each mark as a token.",
    },
    "window": {"type": int, "help": "As in a corpus built with this window."},
    "direction": {
        "type": click.Choice(descriptions(Settings)["direction"].kind),
        "help": "Likewise.",
    },
    "pos": {"metavar": "TAG", "help": "A part of speech, such as ADJ."},
    "relation": {"help": "Show the lines behind this relation of a sketch."},
    "match": {"help": "Show the lines behind this row of a word list."},
    "by": {"type": click.Choice(LABELS), "help": "What a match is listed by."},
    "marginals": {"type": click.Choice(MARGINALS), "help": "What a count is scored against."},
    "negative": {"metavar": "WORD", "multiple": True, "help": "A word to subtract; repeatable."},
    "chunk": {"type": int, "help": "Cut documents into pieces of this many tokens."},
    "method": {"type": click.Choice(["hybrid", "bm25", "relatedness"])},
    "segment_id": {"type": int, "help": "The segment to read around. [default: the first]"},
    "position": {"type": int, "help": "A token of that segment, from 0."},
    "reach": {"help": "Segments on each side."},
    "threshold": {"help": "The least share of runs that two documents have in common."},
    "sample": {"type": int, "help": "Draw this many lines at random, to label."},
    "per": {**_SQL, "help": "Draw the sample from each value of this column."},
    "examples": {"metavar": "NAME", "help": "Stored labels to learn the senses from."},
    "of": {"metavar": "N|QUERY", "help": "Compare n-grams, or what a query matches."},
    "contexts": {"help": "List this many of the contexts that mark each side."},
    "oov": {"is_flag": True, "help": "Guess the vector of an unseen word from its spelling."},
}


def _joined(_context: object, _parameter: object, words: tuple[str, ...]) -> str | None:
    return " ".join(words) or None


def _one_or_list(_context: object, _parameter: object, words: tuple[str, ...]) -> Any:
    return words[0] if len(words) == 1 else words


def _commas(_context: object, _parameter: object, texts: str | tuple[str, ...]) -> list[str] | None:
    return ",".join(as_list(texts)).split(",") if texts != () else None


_OPTIONAL_WORDS = click.argument("words", metavar="[WORD]...", nargs=-1)
# Parameters that a command takes otherwise than as one argument, or as a flag of _FLAGS.
_OWN: dict[str, options.Decorator] = {
    "words": click.argument("words", metavar="WORD...", nargs=-1, required=True),
    **dict.fromkeys(("frequency words", "collocates words", "network words"), _OPTIONAL_WORDS),
    "shares of": click.argument("of", metavar="[QUERY]...", nargs=-1),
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
    "contrast other": click.argument("other", required=False),
    "forms": click.option(
        "--forms/--no-forms", default=None, help="List every form of a word, by cosine alone."
    ),
    "explain sort_by": click.option(
        "--sort-by", type=click.Choice(["evidence", "contribution"]), default="evidence"
    ),
    **dict.fromkeys(
        ("keyness sort_by", "contrast sort_by"),
        click.option("--sort-by", type=click.Choice(DIFFERENCE_SCORES), default="evidence"),
    ),
    "ngrams n": click.argument("n", type=int),
    "passage doc_id": click.argument("doc_id", type=int),
    "keyness where": options.together(
        click.argument("condition", required=False), click.option("--where", **_FLAGS["where"])
    ),
    "meaning_change where": click.argument("where", metavar="CONDITION"),
    "meaning_change words": click.option(
        "--words", metavar="A,B,...", multiple=True, callback=_commas, help="Test only these."
    ),
    "compare words": _OPTIONAL_WORDS,
    "matrix space": click.option(
        "--space", type=click.Choice(MATRICES), default="ppmi", show_default=True
    ),
    **{
        f"weat {name}": click.argument(name, metavar=f"{name.upper()},...", callback=_commas)
        for name in "xyab"
    },
}


def flag(name: str, default: Any = None, **otherwise: Any) -> options.Decorator:
    spelt = "-k" if name == "k" else "--" + name.replace("_", "-")
    shown = {} if default is None else {"default": default, "show_default": True}
    return click.option(spelt, **shown, **_FLAGS.get(name, {}) | otherwise)


def of_method(method: Any) -> list[options.Decorator]:
    return [
        _OWN.get(f"{method.__name__} {p.name}")
        or _OWN.get(p.name)
        or (click.argument(p.name) if p.default is p.empty else flag(p.name, p.default))
        for p in list(inspect.signature(method).parameters.values())[1:]
    ]
