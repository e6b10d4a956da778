"""The manual's page of methods. `python -m tests.method_page > docs/methods.md` writes it."""

import inspect
import textwrap

import wordstats


def entry(name, function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    call = textwrap.fill(f"{name}{inspect.Signature(bare)}", 96, subsequent_indent="    ")
    return f"## {name}\n\n```text\n{call}\n```\n\n{inspect.getdoc(function)}\n"


def method_page():
    functions = {name: getattr(wordstats, name) for name in wordstats.__all__}
    entries = [entry(f"wordstats.{n}", f) for n, f in functions.items() if inspect.isfunction(f)]
    methods = inspect.getmembers(wordstats.Corpus, inspect.isfunction)
    entries += [entry(name, method) for name, method in methods if not name.startswith("_")]
    opening = (
        "# Every method and argument\n\nThis page is made from the code. The "
        "[reference](reference.md) has each result's columns, and the commands.\n"
    )
    return "\n".join([opening, *entries])


if __name__ == "__main__":
    print(method_page(), end="")
