"""What a form can do to the corpora. Each action is one call of the library, and one transaction.

A quick one is done at once. A long one becomes a task, and gives the address of its page.
"""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import polars as pl

import wordstats
from wordstats.corpus import Corpus
from wordstats.disk.paths import remove_unfinished
from wordstats.errors import CorpusFileError, ResourceError, SettingsError
from wordstats.explorer import building
from wordstats.explorer.shelf import Shelf
from wordstats.explorer.tasks import Task
from wordstats.explorer.terms import ADVISED
from wordstats.explorer.uploads import Uploads
from wordstats.settings.stop_lists import LANGUAGE_CODES, stop_list
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import OWN_COLUMNS

Form = Mapping[str, str]


@dataclass
class Site:
    """All that one explorer holds."""

    shelf: Shelf
    uploads: Uploads
    secret: str
    tasks: list[Task] = field(default_factory=list)

    @classmethod
    def around(cls, shelf: Shelf) -> "Site":
        return cls(shelf, Uploads(shelf.folder), secrets.token_urlsafe(24))

    def close(self) -> None:
        for task in self.tasks:
            task.is_cancelled = True
            task.thread.join()
        self.shelf.close()

    def start(self, title: str, work: Callable[[Task], None], onward: str, back: str) -> str:
        self.tasks.append(Task(title, work, onward, back))
        return f"/task?id={len(self.tasks) - 1}"

    def task(self, number: str | None) -> Task:
        if number not in [str(n) for n in range(len(self.tasks))]:
            raise SettingsError("That work is not known here. Go back to the start page.")
        return self.tasks[int(str(number))]

    def change(self, form: Form, title: str, work: Callable[[Corpus, Task], None]) -> str:
        def run(task: Task) -> None:
            with self.shelf.changing(form.get("c")) as corpus:
                work(corpus, task)

        mend = f"/mend?{urlencode({'c': form['c']} if 'c' in form else {})}"
        onward = form.get("onward", "")
        return self.start(title, run, onward if re.match(r"/\w", onward) else mend, mend)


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
        site.shelf.warm(path.stem)

    return site.start(
        f"Building {path.stem}", run, f"/?{urlencode({'c': path.stem})}", f"/new?{urlencode(form)}"
    )


def add(site: Site, form: Form) -> str:
    source, arguments = (
        site.uploads.folder_of(form.get("drop")),
        building.arguments_of(form, site.uploads),
    )
    reading = {
        name: value for name, value in arguments.items() if name not in ("language", "boundary")
    }
    return site.change(
        form, "Adding texts", lambda corpus, task: corpus.add(source, progress=task, **reading)
    )


def remove_duplicates(site: Site, form: Form) -> str:
    return site.change(
        form,
        "Removing duplicates",
        lambda corpus, task: corpus.remove(corpus.duplicates(), progress=task),
    )


def update(site: Site, form: Form) -> str:
    settings = {name: _setting(name, form[name]) for name in ADVISED if name in form}
    if settings.get("annotate") not in (None, "lemma"):
        raise SettingsError(
            "A page can add lemmas, but not load a parser. That takes the terminal."
        )
    return site.change(
        form, "Changing the settings", lambda corpus, task: corpus.update(progress=task, **settings)
    )


def join_metadata(site: Site, form: Form) -> str:
    tables: list[Path | None] = (
        list(site.uploads.files_of(form["drop"])) if "drop" in form else [None]
    )
    pattern = form.get("name_pattern")
    return site.change(
        form,
        "Storing the metadata",
        lambda corpus, task: corpus.set_metadata(tables[0], form.get("on"), pattern, progress=task),
    )


def correct(site: Site, form: Form) -> None:
    name, doc_id = form.get("column", ""), form.get("doc_id")
    if name.lower() in OWN_COLUMNS:
        raise SettingsError(f"The column {name!r} is the corpus's own. Choose another name.")
    value = pl.Series(name, [form.get("value")], pl.String)
    with site.shelf.changing(form.get("c")) as corpus:
        others = corpus.sql("FROM documents WHERE doc_id::VARCHAR <> ?", [doc_id])
        # Among words, 1.50 stays as it was typed.
        if not _holds_words(others.get_column(name, default=pl.Series())):
            value = typed_cells(value, ReadOptions())
        corpus.set_metadata(pl.DataFrame([pl.Series("doc_id", [doc_id], pl.String), value]))


def _holds_words(column: pl.Series) -> bool:
    is_text = column.dtype == pl.String and column.count() > 0
    return is_text and typed_cells(column, ReadOptions()).dtype == pl.String


def label(site: Site, form: Form) -> None:
    line = pl.DataFrame({"line": [form.get("line")], "label": [form.get("label")]})
    with site.shelf.changing(form.get("c")) as corpus:
        corpus.label(form.get("name", ""), line)


def cancel(site: Site, form: Form) -> None:
    site.task(form.get("id")).is_cancelled = True


def _setting(name: str, text: str) -> Any:
    words = text.replace(",", " ").split()
    if not words or words == ["none"]:
        return None
    if name == "stop_words":
        # A language's code, such as "it", may be meant as a word.
        return (text.strip().lower() in LANGUAGE_CODES and stop_list(words[0].lower())) or words
    return words if name == "spaces" else int(text) if text.isdecimal() else text


ACTIONS: dict[str, Callable[[Site, Form], str | None]] = {
    action.__name__: action
    for action in (build, add, remove_duplicates, update, join_metadata, correct, label, cancel)
}
