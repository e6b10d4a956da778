"""The files in sql/, and how they are put together into a statement.

A file's opening comment declares the relations that it reads, and perhaps the one that it defines:

    -- defines: pmi_by_id
    -- reads: contingency

A relation that a file defines is written into each statement that reads it. So a statement needs
only the corpus's tables, never the views that some other release stored there.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

# A wheel has sql/ inside the package; a checkout has it beside.
_PACKAGE = Path(__file__).parent.parent
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@dataclass(frozen=True)
class Query:
    text: str
    reads: tuple[str, ...] = ()
    bindings: Mapping[str, "Query"] = field(default_factory=dict)

    def inputs(self) -> dict[str, "Query | None"]:
        """Each name that this reads, after all that the name's own definition reads."""
        found: dict[str, Query | None] = {}

        def visit(name: str) -> None:
            definition = None if name in self.bindings else definitions().get(name)
            for needed in definition.reads if definition else ():
                visit(needed)
            found.setdefault(name, definition)

        for name in self.reads:
            visit(name)
        return found

    def tables(self) -> set[str]:
        """The stored or lent relations that the whole statement reads."""
        own = {name for name, definition in self.inputs().items() if definition is None}
        return (own - self.bindings.keys()).union(*(q.tables() for q in self.bindings.values()))

    def written(self) -> str:
        named = {name: query.written() for name, query in self.bindings.items()}
        named |= {name: query.text for name, query in self.inputs().items() if query}
        return preceded(self.text, named)


def sql(name: str, /, **bindings: Query) -> Query:
    """A file, with some of the relations that it reads standing for other queries.

    This is how one formula serves the whole corpus, a batch and a group of documents alike. A
    binding holds in the file, in the relations that it reads, and in the bindings after it.
    """
    file = _file(name)
    query = Query(file.text, file.reads, bindings)
    if unread := bindings.keys() - query.inputs().keys():
        raise LookupError(f"sql/{name}.sql does not declare that it reads {sorted(unread)}.")
    return query


def rows_of(relation: str) -> Query:
    return Query(f"SELECT * FROM {quoted(relation)}", (relation,))


def preceded(text: str, named: Mapping[str, str]) -> str:
    if not named:
        return text
    ctes = ",\n\n".join(f"{name} AS NOT MATERIALIZED (\n{body}\n)" for name, body in named.items())
    return f"WITH {ctes}\n\nSELECT * FROM (\n{text}\n)"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def files_in(folder: str) -> dict[str, Query]:
    paths = sorted((SQL_FOLDER / folder).glob("*.sql"))
    return {path.stem: _file(f"{folder}/{path.stem}") for path in paths}


@cache
def definitions() -> dict[str, Query]:
    names = (path.relative_to(SQL_FOLDER).with_suffix("") for path in SQL_FOLDER.rglob("*.sql"))
    files = [_file(name.as_posix()) for name in names]
    return {name: file for file in files for name in _declared("defines", file.text)}


@cache
def _file(name: str) -> Query:
    text = (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8").strip()
    return Query(text, _declared("reads", text))


def _declared(word: str, text: str) -> tuple[str, ...]:
    return tuple(" ".join(re.findall(rf"^-- {word}: (.*)", text, re.MULTILINE)).split())
