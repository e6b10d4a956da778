"""Which words keep other company in one corpus than in another."""

import polars as pl

from wordstats.arguments import Words, as_list
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, UnknownWordError, listing, warn
from wordstats.query.vectors.families import families_of
from wordstats.query.vectors.space import get_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import Settings, descriptions, row_limit

# Rare contexts add more noise than evidence.
_CONTEXTS = 2_000
_NEIGHBOURS = 5
_WORDS_AT_ONCE = 200
# A corpus's size sets its vocabulary, and compare allows for that.
_STEPS_THAT_MUST_AGREE = ("tokens", "pairs", "cooccurrence", "marginals", "ppmi")


def compare(
    store: Store, other: object, chosen: Words | None, k: int | None, forms: bool
) -> pl.DataFrame:
    if not isinstance(other, Store):
        raise SettingsError(f"{other!r:.80} is not another Corpus.", "Get one from {open()}.")
    here, there = store.settings.as_dict(), other.settings.as_dict()
    telling = [
        n for n, about in descriptions(Settings).items() if about.step in _STEPS_THAT_MUST_AGREE
    ]
    if differing := [name for name in telling if here[name] != there[name]]:
        warn(f"The corpora differ in {listing(differing)}, which changes words' company by itself.")
    wanted = None if chosen is None else [_kept_in_both(store, other, w) for w in as_list(chosen)]
    with store.runner() as runner, other.runner() as other_runner:
        theirs = runner.keep_frame("other_vocabulary", vocabulary_of(other).table)
        shared = runner.frame(
            sql("queries/comparison/shared_words", other_vocabulary=theirs, contexts=_CONTEXTS)
        )
        if shared.is_empty():
            raise QueryError("The corpora keep no word in common. Compare texts in one language.")
        with other_runner.lent("shared_words", shared) as words:
            cells = other_runner.frame(sql("queries/comparison/company", shared_words=words))
        with runner.lent("shared_words", shared) as words, runner.lent("cells", cells) as company:
            query = sql(
                "queries/comparison/changed_company",
                company=sql("queries/comparison/company", shared_words=words),
                other_company=company,
                shared_words=words,
                words=wanted,
                k=None if wanted else row_limit(k),
            )
            found = runner.frame(query)
    if lacking := sorted(set(wanted or ()) - set(found["word"])):
        raise UnknownWordError(
            f"{listing(lacking)} is without any context that both corpora keep. Use more text."
        )
    found = found[: row_limit(k)]
    found.insert_column(2, _neighbours(store, found["word"], forms).alias("neighbours"))
    return found.insert_column(
        3, _neighbours(other, found["word"], forms).alias("other_neighbours")
    )


def _kept_in_both(store: Store, other: Store, word: str) -> str:
    try:
        vocabulary_of(other).kept(word)
    except UnknownWordError as error:
        raise UnknownWordError(f"In the other corpus: {error.cause}") from None
    return vocabulary_of(store).kept(word).word


def _neighbours(store: Store, listed: pl.Series, forms: bool) -> pl.Series:
    space = get_space(store, None)
    if not forms:
        return families_of(store, space).lists(listed.to_list(), None, _NEIGHBOURS)
    rows, lists = [space.rows[word] for word in listed if word in space.rows], {}
    for start in range(0, len(rows), _WORDS_AT_ONCE):
        block = rows[start : start + _WORDS_AT_ONCE]
        for row, cosines in zip(block, space.cosines(block), strict=True):
            lists[space.labels[row]] = [w for w, _ in space.ranked(cosines, [row], _NEIGHBOURS)]
    return pl.Series([lists.get(word, []) for word in listed], dtype=pl.List(pl.String))
