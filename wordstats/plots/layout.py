"""Where to put words on a page."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

Points = NDArray[np.float64]
_ROUNDS = 300


def placed(distances: Points) -> Points:
    """Points in the unit square, about as far apart as `distances` say (stress majorisation)."""
    count = len(distances)
    if count < 2:
        return np.full((count, 2), 0.5)
    # Near pairs matter most: it is they whose labels would collide.
    weights = 1 / np.maximum(distances, 1e-3) ** 2
    np.fill_diagonal(weights, 0)
    points = np.random.default_rng(0).normal(size=(count, 2))
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(_ROUNDS):
        apart = np.maximum(np.linalg.norm(points[:, None] - points, axis=2), 1e-9)
        pull = weights * distances / apart
        points = solver @ (np.diag(pull.sum(axis=1)) - pull) @ points
    return np.asarray((points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9))


def placed_by_cosine(vectors: NDArray[np.floating]) -> Points:
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return placed(np.sqrt(np.maximum(2 - 2 * (units @ units.T).astype(np.float64), 0.01)))


def placed_by_links(count: int, links: list[tuple[int, int]]) -> Points:
    linked = np.zeros((count, count))
    linked[tuple(zip(*links, strict=True))] = 1
    steps = shortest_path(linked, directed=False)
    return placed(np.minimum(steps, steps[np.isfinite(steps)].max() + 1))
