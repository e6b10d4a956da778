"""How often words occur in groups of documents, and which words set a group apart."""

import polars as pl

from wordstats.db.selection import GroupBy, keys_of, select_documents, select_sides
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.query import hits, words
from wordstats.settings import one_of, row_limit


def frequency(
    store: Store, queries: words.Words, group_by: GroupBy, where: str | None
) -> pl.DataFrame:
    phrases = [words.phrase(store, query) for query in words.as_list(queries)]
    labelled = {" ".join(entry.word for entry in phrase): phrase for phrase in phrases}
    tables = []
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by)
        for label, phrase in labelled.items():
            if len(phrase) == 1 and where is None and not keys_of(group_by):
                counts, params = (
                    sql("queries/frequency/corpus_hits"),
                    {"word_id": phrase[0].word_id},
                )
            else:
                matches, params = hits.of_phrase(phrase)
                counts = sql("queries/frequency/group_hits", hits=matches)
            query = sql("queries/frequency/frequency", group_hits=counts)
            tables.append(runner.frame(query, label=label, **params))
    return selection.labelled(pl.concat(tables), at=1)


def keyness(
    store: Store, where: str, against: str | None, k: int | None, use: str | None
) -> pl.DataFrame:
    store.require_text()
    if use is not None:
        one_of("use", use, ("over", "under"))
    with store.runner() as runner:
        select_sides(runner, where, against)
        query = sql(
            "queries/keyness/keyness", contingency=sql("queries/keyness/keyness_contingency")
        )
        return runner.frame(query, k=row_limit(k), use=use)
