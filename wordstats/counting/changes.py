"""Change a corpus in place. Each change is one transaction, vectors included."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from wordstats.counting.build import build_store, reading
from wordstats.counting.ingest import ingest
from wordstats.counting.pipeline import Action, run_steps, steps_to_run
from wordstats.counting.run import Run
from wordstats.counting.stored_text import stored_documents
from wordstats.errors import (
    CorpusFileError,
    EmptyCorpusError,
    SettingsError,
    SourceError,
    WordstatsError,
    warn,
)
from wordstats.paths import PathLike, path_digest
from wordstats.progress import Progress
from wordstats.resources import Resources
from wordstats.runner import rows_of, sql
from wordstats.selection import condition, select_documents
from wordstats.settings import Settings
from wordstats.sources.files import InputFile
from wordstats.sources.source import ReadOptions, Source, open_source
from wordstats.store import Store, stores_at


def add(
    store: Store, source: Any, options: ReadOptions, allow_duplicates: bool, progress: Progress
) -> None:
    scratch = _scratch(store)
    store.require_text("Adding documents")
    opened = open_source(source, options, scratch, store.path)
    if not allow_duplicates:
        _refuse_duplicates(store, opened.files)
    _change(store, store.requested, {"tokens"}, reading(opened), progress)


def remove(store: Store, where: str, progress: Progress) -> None:
    _scratch(store)
    store.require_text("Removing documents")

    def take_out(run: Run) -> None:
        runner = run.runner
        selected = select_documents(runner, condition(where)).documents
        if len(selected) == runner.count(rows_of("documents")):
            raise EmptyCorpusError(f"{where!r} matches every document. Narrow it.")
        with runner.lent(selected_documents=selected):
            runner.stage("removed_segments", sql("changes/removed_segments"))
            runner.run(sql("changes/remove_documents"))
        tallies = sql("steps/word_tallies", batch=rows_of("removed_segments"))
        counts = sql("steps/word_counts", word_tallies=tallies, lexicon=rows_of("vocabulary"))
        runner.stage("word_counts", counts, sign=-1)
        run.has_removed = True

    _change(store, store.requested, {"tokens"}, {"tokens": take_out}, progress)


def update(store: Store, changes: Mapping[str, Any], progress: Progress) -> None:
    _scratch(store)
    settings = store.requested.changed(changes)
    old = store.requested.as_dict()
    changed = {name for name, value in settings.as_dict().items() if value != old[name]}
    if "keep_text" in changed:
        raise SettingsError(
            "keep_text cannot change: deleted text would stay in the file's bytes, and text that "
            "was never stored cannot come back. `wordstats subset FILE true -o NEW --no-keep-text` "
            "makes a copy without the text."
        )

    def tokenize_anew(run: Run) -> None:
        store.require_text("Tokenising anew")
        for table in ("segment_texts", "tokens_by_id", "vocabulary", "pairs_by_id"):
            run.runner.clear(table)
        # Another cursor still sees the corpus as it was before this transaction.
        with store.runner() as before:
            documents = before.frame(rows_of("documents")).sort("doc_id")
            ingest(run, Source(stored_documents(before, documents)), new_documents=False)
        run.runner.run(sql("changes/recount_documents"))
        run.earlier = None

    if changed:
        _change(store, settings, changed, {"tokens": tokenize_anew}, progress)


def subset(
    store: Store,
    where: str,
    path: PathLike | None,
    overwrite: bool,
    changes: Mapping[str, Any],
    resources: Resources,
    progress: Progress,
) -> Store:
    store.require_text("A subset")
    settings = store.settings.changed(changes)

    def copy_documents(run: Run) -> None:
        with store.runner() as runner:
            with runner.lent(selected_documents=selected):
                documents = runner.frame(sql("queries/chosen_documents"))
                files = runner.frame(sql("changes/chosen_files"))
            ingest(run, Source(stored_documents(runner, documents)))
        run.runner.append_frame("source_files", files)

    def plan(_scratch: Path, target: Path | None) -> dict[str, Action]:
        if target is not None and target == store.path:
            raise CorpusFileError("A subset cannot replace its own corpus. Use `remove` for that.")
        return {"tokens": copy_documents}

    with store.runner() as runner:
        selected = select_documents(runner, condition(where)).documents
    return build_store(plan, path, overwrite, settings, resources, progress)


def _scratch(store: Store) -> Path:
    if store.workspace is None:
        raise CorpusFileError(
            "This corpus is open read-only. To change it, close() it and call "
            f"wordstats.open({str(store.path)!r}, write=True)."
        )
    return store.workspace.path


def _change(
    store: Store,
    settings: Settings,
    changed: Collection[str],
    actions: Mapping[str, Action],
    progress: Progress,
) -> None:
    with store.lock, store.runner() as runner:
        run = Run(runner, settings, store.resources, progress, earlier=store.settings)
        run.min_count = store.settings.min_count or 1
        run.dimensions = store.settings.dimensions or 0
        try:
            run_steps(run, steps_to_run(changed), actions)
        finally:
            # An interrupt can come just after the commit.
            for same_file in {store, *stores_at(store.path)}:
                with suppress(WordstatsError, duckdb.Error):
                    same_file.refresh()
        try:
            runner.connection.checkpoint()
        except duckdb.Error as error:
            warn(f"The change is made, but is still in the .wal file: keep that file. ({error})")


def _refuse_duplicates(store: Store, files: Sequence[InputFile]) -> None:
    with store.runner() as runner:
        earlier = runner.run(sql("changes/earlier_files"))
    paths = {digest for _, digest, _ in earlier}
    contents = {content: name for name, _, content in earlier}
    copies = {(Path(name).name, content) for name, _, content in earlier}
    for file in files:
        if path_digest(file.path) in paths or (Path(file.name).name, file.content_digest) in copies:
            raise SourceError(
                f"{file.name} is already in the corpus. Remove its documents first, or pass "
                "allow_duplicates=True (--allow-duplicates) to count it twice."
            )
        # Two short answers can be alike without being one file.
        if file.content_digest in contents and file.path.stat().st_size:
            warn(f"{file.name} has the same content as {contents[file.content_digest]}.")
