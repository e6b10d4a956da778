"""The words that two sets of documents use differently."""

import numpy as np
import polars as pl

from wordstats.arguments import Scope, Words, as_list
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError, listing, warn
from wordstats.linalg import usage
from wordstats.linalg.permutation import q_values
from wordstats.query import counts
from wordstats.query.answer.significance import design_of
from wordstats.query.question import asking
from wordstats.query.scope import select_sides
from wordstats.query.vectors.space import best_space, get_space, nearest_lists
from wordstats.query.vectors.usage import bundled, contexts_of, uses_of
from wordstats.settings import row_limit, whole_number

_MOST_BUNDLES = 60
_NEIGHBOURS = 5
# Bounds the memory of one pass over the text.
_PAIRS_A_PASS = 12_000_000
_LARGE_CORPUS_TOKENS = 1_000_000


def meaning_change(
    store: Store,
    chosen: Words | None,
    k: int | None,
    min_frequency: int | None,
    space: str | None,
    seed: int,
    scope: Scope,
) -> pl.DataFrame:
    store.require_text()
    loaded = get_space(store, space or best_space(store, dense=True))
    contexts = contexts_of(store, loaded)
    if scope.across is None:
        raise SettingsError("meaning_change needs `across`, such as doc_id: it compares sources.")
    if min_frequency is None:
        usual = 100 if store.tokens >= _LARGE_CORPUS_TOKENS else 20
        min_frequency = usual if chosen is None else 0
    with asking(store, scope, select_sides) as question:
        runner, vocabulary = question.runner, question.vocabulary
        asked = None if chosen is None else [vocabulary.kept(w).word for w in as_list(chosen)]
        bundles = bundled(question, _MOST_BUNDLES)
        samples = runner.frame(bundles).unique("sample_id").sort("sample_id")
        design, sources = design_of(samples["group_id"], samples["bundle"]), samples["bundle"]
        wanted = runner.frame(
            sql(
                "queries/comparison/tested_words",
                source_words=counts.of_words(question),
                words=asked,
                min_frequency=whole_number("min_frequency", min_frequency, 0),
            )
        )
        passes = pl.col("uses").cum_sum() * 2 * store.settings.window // _PAIRS_A_PASS
        changes = {}
        for part in wanted.with_columns(number=passes).partition_by("number"):
            listed = part["word"].to_list()
            for row, present, sums, totals in uses_of(question, bundles, contexts, listed):
                if change := usage.change_of(sums, totals, present, design, sources.to_numpy()):
                    changes[listed[row]] = change
    if lacking := [word for word in asked or () if word not in changes]:
        warn(f"Left out {listing(lacking)}: a word needs two sources on each side.")
    p, z = usage.change_test(list(changes.values()), design, whole_number("seed", seed, 0))
    found = pl.DataFrame(
        {
            "word": pl.Series(list(changes), dtype=pl.String),
            "change": np.array([change.distance for change in changes.values()], float),
            "p_value": p,
            "q_value": q_values(p),
            "z": z,
        }
    )
    found = found.sort(["p_value", "z", "word"], descending=[False, True, False]).drop("z")
    found = found[: row_limit(k)]
    means = np.array([changes[word].means for word in found["word"]])
    means = means.reshape(len(found), 2, contexts.vectors.shape[1])
    words = found["word"].to_list()
    lists = [nearest_lists(loaded, means[:, side], words, _NEIGHBOURS) for side in (0, 1)]
    return found.with_columns(neighbours=lists[0], other_neighbours=lists[1])
