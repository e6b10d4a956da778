"""HTML for people: the report page, and a corpus's summary in a notebook."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from wordstats.corpus import Corpus
from wordstats.db.selection import GroupBy
from wordstats.errors import SettingsError, UnknownWordError
from wordstats.paths import PathLike, resolved
from wordstats.query import words
from wordstats.query.export import own_files
from wordstats.query.space import best_space
from wordstats.ui.display import as_cell
from wordstats.ui.writing import replacing

_ROWS = 12
_LINES_A_COLLOCATE = 3
_METADATA_SHOWN = 3

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("wordstats.ui"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = as_cell


def notebook_summary(corpus: Corpus) -> str:
    sizes = None if corpus._store.connections.closed_because else corpus.info()
    return _TEMPLATES.get_template("notebook.html").render(heading=repr(corpus), info=sizes)


def write_report(corpus: Corpus, listed: words.Words, path: PathLike, group_by: GroupBy) -> Path:
    store, target = corpus._store, resolved(path)
    if target.suffix.lower() not in (".html", ".htm") or target == store.path:
        raise SettingsError(f"A report is an HTML page: name it .html, not {target.name!r}.")
    chosen = dict.fromkeys(words.kept(store, word) for word in words.as_list(listed))
    page = _TEMPLATES.get_template("report.html").render(
        name=store.path.name if store.path else "A corpus in memory",
        info=corpus.info(),
        sections=[_section(corpus, entry, group_by) for entry in chosen],
        space=best_space(store),
        version=version("wordstats"),
    )
    with replacing(target, own_files(store)) as draft:
        draft.write_text(page, encoding="utf-8")
    return target


def _section(corpus: Corpus, entry: words.Entry, group_by: GroupBy) -> dict[str, Any]:
    company = corpus.collocates(entry.word, _ROWS).to_dicts()
    for row in company:
        row["lines"] = _lines(corpus, entry.word, row["context"], _LINES_A_COLLOCATE)
    try:
        neighbours = corpus.most_similar(entry.word, _ROWS, best_space(corpus._store)).to_dicts()
        note = ""
    except UnknownWordError as error:
        neighbours, note = [], str(error)
    groups = corpus.frequency(entry.word, group_by) if group_by else pl.DataFrame()
    return {
        "entry": entry,
        "per_million": corpus.frequency(entry.word)["per_million"][0],
        "group_names": groups.columns[1:-3],
        "groups": [
            {"labels": row[1:-3], "count": row[-3], "rate": row[-2]} for row in groups.rows()
        ],
        "collocates": company,
        "neighbours": neighbours,
        "neighbours_note": note,
        "lines": _lines(corpus, entry.word, None, _ROWS),
    }


def _lines(corpus: Corpus, word: str, near: str | None, k: int) -> list[dict[str, Any]]:
    if not corpus.settings.keep_text:
        return []
    lines = corpus.concordance(word, near, k=k, width=9)
    about = lines.columns[6 if near else 4 : lines.columns.index("source_path")][:_METADATA_SHOWN]
    return [
        {**line, "about": [line[name] for name in about if line[name] is not None]}
        for line in lines.to_dicts()
    ]
