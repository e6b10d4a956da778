"""The expressions by which a macro's arguments reach its statement."""

import tomllib
from pathlib import Path
from string import Template

from wordstats.db.layout import COMMENTS
from wordstats.db.writing import literal
from wordstats.query.macros.questions import COLUMNS
from wordstats.query.reading.concordance import OWN_COLUMNS as LINE_COLUMNS
from wordstats.syntax.columns import OWN_COLUMNS, metadata_names, quoted

_TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_OF_SQL = ("among", "against", "across", "group_by")


def parameters_of(macro: str) -> list[str]:
    return [each.split()[0] for each in COMMENTS["macros"][macro]["parameters"].split(",")]


def expressions(macro: str, columns: list[str], sources: str) -> dict[str, str]:
    """`columns` are those of the documents, and `sources` is the default of `across`."""
    own = parameters_of(macro)
    names = {
        name: f"{name if name in own else 'NULL'}::VARCHAR"
        for name in ("query", "near", "width", "k", *_OF_SQL)
    }
    for name in _OF_SQL:
        spellings = [quoted(column) for column in columns]
        if name == "group_by":
            free = metadata_names(columns, COLUMNS.get(macro, ()))
            spellings = [f"{quoted(column)} AS {quoted(free[column])}" for column in columns]
        # As in Python, the bare name of a column needs no quotes.
        place = f"list_position({literal(columns)}, {names[name]})"
        names[f"{name}_sql"] = f"coalesce({literal(spellings)}[{place}], {names[name]})"
    names["sources"] = literal(sources)
    names["sources_sql"] = literal(quoted(sources) if sources in columns else sources)
    filled = {name: Template(text).substitute(names) for name, text in _TEMPLATES.items()}
    return filled | {"renamed": literal(_renaming(columns))}


def _renaming(columns: list[str]) -> str:
    """Of the metadata whose names a concordance has its own use for."""
    free = metadata_names([name for name in columns if name not in OWN_COLUMNS], LINE_COLUMNS)
    pairs = [f"{quoted(name)} AS {quoted(new)}" for name, new in free.items() if name != new]
    return f"RENAME ({', '.join(pairs)})" if pairs else ""
