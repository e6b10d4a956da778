"""Make a new corpus. It is written beside its target, and takes that name only when whole."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import duckdb

from wordstats.building.forecast import Forecast
from wordstats.building.ingest import ingest
from wordstats.building.progress import Progress
from wordstats.building.replacing import check_target, documents_digest, move_into_place
from wordstats.building.resuming import Journal
from wordstats.building.run import Run
from wordstats.building.sharing import discreetly
from wordstats.building.steps import Action, run_steps
from wordstats.db import file
from wordstats.db.connections import Connections
from wordstats.db.opening import open_store
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, resolved
from wordstats.disk.workspace import Workspace, claimed
from wordstats.errors import CorpusFileError, counted, warn, warnings_copied_to
from wordstats.errors.failures import errors_explained
from wordstats.settings import Settings
from wordstats.sources.documents import Documents
from wordstats.sources.source import Source
from wordstats.text.advice import look_like_sentences


class Plan(NamedTuple):
    actions: Mapping[str, Action]  # those that bring the tokens in
    source_digest: str | None = None  # without one, the build cannot be resumed


def plan_for(source: Source, target: Path | None) -> Plan:
    return Plan(reading(source), source.digest() if target else None)


def reading(source: Source) -> dict[str, Action]:
    def read(run: Run) -> None:
        before, options = _repeats(run), source.options.remembered()

        def batches() -> Iterator[Documents]:
            for batch in source.batches:
                if batch.text_column:
                    options.setdefault("earlier_column", batch.text_column)
                yield batch

        ingest(run, replace(source, batches=batches()))
        run.runner.run(sql("changes/remember_reading", reading=json.dumps(options)))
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

        def build_in(connection: duckdb.DuckDBPyConnection) -> None:
            with Connections(connection).cursor() as cursor:
                run = Run(Runner(cursor), settings, resources, progress, workspace.path)
                run.forecast = Forecast(settings, resources, progress, target)
                _fill(run, plan.actions, journal)
                _finish(run.runner, journal)

        if target is None:
            connection = cleanup.enter_context(file.create(None, spill))
            build_in(connection)
            cleanup.pop_all()
            return Store(connection, None, resources, workspace)

        # Only one build at a time can have the folder in which a later one would find its draft.
        if cleanup.enter_context(claimed(target)):
            draft = cleanup.enter_context(journal.draft_for(target, spill))
        else:
            draft = workspace.path / file.DRAFT_NAME
        with file.create(draft, spill) as connection:
            if journal.is_whole:
                journal.repeat(progress, "The build was finished, and only needed its name.")
            else:
                build_in(connection)
            file_id = Runner(connection).row(table("counters"))["file_id"]
        journal.seal(draft)
        move_into_place(draft, target, overwrite)
    return _reopened(target, file_id, resources)


def _finish(runner: Runner, journal: Journal) -> None:
    with errors_explained("saving the corpus"):
        runner.run(
            sql(
                "changes/stamp_documents",
                digest=documents_digest(runner),
                version=version("wordstats"),
            )
        )
        # What may well fail comes first, while the build can still be resumed.
        runner.connection.checkpoint()
        journal.take_out(runner)
        # Only the file is renamed, so nothing may be left in its log.
        runner.connection.checkpoint()


def _fill(run: Run, actions: Mapping[str, Action], journal: Journal) -> None:
    runner, stages = run.runner, journal.resume(run)
    if not journal.finished:
        runner.run(sql("storage/schema"))
    if not run.settings.has_text:
        # Dropping the tokens later would leave their bytes in the file.
        run.segments = runner.keep(run.segments, empty=True)
        actions = {**actions, "tokens": partial(discreetly, actions["tokens"])}
    with warnings_copied_to(journal.warnings):
        run_steps(run, stages, actions, partial(journal.record, run))
    is_explained = look_like_sentences(runner.row(sql("storage/vocabulary_sizes")))
    if not runner.row(table("totals"))["grand_total"] and not is_explained:
        warn(
            "No two kept words stand in one window, so the matrix is empty.",
            "If each line holds one word, use {boundary}.",
            boundary="document",
        )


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
