"""Tag and parse documents with spaCy, in a process for each core."""

import itertools
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.errors import MissingExtraError, import_extra
from wordstats.text.parses import Sentence, parsed_columns, sentences_of

# A passage, and its ready-made tokens if it has any.
Passage = tuple[str, list[str] | None]
_CHARACTERS_A_TASK = 50_000
# Less text than this is parsed before another process could load the model.
_CHARACTERS_FOR_PROCESSES = 300_000
# No one wraps lines at more than this, so a longer line is a paragraph.
_WIDEST_WRAP = 130


def parsed(
    texts: pl.DataFrame, annotate: str, workers: int, advance: Callable[[float], None]
) -> pl.DataFrame:
    """A batch's texts, each with its sentences. Those that have them already are left alone."""
    name = annotate.removeprefix("spacy:")
    is_new = texts.get_column("parser", default=pl.Series([None] * len(texts))).is_null()
    if not is_new.any():
        return texts
    check_model(name)
    rows = texts.with_row_index("row")
    new = rows.filter(is_new).select("row", "text", "given_tokens")
    tasks: list[list[tuple[int, Passage]]] = [[]]
    size = 0
    for number, (_, text, given) in enumerate(new.iter_rows()):
        for passage in _passages(text) if given is None else [text]:
            if size > _CHARACTERS_A_TASK:
                tasks.append([])
                size = 0
            tasks[-1].append((number, (passage, given)))
            size += len(passage)
    joblib = import_extra("joblib", "spacy", "Parsing")
    jobs = workers if new["text"].str.len_chars().sum() > _CHARACTERS_FOR_PROCESSES else 1
    results = joblib.Parallel(
        jobs, return_as="generator", initializer=_end_with_parent, initargs=(os.getpid(),)
    )(joblib.delayed(_parse)(name, [passage for _, passage in task]) for task in tasks)
    documents: list[list[Sentence]] = [[] for _ in range(len(new))]
    for done, (task, result) in enumerate(zip(tasks, results, strict=True), 1):
        for (number, _), sentences in zip(task, result, strict=True):
            documents[number] += sentences
        advance(done / len(tasks))
    new = new.hstack(parsed_columns(documents, annotate).drop("text"))
    return pl.concat([new, rows.filter(~is_new)], how="diagonal_relaxed").sort("row").drop("row")


def _end_with_parent(parent: int) -> None:
    """A build that is killed cannot tell its workers to stop, so each watches for that."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def check_model(name: str) -> None:
    if not (
        Path(name).is_dir() or (name.isidentifier() and find_spec(name))
    ) and not name.startswith("blank:"):
        import_extra("spacy", "spacy", "Parsing")
        raise MissingExtraError(
            f"The spaCy model {name!r} is not installed. Run `python -m spacy download {name}`."
        )


def _passages(text: str) -> Iterator[str]:
    """Paragraphs, with their endings. A line end within one is only a space to the parser."""
    lines = text.splitlines(keepends=True)
    is_prose = re.search(r"[.!?,] +\w", text)
    passage = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        passage += line
        is_wrapped = is_prose and max(len(line), len(following)) <= _WIDEST_WRAP
        if following.strip() and not (line.strip() and is_wrapped):
            yield from _bounded(passage)
            passage = ""
    yield from _bounded(passage)


def _bounded(passage: str) -> Iterator[str]:
    """The parser needs memory in proportion to what it is given at once."""
    while len(passage) > _CHARACTERS_A_TASK:
        head = passage[:_CHARACTERS_A_TASK]
        found = re.match(r"(?s).*\w{4}[.!?]\s+|.*\s", head)
        yield found[0] if found else head
        passage = passage[found.end() if found else len(head) :]
    if passage:
        yield passage


@cache
def _model(name: str) -> Any:
    spacy = import_extra("spacy", "spacy", "Parsing")
    try:
        model = spacy.load(name)
    except (OSError, AttributeError, ValueError) as error:
        raise MissingExtraError(
            f"{name!r} does not load as a spaCy model ({error}). Run `python -m spacy download "
            f"NAME`."
        ) from error
    if not any(
        "doc.sents" in model.get_pipe_meta(pipe).assigns or pipe == "senter"
        for pipe in model.pipe_names
    ):
        model.add_pipe("sentencizer", first=True)
    return model


def _parse(name: str, passages: list[Passage]) -> list[list[Sentence]]:
    model, doc = _model(name), import_extra("spacy.tokens", "spacy", "Parsing").Doc
    inputs, places = [], []
    for text, given in passages:
        if given is None:
            # White space would be tokens to the parser, and mislead it.
            runs = list(re.finditer(r"\S+", text))
            inputs.append(" ".join(run[0] for run in runs))
            places.append([at for run in runs for at in range(run.start(), run.end() + 1)])
        else:
            ends = itertools.accumulate(len(token) + 1 for token in given)
            spans = [range(end - len(t) - 1, end) for t, end in zip(given, ends, strict=True) if t]
            inputs.append(doc(model.vocab, words=list(filter(None, given))))
            places.append([at for span in spans for at in span])
    docs = model.pipe(inputs, batch_size=32)
    return [
        sentences_of(d, text, at) for d, (text, _), at in zip(docs, passages, places, strict=True)
    ]
