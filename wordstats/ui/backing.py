"""What stands behind each row, for tables and pictures that people look at without asking."""

from typing import Any

import polars as pl

from wordstats.corpus import Corpus
from wordstats.db.statements import rows_of
from wordstats.query.queries import escaped

DOMINANT_SHARE = 0.5
TOKENS_ARE_NOT_INDEPENDENT = (
    "These scores take every token as independent, so one book can top the list. "
    "`--across author` or `--across doc_id` says which differences hold across sources."
)


def default_across(corpus: Corpus) -> str | None:
    """Documents, if there are several and their tokens are stored."""
    with corpus._store.runner() as runner:
        return (
            "doc_id"
            if corpus.settings.keep_text and runner.count(rows_of("documents")) > 1
            else None
        )


def is_dominated() -> pl.Expr:
    return (pl.col("top_share") > DOMINANT_SHARE).fill_null(False)


def with_documents(
    corpus: Corpus, key_words: pl.DataFrame, where: Any, against: Any
) -> pl.DataFrame:
    """Token-level key words, with the columns sources and top_share over both sides' documents."""
    if key_words.is_empty():
        return key_words
    sides = f"({where}\n) OR ({against}\n)" if against else f"({where}\n) IS NOT NULL"
    words = [escaped(word) for word in key_words["word"]] if len(key_words) <= 200 else None
    spread = corpus.word_list(words, sides, k=None, across="doc_id").select(
        "word", "sources", "top_share"
    )
    return key_words.join(spread, "word", "left", maintain_order="left")
