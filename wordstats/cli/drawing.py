"""The commands that write pictures and pages."""

import inspect
from typing import Any

import click

import wordstats.api
from wordstats.cli import options
from wordstats.cli.flags import flag
from wordstats.cli.group import main
from wordstats.cli.messages import tell
from wordstats.corpus import Corpus
from wordstats.plots.saving import save

_KINDS = ("collocates", "heatmap", "neighbours", "network", "frequency", "periods")
# These call their query by another name, and take a dictionary or stored labels in its place.
_OF_CONCEPTS = {
    "keyness": "of",
    "shares": "of",
    "trends": "of",
    "dispersion": "query",
    "contrast": "query",
    "scale": "of",
}


@main.command()
@options.corpus_file
@click.argument("kind", type=click.Choice([*_KINDS, *_OF_CONCEPTS]))
@click.argument("words", metavar="[WORD]...", nargs=-1)
@options.output("A .png, .svg or .html file.")
@click.option("-k", type=int, help="How many collocates, neighbours or key words.")
@options.together(*map(flag, ("where", "sort_by", "min_pair_count", "across")))
@options.together(flag("against", Corpus.keyness), flag("space", Corpus.most_similar))
@flag("group_by", multiple=False, callback=None, help="What a frequency chart runs over: year.")
@options.together(flag("control", Corpus.keyness), flag("shape", Corpus.trends))
@options.together(flag("near", Corpus.trends), flag("other", Corpus.contrast))
@click.option("--by", metavar="SQL", help="What trends or periods run along: year.")
@options.word_list("--positive", "The upper end of a scale.")
@options.word_list("--negative", "Its lower end.")
@options.word_list("--contexts", "The contexts of a heat map.")
@options.word_list("--exclude", "Collocates to leave out, or a language.")
@click.option("--dictionary", metavar="FILE", help="A dictionary, in the place of the words.")
@click.option("--labels", metavar="NAME", help="Stored labels, in the place of the words.")
def plot(
    file: str, kind: str, output: str, dictionary: str | None, labels: str | None, **rest: Any
) -> None:
    """Draw a chart.

    \b
      wordstats plot FILE collocates war -o war.png
      wordstats plot FILE frequency war peace --group-by year -o years.svg
      wordstats plot FILE trends --by year -o trends.png
      wordstats plot FILE keyness --where 'year >= 1945' -o key.html
    """
    arguments = {name: value for name, value in options.given(rest).items() if value != ()}
    with wordstats.api.open(file) as corpus:
        if dictionary or labels:
            concepts = corpus.labels(labels) if labels else wordstats.api.dictionary(dictionary)
            arguments["positive" if kind == "scale" else "words"] = concepts
        if kind in _OF_CONCEPTS and "words" in arguments:
            arguments[_OF_CONCEPTS[kind]] = arguments.pop("words")
        draw = getattr(corpus.plot, kind)
        try:
            inspect.signature(draw).bind(**arguments)
        except TypeError as error:
            raise click.UsageError(f"For a {kind} chart: {error}.") from error
        save(draw(**arguments), output)
    tell(f"Wrote {output}.")


@main.command()
@options.corpus_file
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@options.output("The .html page to write.")
@flag("group_by")
@flag("across")
def report(
    file: str, words: tuple[str, ...], output: str, group_by: tuple[str, ...], across: str | None
) -> None:
    """Write an offline page about some words."""
    with wordstats.api.open(file) as corpus:
        corpus.report(words, output, group_by, across=across)
    tell(f"Wrote {output}.")
