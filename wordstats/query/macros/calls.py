"""A call of a method as one line of SQL, where a macro gives the same rows."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wordstats.db.statements import Fragment, Query
from wordstats.db.store import Store
from wordstats.db.writing import literal
from wordstats.errors import QueryError
from wordstats.query.macros.arguments import parameters_of
from wordstats.query.macros.questions import COLUMNS

_NAMES = {"words": "query", "word": "query", "where": "among"}


def call(name: str, first: object, **others: object) -> str:
    given = [] if first is None else [literal(first)]
    given += [f"{key} := {literal(value)}" for key, value in others.items() if value is not None]
    return f"FROM {name}({', '.join(given)})"


def call_for(
    store: Store, name: str, arguments: inspect.BoundArguments, method: Callable[..., Any]
) -> str | None:
    if not store.answers_in_sql or name not in (*COLUMNS, "concordance"):
        return None
    given, parameters = _chosen(arguments), parameters_of(name)
    if any(key not in parameters or not isinstance(v, str | int) for key, v in given.items()):
        return None
    expected = method(*arguments.args, **arguments.kwargs)
    line = call(name, given.pop(parameters[0], None), **given)
    # A macro refuses what it cannot read as Python does.
    with suppress(QueryError), store.runner() as runner:
        found = runner.frame(Query(name, "$line", values={"line": Fragment(line)}))
        if len(found) == len(expected) and set(found.columns) <= set(expected.columns):
            added = ", ".join(column for column in expected.columns if column not in found)
            return (f"-- Python adds {added}.\n" if added else "") + f"{line};\n"
    return None


def _chosen(arguments: inspect.BoundArguments) -> dict[str, Any]:
    """Those that are not the defaults, under the macros' names. A macro's k is by default all."""
    defaults = {name: each.default for name, each in arguments.signature.parameters.items()}
    given = {"k": defaults.get("k")} if "k" in defaults else {}
    for name, value in arguments.arguments.items():
        is_one = isinstance(value, list | tuple) and len(value) == 1
        if name == "k" or not (type(value) is type(defaults[name]) and value == defaults[name]):
            given[_NAMES.get(name, name)] = value[0] if is_one else value
    return {name: given[name] for name in sorted(given, key="k".__eq__) if given[name] is not None}
