"""The steps from tokens to vectors, and which of them a change has to run again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import duckdb

from wordstats.building.cells import count_cells, sum_marginals
from wordstats.building.index import build_index
from wordstats.building.pairs import store_pairs
from wordstats.building.run import Run
from wordstats.building.vectors import fit_blend, fit_pmi_model, fit_svd
from wordstats.building.vocabulary import choose_vocabulary
from wordstats.db import schema
from wordstats.db.statements import table
from wordstats.errors import notes_told
from wordstats.errors.failures import errors_explained
from wordstats.query import macros
from wordstats.settings import FITTED_SPACES, Settings, descriptions

Action = Callable[[Run], None]


class Step(NamedTuple):
    name: str
    doing: str
    reads: tuple[str, ...]  # other steps, and "spaces" for the settings that all spaces share
    action: Action | None = None


STEPS = (
    # Where the tokens come from is the caller's to say.
    Step("tokens", "Reading and tokenising", ()),
    Step("vocabulary", "Choosing the vocabulary", ("tokens",), choose_vocabulary),
    Step("pairs", "Storing pairs", ("vocabulary",), store_pairs),
    Step("cooccurrence", "Counting pairs", ("pairs",), count_cells),
    Step("marginals", "Summing marginals", ("cooccurrence",), sum_marginals),
    Step("index", "Indexing", ("cooccurrence",), build_index),
    Step("svd", "Computing the SVD", ("marginals", "spaces"), fit_svd),
    Step("pmi_model", "Fitting the PMI model", ("cooccurrence", "spaces"), fit_pmi_model),
    Step("blend", "Blending the vectors", ("svd", "pmi_model", "spaces"), fit_blend),
)
UPGRADE = "Upgrading the file's format"


def steps_to_run(changed: Collection[str]) -> list[Step]:
    """`changed` names settings, and steps whose input is new."""
    about = descriptions(Settings)
    stale = {about[name].step if name in about else name for name in changed}
    for step in STEPS:
        if stale & set(step.reads):
            stale.add(step.name)
    # Memory decides which words get vectors, so the spaces agree only if all are fitted together.
    if stale & set(FITTED_SPACES):
        stale.update(FITTED_SPACES)
    return [step for step in STEPS if step.name in stale]


def run_steps(
    run: Run,
    stages: Sequence[Sequence[Step]],
    actions: Mapping[str, Action],
    record: Callable[[Sequence[Step]], None] = lambda _: None,
) -> None:
    """Run the steps, with `actions` in place of some of their own. Each stage is one transaction,
    which ends with a call of `record`. The last stage also stores the settings and the views."""
    runner = run.runner
    run.progress.plan(
        step.doing
        for stage in stages
        for step in stage
        if step.name in actions or _has_work(run, step)
    )
    # Free to store rows in any order, DuckDB writes in parallel and buffers less.
    runner.configure(preserve_insertion_order=False)
    # ALPRD is slow, and makes vectors half as large again. It stays off for the later checkpoint.
    runner.configure(disabled_compression_methods="alprd")
    run.resources.apply(runner)
    try:
        run.earlier_vocabulary = run.word_counts = runner.keep(table("vocabulary"))
        for stage in stages:
            with errors_explained("saving the corpus"), runner.transaction():
                _run_stage(run, stage, actions)
                if stage is stages[-1]:
                    schema.write_settings(runner, run.settings, run.in_force)
                    _describe(run, [step for each in stages for step in each])
                record(stage)
                run.progress.advance(1)  # the last moment to cancel
    finally:
        # A database that a full disk has shut down takes no more statements.
        with suppress(duckdb.Error):
            runner.configure(preserve_insertion_order=True)
        run.progress.close()
    run.progress.finish()
    run.progress.sum_up()


def _describe(run: Run, steps: Sequence[Step]) -> None:
    runner, settings = run.runner, run.in_force
    with errors_explained("storing the macros"):
        if any(step.name in FITTED_SPACES or step.doing == UPGRADE for step in steps):
            macros.store_families(runner, settings)
        schema.describe(runner, settings, macros.views(runner, settings))
        macros.store(runner, settings)


def _run_stage(run: Run, steps: Sequence[Step], actions: Mapping[str, Action]) -> None:
    has_parameters = False
    for step in steps:
        run.progress.start(step.doing)
        action = actions.get(step.name) or step.action
        assert action is not None
        if step.name and not has_parameters:
            run.write_parameters()
            has_parameters = True
        doing = step.doing[0].lower() + step.doing[1:]
        with errors_explained(doing), notes_told(run.progress.notes.append):
            action(run)


def _has_work(run: Run, step: Step) -> bool:
    settings = run.settings
    if "spaces" in step.reads:
        return step.name in settings.spaces and settings.dimensions != 0
    return step.name != "pairs" or not settings.has_text
