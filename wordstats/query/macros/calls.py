"""A call of a method as one line of SQL, where a macro gives the same rows."""

import inspect
from contextlib import suppress
from typing import Any

from wordstats.db.layout import COMMENTS
from wordstats.db.statements import Fragment, Query
from wordstats.db.store import Store
from wordstats.db.writing import literal
from wordstats.errors import QueryError

_NAMES = {"words": "query", "word": "query", "where": "among"}
_LACKS = {"keyness": "-- Python adds p_value, q_value and verdict, from shuffles of the sources.\n"}


def call(name: str, first: object, **others: object) -> str:
    given = [] if first is None else [literal(first)]
    given += [f"{key} := {literal(value)}" for key, value in others.items() if value is not None]
    return f"FROM {name}({', '.join(given)})"


def call_for(store: Store, name: str, arguments: inspect.BoundArguments) -> str | None:
    if not store.has_spans or name not in COMMENTS["macros"] or name == "estimate_pmi":
        return None
    first, *others = (each.split()[0] for each in COMMENTS["macros"][name]["parameters"].split(","))
    given = _chosen(arguments)
    if not (
        given.keys() <= {first, *others} and all(isinstance(v, str | int) for v in given.values())
    ):
        return None
    line = call(name, given.pop(first, None), **given)
    # A macro refuses what it cannot read as Python does.
    with suppress(QueryError), store.runner() as runner:
        runner.count(Query(name, "$line", values={"line": Fragment(line)}))
        return f"{_LACKS.get(name, '')}{line};\n"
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
