"""The manual's page of methods. `python -m tests.method_page > docs/methods.md` writes it."""

import inspect
import textwrap

import wordstats
from wordstats.display.docstrings import docstring_of
from wordstats.plots.charts import Plots
from wordstats.settings import descriptions
from wordstats.sources.options import ReadOptions

OPENING = """# Every method and argument

This page is made from the docstrings, which `help(corpus.collocates)` also shows. Every method of a
corpus is a [command](reference.md) too. A result that lists columns is a Polars frame, with its
best rows first. The [settings](settings.md) and the
[keywords that describe a source](sources.md#options-for-reading) have tables of their own.
"""


def _one_line(text):
    return " ".join(text.split())


def entry(name, function):
    """An argument that no docstring describes is a KeyError."""
    description, own, returns = docstring_of(function)
    reading = {name: about.meaning for name, about in descriptions(ReadOptions).items()}
    meanings = reading | docstring_of(wordstats.Corpus)[1] | own
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    assert own.keys() <= {p.name for p in parameters}, name
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    call = textwrap.fill(f"{name}{bare}", 80, subsequent_indent="    ")
    rows = [f"| `{p.name}` | {meanings[p.name]} |" for p in parameters]
    parts = [f"### {name}", description, f"```text\n{call}\n```"]
    parts += ["\n".join(["| argument | meaning |", "| --- | --- |", *rows])] if rows else []
    parts += [f"**Result.** {returns}"] if returns else []
    return "\n\n".join(parts) + "\n"


def _public(owner, kind):
    return [(name, m) for name, m in inspect.getmembers(owner, kind) if not name.startswith("_")]


def method_page():
    functions = [
        (n, f) for n, f in _public(wordstats, inspect.isfunction) if n in wordstats.__all__
    ]
    functions += [("spark.build", wordstats.spark.build)]
    properties = _public(wordstats.Corpus, lambda member: isinstance(member, property))
    parts = [OPENING, "## Functions\n"]
    parts += [entry(f"wordstats.{name}", function) for name, function in functions]
    parts += ["## Methods of a corpus\n"]
    parts += [entry(*method) for method in _public(wordstats.Corpus, inspect.isfunction)]
    parts += ["## Charts\n"]
    parts += [entry(f"plot.{name}", draw) for name, draw in _public(Plots, inspect.isfunction)]
    parts += ["## Attributes of a corpus\n"]
    parts += ["".join(f"- `{n}`: {_one_line(inspect.getdoc(p))}\n" for n, p in properties)]
    return "\n".join(parts)


if __name__ == "__main__":
    print(method_page(), end="")
