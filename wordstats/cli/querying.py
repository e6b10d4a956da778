"""The commands that read a corpus: one for each question of `Corpus`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
import polars as pl

import wordstats.api
from wordstats.arguments import MATRICES, SPACES
from wordstats.cli import flags, options
from wordstats.cli.flags import flag
from wordstats.cli.group import main
from wordstats.cli.messages import tell
from wordstats.cli.output import print_frame, print_value
from wordstats.corpus import Corpus, questions
from wordstats.display import graphs, presenter
from wordstats.display.docstrings import docstring_of
from wordstats.display.table import table_of
from wordstats.display.values import as_cell, inert
from wordstats.errors import counted
from wordstats.linalg.cells import cells_frame
from wordstats.syntax.cql import cql

Arguments = dict[str, Any]
# The methods that take a query, and what each calls it.
_TAKE_QUERIES = {
    **dict.fromkeys(("concordance", "word_list", "contrast", "senses"), "query"),
    **dict.fromkeys(("frequency", "collocates", "network"), "words"),
    **dict.fromkeys(("keyness", "shares", "trends"), "of"),
    "scale": "positive",
}
_NEED_NO_QUERY = ("word_list", "keyness", "trends")
_POINTERS = {
    "most_similar": "Well-attested words come first; `--forms` lists all by similarity alone.",
    "meaning_change": "The surest come first. The columns other_* are of the reference.",
    "compare": "This cannot tell a change from chance. `wordstats meaning-change` can, on one "
    "corpus.",
}


def _command(name: str) -> None:
    def run(
        file: str, style: str, show_sql: bool, threads: Any, memory_limit: Any, **given: Any
    ) -> None:
        arguments = _as_keywords(given)
        with ExitStack() as stack:
            corpus = stack.enter_context(
                wordstats.api.open(file, threads=threads, memory_limit=memory_limit)
            )
            if name == "compare":
                arguments["other"] = stack.enter_context(wordstats.api.open(arguments["other"]))
            output, overwrite = arguments.pop("output"), arguments.pop("overwrite")
            if name in _TAKE_QUERIES:
                _read_query(corpus, name, arguments)
            if show_sql:
                click.echo(inert(corpus.show_sql(name, **arguments)))
            elif output:
                _save(corpus, name, arguments, output, overwrite)
            else:
                _SHOWN.get(name, _show)(getattr(corpus, name), arguments, style)

    method = getattr(Corpus, name)
    extras = [click.option("--show-sql", is_flag=True, help="Print the SQL, not the answer.")]
    if name in _TAKE_QUERIES:
        extras += [
            click.option("--cql", "is_cql", is_flag=True, help="Read each query as a CQL pattern."),
            click.option("--dictionary", metavar="FILE", help="Ask for a dictionary's categories."),
            click.option("--encoding", default="utf-8", help="Of the dictionary."),
            click.option(
                "--nested", is_flag=True, help="Count its entries within longer ones too."
            ),
            click.option("--labels", metavar="NAME", help="Ask for lines that `label` stored."),
        ]
    text = "Save the answer as .tex, .docx, .md, .html, .xlsx or .csv."
    text += " A network can be .graphml or .gexf too." if name == "network" else ""
    extras += [click.option("-o", "--output", metavar="FILE", help=text), options.overwrite]
    if name == "keyness":
        text = "Another corpus or a frequency list to compare with."
        extras.append(click.option("--reference", metavar="FILE", help=text))
    decorate = options.together(
        options.corpus_file, *flags.of_method(method), *extras, options.style, options.resources
    )
    summary = docstring_of(method).description.replace("`", "")
    main.command(name.replace("_", "-"), help=summary)(decorate(run))


def _as_keywords(given: Arguments) -> Arguments:
    arguments = {
        key: None if value == () else value for key, value in given.items()
    } | options.given(given)
    arguments.pop("exclude_file", None)
    if reference := arguments.pop("reference", None):
        if arguments["against"] is not None:
            raise click.UsageError("Give --against or --reference, not both.")
        arguments["against"] = Path(reference)
    if condition := arguments.pop("condition", None):
        if arguments["where"] is not None:
            raise click.UsageError("Give one condition on the documents, not two.")
        arguments["where"] = condition
    if arguments.pop("is_cql", False):
        # In a concordance, `near` is one word.
        keys = ("query", "other", "words", "of", *(["near"] if "shape" in arguments else []))
        for key in filter(arguments.get, keys):
            typed: Any = arguments[key]
            arguments[key] = cql(typed) if isinstance(typed, str) else list(map(cql, typed))
    elif str(arguments.get("of")).isdecimal():
        arguments["of"] = int(str(arguments["of"]))
    return arguments


def _read_query(corpus: Corpus, name: str, arguments: Arguments) -> None:
    """A dictionary or stored labels take the place of the query."""
    key = _TAKE_QUERIES[name]
    path, encoding, nested, stored = map(
        arguments.pop, ("dictionary", "encoding", "nested", "labels")
    )
    given = sum(bool(way) for way in (arguments[key], path, stored))
    if given > 1 or (not given and arguments[key] != 0 and name not in _NEED_NO_QUERY):
        raise click.UsageError("Give one of: a query, --dictionary and --labels.")
    if path or stored:
        arguments[key] = (
            corpus.labels(stored)
            if stored
            else wordstats.api.dictionary(path, encoding, nested=nested)
        )
    if stored and (note := presenter.sample_note(arguments[key])):
        tell(note)
    if arguments.get("examples"):
        arguments["examples"] = corpus.labels(arguments["examples"])


def _save(corpus: Corpus, name: str, arguments: Arguments, output: str, overwrite: bool) -> None:
    if name == "network" and Path(output).suffix.lower() in graphs.SUFFIXES:
        graphs.save(corpus, corpus.network(**arguments), output, overwrite)
        tell(f"Wrote {output}.")
    elif name == "matrix":
        tell(f"Wrote {corpus.export(output, arguments['space'], overwrite).name}.")
    else:
        table = table_of(corpus, name, (), arguments)
        table.save(output, overwrite)
        tell(f"Wrote {counted(len(table.frame), 'row')} to {output}.")


def _show(ask: Any, arguments: Arguments, style: str) -> None:
    name = ask.__name__
    found, k = ask(**arguments), arguments.get("k")
    if not isinstance(found, pl.DataFrame):
        print_value(name, found, style)
        return
    if style == "table":
        print_frame(presenter.for_reading(found, name, arguments.get("sort_by")), style)
        if name != "sql" and (note := presenter.sources_note(found)):
            tell(note)
        if name in _POINTERS and not (name == "most_similar" and arguments["forms"]):
            tell(_POINTERS[name])
    else:
        print_frame(found, style)
    if name == "collocates" and found.is_empty() and arguments["min_pair_count"] is None:
        tell("No context occurs often enough. `--min-pair-count 0` lists them all.")
    if k and len(found) >= k and name != "periods":
        each = " of each group" if len(found) > k or arguments.get("group_by") else ""
        tell(f"The first {k:,}{each}; `-k all` prints every row.")


def _show_info(ask: Any, _: Arguments, style: str) -> None:
    facts = ask()
    if style == "json":
        print_value("info", facts, style)
        return
    facts.update(facts.pop("settings"))
    print_frame(pl.DataFrame({"name": facts.keys(), "value": map(as_cell, facts.values())}), style)


def _show_lines(ask: Any, arguments: Arguments, style: str) -> None:
    lines = ask(**arguments)
    # A page past the last line has no row to tell the total.
    first = lines if len(lines) or not arguments["skip"] else ask(**arguments | {"k": 1, "skip": 0})
    total = first["total_hits"][0] if len(first) else 0
    if arguments["sample"]:
        tell(f"{counted(total, 'hit')}; a random sample of {len(lines):,} follows.")
    elif total and lines.is_empty() and arguments["k"] != 0:
        tell(f"{counted(total, 'hit')}, and none left to show after {arguments['skip']:,}.")
    elif arguments["k"] != 0:
        which = f"{len(lines):,} of them" if arguments["skip"] else f"the first {len(lines):,}"
        rest = f"; {which} follow, and `-k all` prints every one" if total > len(lines) else ""
        tell(f"{counted(total, 'hit')}{rest}.")
    if style == "table":
        lines = lines.drop("segment_id", "position", "total_hits")
        if arguments["sample"]:
            lines = lines.drop("query", "selection", "fingerprint")
        lines = pl.DataFrame([c for c in lines if c.null_count() < len(lines) or lines.is_empty()])
    print_frame(lines, style)


def _show_labelled(ask: Any, arguments: Arguments, style: str) -> None:
    """The lines are as many as the hits, so a table sums them up."""
    lines = ask(**arguments)
    print_frame(presenter.by_label(lines) if style == "table" else lines, style)
    if style == "table":
        total = counted(lines["line"].n_unique(), "line")
        tell(f"This sums up {total}; `-o FILE` and `--format csv` give them all.")


def _show_vector(ask: Any, arguments: Arguments, style: str) -> None:
    print_frame(pl.DataFrame({"value": ask(**arguments)}).with_row_index("dimension", 1), style)


def _show_matrix(ask: Any, arguments: Arguments, style: str) -> None:
    matrix, rows, columns = ask(**arguments)
    print_frame(cells_frame(matrix, rows, columns, arguments["space"]), style)


def _show_faults(ask: Any, _: Arguments, style: str) -> None:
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
    "senses": _show_labelled,
    "topics": _show_labelled,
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
        print_frame(corpus.sql("FROM settings"), style)


@main.command()
@options.together(options.corpus_file, click.argument("word"), options.style, options.resources)
def contains(file: str, word: str, style: str, **limits: Any) -> None:
    """Whether a word is kept."""
    with wordstats.api.open(file, **limits) as corpus:
        print_value("contains", word in corpus, style)


@main.command()
@options.corpus_file
@click.argument("path")
@flag("space", Corpus.export, type=click.Choice([*SPACES, *MATRICES[2:]]))
@options.overwrite
def export(file: str, path: str, **arguments: Any) -> None:
    """Write vectors (.txt, .vec, .bin, .parquet), a matrix (.npz, .mtx) or text (.vrt, .conllu)."""
    with wordstats.api.open(file) as corpus:
        corpus.export(path, **arguments)
    tell(f"Wrote {path}.")
