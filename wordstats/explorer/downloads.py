"""A table or a chart as a file. Text stays text in a spreadsheet."""

import io
import re
from typing import Any
from urllib.parse import quote

import polars as pl

from wordstats.display.values import as_cell, write_csv
from wordstats.display.workbooks import as_excel
from wordstats.explorer.method import method, scope_in_words
from wordstats.explorer.state import State
from wordstats.explorer.table import Table

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "svg": "image/svg+xml",
    "png": "image/png",
}
# A chart is about 700 pixels wide, which at this scale is 17 cm of print.
_PRINT = {"ppi": 300, "scale_factor": 0.7}


def content(state: State, table: Table, kind: str) -> bytes:
    if kind in ("svg", "png"):
        assert table.chart is not None
        return _picture(_in_plain_words(state, table.chart.run(state.corpus)), kind)
    asked = table.whole or table.call.with_all_rows()
    if state.get("of") == "chart" and table.chart:
        asked = table.chart.behind_chart()
    elif state.get("of") == "lines":
        asked = table.extras.get("lines", asked)
    frame = table.saved(asked.run(state.corpus))
    if kind == "xlsx":
        question = {"Method": method(state, asked, frame), "Python": asked.program(state.corpus)}
        return as_excel(frame, question)
    return _as_csv(frame)


def disposition(state: State, panel: str, kind: str) -> str:
    """A name after the question."""
    about = [state.get(name) for name in ("name", "q", "other", "near", "category")]
    words = [panel, *about, *(state.described(side) for side in "fab")]
    name = "-".join(re.findall(r"\w+", " ".join(filter(None, words))))[:100]
    return f"attachment; filename=\"{panel}.{kind}\"; filename*=UTF-8''{quote(name)}.{kind}"


def _as_csv(frame: pl.DataFrame) -> bytes:
    text = io.StringIO()
    write_csv(frame, text)
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")


def _in_plain_words(state: State, chart: Any) -> Any:
    """A chart's subtitle has its conditions as SQL."""
    conditions = [where for side in (None, "a") if (where := state.where(side))]
    conditions += ["This corpus, against"]
    notes = [n for n in chart.title.subtitle if not any(as_cell(c)[:20] in n for c in conditions)]
    chart.title.subtitle = [*map(as_cell, scope_in_words(state)), *notes]
    return chart


def _picture(chart: Any, kind: str) -> bytes:
    if kind == "png":
        chart.save(data := io.BytesIO(), format="png", **_PRINT)
        return data.getvalue()
    chart.save(text := io.StringIO(), format="svg")
    return text.getvalue().encode()
