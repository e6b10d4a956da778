"""HTML for people: the report page, and a corpus's summary in a notebook."""

from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from wordstats.corpus import Corpus
from wordstats.db.selection import GroupBy
from wordstats.errors import SettingsError, UnknownWordError
from wordstats.paths import PathLike, resolved
from wordstats.query import layers, words
from wordstats.query.export import own_files
from wordstats.query.space import best_space
from wordstats.ui import backing
from wordstats.ui.display import as_cell
from wordstats.ui.writing import replacing

_ROWS = 12
_ROWS_A_RELATION = 5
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


def write_report(
    corpus: Corpus, listed: words.Words, path: PathLike, group_by: GroupBy, across: str | None
) -> Path:
    store, target = corpus._store, resolved(path)
    if target.suffix.lower() not in (".html", ".htm") or target == store.path:
        raise SettingsError(f"A report is an HTML page: name it .html, not {target.name!r}.")
    chosen = dict.fromkeys(words.kept(store, word) for word in words.as_list(listed))
    sources = "documents" if across is None else str(across)
    across = backing.default_across(corpus) if across is None else across
    page = _TEMPLATES.get_template("report.html").render(
        name=store.path.name if store.path else "A corpus in memory",
        info=corpus.info(),
        sections=[_section(corpus, entry, group_by, across) for entry in chosen],
        sources=across and sources,
        dominant=backing.DOMINANT_SHARE,
        space=best_space(store),
        version=version("wordstats"),
    )
    with replacing(target, own_files(store)) as draft:
        draft.write_text(page, encoding="utf-8")
    return target


def _section(
    corpus: Corpus, entry: words.Entry, group_by: GroupBy, across: str | None
) -> dict[str, Any]:
    store, word = corpus._store, entry.word
    company = corpus.collocates(word, _ROWS, across=across).to_dicts()
    for row in company:
        row["lines"] = _lines(corpus, word, row["context"], _LINES_A_COLLOCATE)
    try:
        neighbours, note = corpus.most_similar(word, _ROWS, best_space(store)).to_dicts(), ""
    except UnknownWordError as error:
        neighbours, note = [], str(error)
    groups = (
        corpus.frequency(word, group_by, across=across)
        if group_by
        else pl.DataFrame({"word": [], "frequency": []})
    )
    names = groups.columns[1 : groups.columns.index("frequency")]
    sketch = []
    if corpus.settings.keep_text and layers.present(store)["relation"]:
        lemma = word if corpus.settings.unit == "lemma" else words.lemmas(store, [word]).get(word)
        sketch = corpus.sketch(lemma, k=_ROWS_A_RELATION, across=across).to_dicts() if lemma else []
    return {
        "entry": entry,
        "overall": corpus.frequency(word, across=across).to_dicts()[0],
        "group_names": names,
        "groups": [{**row, "labels": [row[name] for name in names]} for row in groups.to_dicts()],
        "collocates": company,
        "sketch": [
            (name, list(rows)) for name, rows in groupby(sketch, lambda row: row["relation"])
        ],
        "neighbours": neighbours,
        "neighbours_note": note,
        "lines": _lines(corpus, word, None, _ROWS),
    }


def _lines(corpus: Corpus, word: str, near: str | None, k: int) -> list[dict[str, Any]]:
    if not corpus.settings.keep_text:
        return []
    lines = corpus.concordance(word, near, k=k, width=9, order="random")
    about = lines.columns[6 if near else 4 : lines.columns.index("source_path")][:_METADATA_SHOWN]
    return [
        {**line, "about": [line[name] for name in about if line[name] is not None]}
        for line in lines.to_dicts()
    ]
