"""Save a chart as a file that needs no network."""

from pathlib import Path
from typing import Any

from wordstats.errors import SettingsError, import_extra
from wordstats.paths import PathLike, resolved
from wordstats.workspace import drafts_for

_OPTIONS: dict[str, dict[str, object]] = {
    "png": {"scale_factor": 2},
    "svg": {},
    "html": {"inline": True, "embed_options": {"actions": False, "renderer": "svg"}},
}


def save(chart: Any, path: PathLike) -> Path:
    """As PNG, SVG or HTML, by the suffix."""
    target = resolved(path)
    kind = target.suffix.lower().removeprefix(".")
    if kind not in _OPTIONS:
        raise SettingsError(f"A chart is saved as .png, .svg or .html, not as {target.name!r}.")
    import_extra("vl_convert", "plots", "Saving a chart")
    with drafts_for(target) as (draft,):
        chart.save(draft, format=kind, **_OPTIONS[kind])
    return target
