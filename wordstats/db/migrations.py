"""From each released format to the next.

sql/migrations/N_table.sql is a SELECT for a table that format N adds or changes, in terms of format
N - 1. A reader puts that SELECT in the table's place, and so needs no write. A writer stores it.
"""

from dataclasses import replace

from wordstats.db import index, layout
from wordstats.db.runner import INDEX_TABLES, Runner
from wordstats.db.statements import Query, definitions, files_in, sql, table
from wordstats.errors import CorpusFileError
from wordstats.settings import Settings
from wordstats.syntax.columns import quoted

FORMAT_VERSION = 5
# The first format with an index, and with the punctuation among its layers.
INDEXED_FORMAT = 3
# The first whose index also names the common words beside each token.
NEIGHBOURS_FORMAT = 4
# The first with macros, tokens' places, the schema `internal`, and `vectors` as the best space.
SQL_FORMAT = 5
# Format 1 had no rows for these in its table of settings.
RULES_OF_FORMAT_1 = {
    "unicode_form": "NFC",
    "sentence_rule": "simple",
    "word_marks": "false",
    "spaces": '["svd", "pmi_model"]',
}
# An upgrade leaves this table empty, and then fills it with each token's place.
_REFILLED = "segment_texts"


class CutAsWritten(Settings):
    """Those of an older file, in which a clause of Chinese is one token, and a divided word two. A
    question cuts stored text again to find its tokens, so it must cut at the same places."""

    cuts_as_written = True


class CutAtWordMarks(CutAsWritten):
    """Those of an older file in which `col·legi` is two tokens as well."""

    cuts_at_word_marks = True


def stand_ins(version: int, settings: Settings, database: str) -> dict[str, Query]:
    tables = dict(layout.INTERNAL)
    if version < SQL_FORMAT:
        # By its full name, since the view that is lent to the user's SQL hides the table.
        tables = {"vectors": table(f"{quoted(database)}.main.vectors")}
    for number in _later(version):
        tables |= {name: query.replacing(tables) for name, query in _changed(number).items()}
    if version < INDEXED_FORMAT:
        unstored = index.tables_of(table("tokens_by_id"), settings)
        tables |= {name: query.replacing(tables) for name, query in unstored.items()}
    return tables


def migrate(current: Runner, version: int) -> None:
    """The caller's transaction makes this atomic, builds the index, and stamps the new format."""
    for number in _later(version):
        runner = current if number > SQL_FORMAT else Runner(current.connection, stand_ins={})
        changed = _changed(number)
        new = {name for name, query in changed.items() if name not in query.inputs}
        new.update(INDEX_TABLES if number == INDEXED_FORMAT else ())
        for name in new.intersection(name for name, *_ in runner.run(sql("storage/relations"))):
            raise CorpusFileError(
                f"Format {number} needs the name {name}, which a table or view of yours has. "
                f"Rename yours, as with `ALTER TABLE {name} RENAME TO my_{name}`."
            )
        for name, query in changed.items():
            if name != _REFILLED:
                runner.store(name, query)
        if number == SQL_FORMAT:
            runner.drop_stored("vectors")
            _move_internal_tables(runner, current)


def check_name(database: str) -> None:
    if database.lower() == "internal":
        raise CorpusFileError(
            "DuckDB cannot tell a file named internal from the schema of that name in it.",
            "Give the file another name.",
        )


def _move_internal_tables(old: Runner, new: Runner) -> None:
    check_name(old.row(sql("storage/file_path"))["database_name"])
    for place, name, kind, *_ in old.run(sql("storage/definitions")):
        if place == "internal" or (kind == "macro" and name.lower() in layout.COMMENTS["macros"]):
            raise CorpusFileError(
                f"Format {SQL_FORMAT} needs the name of your {place}.{name}. Make yours again "
                "under another name, outside the schema internal."
            )
    old.run(sql("storage/schema"))
    # The index is of use only in its order.
    new.configure(preserve_insertion_order=True)
    for name, is_table, comment in old.run(sql("storage/relations")):
        is_ours = is_table and name in layout.INTERNAL.keys() - {*definitions(), "word_families"}
        if is_ours and name != _REFILLED:
            new.store(name, table(f"main.{name}"))
        if is_ours or (comment or "").startswith(layout.INTERNAL_MARK):
            old.drop_stored(name, is_table)
    new.configure(preserve_insertion_order=False)


def _changed(number: int) -> dict[str, Query]:
    """A migration reads stored tables, even where a later format made a view of that name."""
    files = (
        query for name, query in files_in("migrations").items() if name.startswith(f"{number}_")
    )
    return {
        query.name: replace(query, inputs={name: table(name) for name in query.inputs})
        for query in files
    }


def _later(version: int) -> range:
    return range(version + 1, FORMAT_VERSION + 1)
