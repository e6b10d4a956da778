"""Estimates with their intervals: one under the other, or along a number or a date."""

from typing import Any

import polars as pl

from wordstats.arguments import as_list
from wordstats.display import presenter, steps
from wordstats.display.table import Table
from wordstats.display.values import as_cell
from wordstats.errors import QueryError
from wordstats.plots.marks import (
    GREY,
    HOVER,
    INK,
    PALE,
    WIDTH,
    Estimates,
    altair,
    captioned,
    chart,
    described,
    label,
)

_AXES = {
    "per_million": "per million tokens",
    "pmi": "PMI",
    "log_ratio": "log ratio (1 is twice as common)",
}
MOST_ROWS = 200
_MOST_PANELS, _MANY_POINTS = 24, 60


def listed(table: Table, rows: pl.DataFrame, names: pl.Series, *notes: str) -> Any:
    estimate, alt = presenter.ESTIMATES[table.account.method], altair()
    if not 0 < len(rows) <= MOST_ROWS:
        cause = f"A chart shows 1 to {MOST_ROWS} rows, and there are {len(rows):,}."
        raise QueryError(cause, "Choose other words or groups.")
    shown = Estimates(described(rows, estimate, names), estimate)
    base = chart(shown.rows, width=WIDTH - 70, height=alt.Step(14))
    y = alt.Y("name:N", sort=_in_order(), title=None).axis(
        ticks=False, domain=False, labelLimit=150
    )
    drawn = _zero(base, "x") + shown.layers(base.encode(y=y), "x", _axis_title(table))
    return captioned(drawn, table, *shown.legend, *notes)


def by_group(table: Table, key: str, *notes: str, title: str | None = None) -> Any:
    """For a table whose second column is its one group. Each value of `key` gets a panel."""
    group_by, rows = table.account.arguments["group_by"], table.frame
    rows = rows.rename({rows.columns[1]: "group"})
    # A topic's name is long, and its first few words tell it from the others.
    short = pl.col(key).str.extract("^((?:[^,]*,?){0,4})").str.strip_suffix(",")
    rows = rows.with_columns(panel=short if key == "label" else pl.col(key))
    groups = [as_cell(value) or "(none)" for value in steps.spelt_out(rows["group"], group_by)]
    is_one = rows["panel"].n_unique() == 1
    names = pl.Series(groups if is_one else map("{}, {}".format, rows["panel"], groups))
    if not (rows["group"].dtype.is_numeric() or steps.is_date(rows["group"])):
        return listed(table, rows, names, *notes)
    if (panels := rows["panel"].n_unique()) > _MOST_PANELS:
        raise QueryError(
            f"A chart shows {_MOST_PANELS} panels, and not {panels:,}.", "Choose fewer."
        )
    estimate = presenter.ESTIMATES[table.account.method]
    rows = described(rows, estimate, names)
    if rows["group"].has_nulls():
        notes += ("Documents that lack the value are not drawn.",)
    stops = steps.stops_of(rows["group"], group_by)
    start, stop = pl.col("group"), pl.col("group") if stops is None else pl.lit(stops)
    if steps.is_date(rows["group"]):
        start, stop = start.cast(pl.Datetime), stop.cast(pl.Datetime)
    rows = rows.with_columns(stop=stop, middle=start + (stop - start) / 2).drop_nulls("group")
    shown = Estimates(rows, estimate)
    drawn = _along(shown, estimate, _axis_title(table), panels, is_spanned=stops is not None)
    if not is_one:
        alt = altair()
        facet = alt.Facet("panel:N", title=None, sort=_in_order()).header(
            labelFontWeight="bold", labelPadding=2
        )
        drawn = drawn.facet(facet, columns=1 if panels < 4 else 2, spacing=8)
        drawn = drawn.resolve_scale(y="independent" if title else "shared")
    spans = ["A bar spans its period."] if stops is not None else []
    return captioned(drawn, table, *spans, *shown.legend, *notes, title=title)


