"""HTML for people: the report page, and a corpus's summary in a notebook."""

from contextlib import suppress
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from wordstats.arguments import Across, GroupBy, Words
from wordstats.corpus import Corpus
from wordstats.disk.paths import PathLike, resolved
from wordstats.display import presenter
from wordstats.display.table import table_of
from wordstats.display.values import as_cell
from wordstats.display.writing import replacing
from wordstats.errors import SettingsError, UnknownWordError

_ROWS = 12
_ROWS_A_RELATION = 5
_LINES_A_COLLOCATE = 3
_METADATA_SHOWN = 3

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("wordstats.plots"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"cell": as_cell, "source": presenter.source_name}


def notebook_summary(corpus: Corpus) -> str:
    sizes = None if corpus.closed else corpus.contents.sizes
    return _TEMPLATES.get_template("notebook.html").render(heading=repr(corpus), info=sizes)


def write_report(
    corpus: Corpus, listed: Words, path: PathLike, group_by: GroupBy, across: Across
) -> Path:
    target = resolved(path)
    if target.suffix.lower() not in (".html", ".htm") or target == corpus.path:
        raise SettingsError(f"A report is an HTML page: name it .html, not {target.name!r}.")
    chosen = corpus.lookup(listed).to_dicts()
    page = _TEMPLATES.get_template("report.html").render(
        name=corpus.path.name if corpus.path else "A corpus in memory",
        info=corpus.contents.sizes,
        sections=[_section(corpus, entry, group_by, across) for entry in chosen],
        sources=bool(corpus.contents.across) and across is not False,
        space=corpus.contents.best_space,
        version=version("wordstats"),
    )
    with replacing(target, corpus.contents.own_files) as draft:
        draft.write_text(page, encoding="utf-8")
    return target


def _section(
    corpus: Corpus, entry: dict[str, Any], group_by: GroupBy, across: Across
) -> dict[str, Any]:
    word = entry["word"]
    notes = []

    def asked(method: str, *args: Any, **kwargs: Any) -> pl.DataFrame:
        table = table_of(corpus, method, args, kwargs)
        notes.append(table.note)
        return presenter.marked(table.frame)

    company = asked("collocates", word, _ROWS, across=across).to_dicts()
    for row in company:
        row["lines"] = _lines(corpus, word, row["context"], _LINES_A_COLLOCATE)
    try:
        neighbours, note = asked("most_similar", word, _ROWS).to_dicts(), ""
    except UnknownWordError as error:
        neighbours, note = [], error.cause
    groups = (
        asked("frequency", word, group_by, across=across)
        if group_by
        else pl.DataFrame({"word": [], "frequency": []})
    )
    names = groups.columns[1 : groups.columns.index("frequency")]
    sketch = []
    if corpus.settings.has_text and "relation" in corpus.contents.attributes:
        # A word of a document that was not parsed has no sketch.
        with suppress(UnknownWordError):
            sketch = asked("sketch", entry["lemma"], k=_ROWS_A_RELATION, across=across).to_dicts()
    return {
        "entry": entry,
        "overall": corpus.frequency(word, across=across).to_dicts()[0],
        "group_names": names,
        "groups": [{**row, "labels": [row[name] for name in names]} for row in groups.to_dicts()],
        "collocates": company,
        "sketch": [
            (name, list(rows)) for name, rows in groupby(sketch, lambda row: row["relation"])
        ],
        "notes": notes,
        "neighbours": neighbours,
        "neighbours_note": note,
        "lines": _lines(corpus, word, None, _ROWS),
    }


def _lines(corpus: Corpus, word: str, near: str | None, k: int) -> list[dict[str, Any]]:
    if not corpus.settings.has_text:
        return []
    lines = corpus.concordance(word, near, k=k, width=9, order="random")
    about = lines.columns[6 : lines.columns.index("source_path")][:_METADATA_SHOWN]
    return [
        {**line, "about": [line[name] for name in about if line[name] is not None]}
        for line in lines.to_dicts()
    ]
