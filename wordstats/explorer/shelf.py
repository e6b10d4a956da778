"""The corpora in the explorer's folder. Each is open to read, and to write only during a change."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import wordstats
from wordstats.corpus import Corpus
from wordstats.errors import CorpusFileError, SettingsError
from wordstats.errors.failures import errors_explained

# Saving a label is over well within this, and a build is not.
_PATIENCE_SECONDS = 10
_GRACE_SECONDS = 2
_SUFFIX = ".duckdb"


def require_free(path: Path, but_for: Path | None = None) -> None:
    if path.exists() and not (but_for and path.samefile(but_for)):
        raise CorpusFileError(f"There is a corpus {path.stem!r} already. Choose another name.")


class Shelf:
    """`first` is the corpus of an address that names none.

    The shelf may close and reopen it only if it `is_ours`, and not some program's.
    """

    def __init__(
        self, folder: Path, first: Corpus | None = None, is_ours: bool = False, **limits: Any
    ) -> None:
        self._limits = limits
        self.folder, self._is_ours = folder.resolve(), is_ours
        self.has_first, self._first_path = first is not None, None if first is None else first.path
        self._open: dict[Path | None, Corpus] = {} if first is None else {first.path: first}
        self._readers: list[tuple[Path | None, int]] = []  # each with its thread
        self._changing: set[Path | None] = set()
        self._turn = threading.Condition()

    @classmethod
    def of(cls, corpus: Corpus, is_ours: bool = False, **limits: Any) -> "Shelf":
        return cls(corpus.path.parent if corpus.path else Path.cwd(), corpus, is_ours, **limits)

    def listed(self) -> list[Path]:
        return sorted(
            p for p in self.folder.glob(f"*{_SUFFIX}") if p.is_file() and p.name[0] != "."
        )

    def path_of(self, name: str | None) -> Path | None:
        if name is None and self.has_first:
            return self._first_path
        if found := [path for path in self.listed() if path.stem == name]:
            return found[0].resolve()
        raise CorpusFileError("There is no such corpus here. Choose one on the start page.")

    def new_path(self, name: str) -> Path:
        name = name.strip().removesuffix(_SUFFIX)
        if not re.fullmatch(r"\w[\w ,.()&'’–—-]{0,100}", name):
            raise SettingsError("Give the corpus a name of letters, digits and spaces.")
        return self.folder / f"{name}{_SUFFIX}"

    def why_unchangeable(self, corpus: Corpus) -> str | None:
        if corpus.contents.is_writable:
            return None
        if corpus.path == self._first_path and not self._is_ours:
            return (
                "The program that started this explorer has the corpus open read-only. Open it "
                "for writing there, or start the explorer on the file itself."
            )
        if corpus.path and not all(
            os.access(p, os.W_OK) for p in (corpus.path, corpus.path.parent)
        ):
            return "The file or its folder is read-only. Copy it to a folder of your own."
        return None

    @contextmanager
    def reading(self, name: str | None) -> Iterator[Corpus]:
        path = self.path_of(name)
        with self._turn:
            self._await_change(path)
            if path not in self._open:
                self._open[path] = wordstats.open(path or "", **self._limits)
            corpus = self._open[path]
            self._readers.append(reader := (path, threading.get_ident()))
        try:
            yield corpus
        finally:
            with self._turn:
                self._readers.remove(reader)
                self._turn.notify_all()

    @contextmanager
    def changing(self, name: str | None) -> Iterator[Corpus]:
        with self.reading(name) as corpus:
            if reason := self.why_unchangeable(corpus):
                raise CorpusFileError(reason)
            is_writable = corpus.contents.is_writable
        if is_writable:
            yield corpus
            return
        with (
            self.released(corpus.path),
            wordstats.open(corpus.path or "", write=True, **self._limits) as own,
        ):
            yield own

    @contextmanager
    def released(self, path: Path | None) -> Iterator[None]:
        """Let go of a file, once those who are reading it have finished or been stopped."""
        if self.has_first and path == self._first_path and not self._is_ours:
            raise CorpusFileError("A program has that corpus open. Choose another name.")
        with self._turn:
            self._await_change(path)
            self._changing.add(path)
        try:
            with self._turn:
                self._await_readers(path)
                if (corpus := self._open.pop(path, None)) is not None:
                    corpus.close()
            yield
        finally:
            with self._turn:
                self._changing.discard(path)
                self._turn.notify_all()

    def move(self, name: str | None, target: Path | None) -> None:
        """Give a corpus's file another name or, without one, delete it."""
        with self.reading(name) as corpus:
            path = corpus.path
        if path is None or (path == self._first_path and not self._is_ours):
            raise CorpusFileError("A program has this corpus open, so it must stay as it is.")
        if target is not None:
            require_free(target, but_for=path)
        with self.released(path), errors_explained("changing the corpus's file"):
            # This refuses if another program has it open, and takes any log into the file.
            wordstats.open(path, write=True).close()
            # Of a link to a file elsewhere, only the link is ours.
            listed = path if name is None else self.folder / f"{name}{_SUFFIX}"
            if target is None:
                listed.unlink()
            else:
                listed.rename(target)
            self.has_first = self.has_first and path != self._first_path

    def close(self) -> None:
        # Python would abort if it ended while another thread is in DuckDB.
        with self._turn:
            self._turn.wait_for(lambda: not (self._changing or self._readers), _PATIENCE_SECONDS)
        for path, corpus in self._open.items():
            if self._is_ours or path != self._first_path:
                corpus.close()

    def _await_readers(self, path: Path | None) -> None:
        """A question can be asked again, so a slow one gives way to a change."""
        start = time.monotonic()
        while threads := [thread for read, thread in self._readers if read == path]:
            waited = time.monotonic() - start
            if waited > _PATIENCE_SECONDS:
                raise CorpusFileError("A question is still being answered. Try again after it.")
            if waited > _GRACE_SECONDS:
                for thread in threads:
                    self._open[path].interrupt(thread)
            self._turn.wait(0.02)

    def _await_change(self, path: Path | None) -> None:
        if not self._turn.wait_for(lambda: path not in self._changing, _PATIENCE_SECONDS):
            raise CorpusFileError("This corpus is being changed. Try again when that is done.")
