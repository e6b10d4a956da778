"""What a form can do to the corpora. Each action is one call of the library, and one transaction.

A quick one is done at once. A long one becomes a task, and gives the address of its page.
"""

import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any
from urllib.parse import parse_qsl, urlencode

import polars as pl

import wordstats
from wordstats.corpus import Corpus
from wordstats.disk.paths import remove_unfinished
from wordstats.errors import CorpusFileError, ResourceError, SettingsError, SourceError
from wordstats.explorer import building
from wordstats.explorer.shelf import require_free
from wordstats.explorer.site import Form, Site, address
from wordstats.explorer.state import State
from wordstats.explorer.tasks import Task
from wordstats.explorer.terms import ADVISED, READING
from wordstats.settings.stop_lists import LANGUAGE_CODES, stop_list
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import OWN_COLUMNS


def once(action: Callable[[Site, Form], str]) -> Callable[[Site, Form], str]:
    """A form that is sent twice, as by a double click, starts one task."""

    @wraps(action)
    def guarded(site: Site, form: Form) -> str:
        key = (action.__name__, *sorted(form.items()))
        with site.starting:
            if key not in site.begun or site.begun[key][1].failure:
                site.begun[key] = action(site, form), site.tasks[-1]
                site.tasks[-1].again = action.__name__, dict(form)
            return site.begun[key][0]

    return guarded


@once
def build(site: Site, form: Form) -> str:
    path, source = (
        site.shelf.new_path(form.get("name", "")),
        site.uploads.folder_of(form.get("drop")),
    )
    if path.exists() and not form.get("overwrite"):
        raise CorpusFileError(
            f"There is a corpus {path.stem!r} already. Choose another name, or tick “Replace”."
        )
    arguments = building.arguments_of(form, site.uploads)

    def run(task: Task) -> None:
        try:
            with site.shelf.released(path) if path.exists() else nullcontext():
                wordstats.build(
                    source, path, "overwrite" in form, progress=task, **arguments
                ).close()
        except (KeyboardInterrupt, ResourceError):
            # Someone who cancels in a browser would not know to look for that folder.
            remove_unfinished(path)
            raise
        site.uploads.discard(form.get("drop"))

    return site.start(
        f"Building {path.stem}", run, f"/?{urlencode({'c': path.stem})}", f"/new?{urlencode(form)}"
    )


def adopt(site: Site, form: Form) -> str:
    """A corpus file that someone else built."""
    path = site.shelf.new_path(form.get("name", ""))
    file, *_ = site.uploads.files_of(form.get("drop"))
    require_free(path)
    wordstats.open(file).close()
    file.rename(path)
    site.uploads.discard(form.get("drop"))
    return address("/", {"c": path.stem})


@once
def add(site: Site, form: Form) -> str:
    source, reading = (
        site.uploads.folder_of(form.get("drop")),
        building.arguments_of(form, site.uploads),
    )

    def work(corpus: Corpus, task: Task) -> None:
        before = corpus.contents.documents
        corpus.add(source, allow_duplicates="allow_duplicates" in form, progress=task, **reading)
        if corpus.contents.documents == before:
            raise SourceError("Nothing was added, since no file gave a document.")
        site.uploads.discard(form.get("drop"))

    return site.change(form, "Adding texts", work)


@once
def remove_column(site: Site, form: Form) -> str:
    name = form.get("column", "")
    return site.change(
        form, "Removing a column", lambda corpus, task: corpus.remove_columns(name, progress=task)
    )


@once
def deposit(site: Site, form: Form) -> str:
    """A copy of the filtered documents that has counts and no text, beside the corpus."""
    path = site.shelf.new_path(form.get("name", ""))

    def run(task: Task) -> None:
        with site.shelf.reading(form.get("c")) as corpus:
            where = State(corpus, parse_qsl(form.get("filter", "")), site).where()
            corpus.subset(
                "true" if where is None else where, path, keep_text="counts", progress=task
            ).close()

    require_free(path)
    onward = address("/mend", {"c": path.stem}) + "#file"
    return site.start(f"Making {path.stem}", run, onward, address("/mend", form))


def rename(site: Site, form: Form) -> str:
    path = site.shelf.new_path(form.get("name", ""))
    site.shelf.move(form.get("c"), path)
    return address("/mend", {"c": path.stem})


def delete(site: Site, form: Form) -> str:
    site.shelf.move(form.get("c"), None)
    return "/start"


@once
def remove(site: Site, form: Form) -> str:
    doc_ids = [int(name[4:]) for name in form if re.fullmatch("doc-[0-9]{1,18}", name)]
    if not doc_ids:
        raise SettingsError("Tick the documents that are to go.")
    chosen, drop = pl.DataFrame({"doc_id": doc_ids}), "drop_labels" in form
    return site.change(
        form,
        "Removing documents",
        lambda corpus, task: corpus.remove(chosen, drop_labels=drop, progress=task),
    )


@once
def update(site: Site, form: Form) -> str:
    settings = {name: _setting(name, form[name]) for name in ADVISED if name in form}
    if settings.get("annotate") not in (None, "lemma"):
        raise SettingsError("A page can add lemmas, but not load a parser.")
    return site.change(
        form, "Changing the settings", lambda corpus, task: corpus.update(progress=task, **settings)
    )


@once
def join_metadata(site: Site, form: Form) -> str:
    table = site.uploads.files_of(form["drop"])[0] if "drop" in form else None
    given: dict[str, Any] = {name: form[name] for name in READING if name in form}
    return site.change(
        form,
        "Storing the metadata",
        lambda corpus, task: corpus.set_metadata(table, progress=task, **given),
    )


def correct(site: Site, form: Form) -> None:
    name, doc_id = form.get("column", ""), form.get("doc_id")
    if name.lower() in OWN_COLUMNS:
        raise SettingsError(f"The column {name!r} is the corpus's own. Choose another name.")
    value = pl.Series(name, [form.get("value")], pl.String)
    with site.changing(form) as corpus:
        others = corpus.documents().filter(pl.col("doc_id").cast(pl.String).ne_missing(doc_id))
        # Among words, 1.50 stays as it was typed.
        if not _holds_words(others.get_column(name, default=pl.Series())):
            value = typed_cells(value, ReadOptions())
        corpus.set_metadata(
            pl.DataFrame([pl.Series("doc_id", [doc_id], pl.String), value]), "doc_id"
        )


def _holds_words(column: pl.Series) -> bool:
    is_text = column.dtype == pl.String and column.count() > 0
    return is_text and typed_cells(column, ReadOptions()).dtype == pl.String


def cancel(site: Site, form: Form) -> None:
    site.task(form.get("id")).is_cancelled = True


def _setting(name: str, text: str) -> Any:
    words = text.replace(",", " ").split()
    if not words or words == ["none"]:
        return None
    if name == "stop_words":
        # A language's code, such as "it", may be meant as a word.
        return (text.strip().lower() in LANGUAGE_CODES and stop_list(words[0].lower())) or words
    if name == "lowercase":
        return text == "true"
    return words if name == "spaces" else int(text) if text.isdecimal() else text


ACTIONS: dict[str, Callable[[Site, Form], str | None]] = {
    action.__name__: action
    for action in (
        *(build, adopt, add, remove, remove_column, update, join_metadata, correct),
        *(deposit, rename, delete, cancel),
    )
}
