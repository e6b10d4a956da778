"""Words on a page: maps, networks, heat maps and strips."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from wcwidth import wcswidth

from wordstats.display.values import as_cell
from wordstats.plots.marks import GREY, HOVER, INK, PALE, WIDTH, altair, chart

Points = NDArray[Any]
_CENTRE_FONT, _FONT = 14, 11


def neighbours(near: pl.DataFrame, vectors: Points, centres: list[str]) -> Any:
    """`near` has each `word`, what it is `about`, and the `centre` that it is nearest to."""
    from wordstats.plots import layout  # slow to import

    alt, labels = altair(), near["word"].to_list()
    points = layout.placed_by_cosine(vectors, _label_sizes(labels, centres))
    # Shapes tell the centres apart in a grey print.
    shape = alt.Shape("centre:N", title="nearest to").legend(orient="bottom")
    nodes = _nodes(near, *points, centres)
    return _map(
        nodes, layout.page_for(len(near)), shape if centres[1:] else alt.value("circle"), 120
    )


def network(links: pl.DataFrame, centres: list[str]) -> Any:
    from wordstats.plots import layout  # slow to import

    alt, labels = altair(), list(dict.fromkeys([*centres, *links["word"], *links["context"]]))
    ends = [(labels.index(word), labels.index(context)) for word, context, _ in links.rows()]
    sizes = _label_sizes(labels, centres)
    points, places, lines, plates = layout.placed_by_links(ends, sizes, len(set(centres)))
    width = alt.StrokeWidth("count:Q").scale(type="sqrt", range=[0.5, 5], zero=False)
    about = links.select("count", about=pl.format("{} near {}: {}", "context", "word", "count"))
    words = pl.DataFrame({"word": labels, "about": labels})
    return (
        _spans(lines, *about).mark_rule(color=GREY).encode(strokeWidth=width, **HOVER)
        + _spans(plates).mark_rect(color=PALE, stroke=INK, cornerRadius=4)
        + _map(
            _nodes(words, points, places, centres),
            layout.page_for(len(labels)),
            alt.value("circle"),
            0,
        )
    )


def heatmap(found: pl.DataFrame, words: list[str], contexts: list[str]) -> Any:
    """`found` has the word, context, count and ppmi of those that met."""
    alt, cells = altair(), pl.DataFrame(product(words, contexts), ["word", "context"], orient="row")
    # Altair writes a sort list into an expression, so the order is a number in the data.
    cells = (
        cells.join(found, ["word", "context"], "left")
        .fill_null(0)
        .with_columns(
            row=pl.col("word").replace_strict({word: n for n, word in enumerate(words)}),
            column=pl.col("context").replace_strict({word: n for n, word in enumerate(contexts)}),
        )
    )
    base = chart(cells, width=alt.Step(24), height=alt.Step(15)).encode(
        x=alt.X("word:N", sort=alt.SortField("row"), title=None).axis(orient="top", labelAngle=-45),
        y=alt.Y("context:N", sort=alt.SortField("column"), title=None),
        tooltip=["word:N", "context:N", "count:Q", "ppmi:Q"],
    )
    panels = [
        base.mark_rect()
        .encode(color=alt.Color(f"{field}:Q", title=None).scale(scheme="blues", type=scale))
        .properties(title=title)
        for field, title, scale in (("count", "Counts", "sqrt"), ("ppmi", "PPMI", "linear"))
    ]
    return alt.hconcat(*panels).resolve_scale(color="independent")


def strips(marks: pl.DataFrame) -> Any:
    alt = altair()
    ticks = chart(marks, width=WIDTH, height=alt.Step(14)).mark_tick(color="black", thickness=1)
    return ticks.encode(
        x=alt.X("place:Q", title="place in the text").scale(domain=[0, 1]).axis(format="%"),
        y=alt.Y("category:N", title=None, sort=None),
        row=alt.Row("document:N", title=None, sort=None).header(labelAngle=0, labelAlign="left"),
    )


def _label_sizes(labels: list[str], centres: list[str]) -> Points:
    """In pixels, on the wide side."""
    fonts = np.array([_CENTRE_FONT if label in centres else _FONT for label in labels])
    widths = np.array([max(1, wcswidth(as_cell(label))) for label in labels])
    return np.column_stack([0.58 * fonts * widths, fonts])


def _nodes(words: pl.DataFrame, dots: Points, places: Points, centres: list[str]) -> pl.DataFrame:
    nodes = pl.DataFrame(np.hstack([dots, places]), ["x", "y", "label_x", "label_y"], orient="row")
    return nodes.hstack(words).with_columns(is_centre=pl.col("word").is_in(centres))


def _spans(ends: Points, *more: pl.Series) -> Any:
    alt, frame = altair(), pl.DataFrame(ends.reshape(-1, 4), ["x", "y", "x2", "y2"], orient="row")
    return chart(frame.with_columns(*more)).encode(
        x=alt.X("x:Q", axis=None), y=alt.Y("y:Q", axis=None), x2="x2:Q", y2="y2:Q"
    )


def _map(nodes: pl.DataFrame, page: Points, shape: Any, centre_size: int) -> Any:
    alt, (width, height) = altair(), page.tolist()
    base, is_centre = chart(nodes, width=width, height=height), alt.when("datum.is_centre")

    def at(x: str, y: str) -> Any:
        return base.encode(
            x=alt.X(f"{x}:Q", axis=None).scale(domain=[0, width], nice=False),
            y=alt.Y(f"{y}:Q", axis=None).scale(domain=[0, height], nice=False),
            **HOVER,
        )

    dots = at("x", "y").mark_point(filled=True, color=INK, opacity=1)
    labels = at("label_x", "label_y").mark_text(baseline="middle")
    return dots.encode(
        shape=shape, size=is_centre.then(alt.value(centre_size)).otherwise(alt.value(30))
    ) + labels.encode(
        text="word:N", size=is_centre.then(alt.value(_CENTRE_FONT)).otherwise(alt.value(_FONT))
    )
