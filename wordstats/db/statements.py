"""The files in sql/, as handles on the relations that they give.

A file's opening comment declares its inputs:

    -- reads: vocabulary        a stored table, or the relation that another file defines
    -- given: hits              a handle that the caller must pass
    -- defines: pmi_by_id       lets other files read this one by its name

A defined relation is written into each statement that reads it. So a statement needs only the
corpus's tables, never the views that some other release stored there.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

# A wheel has sql/ inside the package; a checkout has it beside.
_PACKAGE = Path(__file__).parent.parent
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


class Fragment(str):
    """A value that is SQL: made from a parsed expression or quoted names, never from raw text."""


@dataclass(frozen=True, eq=False)
class Query:
    """A handle on a relation: a SELECT with its inputs and values, or without `text` a table."""

    name: str
    text: str | None = None
    inputs: Mapping[str, "Query"] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)
    origin: "Query | None" = None  # what filled a temporary table

    def steps(self) -> Iterator["Query"]:
        """All that this reads, each after its own inputs; and then this."""
        for query in self.inputs.values():
            yield from query.steps()
        yield self

    def tables(self) -> set[str]:
        return {query.name for query in self.steps() if query.text is None}

    def replacing(self, tables: Mapping[str, "Query"]) -> "Query":
        """With other relations in the place of some stored tables."""
        if self.origin is not None:
            return self
        if self.text is None:
            return tables.get(self.name, self)
        return replace(self, inputs={n: q.replacing(tables) for n, q in self.inputs.items()})


class File(NamedTuple):
    name: str
    text: str
    reads: tuple[str, ...]
    given: tuple[str, ...]


def sql(path: str, /, **arguments: Any) -> Query:
    """A file, with a handle for each relation that it is given and a value for each $parameter.

    A handle can also take the place of a relation that the file reads, itself or through those
    that other files define. So one formula serves the whole corpus, a batch and a group alike.
    """
    used: set[str] = set()

    def resolved(file: File) -> Query:
        parameters = _parameters(file.text)
        if missing := {*file.given, *parameters} - arguments.keys():
            raise LookupError(f"sql/{path}.sql needs {sorted(missing)}.")
        names = (*file.reads, *file.given)
        used.update(names, parameters)
        inputs = {name: relation(name) for name in names}
        return Query(file.name, file.text, inputs, {name: arguments[name] for name in parameters})

    def relation(name: str) -> Query:
        if isinstance(arguments.get(name), Query):
            return arguments[name]  # type: ignore[no-any-return]
        return resolved(definitions()[name]) if name in definitions() else table(name)

    query = resolved(sql_file(path))
    if unused := arguments.keys() - used:
        raise LookupError(f"sql/{path}.sql has no use for {sorted(unused)}.")
    return query


def table(name: str) -> Query:
    return Query(name)


def defined(name: str, /, **arguments: Any) -> Query:
    """The relation that some file defines."""
    return sql(_defining_paths()[name], **arguments)


def union(name: str, parts: list[Query], by_name: bool = False) -> Query:
    """The rows of several relations."""
    if len(parts) == 1:
        return parts[0]
    inputs = {f"part_{number}": part for number, part in enumerate(parts, 1)}
    between = "\nUNION ALL BY NAME\n" if by_name else "\nUNION ALL\n"
    return Query(name, between.join(f"SELECT * FROM {part}" for part in inputs), inputs)


def files_in(folder: str) -> dict[str, Query]:
    paths = sorted((SQL_FOLDER / folder).glob("*.sql"))
    return {path.stem: sql(f"{folder}/{path.stem}") for path in paths}


@cache
def definitions() -> dict[str, File]:
    return {name: sql_file(path) for name, path in _defining_paths().items()}


@cache
def sql_file(path: str) -> File:
    text = (SQL_FOLDER / f"{path}.sql").read_text(encoding="utf-8").strip()
    name = Path(path).name.lstrip("0123456789_")
    return File(name, text, _declared("reads", text), _declared("given", text))


@cache
def _defining_paths() -> dict[str, str]:
    paths = (
        p.relative_to(SQL_FOLDER).with_suffix("").as_posix() for p in SQL_FOLDER.rglob("*.sql")
    )
    return {name: path for path in paths for name in _declared("defines", sql_file(path).text)}


@cache
def _parameters(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, re.findall(r"--.*|\$(\w+)", text))))


def _declared(word: str, text: str) -> tuple[str, ...]:
    return tuple(" ".join(re.findall(rf"^-- {word}: (.*)", text, re.MULTILINE)).split())
