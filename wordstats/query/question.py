"""A question that is being answered: what all four steps work with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wordstats.arguments import Scope
from wordstats.db.runner import Runner
from wordstats.db.store import Store
from wordstats.query.scope import Selection, select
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
    with store.runner() as runner:
        yield Question(store, runner, selecting(runner, scope))
