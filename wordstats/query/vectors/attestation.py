"""How widely each word is used, which says how far its vector can be trusted."""

import polars as pl

from wordstats.arguments import ONE_SOURCE, Across, Scope
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.query import answer, counts
from wordstats.query.answer.evidence import FEW_USES
from wordstats.query.answer.tables import laid_out
from wordstats.query.question import Question, asking


def attestation(store: Store, across: Across = None) -> pl.DataFrame:
    """word, frequency and the columns of its sources, for each kept word."""

    def load() -> pl.DataFrame:
        with asking(store, Scope(across=across)) as question:
            return question.runner.frame(laid_out(question, attested_words(question)))

    return store.loaded(("attestation", str(across)), load)


def attested_words(question: Question) -> Query:
    basis = answer.Basis("word_id", counts.of_words(question), question.selection.sources)
    return answer.supported(question, sql("queries/vectors/attested_words"), basis)


def judged(neighbours: pl.DataFrame, attested: pl.DataFrame, uses: int | None) -> pl.DataFrame:
    """A likeness is as thin as the rarer of its two words. `uses` are those of the asked word."""
    is_thin = pl.min_horizontal("frequency", pl.lit(uses, pl.Int64)) < FEW_USES
    thin = pl.when(is_thin & ~pl.col("verdict").is_in(ONE_SOURCE).fill_null(False))
    found = neighbours.join(attested, "word", "left", maintain_order="left")
    return found.with_columns(verdict=thin.then(pl.lit("Few uses")).otherwise("verdict"))
