"""The commands that read a corpus."""

import functools
from collections.abc import Callable
from typing import Any

import click
import polars as pl

import wordstats
from wordstats.analysis.collocates import MEASURES
from wordstats.cli import options
from wordstats.cli.group import main, tell
from wordstats.cli.output import FORMATS, print_frame, print_value
from wordstats.corpus import Corpus
from wordstats.display import as_cell
from wordstats.errors import counted
from wordstats.runner import rows_of
from wordstats.spaces.export import cells_frame
from wordstats.spaces.matrix import SPARSE_SPACES
from wordstats.spaces.neighbours import ANALOGY_SPACE
from wordstats.spaces.space import SPACES

some_words = click.argument("words", metavar="WORD...", nargs=-1, required=True)
two_words = options.together(click.argument("a"), click.argument("b"))
sort_by = click.option(
    "--sort-by", type=click.Choice(MEASURES), default="log_dice", show_default=True
)


def query(*parameters: options.Decorator) -> Callable[[Callable[..., Any]], click.Command]:
    """Make a command of a function that takes the open corpus and returns a frame or a value."""

    def register(function: Callable[..., Any]) -> click.Command:
        @functools.wraps(function)
        def command(
            file: str, style: str, threads: Any, memory_limit: Any, **arguments: Any
        ) -> None:
            with wordstats.open(file, threads=threads, memory_limit=memory_limit) as corpus:
                result = function(corpus, **arguments)
            if not isinstance(result, pl.DataFrame):
                print_value(function.__name__, result, style)
                return
            print_frame(result, style)
            # A concordance knows its total, and says so itself.
            if function.__name__ != "concordance" and 0 < (arguments.get("k") or 0) <= len(result):
                each = " of each group" if arguments.get("group_by") else ""
                tell(f"The first {arguments['k']:,}{each}; `-k all` prints every row.")

        style = click.option(
            "--format", "style", type=click.Choice(FORMATS), default="table", show_default=True
        )
        decorate = options.together(options.corpus_file, *parameters, style, options.resources)
        return main.command()(decorate(command))

    return register


def _style() -> str:
    return str(click.get_current_context().params["style"])


@query()
def info(corpus: Corpus) -> Any:
    """Show a corpus's sizes and settings."""
    facts = corpus.info()
    if _style() == "json":
        return facts
    facts.update(facts.pop("settings"))
    return pl.DataFrame({"name": facts.keys(), "value": [as_cell(v) for v in facts.values()]})


@query()
def settings(corpus: Corpus) -> pl.DataFrame:
    """Show the settings in force, and those asked for."""
    return corpus.sql(rows_of("settings"))


@query(
    click.argument("query"), click.option("--param", multiple=True, help="A value for the next ?.")
)
def sql(corpus: Corpus, query: str, param: tuple[str, ...]) -> pl.DataFrame:
    """Run a SQL query, read-only."""
    return corpus.sql(query, list(param))


@query(click.argument("word"))
def contains(corpus: Corpus, word: str) -> bool:
    """Say whether a word is kept."""
    return word in corpus


