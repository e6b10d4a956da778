"""A question that is being answered: what all four steps work with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from wordstats.arguments import Scope
from wordstats.db.runner import Rows, Runner
from wordstats.db.store import Store
from wordstats.query.scope import Selection, select, sources_of, with_enough_sources
from wordstats.query.vocabulary import Vocabulary, vocabulary_of


class Question(NamedTuple):
    store: Store
    runner: Runner
    selection: Selection

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.store)


@contextmanager
def asking(
    store: Store, scope: Scope, selecting: Callable[[Runner, Scope], Selection] = select
) -> Iterator[Question]:
    """The handles that the steps give last until the end of this block."""
    is_default = scope.across is None
    is_usual = is_default and scope.is_whole and selecting is select and store.is_constant
    if is_default:
        scope = replace(scope, across=sources_of(store))

    def selected() -> Selection:
        selection = replace(selecting(runner, scope), has_default_sources=is_default)
        return with_enough_sources(runner, selection)

    def load() -> tuple[Selection, Rows]:
        found = selected()
        return found, runner.rows(found.documents)

    with store.runner() as runner:
        if is_usual and scope.across is not False:
            selection, rows = store.loaded("all documents", load)
            yield Question(store, runner, replace(selection, documents=runner.again(rows)))
        else:
            yield Question(store, runner, selected())
