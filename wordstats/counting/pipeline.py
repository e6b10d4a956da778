"""The steps from tokens to vectors, and which of them a change has to run again."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

import duckdb

from wordstats import schema
from wordstats.counting.pairs import count_pairs
from wordstats.counting.run import Run
from wordstats.counting.vocabulary import choose_vocabulary
from wordstats.resources import errors_explained
from wordstats.runner import rows_of, sql
from wordstats.spaces.fitting import fit_pmi_model, fit_svd

Action = Callable[[Run], None]


@dataclass(frozen=True)
class Step:
    name: str
    doing: str
    cost: float  # its usual share of a build's time, for the estimate
    reads_settings: tuple[str, ...]
    reads_steps: tuple[str, ...]
    action: Action | None = None


def _sum_cells(run: Run) -> None:
    query = sql("steps/cooccurrence_by_id", weighted_pairs=sql("steps/weighted_pairs"))
    run.runner.store("cooccurrence_by_id", query, symmetric=run.settings.symmetric_counts)


def _sum_marginals(run: Run) -> None:
    schema.create_views(run.runner, run.settings, ("count_cells",))
    run.runner.store(
        "marginals_by_id", sql("steps/marginals_by_id"), symmetric=run.settings.symmetric_counts
    )
    run.runner.store("totals", sql("steps/totals"))


def _score(run: Run) -> None:
    schema.create_views(run.runner, run.settings, ("contingency", "pmi_by_id"))
    run.runner.store("ppmi_by_id", sql("steps/ppmi_by_id"), symmetric=run.settings.symmetric_ppmi)


# Where the tokens come from is the caller's to say.
STEPS = (
    Step(
        "tokens", "Reading and tokenising", 5,
        ("tokenizer", "token_pattern", "lowercase", "merge_phrases", "boundary"), (),
    ),
    Step(
        "vocabulary", "Choosing the vocabulary", 0.3,
        ("min_count", "max_words", "stop_words", "contexts"), ("tokens",), choose_vocabulary,
    ),
    Step("pairs", "Counting pairs", 6, ("window", "gaps"), ("vocabulary",), count_pairs),
    Step("cooccurrence", "Summing cells", 3, ("weighting", "direction"), ("pairs",), _sum_cells),
    Step("marginals", "Summing marginals", 1, ("smoothing",), ("cooccurrence",), _sum_marginals),
    Step("ppmi", "Scoring PPMI", 1, ("shift",), ("marginals",), _score),
    Step(
        "vectors", "Computing the SVD", 15,
        ("dimensions", "singular_power", "seed"), ("ppmi",), fit_svd,
    ),
    Step(
        "pmi_model", "Fitting the PMI model", 35,
        ("dimensions", "seed"), ("cooccurrence",), fit_pmi_model,
    ),
)  # fmt: skip


def steps_to_run(changed: Collection[str]) -> list[Step]:
    """`changed` names settings, and steps whose input is new."""
    stale = set(changed)
    for step in STEPS:
        if stale & {*step.reads_settings, *step.reads_steps}:
            stale.add(step.name)
    return [step for step in STEPS if step.name in stale]


def run_steps(run: Run, steps: list[Step], actions: Mapping[str, Action]) -> None:
    """Run the steps, with `actions` in place of some of their own, as one transaction."""
    runner = run.runner
    has_vectors = run.settings.dimensions != 0
    run.progress.plan(
        {s.doing: s.cost * (has_vectors or "dimensions" not in s.reads_settings) for s in steps}
    )
    # Free to store rows in any order, DuckDB writes in parallel and buffers less.
    runner.configure(preserve_insertion_order=False)
    run.resources.apply_for_counting(runner)
    try:
        with errors_explained("saving the corpus"), runner.transaction():
            runner.stage("earlier_vocabulary", rows_of("vocabulary"))
            runner.stage("word_counts", sql("changes/current_word_counts"))
            schema.write_parameters(runner, run.settings, run.min_count)
            for step in steps:
                run.progress.start(step.doing)
                action = actions.get(step.name) or step.action
                assert action is not None
                with errors_explained(step.doing[0].lower() + step.doing[1:]):
                    action(run)
            _describe(run)
    finally:
        _restore(run)
    run.progress.finish()


def _describe(run: Run) -> None:
    if not run.settings.keep_text:
        run.runner.unstage("tokens_by_id")
    automatic = {"min_count": run.min_count, "dimensions": run.dimensions}
    schema.write_settings(run.runner, run.settings, run.settings.changed(automatic))
    schema.create_views(run.runner, run.settings)
    schema.write_comments(run.runner)


def _restore(run: Run) -> None:
    # A database that a full disk has shut down takes no more statements.
    with suppress(duckdb.Error):
        run.runner.configure(preserve_insertion_order=True)
        run.resources.apply(run.runner)
