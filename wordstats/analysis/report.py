"""HTML for people: the report page, and a corpus's summary in a notebook."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from wordstats import words
from wordstats.analysis.collocates import collocates
from wordstats.analysis.concordance import concordance
from wordstats.analysis.frequency import frequency
from wordstats.analysis.overview import as_text, info
from wordstats.display import as_cell
from wordstats.errors import SettingsError, UnknownWordError
from wordstats.paths import PathLike, resolved
from wordstats.selection import GroupBy
from wordstats.spaces.neighbours import most_similar
from wordstats.spaces.space import best_space
from wordstats.store import Store
from wordstats.workspace import drafts_for

_ROWS = 12
_LINES_A_COLLOCATE = 3
_METADATA_SHOWN = 3

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("wordstats.analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = as_cell


def notebook_summary(store: Store) -> str:
    sizes = None if store.is_closed else info(store)
    return _TEMPLATES.get_template("notebook.html").render(heading=as_text(store), info=sizes)


def write_report(store: Store, listed: words.Words, path: PathLike, group_by: GroupBy) -> Path:
    target = resolved(path)
    if target.suffix.lower() not in (".html", ".htm") or target == store.path:
        raise SettingsError(f"A report is an HTML page: name it .html, not {target.name!r}.")
    chosen = dict.fromkeys(words.kept(store, word) for word in words.as_list(listed))
    page = _TEMPLATES.get_template("report.html").render(
        name=store.path.name if store.path else "A corpus in memory",
        info=info(store),
        sections=[_section(store, entry, group_by) for entry in chosen],
        space=best_space(store),
        version=version("wordstats"),
    )
    with drafts_for(target) as (draft,):
        draft.write_text(page, encoding="utf-8")
    return target


def _section(store: Store, entry: words.Entry, group_by: GroupBy) -> dict[str, Any]:
    company = collocates(store, entry.word, _ROWS, "log_dice", None, None, None).to_dicts()
    for row in company:
        row["lines"] = _lines(store, entry.word, row["context"], _LINES_A_COLLOCATE)
    try:
        neighbours, note = most_similar(store, entry.word, _ROWS, best_space(store)).to_dicts(), ""
    except UnknownWordError as error:
        neighbours, note = [], str(error)
    groups = frequency(store, entry.word, group_by, None) if group_by else pl.DataFrame()
    return {
        "entry": entry,
        "per_million": frequency(store, entry.word, None, None)["per_million"][0],
        "group_names": groups.columns[1:-3],
        "groups": [
            {"labels": row[1:-3], "count": row[-3], "rate": row[-2]} for row in groups.rows()
        ],
        "collocates": company,
        "neighbours": neighbours,
        "neighbours_note": note,
        "lines": _lines(store, entry.word, None, _ROWS),
    }


def _lines(store: Store, word: str, near: str | None, k: int) -> list[dict[str, Any]]:
    if not store.settings.keep_text:
        return []
    lines = concordance(store, word, near, None, k, width=9)
    about = lines.columns[6 if near else 4 : lines.columns.index("source_path")][:_METADATA_SHOWN]
    return [
        {**line, "about": [line[name] for name in about if line[name] is not None]}
        for line in lines.to_dicts()
    ]
