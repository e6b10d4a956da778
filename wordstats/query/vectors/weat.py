"""The word-embedding association test (Caliskan, Bryson and Narayanan 2017)."""

import numpy as np
import polars as pl

from wordstats.arguments import Words, as_list
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError
from wordstats.linalg.permutation import Design, p_values
from wordstats.query.vectors.space import get_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import whole_number


def weat(store: Store, lists: dict[str, Words], name: str | None, seed: int) -> pl.DataFrame:
    space = get_space(store, name)
    given = {
        key: list(dict.fromkeys(vocabulary_of(store).normalize(as_list(listed))))
        for key, listed in lists.items()
    }
    rows = {
        key: [space.rows[w] for w in listed if w in space.rows] for key, listed in given.items()
    }
    for key in (key for key, found in rows.items() if not found):
        raise UnknownWordError(
            f"No word of the list {key} has a vector here. Use words that the corpus keeps."
        )
    cosines = space.cosines(rows["x"] + rows["y"]).astype(np.float64)
    leaning = cosines[:, rows["a"]].mean(axis=1) - cosines[:, rows["b"]].mean(axis=1)
    is_x = np.arange(len(leaning)) < len(rows["x"])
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
        "left_out": pl.Series(
            [[w for listed in given.values() for w in listed if w not in space.rows]],
            dtype=pl.List(pl.String),
        ),
    }
    return pl.DataFrame(result)
