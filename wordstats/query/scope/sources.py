"""A corpus's sources: the units that intervals and tests take as independent."""

from typing import Literal

from wordstats.arguments import LEAST_SOURCES
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, sql, table
from wordstats.db.store import Store
from wordstats.settings import Settings
from wordstats.syntax.columns import quoted

DOCUMENTS = "doc_id"
_USUAL_COLUMNS = ("author", "speaker")


def sources_of(store: Store) -> str | Literal[False]:
    def load() -> str | Literal[False]:
        with store.runner() as runner:
            return sources_in(runner, store.settings)

    return store.loaded("sources", load)


def sources_in(runner: Runner, settings: Settings) -> str | Literal[False]:
    """False if nothing can be compared: there is one document, or no count by document."""
    if not settings.has_counts or runner.count(table("documents")) < 2:
        return False
    if settings.across is not None:
        return settings.across
    columns = {name.lower(): name for name in runner.column_types(table("documents"))}
    for name in (columns[usual] for usual in _USUAL_COLUMNS if usual in columns):
        values = sql("queries/scope/source_column", column=Fragment(quoted(name)))
        if runner.row(values)["sources"] >= LEAST_SOURCES:
            return name
    return DOCUMENTS
