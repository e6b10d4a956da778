"""What all charts share: their data, their captions, and how an estimate and its interval look."""

import re
import textwrap
from typing import Any

import polars as pl

from wordstats.arguments import ONE_SOURCE
from wordstats.display import presenter
from wordstats.display.headings import heading
from wordstats.display.table import Table
from wordstats.display.values import as_cell
from wordstats.errors import import_extra

INK, PALE, GREY = "#24507f", "#dbe6f2", "#9a9a9a"
# With Vega's type of 10 pixels, a chart this wide can be read in a printed column of 8.5 cm.
WIDTH, _LINE = 300, 72
_NUMBERS = ("frequency", "count", "reference_frequency", "log_dice", "similarity", "sources")
# Vega keys plain JavaScript objects by a label, and those have these keys already.
_OBJECT_KEYS = (
    r"^(?=(constructor|__\w+__|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf"
    r"|propertyIsEnumerable)$)"
)
# A mark's numbers, for a pointer and for a screen reader. The explorer finds its row by them.
HOVER = {"tooltip": "about:N", "description": "about:N"}


def altair() -> Any:
    return import_extra("altair", "plots", "Drawing a chart")


def chart(frame: pl.DataFrame, **properties: Any) -> Any:
    strings = pl.col(pl.String).map_elements(label, return_dtype=pl.String)
    lists = pl.col(pl.List(pl.String)).list.eval(pl.element().map_elements(label, pl.String))
    moments = pl.selectors.date() | pl.selectors.datetime()
    plain = frame.with_columns(strings, lists, moments.cast(pl.Datetime).dt.strftime("%FT%TZ"))
    # JSON has no infinity.
    floats = (pl.selectors.decimal() | pl.selectors.float()).cast(pl.Float64)
    plain = plain.with_columns(floats.clip(-1e300, 1e300))
    return altair().Chart({"values": plain.to_dicts()}, **properties)


def label(text: str | None) -> str:
    """Altair puts a chart's text in a script element as it is, in notebooks too.

    An invisible word joiner keeps `</script>` and `<!--` in a corpus from acting there.
    """
    return re.sub(f"(?<=<)(?=[/!])|{_OBJECT_KEYS}", "\u2060", as_cell(text))


def captioned(drawn: Any, table: Table, *notes: str, title: str | None = None) -> Any:
    """The caption is the short part of the table's note, and the description is all of it."""
    lines = textwrap.wrap(" ".join([*table.account.scope, *notes]), _LINE)
    heading = altair().Title(
        list(map(label, textwrap.wrap(title or table.title, 54))),
        subtitle=list(map(label, lines)),
        anchor="start",
        subtitleFontSize=10,
        offset=8,
    )
    return drawn.properties(title=heading, description=label(table.note))


def described(rows: pl.DataFrame, estimate: str, names: pl.Series) -> pl.DataFrame:
    """With its `order` and `name`, and with each row's numbers as `about`."""
    shown = [name for name in dict.fromkeys([estimate, *_NUMBERS]) if name in rows]
    texts = []
    for name, row in zip(names, rows.iter_rows(named=True), strict=True):
        parts = [
            f"{heading(key)} {presenter.as_text(row[key], key)}"
            for key in shown
            if row[key] is not None
        ]
        if ends := presenter.interval(row.get("low"), row.get("high"), estimate):
            parts[0] += f" ({ends})"
        texts.append(f"{name}: {'; '.join(filter(None, [*parts, row.get('verdict')]))}")
    is_one_source = pl.col("verdict").is_in(ONE_SOURCE).fill_null(False)
    return rows.with_columns(
        order=pl.int_range(pl.len()),
        name=names,
        about=pl.Series(texts, dtype=pl.String),
        is_one_source=is_one_source,
    )


class Estimates:
    """Rows on an axis that shows every estimate. A far wider interval is cut off, with an arrow."""

    def __init__(self, rows: pl.DataFrame, estimate: str) -> None:
        values, ends = (
            rows[estimate].drop_nulls().to_numpy(),
            pl.col("low", "high").cast(pl.Float64),
        )
        least, most = values.min(initial=0), values.max(initial=0)
        reach = max(most - least, 1.5 if estimate in ("pmi", "log_ratio") else 0) * 0.75 or 1
        self._estimate, cut = estimate, ends.clip(least - reach, most + reach)
        self.rows = rows.with_columns(
            cut,
            is_cut_below=pl.col("low") < least - reach,
            is_cut_above=pl.col("high") > most + reach,
            has_interval=pl.col("low").is_not_null(),
        )

    @property
    def legend(self) -> list[str]:
        """What there is to know of the marks that are drawn."""
        drawn = self.rows.drop_nulls(self._estimate)
        has = {
            "Lines are 95% intervals.": drawn["has_interval"].any(),
            "An arrow is one cut short.": (drawn["is_cut_below"] | drawn["is_cut_above"]).any(),
            "A hollow mark has no interval.": not drawn["has_interval"].all(),
            "A square's hits are mostly from one source.": drawn["is_one_source"].any(),
        }
        return [sentence for sentence, is_so in has.items() if is_so]

    def layers(self, base: Any, channel: str, title: str, size: int = 36) -> Any:
        """`base` places the rows on the other channel."""
        alt, is_upright = altair(), channel == "y"

        def along(field: str) -> dict[str, Any]:
            axis = alt.Axis(tickCount=4, format="%" if self._estimate == "share" else alt.Undefined)
            # Panels share their x axis, which labels of different widths would push out of line.
            axis.minExtent = 36 if is_upright else alt.Undefined
            return {channel: (alt.Y if is_upright else alt.X)(f"{field}:Q", title=title, axis=axis)}

        rule = base.mark_rule(color=INK, aria=False).encode(
            **along("low"), **{f"{channel}2": "high:Q"}
        )
        arrows = [
            base.transform_filter(f"datum.is_cut_{side}")
            .mark_point(shape=f"triangle-{shape}", filled=True, color=INK, opacity=1, aria=False)
            .encode(**along(end))
            for side, end, shape in (
                ("below", "low", "down" if is_upright else "left"),
                ("above", "high", "up" if is_upright else "right"),
            )
        ]
        square = alt.when("datum.is_one_source").then(alt.value("square"))
        filled = alt.when("datum.has_interval").then(alt.value(INK))
        points = base.mark_point(stroke=INK, strokeWidth=1, opacity=1, size=size).encode(
            shape=square.otherwise(alt.value("circle")),
            fill=filled.otherwise(alt.value("white")),
            **along(self._estimate),
            **HOVER,
        )
        return alt.layer(rule, *arrows, points)
