"""The word-embedding association test (Caliskan, Bryson and Narayanan 2017)."""

import numpy as np
import polars as pl

from wordstats.arguments import Sql
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError
from wordstats.linalg.permutation import Design, p_values
from wordstats.query.hits.queries import as_queries
from wordstats.query.vectors.neighbours import vector
from wordstats.query.vectors.space import get_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import whole_number
from wordstats.syntax.cql import Queries


def weat(
    store: Store, lists: dict[str, Queries], name: str | None, where: Sql | None, seed: int
) -> pl.DataFrame:
    space, units, left_out = get_space(store, name), {}, []
    for key, given in lists.items():
        found = {}
        for query in as_queries(given):
            label = vocabulary_of(store).normalized(query) if isinstance(query, str) else str(query)
            try:
                found[label] = vector(store, query, space.name, False, where).astype(np.float64)
            except UnknownWordError:
                left_out.append(label)
        if not found:
            raise UnknownWordError(
                f"No word of the list {key} has a vector here. Use words that the corpus keeps."
            )
        vectors = np.array(list(found.values()))
        units[key] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    leaning = np.vstack([units["x"], units["y"]]) @ (units["a"].mean(0) - units["b"].mean(0))
    is_x = np.arange(len(leaning)) < len(units["x"])
    spread = leaning.std(ddof=1)
    design = Design(is_x, np.arange(len(leaning)))
    p = p_values(
        lambda _, labels: (labels @ leaning)[None],
        1,
        design,
        whole_number("seed", seed, 0),
        enough=np.inf,
    )[0]
    result = {
        "effect_size": [(leaning[is_x].mean() - leaning[~is_x].mean()) / spread if spread else 0.0],
        "p_value": p,
        "left_out": pl.Series([left_out], dtype=pl.List(pl.String)),
    }
    return pl.DataFrame(result)