def _along(shown: Estimates, estimate: str, title: str, panels: int, is_spanned: bool) -> Any:
    alt, is_date = altair(), steps.is_date(shown.rows["group"])
    height = {1: 170, 2: 100}.get(panels, 70)
    base = chart(shown.rows, width=WIDTH if panels < 4 else WIDTH / 2 - 15, height=height)

    def x(field: str) -> Any:
        if is_date:
            return alt.X(f"{field}:T", title=None).scale(type="utc").axis(tickCount=4, grid=False)
        axis = alt.Axis(
            format="~f",
            tickCount=5 if panels < 4 else 3,
            grid=False,
            tickMinStep=_least_step(shown),
        )
        return alt.X(f"{field}:Q", title=None, axis=axis).scale(zero=False, nice=False, padding=5)

    title = title.removesuffix(" tokens" if panels > 1 else "")
    y = alt.Y(f"{estimate}:Q", title=title)
    if is_spanned:
        behind = base.mark_rule(color=INK, strokeWidth=2, aria=False).encode(
            x("group"), y, x2="stop:Q"
        )
    else:
        behind = base.mark_line(color=GREY, strokeWidth=1, aria=False).encode(x("group"), y)
    size = 12 if shown.rows["group"].n_unique() > _MANY_POINTS or panels > 3 else 30
    return behind + shown.layers(base.encode(x("middle")), "y", title, size)


def _in_order() -> Any:
    return altair().EncodingSortField("order", "min")


def _axis_title(table: Table) -> str:
    estimate, given = presenter.ESTIMATES[table.account.method], table.account.arguments
    if estimate != "score" or isinstance(given["positive"], dict):
        return _AXES.get(estimate, estimate)
    ends = (given["negative"] or "average", given["positive"])
    return " to ".join(label(as_list(words)[0]) for words in ends)


def _least_step(shown: Estimates) -> Any:
    return 1 if shown.rows["group"].dtype.is_integer() else altair().Undefined


def _zero(base: Any, channel: str) -> Any:
    line = base.transform_aggregate(rows="count()").mark_rule(color=GREY, aria=False)
    return line.encode(**{channel: altair().datum(0)})


def periods(table: Table) -> Any:
    alt, rows = altair(), table.frame
    rows = rows.with_columns(steps.lasts_of(rows["last"], table.account.arguments["by"]))
    spans = pl.format("{} to {}", "first", "last")
    starts = pl.format("; starts between {} and {}", "low", "high").fill_null("")
    rows = rows.with_columns(
        name=spans,
        marking=pl.col("words").list.head(6).list.join(", "),
        about=pl.format("{}: {} documents{}", spans, "documents", starts),
    )
    kind = "T" if steps.is_date(rows["first"]) else "Q"
    scale = alt.Scale(type="utc") if kind == "T" else alt.Scale(zero=False, nice=False)
    axis = alt.Axis(tickCount=5, grid=False, format=alt.Undefined if kind == "T" else "~f")
    y = alt.Y("name:N", sort=None, title=None).axis(ticks=False, domain=False)
    base = chart(rows, width=WIDTH - 30, height=alt.Step(36)).encode(y)

    def between(start: str, stop: str) -> dict[str, Any]:
        return {
            "x": alt.X(f"{start}:{kind}", title=None, scale=scale, axis=axis),
            "x2": f"{stop}:{kind}",
        }

    bars = base.mark_bar(color=PALE, stroke=INK, height=10, yOffset=6)
    limits = base.mark_rule(color=INK, strokeWidth=2, yOffset=6, aria=False)
    words = base.mark_text(align="left", x=2, dy=-8, fontSize=10, limit=WIDTH - 30, aria=False)
    drawn = bars.encode(**between("first", "last"), **HOVER) + limits.encode(
        **between("low", "high")
    )
    notes = "Above each period are the words that mark it. A line is the 95% interval of its start."
    return captioned(drawn + words.encode(text="marking:N"), table, notes)
