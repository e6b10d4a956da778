"""The steps from tokens to vectors, and which of them a change has to run again."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

import duckdb

from wordstats.build.index import build_index
from wordstats.build.pairs import count_pairs
from wordstats.build.run import Run
from wordstats.build.vectors import fit_blend, fit_pmi_model, fit_svd
from wordstats.build.vocabulary import choose_vocabulary
from wordstats.db import schema
from wordstats.db.statements import sql, table
from wordstats.failures import errors_explained
from wordstats.settings import Settings, descriptions

Action = Callable[[Run], None]


class Step(NamedTuple):
    name: str
    doing: str
    reads: tuple[str, ...]  # other steps, and "spaces" for the settings that all spaces share
    action: Action | None = None


def _sum_cells(run: Run) -> None:
    runner, settings = run.runner, run.settings
    # Rounded weights would not cancel exactly.
    has_whole_units = settings.weighting != "harmonic" or settings.window <= 16
    symmetric = settings.symmetric_counts
    if run.changed_pairs and has_whole_units:
        earlier = {"earlier_vocabulary": run.earlier_vocabulary}
        pairs = sql(
            "changes/pairs_to_sum", changed_pairs=run.changed_pairs, sign=run.sign, **earlier
        )
        cells = sql("model/04_summed_pairs", pairs_by_id=pairs)
        changed = runner.keep(sql("storage/triangle", cells=cells, symmetric=symmetric))
        lost = runner.keep(sql("changes/lost_words", **earlier))
        runner.run(sql("changes/merge_cells", changed_cells=changed, lost_words=lost))
    else:
        cells = sql("storage/triangle", cells=sql("model/04_summed_pairs"), symmetric=symmetric)
        runner.store("cooccurrence_by_id", sql("storage/tiles", cells=cells))


def _sum_marginals(run: Run) -> None:
    run.runner.store("marginals_by_id", sql("model/05_marginals_by_id"))
    run.runner.store("totals", sql("storage/totals"))


def _score(run: Run) -> None:
    cells, symmetric = sql("storage/positive_cells"), run.settings.symmetric_ppmi
    run.runner.store("ppmi_by_id", sql("storage/triangle", cells=cells, symmetric=symmetric))


STEPS = (
    # Where the tokens come from is the caller's to say.
    Step("tokens", "Reading and tokenising", ()),
    Step("vocabulary", "Choosing the vocabulary", ("tokens",), choose_vocabulary),
    Step("pairs", "Counting pairs", ("vocabulary",), count_pairs),
    Step("cooccurrence", "Summing cells", ("pairs",), _sum_cells),
    Step("marginals", "Summing marginals", ("cooccurrence",), _sum_marginals),
    Step("ppmi", "Scoring PPMI", ("marginals",), _score),
    Step("index", "Indexing", ("cooccurrence",), build_index),
    Step("svd", "Computing the SVD", ("ppmi", "spaces"), fit_svd),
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
    return [step for step in STEPS if step.name in stale]


def run_steps(run: Run, steps: list[Step], actions: Mapping[str, Action]) -> None:
    """Run the steps, with `actions` in place of some of their own, as one transaction."""
    runner = run.runner
    has_parameters = False
    fitted = run.settings.spaces if run.settings.dimensions != 0 else ()
    run.progress.plan(s.doing for s in steps if s.name in fitted or "spaces" not in s.reads)
    # Free to store rows in any order, DuckDB writes in parallel and buffers less.
    runner.configure(preserve_insertion_order=False)
    run.resources.apply_for_counting(runner)
    try:
        with errors_explained("saving the corpus"), runner.transaction():
            run.earlier_vocabulary = run.word_counts = runner.keep(table("vocabulary"))
            for step in steps:
                run.progress.start(step.doing)
                action = actions.get(step.name) or step.action
                assert action is not None
                if step.name and not has_parameters:
                    run.write_parameters()
                    has_parameters = True
                with errors_explained(step.doing[0].lower() + step.doing[1:]):
                    action(run)
            schema.write_settings(runner, run.settings, run.in_force)
            schema.describe(runner, run.settings)
            run.progress.advance(1)  # the last moment to cancel
    finally:
        # A database that a full disk has shut down takes no more statements.
        with suppress(duckdb.Error):
            runner.configure(preserve_insertion_order=True)
            run.resources.apply(runner)
        run.progress.close()
    run.progress.finish()
