"""Save a chart as a file that needs no network."""

import io
import unicodedata
from pathlib import Path
from typing import Any

from wordstats.corpus import explained
from wordstats.disk.paths import PathLike, resolved
from wordstats.display.writing import replacing
from wordstats.errors import SettingsError, import_extra, warn

_OPTIONS: dict[str, dict[str, object]] = {
    # A chart of 350 pixels is then about 9 cm of print.
    "png": {"ppi": 300, "scale_factor": 0.8},
    "svg": {},
    "html": {"inline": True, "embed_options": {"actions": False, "renderer": "svg"}},
}
_OWN_FILES: set[str] = set()


def protect(own_files: set[str]) -> None:
    """A chart can be restyled or combined with others, so it cannot carry its corpus along."""
    _OWN_FILES.update(own_files)


@explained
def save(chart: Any, path: PathLike) -> Path:
    """As PNG, SVG or HTML, by the suffix."""
    target = resolved(path)
    kind = target.suffix.lower().removeprefix(".")
    if kind not in _OPTIONS:
        raise SettingsError(f"A chart is saved as .png, .svg or .html, not as {target.name!r}.")
    converter = import_extra("vl_convert", "plots", "Saving a chart")
    with replacing(target, _OWN_FILES) as draft:
        draft.write_bytes(as_bytes(chart, kind))
    if kind == "png" and (lacking := _without_font(converter, chart.to_json(ensure_ascii=False))):
        warn(
            f"No installed font has {', '.join(lacking)}, so {target.name} shows boxes for them. "
            "Install the Noto fonts (Debian: fonts-noto-core and fonts-noto-cjk), or save as .svg."
        )
    return target


def as_bytes(chart: Any, kind: str) -> bytes:
    data = io.BytesIO() if kind == "png" else io.StringIO()
    chart.save(data, format=kind, **_OPTIONS[kind])
    content = data.getvalue()
    return content.encode() if isinstance(content, str) else content


def _without_font(converter: Any, text: str) -> list[str]:
    """A letter of each script that comes out just like a character that no font has."""

    def drawn(letter: str) -> bytes:
        page = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">'
        return bytes(
            converter.svg_to_png(
                f'{page}<text y="20" font-family="sans-serif">{letter}</text></svg>'
            )
        )

    letters = [
        c for c in sorted(set(text)) if not c.isascii() and unicodedata.category(c)[0] in "LS"
    ]
    by_script = {unicodedata.name(letter, "?").split()[0]: letter for letter in letters}
    return [letter for letter in by_script.values() if drawn(letter) == drawn("\U0010fffd")]
