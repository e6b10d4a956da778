"""Where to put words on a page, in pixels."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
_MARGIN = np.array([45, 22])
_TRIES = 12
_PLATE_PADDING = np.array([10, 7])
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)


def page_for(words: int) -> Points:
    """As small as leaves room for the labels, so that they are large in print."""
    return np.asarray(np.array([88.0, 70.0]) * np.sqrt(max(words, 16))).round()


def placed_by_cosine(vectors: NDArray[np.floating], sizes: Points) -> tuple[Points, Points]:
    """The dots, and the middles of labels of these sizes."""
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    distances = np.sqrt(np.maximum(2 - 2 * (units @ units.T).astype(np.float64), 0.01))
    apart = {row: dict(enumerate(others)) for row, others in enumerate(distances)}
    dots = _on_page(nx.kamada_kawai_layout(nx.empty_graph(len(units)), dist=apart))
    return dots, _labelled(dots, sizes, np.empty((0, 2, 2)), 0)[1]


def placed_by_links(
    links: list[tuple[int, int]], sizes: Points, hubs: int
) -> tuple[Points, Points, Points, Points]:
    """The first of several layouts in which no line crosses a label, or else the best.

    Gives the dots, the labels, the lines' ends and the plates' corners. The first `hubs` words have
    too many links to leave room beside them, so their labels stand on plates in place of dots.
    """
    graph = nx.empty_graph(len(sizes))
    graph.add_edges_from(links)
    steps = dict(nx.shortest_path_length(graph))
    farthest = 1 + max(max(row.values()) for row in steps.values())
    apart = {a: {b: steps[a].get(b, farthest) for b in graph} for a in graph}
    tried, halves = [], sizes[:hubs] / 2 + _PLATE_PADDING
    for seed in range(_TRIES if len(sizes) < 100 else 1):
        dots = _on_page(nx.kamada_kawai_layout(graph, apart, nx.spring_layout(graph, seed=seed)))
        lines = _lines(dots, np.array(links), halves)
        tried.append((*_labelled(dots, sizes, lines, hubs), dots, lines))
        if not tried[-1][0]:
            break
    _, labels, dots, lines = min(tried, key=lambda attempt: attempt[0])
    return dots, labels, lines, np.hstack([dots[:hubs] - halves, dots[:hubs] + halves])


def _lines(dots: Points, links: NDArray[np.int64], hub_halves: Points) -> Points:
    """The two ends of each link, which stops at the edge of a hub's label."""
    lines = dots[links]
    outward = lines[:, ::-1] - lines
    for hub, half in enumerate(hub_halves):
        away = outward[links == hub]
        lines[links == hub] += away / (np.abs(away) / half).max(axis=1, keepdims=True, initial=1)
    return lines


def _on_page(layout: dict[int, Points]) -> Points:
    points = np.array(list(layout.values()))
    spread = np.ptp(points, axis=0)
    unit = np.where(spread > 1e-9, (points - points.min(axis=0)) / np.maximum(spread, 1e-9), 0.5)
    return np.asarray(_MARGIN + unit * (page_for(len(points)) - 2 * _MARGIN))


def _labelled(dots: Points, sizes: Points, lines: Points, hubs: int) -> tuple[int, Points]:
    """The clashes, when each label in turn takes the freest place around its dot."""
    along = np.linspace(0, 1, 60)[:, None, None]
    ink = np.vstack([dots[hubs:], (lines[:, 0] * along + lines[:, 1] * (1 - along)).reshape(-1, 2)])
    directions = np.column_stack([np.sin(_ANGLES), np.cos(_ANGLES)])
    labels, clashes = np.full(dots.shape, np.inf), 0
    for row, (dot, half) in enumerate(zip(dots, sizes / 2, strict=True)):
        if row < hubs:
            places = dot[None]
        else:
            # As far in each direction as it takes for the label's edge to clear the dot.
            reach = 1 / (np.abs(directions) / half).max(axis=1, keepdims=True)
            places = np.vstack([dot + directions * (reach + gap) for gap in (9, 16, 26)])
        inked = (np.abs(places[:, None] - ink) < half + 3).all(axis=2).any(axis=1)
        covered = (np.abs(places[:, None] - labels) < half + sizes / 2).all(axis=2).sum(axis=1)
        costs = inked + 2 * covered
        labels[row], clashes = places[costs.argmin()], clashes + costs.min()
    return clashes, labels
