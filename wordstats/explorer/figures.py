"""A chart as a part of a page, in which each mark shows its numbers and leads to its lines."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from wordstats.explorer.panel import Panel, Row
from wordstats.plots.saving import as_bytes

_SVG = "{http://www.w3.org/2000/svg}"


def linked(chart: Any, panel: Panel) -> str:
    rows = {row["about"]: row for row in _rows(chart.to_dict(validate=False))}
    root = etree.fromstring(as_bytes(chart, "svg"))
    # Vega leaves room for Arial, and a browser that lacks it may take a wider font.
    width, height = 1.15 * float(root.attrib["width"]), float(root.attrib["height"])
    root.set("viewBox", f"0 0 {width} {height}")
    # Beside the page's own type, Vega's 10 pixels would be small.
    root.attrib.update({"width": str(1.3 * width), "height": str(1.3 * height)})
    for mark in root.xpath("//*[@aria-label]"):
        if (row := rows.get(mark.get("aria-label"))) is not None:
            anchor = etree.Element(f"{_SVG}a", {"data-about": row["about"], "tabindex": "-1"})
            if address := panel.link(row, panel.estimate or "similarity"):
                anchor.set("href", address)
            mark.addprevious(anchor)
            anchor.append(mark)
    return str(etree.tostring(root, encoding="unicode"))


def _rows(part: Any) -> Iterator[Row]:
    if isinstance(part, dict) and isinstance(part.get("about"), str):
        yield {
            k: v.replace("\u2060", "") if isinstance(v, str) and k != "about" else v
            for k, v in part.items()
        }
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _rows(inner)
