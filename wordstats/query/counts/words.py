"""Count hits. Those of single words come from the stored counts of each document."""

from functools import partial

from wordstats.db.statements import Query, sql, union
from wordstats.query.hits import Asked, Hits, find
from wordstats.query.question import Question
from wordstats.syntax.patterns import Is, either


def by_document(hits: Hits, by: str = "word", label: str | None = None) -> Query:
    """doc_id, word and count. The word is the `label`, or else what a hit matched."""
    if hits.types and not hits.layer.is_annotated:
        return sql("queries/counts/word_counts", types=hits.types.rows, label=label)
    rows = hits.labelled(by) if label is None else _named(hits.rows, label)
    return sql("queries/counts/hit_counts", hits=rows)


def by_source(question: Question, counts: Query) -> Query:
    """group_id, source_id, word and count, from the counts by document."""
    documents = question.selection.documents
    return sql("queries/counts/source_counts", counts=counts, selected_documents=documents)


def of_matches(question: Question, hits: Hits, label: str | None = None) -> Query:
    """As by_source, for what the hits matched, or for them all under one `label`."""
    is_whole = question.selection.scope.is_whole and question.selection.across is None
    if hits.types and not hits.layer.is_annotated and is_whole:
        # The vocabulary tells these, even in a corpus without its text.
        return sql("queries/counts/corpus_counts", types=hits.types.rows, label=label)
    return by_source(question, by_document(hits, label=label))


def of_queries(question: Question, each: list[Asked], punctuation: str) -> Query:
    """Each query's count in each source, with its label as the word."""
    counted = partial(of_matches, question)
    words = [asked.label for asked in each if asked.word == asked.label]
    others = [asked for asked in each if asked.word != asked.label]
    parts = [counted(find(question, pattern, punctuation), label) for label, pattern in others]
    if words:
        parts.append(counted(find(question, either([Is("word", w) for w in words])), None))
    return union("counts", parts)


def of_words(question: Question) -> Query:
    """group_id, source_id, word_id and count, for every word."""
    return sql("queries/counts/source_words", selected_documents=question.selection.documents)


def _named(hits: Query, label: str) -> Query:
    return sql("queries/counts/named_hits", hits=hits, label=label)
