"""The commands that read a corpus. A method's signature gives its command's flags and defaults."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import click
import polars as pl

import wordstats.api
from wordstats.corpus import Corpus, questions
from wordstats.db.matrix import SPARSE_SPACES
from wordstats.db.statements import rows_of
from wordstats.errors import counted
from wordstats.query.collocates import MEASURES
from wordstats.query.export import cells_frame
from wordstats.query.space import SPACES
from wordstats.ui.cli import options
from wordstats.ui.cli.group import main, tell
from wordstats.ui.cli.output import print_frame, print_value
from wordstats.ui.display import as_cell, inert

Arguments = dict[str, Any]
_SQL = {"metavar": "SQL"}
FLAGS: dict[str, Arguments] = {
    "k": {"type": options.OrNone(click.IntRange(min=0), "all", "none"), "help": "How many rows."},
    "space": {"type": click.Choice(SPACES)},
    "where": {**_SQL, "help": "A condition on documents: 'year >= 1945'."},
    "against": {**_SQL, "help": "The reference documents. [default: the rest]"},
    "group_by": {
        **_SQL,
        "multiple": True,
        "help": "A column or expression on documents; repeatable.",
    },
    "sort_by": {"type": click.Choice(MEASURES)},
    "min_pair_count": {
        "type": float,
        "help": "Leave out rarer pairs. [default: by the corpus's size]",
    },
    "near": {"metavar": "WORD", "help": "Show the pairs that the cell (QUERY, WORD) counted."},
    "width": {"help": "Tokens on each side."},
    "use": {"type": click.Choice(["over", "under"]), "help": "Only one kind of key word."},
}
_SOME_WORDS = click.argument("words", metavar="WORD...", nargs=-1, required=True)
# Parameters that a command takes otherwise than as one argument, or as a flag of FLAGS.
_OWN: dict[str, options.Decorator] = {
    "words": _SOME_WORDS,
    "sql params": click.option("--param", "params", multiple=True, help="A value for the next ?."),
    "concordance query": click.argument(
        "query", nargs=-1, required=True, callback=lambda *given: " ".join(given[2])
    ),
    "keyness where": options.condition,
    "compare words": click.argument("words", metavar="[WORD]...", nargs=-1),
    "matrix space": click.option(
        "--space", type=click.Choice(SPARSE_SPACES), default="ppmi", show_default=True
    ),
}


def flag(name: str, default: Any = None, **otherwise: Any) -> options.Decorator:
    names = ["-k"] * (name == "k") + ["--" + name.replace("_", "-")]
    shown = {} if default is None else {"default": default, "show_default": True}
    return click.option(*names, **shown, **FLAGS[name] | otherwise)


def _command(name: str) -> None:
    method = getattr(Corpus, name)
    parameters = [
        _OWN.get(f"{name} {p.name}")
        or _OWN.get(p.name)
        or (click.argument(p.name) if p.default is p.empty else flag(p.name, p.default))
        for p in list(inspect.signature(method).parameters.values())[1:]
    ]

    def run(
        file: str, style: str, show_sql: bool, threads: Any, memory_limit: Any, **arguments: Any
    ) -> None:
        arguments = {key: None if value == () else value for key, value in arguments.items()}
        if "condition" in arguments:
            arguments["where"] = options.either_condition(
                arguments.pop("condition"), arguments["where"]
            )
        with ExitStack() as stack:
            corpus = stack.enter_context(
                wordstats.api.open(file, threads=threads, memory_limit=memory_limit)
            )
            if name == "compare":
                arguments["other"] = stack.enter_context(wordstats.api.open(arguments["other"]))
            if show_sql:
                click.echo(inert(corpus.show_sql(name, **arguments)))
            else:
                _SHOWN.get(name, _show)(getattr(corpus, name), arguments, style)

    show_sql = click.option("--show-sql", is_flag=True, help="Print the SQL, not the answer.")
    decorate = options.together(
        options.corpus_file, *parameters, options.style, show_sql, options.resources
    )
    summary = (inspect.getdoc(method) or "").replace("`", "")
    main.command(name.replace("_", "-"), help=summary)(decorate(run))


def _show(ask: Callable[..., Any], arguments: Arguments, style: str) -> None:
    # One row more than is wanted tells whether there are more.
    k = arguments.get("k")
    found = ask(**arguments | ({"k": k + 1} if k else {}))
    if not isinstance(found, pl.DataFrame):
        print_value(ask.__name__, found, style)
        return
    groups = found.columns[: found.columns.index("word")] if k and arguments.get("group_by") else []
    place = (
        pl.int_range(pl.len()).over(pl.nth(range(len(groups))))
        if groups
        else pl.int_range(pl.len())
    )
    shown = found.filter(place < k) if k else found
    print_frame(shown, style)
    if len(shown) < len(found):
        tell(f"The first {k:,}{' of each group' * bool(groups)}; `-k all` prints every row.")
    if (
        ask.__name__ == "collocates"
        and k != 0
        and found.is_empty()
        and arguments["min_pair_count"] is None
    ):
        tell("No context occurs often enough. `--min-pair-count 0` lists them all.")


def _show_info(ask: Callable[..., Any], _: Arguments, style: str) -> None:
    facts = ask()
    if style == "json":
        print_value("info", facts, style)
        return
    facts.update(facts.pop("settings"))
    print_frame(pl.DataFrame({"name": facts.keys(), "value": map(as_cell, facts.values())}), style)


def _show_lines(ask: Callable[..., Any], arguments: Arguments, style: str) -> None:
    lines = ask(**arguments)
    total = lines["total_hits"][0] if len(lines) else 0
    if arguments["k"] != 0:
        rest = f"; the first {len(lines):,} follow, and `-k all` prints every one"
        tell(f"{counted(total, 'hit')}{rest * (total > len(lines))}.")
    if style == "table":
        lines = lines.drop("segment_id", "position", "total_hits")
        lines = pl.DataFrame([c for c in lines if c.null_count() < len(lines) or lines.is_empty()])
    print_frame(lines, style)


def _show_vector(ask: Callable[..., Any], arguments: Arguments, style: str) -> None:
    print_frame(pl.DataFrame({"value": ask(**arguments)}).with_row_index("dimension", 1), style)


def _show_matrix(ask: Callable[..., Any], arguments: Arguments, style: str) -> None:
    matrix, rows, columns = ask(**arguments)
    print_frame(cells_frame(matrix, rows, columns, arguments["space"]), style)


def _show_faults(ask: Callable[..., Any], _: Arguments, style: str) -> None:
    faults = ask()
    if len(faults) or style != "table":
        print_frame(faults, style)
    if len(faults):
        raise click.ClickException(
            f"{counted(len(faults), 'check')} failed. If the text is whole, "
            "`wordstats subset FILE true -o NEW` counts it afresh."
        )
    tell(f"{click.get_current_context().params['file']}: ok, every check passed.")


_SHOWN = {
    "info": _show_info,
    "concordance": _show_lines,
    "vector": _show_vector,
    "matrix": _show_matrix,
    "check": _show_faults,
}
for _name in questions():
    _command(_name)


@main.command()
@options.together(options.corpus_file, options.style, options.resources)
def settings(file: str, style: str, **limits: Any) -> None:
    """The settings in force, and those asked for."""
    with wordstats.api.open(file, **limits) as corpus:
        print_frame(corpus.sql(rows_of("settings").text), style)


@main.command()
@options.together(options.corpus_file, click.argument("word"), options.style, options.resources)
def contains(file: str, word: str, style: str, **limits: Any) -> None:
    """Whether a word is kept."""
    with wordstats.api.open(file, **limits) as corpus:
        print_value("contains", word in corpus, style)


@main.command()
@options.corpus_file
@click.argument("path", required=False)
@click.option("-o", "--output", metavar="PATH", help="Another way to give PATH.")
@flag("space", "svd")
@options.overwrite
def export(file: str, path: str | None, output: str | None, **arguments: Any) -> None:
    """Write vectors (.txt, .vec, .bin, .parquet) or a matrix (.npz, .mtx, .parquet)."""
    if not (target := path or output):
        raise click.UsageError("Name the file to write.")
    with wordstats.api.open(file) as corpus:
        corpus.export(target, **arguments)
    tell(f"Wrote {target}.")
