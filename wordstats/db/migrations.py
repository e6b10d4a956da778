"""From each released format to the next.

sql/migrations/N/ has a SELECT for each table that format N adds or changes, in terms of format
N - 1. A reader puts that SELECT in the table's place, and so needs no write. A writer stores it.
"""

from typing import Any

from wordstats.db import index
from wordstats.db.runner import INDEX_TABLES, Runner
from wordstats.db.statements import Query, files_in, sql, table
from wordstats.errors import CorpusFileError
from wordstats.settings import Settings

FORMAT_VERSION = 4
# The first format with an index, and with the punctuation among its layers.
INDEXED_FORMAT = 3
# The first whose index also names the common words beside each token.
NEIGHBOURS_FORMAT = 4
# The settings that a format brought, with the values that stand for how it was before.
_EARLIER_RULES: dict[int, dict[str, Any]] = {
    2: {
        "unicode_form": "NFC",
        "sentence_rule": "simple",
        "word_marks": False,
        "spaces": ("svd", "pmi_model"),
    },
}
# The internal relations that a format did away with.
_DROPPED = {4: ("mirrored_cells", "stored_cells", "ppmi_by_id")}


def earlier_rules(version: int) -> dict[str, Any]:
    return {k: v for n in _later(version) for k, v in _EARLIER_RULES.get(n, {}).items()}


def stand_ins(version: int, settings: Settings) -> dict[str, Query]:
    tables: dict[str, Query] = {}
    for number in _later(version):
        changed = files_in(f"migrations/{number}")
        tables |= {name: query.replacing(tables) for name, query in changed.items()}
    if version < INDEXED_FORMAT:
        unstored = index.tables_of(table("tokens_by_id"), settings)
        tables |= {name: query.replacing(tables) for name, query in unstored.items()}
    return tables


def migrate(runner: Runner, version: int) -> None:
    """The caller's transaction makes this atomic, builds the index, and stamps the new format."""
    for number in _later(version):
        changed = files_in(f"migrations/{number}")
        new = {name for name, query in changed.items() if name not in query.inputs}
        new.update(INDEX_TABLES if number == INDEXED_FORMAT else ())
        for name, is_table, comment in runner.run(sql("storage/relations")):
            # Under an earlier format, such a name may be the user's.
            if name in _DROPPED.get(number, ()) and (comment or "").startswith("Internal:"):
                runner.drop_stored(name, is_table)
            if name in new:
                raise CorpusFileError(
                    f"Format {number} needs the name {name}, which a table or view of yours has. "
                    f"Rename yours, as with `ALTER TABLE {name} RENAME TO my_{name}`."
                )
        for name, query in changed.items():
            runner.store(name, query)


def _later(version: int) -> range:
    return range(version + 1, FORMAT_VERSION + 1)
