"""One method for each kind of chart."""

import re
from itertools import product, zip_longest
from typing import Any

import numpy as np
import polars as pl
from wcwidth import wcswidth

from wordstats.arguments import Across, Words
from wordstats.corpus import Corpus, all_explained
from wordstats.display import presenter
from wordstats.display.values import as_cell
from wordstats.errors import QueryError, SettingsError, import_extra
from wordstats.plots.layout import PAGE, Points, placed_by_cosine, placed_by_links
from wordstats.plots.saving import protect
from wordstats.settings import whole_number
from wordstats.syntax.dictionaries import as_dictionary

_BLUE, _PALE_BLUE, _ORANGE, _GREY = "#3b78b5", "#e3edf7", "#d9772b", "#b8b8b8"
# Each is of another lightness than the ones next to it.
_IN_GREY_TOO = [
    "#24507f",
    "#e8963c",
    "#707070",
    "#8fc1e3",
    "#a23b52",
    "#c4cf6a",
    "#5a4a9a",
    "#bbbbbb",
]
_NAMES = {"log_dice": "logDice", "pmi": "PMI", "log_ratio": "Log ratio (1 is twice as common)"}
_MOST_MARKS = 200
_MOST_STRIPS = 40
_MARK_NOTE = "At the right, how many sources have it; * if one has most of its hits."
_FAINT_NOTE = "A mark is faint if most of its hits come from one source."
_NO_INTERVAL_NOTE = "A mark is faint if it has too few sources for an interval."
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
        self._corpus = corpus
        protect(corpus.contents.own_files)

    def collocates(
        self,
        words: Words,
        k: int = 20,
        sort_by: str | None = None,
        min_pair_count: float | None = None,
        where: str | None = None,
        *,
        across: Across = None,
        exclude: Any = None,
    ) -> Any:
        """A word's collocates as bars, beside their PMI with its interval.

        Args:
            words: A word, or a list of words.
            k: How many collocates to draw.
            sort_by: The score that ranks the collocates.
            min_pair_count: Leave out rarer pairs.
        """
        given = {"across": across, "exclude": exclude}
        found = presenter.marked(
            self._collocates(words, k, sort_by, min_pair_count, where, **given)
        )
        alt, sort_by = _altair(), sort_by or "log_dice"
        base = _chart(_backed(found)).encode(
            y=alt.Y("context:N", sort=None, title=None),
            tooltip=["context:N", "count:Q", f"{sort_by}:Q"],
        )
        title = f"Collocates of {found['word'][0]}"
        bars = (
            base.mark_bar(color=_BLUE)
            .encode(x=alt.X(f"{sort_by}:Q", title=_NAMES.get(sort_by, sort_by)))
            .properties(width=320)
        )
        if not found["across"].count():
            return bars.properties(title=_title(title, where))
        return (bars | _intervals(base, found, "context", "pmi")).properties(
            title=_title(title, where, _MARK_NOTE, presenter.sources_note(found))
        )

    def heatmap(self, words: Words, contexts: Words | None = None, k: int = 4) -> Any:
        """Counts beside PPMI, for some words and contexts.

        Args:
            words: A word, or a list of words.
            contexts: The contexts to draw.
            k: Without `contexts`, take this many of each word's commonest contexts, and of its
                closest.
        """
        rows = self._spelt(words)
        if contexts is None:
            contexts = [
                context
                for sort_by in ("count", None)
                for word in rows
                for context in self._collocates(word, k, sort_by, 0, None)["context"]
            ]
        columns = self._spelt(contexts)
        cells = self._cells(rows, columns)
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

    def neighbours(self, words: Words, k: int = 15, space: str | None = None) -> Any:
        """Words and their neighbours on a map, where nearer means more similar.

        Args:
            words: A word, or a list of words.
            k: How many neighbours to draw for each word.
        """
        k, centres = whole_number("k", k, 1, _MOST_MARKS), self._spelt(words)
        near, space = {word: word for word in centres}, space or self._corpus.contents.best_space
        for centre in centres:
            for word in self._corpus.most_similar(centre, k, space)["word"]:
                near.setdefault(word, centre)
        vectors = np.array([self._corpus.vector(word, space) for word in near])
        points = placed_by_cosine(vectors, _label_sizes(list(near), centres))
        nodes = _nodes(list(near), *points, centres).with_columns(near=pl.Series(near.values()))
        alt = _altair()
        colour = alt.Color("near:N", title="nearest to") if len(centres) > 1 else alt.value(_BLUE)
        return _map(nodes, colour).properties(title=_title(f"Neighbours of {as_cell(centres)}"))

    def network(
        self, words: Words, k: int = 6, sort_by: str | None = None, where: str | None = None
    ) -> Any:
        """Words linked to their `k` best collocates, and those to their best few.

        Args:
            words: A word, or a list of words.
            k: How many collocates to draw for each word.
            sort_by: The score that ranks the collocates.
        """
        centres = self._spelt(words)
        first = pl.concat(self._collocates(word, k, sort_by, None, where) for word in centres)
        second = [
            self._corpus.collocates(word, max(1, k // 2), sort_by, None, where)
            for word in first["context"].unique(maintain_order=True)
        ]
        links = pl.concat([first, *second]).select("word", "context", "count")
        labels = list(dict.fromkeys([*centres, *links["word"], *links["context"]]))
        ends = [(labels.index(word), labels.index(context)) for word, context, _ in links.rows()]
        sizes, alt = _label_sizes(labels, centres), _altair()
        points, places, lines, plates = placed_by_links(ends, sizes, len(set(centres)))
        width = alt.StrokeWidth("count:Q").scale(type="sqrt", range=[0.5, 5], zero=False)
        edges = _spans(lines, links["count"]).mark_rule(color=_GREY).encode(strokeWidth=width)
        chart = (
            edges
            + _spans(plates).mark_rect(color=_PALE_BLUE, stroke=_BLUE, cornerRadius=4)
            + _map(_nodes(labels, points, places, centres), alt.value(_BLUE), centre_size=0)
        )
        return chart.properties(title=_title(f"Collocation network of {as_cell(centres)}", where))

    def frequency(
        self, words: Words, group_by: str, where: str | None = None, *, across: Across = None
    ) -> Any:
        """Frequency per million: lines over a number or a date, bars over anything else.

        Args:
            words: A query, or a list of queries.
            group_by: The column or expression that the chart runs over, such as `year`.
        """
        if not isinstance(group_by, str) or not group_by:
            raise SettingsError(
                "A frequency chart runs over one column.", "Use {group_by}.", group_by="year"
            )
        found = presenter.marked(self._corpus.frequency(words, group_by, where, across=across))
        has_sources = found["sources"].count() > 0
        found = found.with_columns(pl.col("sources").fill_null(1))
        # An interval on a few sources can be so wide that it would flatten everything else.
        top = 1.6 * found.select(pl.col("per_million").max()).item() or 1
        found = found.with_columns(pl.col("high").cast(pl.Float64).clip(upper_bound=top))
        # The column's own name might read as a path or a type in a chart's specification.
        name = found.columns[1]
        found = found.rename({name: "group"})
        alt, dtype = _altair(), found["group"].dtype
        base = _chart(found, width=620, height=300)
        counted = _listed(found["word"])
        if isinstance(words, dict):
            counted = f"the words for {counted}"
        cut_off = ", cut off at the top" if found["high"].max() == top else ""
        has_bars = not (dtype.is_numeric() or dtype in (pl.Date, pl.Datetime))
        under_bars = "Under each bar is the number of sources with a hit."
        notes = [
            f"With 95% intervals{cut_off}." if found["low"].count() else None,
            under_bars if has_bars and has_sources else None,
            _FAINT_NOTE if found["is_one_source"].any() else None,
            presenter.sources_note(found),
        ]
        title = _title(f"Frequency of {counted} by {name}", where, *notes)
        shared = {
            "y": alt.Y("per_million:Q", title="per million tokens"),
            "color": alt.Color("word:N", title=None, sort=None).scale(range=_IN_GREY_TOO),
            "tooltip": ["word:N", "group:N", "frequency:Q", "per_million:Q", "sources:Q"],
        }
        interval = {"y": alt.Y("low:Q", title="per million tokens"), "y2": "high:Q"}
        fill = alt.when("datum.is_one_source").then(alt.value(0.3)).otherwise(alt.value(1))
        if has_bars:
            x = alt.X("group:N", title=None).axis(labelAngle=-30, labelPadding=16, ticks=False)
            beside = base.encode(x=x, xOffset=alt.XOffset("word:N", sort=None))
            layers = beside.mark_bar().encode(opacity=fill, **shared)
            layers += beside.mark_rule().encode(**interval)
            if has_sources:
                counts = beside.mark_text(dy=8, fontSize=9, color="#555555")
                layers += counts.encode(y=alt.datum(0), text="sources:Q")
            return layers.properties(title=title)
        if dtype.is_numeric():
            x = alt.X("group:Q", title=None).scale(zero=False, nice=False).axis(format="~f")
        else:
            x = alt.X("group:T", title=None).scale(type="utc")
        base = base.encode(x=x)
        # Only the lines have a legend, or each layer would add its own.
        unlisted = {"color": shared["color"].legend(None)}
        band = base.mark_area(opacity=0.15).encode(**unlisted, **interval)
        # Dashes tell the lines apart in a grey print.
        line = base.mark_line().encode(
            strokeDash=alt.StrokeDash("word:N", title=None, sort=None), **shared
        )
        layers = band + line
        if found["group"].n_unique() <= 40:
            sizes = alt.Size("sources:Q").scale(range=[15, 150])
            sources = found["sources"].to_list()
            sizes = sizes.legend(values=sorted({min(sources), max(sources)}), format="d")
            layers += base.mark_circle().encode(opacity=fill, size=sizes, **shared | unlisted)
        own = {"color": "independent", "strokeDash": "independent"}
        return layers.resolve_scale(**own).properties(title=title)

    def keyness(
        self,
        where: str | None = None,
        against: Any = None,
        k: int = 20,
        *,
        across: Across = None,
        of: Any = None,
    ) -> Any:
        """The key words of some documents: over-use to the right, under-use to the left.

        Args:
            k: How many words to draw.
            of: Draw only these words, or the categories of this dictionary.
        """
        k, alt = whole_number("k", k, 1, _MOST_MARKS), _altair()
        found = presenter.marked(self._corpus.keyness(where, against, k, across=across, of=of))
        other = "" if against is None else str(against)
        notes = [f"{where or 'This corpus'}, against {other or 'the rest'}", _MARK_NOTE]
        if found.is_empty():
            raise QueryError("Nothing to draw: the two sides use no kept word. Widen them.")
        found = found.sort("log_ratio", descending=True)
        base = _chart(_backed(found)).encode(
            y=alt.Y("word:N", sort=None, title=None),
            tooltip=["word:N", "frequency:Q", "reference_frequency:Q", "log_ratio:Q"],
        )
        names = base.mark_text(align="right", x="width").encode(text="agreeing:N")
        names = names.properties(width=55, title=alt.Title("agreeing", fontSize=11))
        panels = names | _intervals(base, found, "word", "log_ratio", width=420)
        return panels.properties(title=_title("Key words", *notes, presenter.sources_note(found)))

    def shares(
        self, of: Any, group_by: str, where: str | None = None, *, across: Across = None
    ) -> Any:
        """Each label's share with its interval: a panel for each, over time or by group.

        Args:
            of: Labelled lines, a dictionary, or a list of queries.
            group_by: The column or expression that the chart runs over.
        """
        if not isinstance(group_by, str) or not group_by:
            raise SettingsError(
                "A chart of shares runs over one column.", "Use {group_by}.", group_by="year"
            )
        found, alt = self._corpus.shares(of, group_by, where, across), _altair()
        name = found.columns[1]
        found = found.rename({name: "group"}).with_columns(
            pl.col("label").str.extract("^((?:[^,]*,?){0,4})").str.strip_suffix(",")
        )
        is_ordered = found["group"].dtype.is_numeric() or found["group"].dtype.is_temporal()
        if found["group"].dtype.is_numeric():
            x = (
                alt.X("group:Q", title=None)
                .scale(zero=False, nice=False, padding=8)
                .axis(format="~f", tickCount=4)
            )
        else:
            x = alt.X("group:T" if is_ordered else "group:N", title=None)
        base = _chart(found, width=190, height=120).encode(x=x)
        share = alt.Y("share:Q", title="share").axis(format="%")
        layers = base.mark_rule(color=_BLUE).encode(y=alt.Y("low:Q", title="share"), y2="high:Q")
        faint = alt.when("isValid(datum.low)").then(alt.value(1)).otherwise(alt.value(0.3))
        layers += base.mark_circle(color=_BLUE, size=40).encode(y=share, opacity=faint)
        if is_ordered:
            layers += base.mark_line(color=_BLUE, strokeWidth=1).encode(y=share)
        panels = layers.facet(alt.Facet("label:N", title=None, sort=None), columns=4)
        source = presenter.source_name(presenter.across_of(found))
        notes = [
            presenter.sample_note(of),
            "A group's shares in all the panels add up to 100%.",
            f"With 95% intervals by {source}." if source else None,
            _NO_INTERVAL_NOTE if found["low"].has_nulls() else None,
        ]
        return panels.properties(title=_title(f"Shares by {name}", where, *notes))

    def dispersion(self, query: Any, where: str | None = None) -> Any:
        """Where in each document a query, or each category of a dictionary, has its hits."""
        asked = (
            {name: as_dictionary(query).filter(str(name)) for name in query}
            if isinstance(query, dict)
            else {"hits": query}
        )
        hits = pl.concat(
            self._corpus.concordance(own, where=where, k=None, width=0).select(
                "doc_id", "segment_id", "position", category=pl.lit(str(name))
            )
            for name, own in asked.items()
        )
        if not 0 < hits["doc_id"].n_unique() <= _MOST_STRIPS:
            raise QueryError(
                f"A dispersion plot shows 1 to {_MOST_STRIPS} documents, and "
                f"{hits['doc_id'].n_unique():,} have a hit.",
                "Choose some with {where}.",
            )
        sizes = self._corpus.sql(
            "SELECT doc_id, segment_id, count(*) AS size FROM tokens "
            "WHERE doc_id IN (SELECT unnest(?)) GROUP BY ALL ORDER BY segment_id",
            [hits["doc_id"].unique().to_list()],
        )
        size = pl.col("size")
        sizes = sizes.with_columns(
            before=size.cum_sum().over("doc_id") - size, total=size.sum().over("doc_id")
        )
        place = ((pl.col("before") + pl.col("position")) / pl.col("total")).round(3)
        marks = hits.join(sizes, ["doc_id", "segment_id"]).select("doc_id", "category", place=place)
        marks = marks.unique().sort("doc_id", "category", "place")
        marks = marks.with_columns(document=self._corpus.contents.names_of(marks["doc_id"]))
        alt = _altair()
        chart = _chart(marks, width=620, height=alt.Step(16)).mark_tick(color="black", thickness=1)
        strips = chart.encode(
            x=alt.X("place:Q", title="place in the text").scale(domain=[0, 1]).axis(format="%"),
            y=alt.Y("category:N", title=None, sort=None),
            row=alt.Row("document:N", title=None, sort=None).header(
                labelAngle=0, labelAlign="left"
            ),
        )
        return strips.properties(title=_title("Where the hits are", where))

    def _spelt(self, words: Words) -> list[str]:
        return self._corpus.lookup(words)["word"].to_list()

    def _cells(self, words: list[str], contexts: list[str]) -> pl.DataFrame:
        """The count and PPMI of each word with each context, also where they never met."""
        for word, context in zip_longest(words, contexts):
            # This says why, if one is not in the matrix.
            self._corpus.pmi(word or words[0], context or contexts[0])
        cells = pl.DataFrame(product(words, contexts), ["word", "context"], orient="row")
        for relation in ("cooccurrence", "ppmi"):
            rows = self._corpus.sql(f"FROM {relation} WHERE word IN (SELECT unnest(?))", [words])
            cells = cells.join(rows, ["word", "context"], "left")
        return cells.fill_null(0)

    def _collocates(
        self,
        words: Words,
        k: int,
        sort_by: str | None,
        least: float | None,
        where: str | None,
        **more: Any,
    ) -> pl.DataFrame:
        k = whole_number("k", k, 1, _MOST_MARKS)
        found = self._corpus.collocates(words, k, sort_by, least, where, **more)
        if found.is_empty():
            raise QueryError(
                f"Nothing to draw: no context occurs near {words!r} often enough.",
                "Choose a commoner word, or more documents.",
            )
        return found


def _altair() -> Any:
    return import_extra("altair", "plots", "Drawing a chart")


def _chart(frame: pl.DataFrame, **properties: Any) -> Any:
    strings = pl.col(pl.String).map_elements(_label, return_dtype=pl.String)
    moments = pl.selectors.date() | pl.selectors.datetime()
    plain = frame.with_columns(strings, moments.cast(pl.Datetime).dt.strftime("%FT%TZ"))
    # JSON has no infinity. An axis clamps the open end of an interval.
    floats = (pl.selectors.decimal() | pl.selectors.float()).cast(pl.Float64)
    plain = plain.with_columns(floats.clip(-1e300, 1e300))
    return _altair().Chart({"values": plain.to_dicts()}, **properties)


def _label(text: str | None) -> str:
    """Altair puts a chart's text in a script element as it is, in notebooks too.

    An invisible word joiner keeps `</script>` and `<!--` in a corpus from acting there.
    """
    return re.sub(f"(?<=<)(?=[/!])|{_OBJECT_KEYS}", "\u2060", as_cell(text))


def _title(text: str, *notes: str | None) -> Any:
    return _altair().Title(
        _label(text),
        subtitle=[_label(str(note)) for note in notes if note is not None],
        anchor="start",
    )


def _listed(words: pl.Series) -> str:
    names = [f"“{word}”" for word in words.unique(maintain_order=True)]
    return ", ".join(names) if len(names) <= 4 else f"{len(names)} words or categories"


def _backed(found: pl.DataFrame) -> pl.DataFrame:
    mark = pl.when("is_one_source").then(pl.lit(" *")).otherwise(pl.lit(""))
    return found.with_columns(backing=pl.format("{}{}", pl.col("sources"), mark))


def _intervals(base: Any, found: pl.DataFrame, label: str, estimate: str, width: int = 240) -> Any:
    """Each row's estimate with its interval, and its number of sources."""
    alt, values = _altair(), found[estimate].to_numpy()
    scale = alt.Scale(
        domain=[values.min(initial=0) - 1.5, values.max(initial=0) + 1.5], clamp=True, nice=False
    )
    rows = base.encode(y=alt.Y(f"{label}:N", sort=None, axis=None))
    title = f"{_NAMES.get(estimate, estimate)}, with its 95% interval"
    ranges = rows.mark_rule(color=_BLUE).encode(
        x=alt.X("low:Q", title=title, scale=scale), x2="high:Q"
    )
    points = rows.mark_circle(color=_BLUE, opacity=1).encode(x=alt.X(f"{estimate}:Q", title=title))
    counts = rows.mark_text(align="left").encode(x=alt.value(width + 8), text="backing:N")
    return (ranges + points + counts).properties(width=width)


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


def _spans(ends: Points, *more: pl.Series) -> Any:
    alt, frame = _altair(), pl.DataFrame(ends.reshape(-1, 4), ["x", "y", "x2", "y2"], orient="row")
    return _chart(frame.with_columns(*more)).encode(
        x=alt.X("x:Q", axis=None), y=alt.Y("y:Q", axis=None), x2="x2:Q", y2="y2:Q"
    )


def _map(nodes: pl.DataFrame, colour: Any, centre_size: int = 200) -> Any:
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
        .encode(color=colour, size=is_centre.then(alt.value(centre_size)).otherwise(alt.value(50)))
    )
    labels = (
        at("label_x", "label_y")
        .mark_text(baseline="middle")
        .encode(
            text="word:N", size=is_centre.then(alt.value(_CENTRE_FONT)).otherwise(alt.value(_FONT))
        )
    )
    return dots + labels
