"""Score a space on word-similarity and analogy files, as they are published."""

import math
from pathlib import Path

import numpy as np
import polars as pl

from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, read_lines
from wordstats.errors import QueryError, SourceError
from wordstats.query.vectors.space import Space, get_space
from wordstats.query.vocabulary import vocabulary_of

# Bounds the cosines held at once; questions in a row share most of their words.
_QUESTIONS_AT_ONCE = 500


def evaluate(store: Store, path: PathLike, name: str | None) -> pl.DataFrame:
    space = get_space(store, name)
    items, ratings = _read_items(Path(path))
    flat = vocabulary_of(store).normalize(word for item in items for word in item)
    rows = np.array([space.rows.get(word, -1) for word in flat]).reshape(len(items), -1)
    is_covered = (rows >= 0).all(axis=1)
    covered = rows[is_covered]
    if ratings is None:
        score = _accuracy(space, covered) if len(covered) else math.nan
    else:
        cosines = [space.cosine(a, b) for a, b in covered]
        both = pl.DataFrame({"a": np.array(ratings)[is_covered], "b": np.array(cosines)})
        score = both.select(pl.corr("a", "b", method="spearman")).item()
    if score is None or math.isnan(score):
        raise QueryError(
            f"This corpus has vectors for {len(covered):,} of the {len(rows):,} items in {path}: "
            "too few, or too alike, for a score.",
            "Use more text or a lower {min_count}.",
        )
    result = {
        "task": "analogy" if ratings is None else "similarity",
        "space": space.name,
        "measure": "accuracy" if ratings is None else "spearman",
        "score": score,
        "covered": len(covered),
        "total": len(rows),
        "coverage": len(covered) / len(rows),
    }
    return pl.DataFrame([result])


def _read_items(path: Path) -> tuple[list[list[str]], list[float] | None]:
    """The lines of a file: two words and a rating each, or four words and no ratings."""
    lines = enumerate(read_lines(path), 1)
    # `: name` opens a section of the Google analogies.
    rows = {n: _fields(line) for n, line in lines if line.strip() and line[0] not in "#:"}
    ratings = {number: _rating(fields) for number, fields in rows.items()}
    is_similarity = sum(rating is not None for rating in ratings.values()) * 2 >= len(rows)
    if is_similarity and rows and ratings[min(rows)] is None:
        del rows[min(rows)]  # a header
    for number, fields in rows.items() or [(1, [])]:
        if ratings.get(number) is None if is_similarity else len(fields) != 4:
            raise SourceError(
                f"{path}, line {number:,}: expected two words and a rating, or four words, "
                "on every line. Correct it, or start it with #."
            )
    if not is_similarity:
        return list(rows.values()), None
    return [fields[:2] for fields in rows.values()], [ratings[n] or 0.0 for n in rows]


def _fields(line: str) -> list[str]:
    separator = next((s for s in "\t,;" if line.count(s) >= 2), None)
    return [field.strip().strip('"') for field in line.strip().split(separator)]


def _rating(fields: list[str]) -> float | None:
    """The first number after the two words; SimLex-999 has a part of speech before it."""
    for field in fields[2:]:
        if field[-1:].isdigit() and field.lstrip("-+").replace(".", "", 1).isdecimal():
            return float(field)
    return None


def _accuracy(space: Space, questions: np.ndarray[tuple[int, ...], np.dtype[np.int64]]) -> float:
    right = 0
    for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
        block = questions[start : start + _QUESTIONS_AT_ONCE]
        given, places = np.unique(block[:, :3], return_inverse=True)
        cosines = space.cosines(given.tolist())
        for question, (a, b, c) in zip(block, places.reshape(-1, 3), strict=True):
            scores = cosines[b] - cosines[a] + cosines[c]  # 3CosAdd
            scores[question[:3]] = -np.inf
            right += int(scores.argmax() == question[3])
    return right / len(questions)
