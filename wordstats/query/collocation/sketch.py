"""The words that a word stands in each grammatical relation with."""

import polars as pl

from wordstats.arguments import Scope
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.errors import UnknownWordError, listing
from wordstats.query import answer, hits
from wordstats.query.hits import layers
from wordstats.query.question import Question, asking
from wordstats.settings import checked, row_limit
from wordstats.syntax.patterns import Is, Logic


def sketch(
    store: Store, word: str, pos: str | None, k: int | None, scope: Scope, min_sources: int
) -> pl.DataFrame:
    with asking(store, scope) as question:
        counts = sql(
            "queries/collocation/sketch_counts",
            word_links=links(question, word, pos),
            tokens_by_id=question.selection.within(table("tokens_by_id")),
            selected_documents=question.selection.documents,
        )
        counts = question.runner.keep(counts)
        scored = sql(
            "queries/collocation/scored_links",
            contingency=sql("queries/collocation/sketch_contingency", sketch_counts=counts),
            min_sources=question.selection.checked_least(min_sources),
        )
        sources = question.selection.sources
        sizes = sql("queries/collocation/relation_sizes", sketch_counts=counts, sources=sources)
        bounded = answer.bounded(question, scored, answer.Basis("collocate", counts, sizes))
        rows = sql("queries/collocation/sketch", bounded_rows=bounded, k=row_limit(k))
        return answer.evidence_table(question, rows)


def links(question: Question, word: str, pos: str | None) -> Query:
    """The dependencies that a lemma takes part in."""
    layers.require(question.store, "relation")
    vocabulary = question.vocabulary
    lemma, tag = vocabulary.normalized(word), pos and checked("pos", pos, str).upper()
    tags = [t for (t,) in question.runner.run(sql("queries/collocation/lemma_tags", word=lemma))]
    if not tags:
        better = vocabulary.lemmas([lemma]).get(lemma) or vocabulary.seen(word).word
        raise UnknownWordError(
            f"A sketch is of a lemma, and {word!r} is not one here. Try {better!r}."
        )
    if tag is not None and tag not in tags:
        raise UnknownWordError(f"{word!r} is never tagged {pos!r}, only {listing(tags)}.")
    # A token that has no lemma stands for itself.
    attributes = ("form", "lemma") if question.store.layers["lemma"] else ("form",)
    found = hits.find(question, Logic("any", tuple(Is(name, lemma) for name in attributes)))
    segments = sql(
        "queries/hits/chosen_segments", segments=table("tokens_by_id"), chosen=found.rows
    )
    return sql("queries/collocation/word_links", tokens_by_id=segments, word=lemma, pos=tag)
