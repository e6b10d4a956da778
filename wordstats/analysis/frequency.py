"""How often words occur in groups of documents, and which words set a group apart."""

import polars as pl

from wordstats import words
from wordstats.analysis.collocates import scored
from wordstats.analysis.concordance import hits_query
from wordstats.errors import QueryError
from wordstats.runner import sql
from wordstats.selection import GroupBy, condition, select_documents
from wordstats.settings import one_of, row_limit
from wordstats.store import Store


def frequency(
    store: Store, queries: words.Words, group_by: GroupBy, where: str | None
) -> pl.DataFrame:
    phrases = [words.phrase(store, query) for query in words.as_list(queries)]
    labelled = {" ".join(entry.word for entry in phrase): phrase for phrase in phrases}
    tables = []
    with store.runner() as runner:
        selection = select_documents(runner, where, group_by)
        with runner.lent(selected_documents=selection.documents):
            for label, phrase in labelled.items():
                if len(phrase) == 1 and where is None and not group_by:
                    counts, params = sql("queries/corpus_hits"), {"word_id": phrase[0].word_id}
                else:
                    store.require_text("The frequency of a phrase, or within some documents,")
                    hits, params = hits_query(phrase)
                    counts = sql("queries/group_hits", hits=hits)
                query = sql("queries/frequency", group_hits=counts)
                tables.append(runner.frame(query, label=label, **params))
    return selection.labelled(pl.concat(tables), at=1)


def keyness(
    store: Store, where: str, against: str | None, k: int | None, use: str | None
) -> pl.DataFrame:
    store.require_text("Keyness")
    if use is not None:
        one_of("use", use, ("over", "under"))
    with store.runner() as runner:
        target = select_documents(runner, condition(where)).documents
        other = select_documents(runner, against or where, negate=not against).documents
        if overlap := len(target.join(other, on="doc_id", how="semi")):
            raise QueryError(
                f"{where!r} and {against!r} overlap in {overlap:,} of the documents. Make them "
                "exclusive, or leave out `against` to compare with all the rest."
            )
        sides = pl.concat([target, other.with_columns(group_id=pl.col("group_id") + 1)])
        with runner.lent(selected_documents=sides):
            if not runner.run(sql("queries/smallest_group"))[0][0]:
                raise QueryError("One side of the comparison has only empty documents. Widen it.")
            tables = sql("queries/keyness_contingency", batch=sql("queries/selected_segments"))
            return runner.frame(scored("queries/keyness", tables), k=row_limit(k), use=use)
