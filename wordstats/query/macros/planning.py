"""What a macro has in place of a runner and a scope: its arguments come only when it is called."""

from dataclasses import dataclass
from typing import cast

from wordstats.arguments import Scope
from wordstats.db import layout
from wordstats.db.runner import Runner, without_text
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.store import Store
from wordstats.query.question import Question
from wordstats.query.scope.selection import Selection, documents_where, size_of
from wordstats.settings import VECTOR_TABLES, Settings

PUBLIC = ("documents", "vocabulary", "pmi_model_signs", *VECTOR_TABLES.values())
# In full, so that no table of the caller's own statement is taken for one of these.
STORED = layout.INTERNAL | {name: table(f"main.{name}") for name in PUBLIC}

WITHOUT_TEXT = without_text().cause


@dataclass(frozen=True)
class Facts:
    """All that a corpus's macros depend on, but for its columns."""

    settings: Settings
    has_hyphens: bool
    is_parsed: bool
    min_pair_count: int


def argument(name: str) -> Fragment:
    """The place of one of those in arguments.toml."""
    return Fragment(f"\0{name}\0")


class _Planner(Runner):
    """It runs nothing. What a method would keep in a table becomes a step of the one statement."""

    def __init__(self) -> None:
        self.stand_ins = STORED

    def keep(self, query: Query, empty: bool = False) -> Query:
        return Query(query.name, origin=query.origin or query.replacing(STORED))


keep = _Planner().keep


def scoped(
    is_whole: bool, has_sources: bool, is_grouped: bool = False, sides: int = 1
) -> tuple[Question, Query]:
    """The question that a macro's arguments make, and notes on it."""
    source = argument("source") if has_sources else "0"
    keys = [argument("key")] if is_grouped else []
    documents = documents_where(f"({argument('among')})", source, keys)
    if sides == 2:
        reference = documents_where(f"({argument('against')})", source, keys)
        documents = sql("queries/scope/sides", target=documents, reference=reference)
    documents = keep(documents)
    size = keep(size_of(documents))
    may_give_way = argument("may_give_way") if has_sources else False
    notes = sql(
        "macros/scope/scope_notes",
        selection_size=size,
        sides=sides,
        may_give_way=may_give_way,
        among=argument("among_text"),
        across=argument("across_text") if has_sources else None,
    )
    if has_sources:
        usable = sql(
            "macros/scope/usable_documents",
            selected_documents=documents,
            documents_as_sources=sql(
                "queries/scope/documents_as_sources", selected_documents=documents
            ),
            selection_size=size,
            may_give_way=may_give_way,
        )
        documents = keep(usable)
    scope = Scope(None if is_whole else "among", across="across" if has_sources else False)
    selection = Selection(scope, documents, is_everything=is_whole)
    # The steps that a macro shares with its method never look at the open file.
    return Question(cast(Store, None), _Planner(), selection), notes
