"""One method for each kind of chart."""

import re
from typing import Any

import numpy as np
import polars as pl
from wcwidth import wcswidth

from wordstats.corpus import Corpus, all_explained
from wordstats.errors import QueryError, SettingsError, import_extra
from wordstats.query import words as lookup
from wordstats.query.cells import cells_among
from wordstats.query.export import own_files
from wordstats.query.space import get_space, row_of
from wordstats.query.words import Words
from wordstats.settings import whole_number
from wordstats.ui.display import as_cell
from wordstats.ui.plots.layout import PAGE, Points, placed_by_cosine, placed_by_links
from wordstats.ui.plots.saving import protect

_BLUE, _ORANGE, _GREY = "#3b78b5", "#d9772b", "#b8b8b8"
_MOST_MARKS = 200
_CENTRE_FONT, _FONT = 17, 12
# Vega keys plain JavaScript objects by a label, and those have these keys already.
_OBJECT_KEYS = (
    r"^(?=(constructor|__\w+__|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf"
    r"|propertyIsEnumerable)$)"
)


@all_explained
class Plots:
    """Each method returns an Altair chart, which a notebook shows and `plots.save` saves."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._store = corpus, corpus._store
        protect(own_files(self._store))

    def collocates(
        self,
        words: Words,
        k: int = 20,
        sort_by: str = "log_dice",
        min_pair_count: float | None = None,
        where: str | None = None,
    ) -> Any:
        """A word's collocates, as bars."""
        found = self._collocates(words, k, sort_by, min_pair_count, where)
        alt = _altair()
        title = _title(f"Collocates of {found['word'][0]}", where)
        return (
            _chart(found, title=title, width=420)
            .mark_bar(color=_BLUE)
            .encode(
                x=alt.X(f"{sort_by}:Q"),
                y=alt.Y("context:N", sort=None, title=None),
                tooltip=["context:N", "count:Q", f"{sort_by}:Q"],
            )
        )

    def heatmap(self, words: Words, contexts: Words | None = None, k: int = 4) -> Any:
        """Counts beside PPMI. By default, each word's `k` commonest and `k` closest contexts."""
        rows = list(dict.fromkeys(lookup.kept(self._store, w).word for w in lookup.as_list(words)))
        if contexts is None:
            contexts = [
                context
                for sort_by in ("count", "log_dice")
                for word in rows
                for context in self._collocates(word, k, sort_by, 0, None)["context"]
            ]
        chosen = dict.fromkeys(lookup.as_list(contexts))
        columns = [lookup.context(self._store, context).word for context in chosen]
        cells = cells_among(self._store, rows, columns)
        # Altair writes a sort list into an expression, so the order is a number in the data.
        cells = cells.with_columns(
            row=pl.col("word").replace_strict({word: n for n, word in enumerate(rows)}),
            column=pl.col("context").replace_strict({word: n for n, word in enumerate(columns)}),
        )
        alt = _altair()
        base = _chart(cells, width=alt.Step(34), height=alt.Step(22)).encode(
            x=alt.X("word:N", sort=alt.SortField("row"), title=None).axis(
                orient="top", labelAngle=-45
            ),
            y=alt.Y("context:N", sort=alt.SortField("column"), title=None),
            tooltip=["word:N", "context:N", "count:Q", "ppmi:Q"],
        )
        panels = [
            base.mark_rect()
            .encode(color=alt.Color(f"{field}:Q").scale(scheme=scheme, type=scale))
            .properties(title=title)
            for field, title, scheme, scale in (
                ("count", "Counts", "blues", "sqrt"),
                ("ppmi", "PPMI", "oranges", "linear"),
            )
        ]
        return alt.hconcat(*panels).resolve_scale(color="independent")

    def neighbours(self, words: Words, k: int = 15, space: str = "svd") -> Any:
        """Words and their neighbours on a map, where nearer means more similar."""
        loaded, k = get_space(self._store, space), whole_number("k", k, 1, _MOST_MARKS)
        centres = [loaded.words[row_of(self._store, loaded, w)] for w in lookup.as_list(words)]
        near = {word: word for word in centres}
        for centre in centres:
            for word in self._corpus.most_similar(centre, k, space)["word"]:
                near.setdefault(word, centre)
        vectors = loaded.dense([loaded.rows[word] for word in near])
        points = placed_by_cosine(vectors, _label_sizes(list(near), centres))
        nodes = _nodes(list(near), *points, centres).with_columns(near=pl.Series(near.values()))
        alt = _altair()
        colour = alt.Color("near:N", title="nearest to") if len(centres) > 1 else alt.value(_BLUE)
        return _map(nodes, colour).properties(title=_title(f"Neighbours of {as_cell(centres)}"))

    def network(
        self, words: Words, k: int = 6, sort_by: str = "log_dice", where: str | None = None
    ) -> Any:
        """Words linked to their `k` best collocates, and those to their best few."""
        centres = [lookup.kept(self._store, word).word for word in lookup.as_list(words)]
        first = pl.concat(self._collocates(word, k, sort_by, None, where) for word in centres)
        second = [
            self._corpus.collocates(word, max(1, k // 2), sort_by, None, where)
            for word in first["context"].unique(maintain_order=True)
        ]
        links = pl.concat([first, *second]).select("word", "context", "count")
        labels = list(dict.fromkeys([*centres, *links["word"], *links["context"]]))
        ends = [(labels.index(word), labels.index(context)) for word, context, _ in links.rows()]
        points, places = placed_by_links(ends, _label_sizes(labels, centres))
        edges = pl.DataFrame(
            [(*points[a], *points[b]) for a, b in ends], ["x", "y", "x2", "y2"], orient="row"
        ).with_columns(links["count"])
        alt = _altair()
        lines = _chart(edges).mark_rule(color=_GREY).encode(
            x=alt.X("x:Q", axis=None), y=alt.Y("y:Q", axis=None), x2="x2:Q", y2="y2:Q",
            strokeWidth=alt.StrokeWidth("count:Q").scale(type="sqrt", range=[0.5, 5], zero=False),
        )  # fmt: skip
        chart = lines + _map(_nodes(labels, points, places, centres), alt.value(_BLUE))
        return chart.properties(title=_title(f"Collocation network of {as_cell(centres)}", where))

    def frequency(self, words: Words, group_by: str, where: str | None = None) -> Any:
        """Frequency per million: lines over a number or a date, bars over anything else."""
        if not isinstance(group_by, str) or not group_by:
            raise SettingsError("A frequency chart needs one group_by, such as 'year'.")
        found = self._corpus.frequency(words, group_by, where)
        # The column's own name might read as a path or a type in a chart's specification.
        name = found.columns[1]
        found = found.rename({name: "group"})
        alt, dtype = _altair(), found["group"].dtype
        base = _chart(found, title=_title(f"Frequency by {name}", where), width=620, height=300)
        shared = {
            "y": alt.Y("per_million:Q", title="per million tokens"),
            "color": alt.Color("word:N", title=None, sort=None),
            "tooltip": ["word:N", "group:N", "frequency:Q", "per_million:Q"],
        }
        if dtype.is_numeric():
            x = alt.X("group:Q", title=None).scale(zero=False, nice=False).axis(format="~f")
        elif dtype in (pl.Date, pl.Datetime):
            x = alt.X("group:T", title=None).scale(type="utc")
        else:
            x = alt.X("group:N", title=None).axis(labelAngle=-30)
            return base.mark_bar().encode(x=x, xOffset=alt.XOffset("word:N", sort=None), **shared)
        return base.mark_line(point=found["group"].n_unique() <= 40).encode(x=x, **shared)

    def keyness(self, where: str, against: str | None = None, k: int = 20) -> Any:
        """The key words of some documents: over-use to the right, under-use to the left."""
        found = self._corpus.keyness(where, against, whole_number("k", k, 1, _MOST_MARKS))
        direction = pl.when(pl.col("use") == "under").then(-1).otherwise(1)
        found = found.with_columns(signed=pl.col("log_likelihood") * direction)
        alt = _altair()
        title = _title("Key words", f"{where}, against {against or 'the rest'}")
        return (
            _chart(found.sort("signed", descending=True), title=title, width=460)
            .mark_bar()
            .encode(
                x=alt.X("signed:Q", title="log-likelihood").axis(labelExpr="abs(datum.value)"),
                y=alt.Y("word:N", sort=None, title=None),
                color=alt.Color("use:N").scale(domain=["over", "under"], range=[_BLUE, _ORANGE]),
                tooltip=["word:N", "frequency:Q", "reference_frequency:Q", "log_ratio:Q"],
            )
        )

    def _collocates(
        self, words: Words, k: int, sort_by: str, least: float | None, where: str | None
    ) -> pl.DataFrame:
        k = whole_number("k", k, 1, _MOST_MARKS)
        found = self._corpus.collocates(words, k, sort_by, least, where)
        if found.is_empty():
            raise QueryError(
                f"Nothing to draw: no context occurs near {words!r} often enough. "
                "Choose a commoner word, or lower min_pair_count."
            )
        return found


def _altair() -> Any:
    return import_extra("altair", "plots", "Drawing a chart")


def _chart(frame: pl.DataFrame, **properties: Any) -> Any:
    strings = pl.col(pl.String).map_elements(_label, return_dtype=pl.String)
    moments = pl.selectors.date() | pl.selectors.datetime()
    plain = frame.with_columns(strings, moments.cast(pl.Datetime).dt.strftime("%FT%TZ"))
    plain = plain.with_columns(pl.col(pl.Decimal).cast(pl.Float64))
    return _altair().Chart({"values": plain.to_dicts()}, **properties)


def _label(text: str | None) -> str:
    """Altair puts a chart's text in a script element as it is, in notebooks too.

    An invisible word joiner keeps `</script>` and `<!--` in a corpus from acting there.
    """
    return re.sub(f"(?<=<)(?=[/!])|{_OBJECT_KEYS}", "\u2060", as_cell(text))


def _title(text: str, subtitle: str | None = None) -> Any:
    return _altair().Title(_label(text), subtitle=_label(subtitle), anchor="start")


def _label_sizes(labels: list[str], centres: list[str]) -> Points:
    """In pixels, on the wide side."""
    fonts = np.array([_CENTRE_FONT if label in centres else _FONT for label in labels])
    widths = np.array([max(1, wcswidth(as_cell(label))) for label in labels])
    return np.column_stack([0.58 * fonts * widths, fonts])


def _nodes(labels: list[str], dots: Points, places: Points, centres: list[str]) -> pl.DataFrame:
    nodes = pl.DataFrame(np.hstack([dots, places]), ["x", "y", "label_x", "label_y"], orient="row")
    return nodes.with_columns(word=pl.Series(labels)).with_columns(
        is_centre=pl.col("word").is_in(centres)
    )


def _map(nodes: pl.DataFrame, colour: Any) -> Any:
    alt = _altair()
    width, height = PAGE.tolist()
    base, is_centre = _chart(nodes, width=width, height=height), alt.when("datum.is_centre")

    def at(x: str, y: str) -> Any:
        return base.encode(
            x=alt.X(f"{x}:Q", axis=None).scale(domain=[0, width], nice=False),
            y=alt.Y(f"{y}:Q", axis=None).scale(domain=[0, height], nice=False),
        )

    dots = (
        at("x", "y")
        .mark_circle(opacity=1)
        .encode(color=colour, size=is_centre.then(alt.value(200)).otherwise(alt.value(50)))
    )
    labels = (
        at("label_x", "label_y")
        .mark_text(baseline="middle")
        .encode(
            text="word:N", size=is_centre.then(alt.value(_CENTRE_FONT)).otherwise(alt.value(_FONT))
        )
    )
    return dots + labels
