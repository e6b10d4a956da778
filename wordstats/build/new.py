"""Make a new corpus. It is written beside its target, and takes that name only when whole."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb

from wordstats.build.forecast import Forecast
from wordstats.build.ingest import ingest
from wordstats.build.progress import Progress
from wordstats.build.resuming import Journal
from wordstats.build.run import Run
from wordstats.build.steps import Action, run_steps
from wordstats.db import file
from wordstats.db.connections import Connections
from wordstats.db.opening import open_store, stores_at
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, remove_unfinished, resolved
from wordstats.disk.workspace import Workspace, claimed
from wordstats.errors import CorpusFileError, counted, warn, warnings_copied_to
from wordstats.errors.failures import errors_explained
from wordstats.settings import Settings
from wordstats.sources.source import Source
from wordstats.text.advice import look_like_sentences


class Plan(NamedTuple):
    actions: Mapping[str, Action]  # those that bring the tokens in
    source_digest: str | None = None  # without one, the build cannot be resumed


def plan_for(source: Source, target: Path | None) -> Plan:
    return Plan(reading(source), source.digest() if target else None)


def reading(source: Source) -> dict[str, Action]:
    def read(run: Run) -> None:
        before = _repeats(run)
        ingest(run, source)
        if repeats := _repeats(run) - before:
            warn(
                f"{counted(repeats, 'document')} {'repeats' if repeats == 1 else 'repeat'} another "
                "word for word, and will count twice.",
                "To list these and near copies, use {duplicates()}; {remove()} takes them out.",
            )

    return {"tokens": read}


def _repeats(run: Run) -> int:
    return int(run.runner.row(sql("queries/summary/exact_repeats"))["repeats"])


def build_store(
    plan_in: Callable[[Path, Path | None], Plan],
    path: PathLike | None,
    overwrite: bool,
    settings: Settings,
    resources: Resources,
    progress: Progress,
) -> Store:
    """`plan_in` is given a scratch folder and the target."""
    target = None if path is None else resolved(path)
    if target is not None:
        check_target(target, overwrite)
    with ExitStack() as cleanup, errors_explained("starting the build"):
        workspace = Workspace(beside=target)
        cleanup.callback(workspace.close)
        plan, spill = plan_in(workspace.path, target), workspace.path / "spill"
        journal = Journal(plan.source_digest, settings, resources)

        def build_in(connection: duckdb.DuckDBPyConnection) -> str:
            with Connections(connection).cursor() as cursor:
                run = Run(Runner(cursor), settings, resources, progress, workspace.path)
                run.forecast = Forecast(settings, resources, progress, target)
                file_id = _fill(run, plan.actions, journal)
                _finish(run.runner, journal, target, overwrite)
            return file_id

        if target is None:
            connection = cleanup.enter_context(file.create(None, spill))
            build_in(connection)
            cleanup.pop_all()
            return Store(connection, None, resources, workspace)

        # Only one build at a time can have the folder in which a later one would find its draft.
        is_only_build = cleanup.enter_context(claimed(target))
        if is_only_build and plan.source_digest:
            draft, connection = cleanup.enter_context(journal.opened(target, spill))
        else:
            if is_only_build:
                remove_unfinished(target)
            draft = workspace.path / file.DRAFT_NAME
            connection = cleanup.enter_context(file.create(draft, spill))
        file_id = build_in(connection)
        connection.close()
        _move_into_place(draft, target)
    return _reopened(target, file_id, resources)


def _finish(runner: Runner, journal: Journal, target: Path | None, overwrite: bool) -> None:
    """What may well fail comes first, while the build can still be resumed."""
    with errors_explained("saving the corpus"):
        runner.connection.checkpoint()
        if target is not None:
            # The build took a while, and someone else may have come to the name since.
            check_target(target, overwrite)
        journal.take_out(runner)
        # Only the file is renamed, so nothing may be left in its log.
        runner.connection.checkpoint()


def _fill(run: Run, actions: Mapping[str, Action], journal: Journal) -> str:
    runner, stages = run.runner, journal.resume(run)
    if not journal.finished:
        runner.run(sql("storage/schema"))
    if not run.settings.keep_text:
        # Dropping the tokens later would leave their bytes in the file.
        run.segments = runner.keep(run.segments, empty=True)
    with warnings_copied_to(journal.warnings):
        run_steps(run, stages, actions, partial(journal.record, run))
    is_explained = look_like_sentences(runner.row(sql("storage/vocabulary_sizes")))
    if not runner.row(table("totals"))["grand_total"] and not is_explained:
        warn(
            "No two kept words stand in one window, so the matrix is empty.",
            "If each line holds one word, use {boundary}.",
            boundary="document",
        )
    return str(runner.row(table("counters"))["file_id"])


def check_target(target: Path, overwrite: bool) -> None:
    file.check_writable(target)
    if not target.exists():
        return
    # Raises unless it is a corpus that no other program is writing.
    opened = stores_at(target)
    store = opened[0] if opened else open_store(target, False, Resources())
    try:
        with store.runner() as runner:
            labels = runner.count(table("stored_labels"))
    finally:
        if not opened:
            store.close()
    if labels and overwrite:
        raise CorpusFileError(
            f"{target} holds {counted(labels, 'stored label')}, which a new build would lose.",
            "Use {update()} or {add()}, choose another name, or delete the file yourself.",
        )
    if not overwrite:
        raise CorpusFileError(
            f"{target} already exists.",
            "Replace it with {overwrite}, or add more text to it.",
            overwrite=True,
        )


def _move_into_place(draft: Path, target: Path) -> None:
    for store in stores_at(target):
        store.close(because="was replaced by a new build")
    log = target.with_name(f"{target.name}.wal")
    if log.exists() and target.exists():
        # The log is part of the old corpus: fold it in, so a kill just now loses nothing.
        with file.connect(target, write=True) as old:
            old.checkpoint()
    log.unlink(missing_ok=True)
    if target.exists():
        draft.chmod(target.stat().st_mode)
    try:
        draft.replace(target)
    except PermissionError as error:
        raise CorpusFileError(
            f"Cannot replace {target}: it is locked by another program or protected. Close it."
        ) from error


def _reopened(target: Path, file_id: str, resources: Resources) -> Store:
    store = open_store(target, False, resources)
    with store.runner() as runner:
        if runner.row(table("counters"))["file_id"] == file_id:
            return store
    store.close()
    raise CorpusFileError(
        f"The new corpus is at {target}, but a DuckDB connection in this program still shows the "
        "old one. Close that connection, then open the corpus."
    )
