"""Which words keep other company in one corpus than in another."""

import polars as pl

from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, UnknownWordError, listing, warn
from wordstats.query import words
from wordstats.query.space import best_space, get_space, nearest_lists
from wordstats.settings import Settings, descriptions, row_limit

# Rare contexts add more noise than evidence.
_CONTEXTS = 2_000
_NEIGHBOURS = 5
# A corpus's size sets its vocabulary, and compare allows for that.
_STEPS_THAT_MUST_AGREE = ("tokens", "pairs", "cooccurrence", "marginals", "ppmi")


def compare(store: Store, other: object, chosen: words.Words | None, k: int | None) -> pl.DataFrame:
    if not isinstance(other, Store):
        raise SettingsError(f"compare needs another Corpus, not {other!r:.80}. Use wordstats.open.")
    here, there = store.settings.as_dict(), other.settings.as_dict()
    telling = [
        n for n, about in descriptions(Settings).items() if about.step in _STEPS_THAT_MUST_AGREE
    ]
    if differing := [name for name in telling if here[name] != there[name]]:
        warn(f"The corpora differ in {listing(differing)}, which changes words' company by itself.")
    wanted = (
        None if chosen is None else [_kept_in_both(store, other, w) for w in words.as_list(chosen)]
    )
    with store.runner() as runner, other.runner() as other_runner:
        with runner.lent(other_vocabulary=other_runner.frame(rows_of("vocabulary"))):
            shared = runner.frame(sql("queries/compare/shared_words"), contexts=_CONTEXTS)
        if shared.is_empty():
            raise QueryError("The corpora keep no word in common. Compare texts in one language.")
        with other_runner.lent(shared_words=shared):
            other_company = other_runner.frame(sql("queries/compare/company"))
        with runner.lent(shared_words=shared, other_company=other_company):
            query = sql("queries/compare/compare", company=sql("queries/compare/company"))
            found = runner.frame(query, words=wanted, k=None if wanted else row_limit(k))
    if lacking := sorted(set(wanted or ()) - set(found["word"])):
        raise UnknownWordError(
            f"{listing(lacking)} is without any context that both corpora keep. Use more text."
        )
    found = found[: row_limit(k)]
    found.insert_column(2, _neighbours(store, found["word"]).alias("neighbours"))
    return found.insert_column(3, _neighbours(other, found["word"]).alias("other_neighbours"))


def _kept_in_both(store: Store, other: Store, word: str) -> str:
    try:
        words.kept(other, word)
    except UnknownWordError as error:
        raise UnknownWordError(f"In the other corpus: {error}") from None
    return words.kept(store, word).word


def _neighbours(store: Store, listed: pl.Series) -> pl.Series:
    space = get_space(
        store,
        "svd"
        if store.settings.dimensions and "svd" in store.settings.spaces
        else best_space(store),
    )
    return nearest_lists(space, None, listed.to_list(), _NEIGHBOURS)