@query(click.argument("word"), options.rows(10), options.space("svd", SPACES))
def most_similar(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """List a word's nearest neighbours."""
    return corpus.most_similar(**arguments)


@query(two_words, options.space("svd", SPACES))
def similarity(corpus: Corpus, **arguments: Any) -> float:
    """Print the cosine of two words."""
    return corpus.similarity(**arguments)


@query(two_words, options.rows(10))
def explain(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """List the shared contexts that make two words similar."""
    return corpus.explain(**arguments)


@query(two_words, click.argument("c"), options.rows(5), options.space(ANALOGY_SPACE, SPACES))
def analogy(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """A is to B as C is to what?"""
    return corpus.analogy(**arguments)


@query(click.argument("word"), click.argument("context"))
def pmi(corpus: Corpus, **arguments: Any) -> float:
    """Print the counted PMI of a word and a context."""
    return corpus.pmi(**arguments)


@query(
    some_words, options.rows(20), sort_by, options.min_pair_count, options.where, options.group_by
)
def collocates(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """List the contexts that a word favours. Several words count as one."""
    found = corpus.collocates(**arguments)
    if found.is_empty() and arguments["min_pair_count"] is None:
        tell("No context occurs often enough. `--min-pair-count 0` lists them all.")
    return found


@query(
    click.argument("query", nargs=-1, required=True),
    click.option(
        "--near", metavar="WORD", help="Show the pairs that the cell (QUERY, WORD) counted."
    ),
    options.where,
    options.rows(20),
    click.option("--width", default=8, show_default=True, help="Tokens on each side."),
)
def concordance(corpus: Corpus, query: tuple[str, ...], **arguments: Any) -> pl.DataFrame:
    """Show a word or a phrase in its lines, as written."""
    lines = corpus.concordance(" ".join(query), **arguments)
    total = lines["total_hits"][0] if len(lines) else 0
    if arguments["k"] != 0:
        shown = f"; the first {len(lines):,} follow, and `-k all` prints every one" * (
            total > len(lines)
        )
        tell(f"{counted(total, 'hit')}{shown}.")
    if _style() != "table":
        return lines
    about = [
        column.name for column in lines if column.null_count() < len(lines) or lines.is_empty()
    ]
    return pl.DataFrame(
        lines[name] for name in about if name not in ("segment_id", "position", "total_hits")
    )


@query(some_words, options.group_by, options.where)
def frequency(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """Count words or phrases, in all or by any metadata."""
    return corpus.frequency(**arguments)


@query(
    options.condition,
    options.against,
    options.rows(20),
    click.option("--use", type=click.Choice(["over", "under"]), help="Only one kind of key word."),
)
def keyness(
    corpus: Corpus, condition: str | None, where: str | None, **arguments: Any
) -> pl.DataFrame:
    """List the words that set apart the documents matching a SQL condition."""
    return corpus.keyness(options.either_condition(condition, where), **arguments)


@query(options.rows(20), options.min_pair_count)
def find_phrases(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """List neighbouring words that cling together."""
    return corpus.find_phrases(**arguments)


@query(
    click.argument("other"),
    click.argument("words", metavar="[WORD]...", nargs=-1),
    options.rows(20),
)
def compare(corpus: Corpus, other: str, words: tuple[str, ...], k: int | None) -> pl.DataFrame:
    """List the words whose company differs most in another corpus file."""
    with wordstats.open(other) as second:
        return corpus.compare(second, words or None, k)


@query(two_words)
def estimate_pmi(corpus: Corpus, **arguments: Any) -> Any:
    """Estimate the PMI of two words, even if they never met."""
    return corpus.estimate_pmi(**arguments)


@query(two_words)
def estimate_passage_pmi(corpus: Corpus, **arguments: Any) -> float:
    """Estimate the PMI of two texts."""
    return corpus.estimate_passage_pmi(**arguments)


@query(click.argument("text"), options.rows(10), options.where)
def search(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """Find the segments most related to a text."""
    return corpus.search(**arguments)


@query(click.argument("text"), options.rows(10))
def salient_words(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """Rank a text's words by their relatedness to the whole of it."""
    return corpus.salient_words(**arguments)


@query(click.argument("path"), options.space(ANALOGY_SPACE, SPACES))
def evaluate(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """Score a space on a word-similarity or analogy file."""
    return corpus.evaluate(**arguments)


@query(click.argument("word"), options.space("svd", SPACES))
def vector(corpus: Corpus, **arguments: Any) -> pl.DataFrame:
    """Print a word's vector."""
    values = pl.DataFrame({"value": corpus.vector(**arguments)})
    return values.with_row_index("dimension", offset=1)


@query(options.space("ppmi", SPARSE_SPACES))
def matrix(corpus: Corpus, space: str) -> pl.DataFrame:
    """Print every cell of a sparse matrix that is not zero."""
    return cells_frame(*corpus.matrix(space), space)


@main.command()
@options.corpus_file
@click.argument("path", required=False)
@click.option("-o", "--output", metavar="PATH", help="Another way to give PATH.")
@options.space("svd", SPACES)
@options.overwrite
def export(file: str, path: str | None, output: str | None, **arguments: Any) -> None:
    """Write vectors (.txt, .vec, .bin, .parquet) or a matrix (.npz, .mtx, .parquet)."""
    if not (target := path or output):
        raise click.UsageError("Name the file to write.")
    with wordstats.open(file) as corpus:
        corpus.export(target, **arguments)
    tell(f"Wrote {target}.")


@main.command()
@options.corpus_file
@click.option("--format", "style", type=click.Choice(FORMATS), default="table", show_default=True)
@options.resources
def check(file: str, style: str, **limits: Any) -> None:
    """Test a corpus file's invariants, and say what is wrong."""
    with wordstats.open(file, **limits) as corpus:
        faults = corpus.check()
    if len(faults) or style != "table":
        print_frame(faults, style)
    if len(faults):
        raise click.ClickException(
            f"{counted(len(faults), 'check')} failed. If the text is whole, "
            "`wordstats subset FILE true -o NEW` counts it afresh."
        )
    tell(f"{file}: ok, every check passed.")
