"""The commands that write a corpus."""

from pathlib import Path
from typing import Any

import click

import wordstats.api
from wordstats.cli import options
from wordstats.cli.flags import flag
from wordstats.cli.group import main
from wordstats.cli.messages import tell
from wordstats.corpus import Corpus
from wordstats.display.values import as_command, inert
from wordstats.errors import counted
from wordstats.settings import Settings
from wordstats.spark import build_from_files

inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)


@main.command()
@inputs
@options.output("The corpus file to write.")
@options.overwrite
@options.reading
@options.described(Settings, show_defaults=True)
@options.resources
@click.option(
    "--spark", metavar="MASTER", help="Count on Spark; --no-keep-text is then the default."
)
@options.quiet
def build(
    inputs: tuple[str, ...], output: str, spark: str | None, quiet: bool, **rest: Any
) -> None:
    """Count text into a new corpus file.

    An INPUT is a text, CSV, JSON, Parquet or Excel file, a folder, a glob, or - for standard input.
    """
    arguments = {**options.given(rest), "progress": not quiet}
    if spark is None:
        corpus = wordstats.api.build([Path(name) for name in inputs], output, **arguments)
    else:
        corpus = build_from_files(spark, inputs, output, **arguments)
    _summarise(corpus, output, quiet, suggest=True)


@main.command()
@options.corpus_file
@inputs
@click.option("--allow-duplicates", is_flag=True, help="Add a file even if it is already there.")
@options.reading
@options.resources
@options.quiet
def add(file: str, inputs: tuple[str, ...], quiet: bool, **rest: Any) -> None:
    """Add documents to a corpus."""
    with _writable(file, rest) as corpus:
        corpus.add([Path(name) for name in inputs], progress=not quiet, **options.given(rest))
        _summarise(corpus, file, quiet)


@main.command()
@options.corpus_file
@click.argument("where", metavar="[CONDITION]", required=False)
@click.option(
    "--duplicates",
    type=float,
    is_flag=False,
    flag_value=0.8,
    metavar="[THRESHOLD]",
    help="Take out what `wordstats duplicates` lists.",
)
@flag("drop_labels", Corpus.remove)
@options.resources
@options.quiet
def remove(
    file: str, where: Any, duplicates: float | None, drop_labels: bool, quiet: bool, **rest: Any
) -> None:
    """Take out the documents that match a SQL condition, or that repeat another."""
    if (where is None) == (duplicates is None):
        raise click.UsageError("Give either a condition, such as 'year < 1900', or --duplicates.")
    with _writable(file, rest) as corpus:
        where = where if duplicates is None else corpus.duplicates(duplicates)
        before = corpus.contents.documents
        corpus.remove(where, drop_labels=drop_labels, progress=not quiet)
        if not quiet:
            tell(f"Took out {counted(before - corpus.contents.documents, 'document')}.")
        _summarise(corpus, file, quiet)


@main.command()
@options.corpus_file
@options.described(Settings, show_defaults=False)
@options.resources
@options.quiet
def update(
    file: str, quiet: bool, threads: int | None, memory_limit: str | None, **rest: Any
) -> None:
    """Change settings, running again only the steps that they touch. Upgrades an older file."""
    changes = options.given(rest)
    with wordstats.api.open(file, True, threads=threads, memory_limit=memory_limit) as corpus:
        if not changes and not corpus.contents.is_older_format:
            raise click.UsageError("Name a setting to change, such as --window 2.")
        corpus.update(progress=not quiet, **changes)
        _summarise(corpus, file, quiet)


@main.command()
@options.corpus_file
@click.argument("where", metavar="CONDITION")
@options.output("The corpus file to write.")
@options.overwrite
@options.described(Settings, show_defaults=False)
@options.resources
@options.quiet
def subset(file: str, where: str, output: str, quiet: bool, **rest: Any) -> None:
    """Make a new corpus of the documents that match a SQL condition."""
    with wordstats.api.open(file) as corpus:
        part = corpus.subset(where, output, progress=not quiet, **options.given(rest))
    _summarise(part, output, quiet)


