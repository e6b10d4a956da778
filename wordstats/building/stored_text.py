"""A corpus's own text as a source, for tokenising anew and for subsets."""

from collections.abc import Iterator

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql
from wordstats.sources.documents import Documents, batch_slices
from wordstats.text.parses import GIVEN

_BYTES_A_TOKEN = 6


def stored_documents(runner: Runner, chosen: Query, annotate: str | None) -> Iterator[Documents]:
    """Some rows of `documents`, in order, with the parses that `annotate` can use."""
    documents = runner.frame(chosen)
    for part in batch_slices(documents["token_count"].to_numpy() * _BYTES_A_TOKEN):
        about = documents[part].select("doc_id", "source_path")
        with runner.lent("wanted_documents", about.select("doc_id")) as wanted:
            segments = runner.frame(sql("changes/stored_texts", wanted_documents=wanted))
        columns = [(pl.col("text") + pl.col("ending")).str.join(""), pl.col("given_tokens").first()]
        if segments["parser"].count():
            columns += [
                pl.col("parser").first(),
                pl.struct("text", "ending", "parse").alias("sentences"),
            ]
        whole = segments.group_by("doc_id").agg(columns)
        texts = about.select("doc_id").join(whole, "doc_id", "left", maintain_order="left")
        texts = texts.drop("doc_id").with_columns(pl.col("text").fill_null(""))
        if "parser" in texts:
            is_of_use = pl.col("parser").is_in([GIVEN, annotate or GIVEN])
            texts = texts.with_columns(pl.when(is_of_use).then(pl.col("parser", "sentences")))
        yield Documents(texts, about, part.stop / len(documents))
