"""From each released format to the next.

sql/migrations/N/ has a SELECT for each table that format N adds or changes, in terms of format
N - 1. A reader puts that SELECT in the table's place, and so needs no write. A writer stores it.
"""

from functools import cache
from typing import Any

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, files_in, sql
from wordstats.errors import CorpusFileError

FORMAT_VERSION = 2
# The settings that a format brought, with the values that stand for how it was before.
_EARLIER_RULES: dict[int, dict[str, Any]] = {
    2: {
        "unicode_form": "NFC",
        "sentence_rule": "simple",
        "word_marks": False,
        "spaces": ("svd", "pmi_model"),
    },
}


def earlier_rules(version: int) -> dict[str, Any]:
    return {name: value for n in _later(version) for name, value in _EARLIER_RULES[n].items()}


@cache
def stand_ins(version: int) -> dict[str, Query]:
    tables: dict[str, Query] = {}
    for number in _later(version):
        tables |= {
            name: sql(
                f"migrations/{number}/{name}", **{n: tables[n] for n in file.reads if n in tables}
            )
            for name, file in files_in(f"migrations/{number}").items()
        }
    return tables


def migrate(runner: Runner, version: int) -> None:
    """The caller's transaction makes this atomic, and stamps the new format."""
    for number in _later(version):
        taken = {name for name, *_ in runner.run(sql("storage/relations"))}
        for name, query in files_in(f"migrations/{number}").items():
            if name in taken and name not in query.reads:
                raise CorpusFileError(
                    f"Format {number} needs the name {name}, which a table or view of yours has. "
                    f"Rename yours, as with `ALTER TABLE {name} RENAME TO my_{name}`."
                )
            runner.store(name, query)


def create_tables(runner: Runner) -> None:
    """Those that came after format 1 are described once, by their migrations."""
    runner.run(sql("storage/schema"))
    for number in _later(1):
        for name, query in files_in(f"migrations/{number}").items():
            if not query.reads:
                runner.store(name, query)


def _later(version: int) -> range:
    return range(version + 1, FORMAT_VERSION + 1)