@main.command("set-metadata")
@options.corpus_file
@click.argument("table", required=False)
@click.option("--on", metavar="COLUMN", help="The table's key. [default: doc_id, or file names]")
@options.reading_only("name_pattern", *options.OF_TABLES)
@options.resources
def set_metadata(file: str, table: str | None, on: str | None, **rest: Any) -> None:
    """Add or correct the documents' metadata, from a table or from the names of the files."""
    with _writable(file, rest) as corpus:
        corpus.set_metadata(table, on, **options.given(rest))
        columns = corpus.sql("FROM documents LIMIT 0").columns
    tell(f"{file} has the columns {inert(', '.join(columns))}.")


@main.command("remove-columns")
@options.corpus_file
@click.argument("names", metavar="COLUMN...", nargs=-1, required=True)
@options.resources
def remove_columns(file: str, names: tuple[str, ...], **rest: Any) -> None:
    """Take columns of metadata out of a corpus."""
    with _writable(file, rest) as corpus:
        corpus.remove_columns(names)
    tell(f"Took out {', '.join(names)}.")


@main.command()
@options.together(options.corpus_file, click.argument("name"), click.argument("lines"))
@flag("coder", Corpus.label)
@flag("choices", Corpus.label)
@options.reading_only(*options.OF_TABLES)
@options.resources
def label(file: str, name: str, lines: str, **rest: Any) -> None:
    """Store a sample, or the labels that were filled in on its sheet, under a name."""
    with _writable(file, rest) as corpus:
        corpus.label(name, lines, **options.given(rest))
        _tell_progress(corpus, name)


@main.command("clear-labels")
@options.together(options.corpus_file, click.argument("name"))
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
@flag("coder", Corpus.clear_labels)
@options.resources
def clear_labels(file: str, name: str, lines: tuple[str, ...], coder: str, **rest: Any) -> None:
    """Take one coder's labels off some lines of a sample."""
    with _writable(file, rest) as corpus:
        corpus.clear_labels(name, lines, coder)
        _tell_progress(corpus, name)


@main.command("delete-sample")
@options.together(options.corpus_file, click.argument("name"), options.resources)
def delete_sample(file: str, name: str, **rest: Any) -> None:
    """Delete a sample, with the labels of all its coders."""
    with _writable(file, rest) as corpus:
        corpus.delete_sample(name)
    tell(f"Deleted the sample {name}.")


def _tell_progress(corpus: Corpus, name: str) -> None:
    for row in corpus.samples().filter(name=name).iter_rows(named=True):
        tell(
            f"{name}: {row['labelled']:,} of {counted(row['lines'], 'line')} labelled"
            + (f" by {row['coder']}." if row["coder"] else ".")
        )


def _writable(file: str, arguments: dict[str, Any]) -> Corpus:
    limits = {name: arguments.pop(name) for name in ("threads", "memory_limit")}
    return wordstats.api.open(file, write=True, **limits)


def _summarise(corpus: Corpus, file: str, quiet: bool, suggest: bool = False) -> None:
    with corpus:
        if quiet:
            return
        info, settings = corpus.contents.sizes, corpus.settings
        example = corpus.contents.example_word
    empty = f" ({info['empty_documents']:,} empty)" if info["empty_documents"] else ""
    tell(
        f"{file}: {counted(info['documents'], 'document')}{empty}, "
        f"{counted(info['tokens'], 'token')}, {counted(info['pairs'], 'pair')}, "
        f"{info['file_bytes'] / 1e6:,.1f} MB."
    )
    dimensions = counted(info["dimensions"], "dimension")
    vectors = f"with vectors of {dimensions}" if info["dimensions"] else "without vectors"
    tell(f"Kept {counted(info['kept_words'], 'word')}, {vectors}.")
    if dropped := info["words"] - info["kept_words"]:
        rules = [
            f"min_count {settings.min_count}" if settings.min_count != 1 else "",
            f"max_words {settings.max_words}" if settings.max_words else "",
            counted(len(settings.stop_words), "stop word") if settings.stop_words else "",
        ]
        share = 1 - info["kept_tokens"] / info["tokens"]
        reasons = ", ".join(filter(None, rules))
        tell(f"Dropped {counted(dropped, 'word')}, {share:.1%} of the tokens ({reasons}).")
    if suggest:
        tell("Try next:")
        for command in ("most-similar", "collocates", "concordance"):
            if settings.has_text or command != "concordance":
                tell(f"  wordstats {as_command([command, file, example])}")
        tell(f"  wordstats {as_command(['sql', file, 'FROM vocabulary LIMIT 10'])}")
