"""All that one explorer holds: its corpora, its uploads, its secret and its tasks."""

import re
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

from wordstats.corpus import Corpus
from wordstats.errors import CorpusFileError, SettingsError
from wordstats.explorer.shelf import Shelf
from wordstats.explorer.tasks import Task
from wordstats.explorer.uploads import Uploads

Form = Mapping[str, str]


def address(path: str, form: Form, **more: str) -> str:
    """Of a page about the form's corpus."""
    own = {"c": form["c"]} if "c" in form else {}
    return f"{path}?{urlencode(own | more)}"


@dataclass
class Site:
    shelf: Shelf
    uploads: Uploads
    secret: str
    tasks: list[Task] = field(default_factory=list)
    # The forms that started tasks, each with its task's address.
    begun: dict[object, tuple[str, Task]] = field(default_factory=dict)
    starting: threading.Lock = field(default_factory=threading.Lock)

    @classmethod
    def around(cls, shelf: Shelf) -> "Site":
        (uploads := Uploads(shelf.folder)).clear()
        return cls(shelf, uploads, secrets.token_urlsafe(24))

    def close(self) -> None:
        for task in self.tasks:
            task.is_cancelled = True
            task.thread.join()
        self.shelf.close()
        self.uploads.clear()

    def start(self, title: str, work: Callable[[Task], None], onward: str, back: str) -> str:
        self.tasks.append(Task(title, work, onward, back))
        return f"/task?id={len(self.tasks) - 1}"

    def task(self, number: str | None) -> Task:
        if number not in [str(n) for n in range(len(self.tasks))]:
            raise SettingsError("That work is not known here. Go back to the start page.")
        return self.tasks[int(str(number))]

    @contextmanager
    def changing(self, form: Form) -> Iterator[Corpus]:
        """A form names documents by their ids, which hold only in the build that it showed."""
        with self.shelf.changing(form.get("c")) as corpus:
            if form.get("file_id", corpus.contents.file_id) != corpus.contents.file_id:
                raise CorpusFileError(
                    "The corpus was built anew since, so this was meant for the old one."
                )
            yield corpus

    def change(self, form: Form, title: str, work: Callable[[Corpus, Task], None]) -> str:
        def run(task: Task) -> None:
            with self.changing(form) as corpus:
                work(corpus, task)

        mend, onward = address("/mend", form), form.get("onward", "")
        return self.start(title, run, onward if re.match(r"/\w", onward) else mend, mend)
