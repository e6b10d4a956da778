"""Text is put in order letter by letter, so '999' >= '1900'. No condition may rest on that."""

import re

from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, sql, table
from wordstats.errors import QueryError, listing
from wordstats.syntax.columns import quoted

_VALUE = r"(?:CAST\(|DATE |TIMESTAMP )?'?(\d{4}-\d\d[^']*(?=')|-?\d+(?:\.\d+)?(?![\w.]))'?"


def check_text_order(runner: Runner, expressions: str) -> None:
    if not re.search("(?i)[<>]|between", expressions):
        return
    texts = (n for n, kind in runner.column_types(table("documents")).items() if kind == "VARCHAR")
    for name in texts:
        column = rf"(?:{re.escape(quoted(name))}|{re.escape(name)})"
        compared = (
            rf"(?i)(?<![\w']){column}\s*(?:[<>]=?|(?:NOT )?BETWEEN)\s*{_VALUE}"
            rf"|(?<![\w.]){_VALUE}\s*[<>]=?\s*{column}(?![\w:(\[])"
        )
        for found in re.finditer(compared, expressions):
            value = found[1] or found[2]
            is_date = bool(re.match(r"\d{4}-", value))
            shape = r"\d{4}(-\d\d.*)?" if is_date else re.sub(r"\d", r"\\d", re.escape(value))
            misfits = sql("queries/scope/misfits", column=Fragment(quoted(name)), shape=shape)
            if odd := runner.frame(misfits)["misfit"].to_list():
                raise QueryError(
                    f"The column {name!r} is text, so it cannot be compared with {value} as a "
                    f"{'date' if is_date else 'number'}. It has {listing(odd)}.",
                    "Correct those values with {set_metadata()}, or compare "
                    + ("try_cast(it AS DATE)." if is_date else "try_cast(it AS DOUBLE)."),
                )
