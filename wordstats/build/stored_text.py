"""A corpus's own text as a source, for tokenising anew and for subsets."""

from collections.abc import Iterator

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import sql
from wordstats.sources.documents import Documents, batch_slices

_BYTES_A_TOKEN = 6


def stored_documents(runner: Runner) -> Iterator[Documents]:
    """Those in the table selected_documents, in order."""
    documents = runner.frame(sql("queries/documents/chosen_documents"))
    for part in batch_slices(documents["token_count"].to_numpy() * _BYTES_A_TOKEN):
        about = documents[part].select("doc_id", "source_path")
        with runner.lent(wanted_documents=about.select("doc_id")):
            segments = runner.frame(sql("changes/stored_texts"))
        whole = segments.group_by("doc_id").agg(
            pl.col("text").str.join(""), pl.col("given_tokens").first()
        )
        texts = about.select("doc_id").join(whole, "doc_id", "left", maintain_order="left")
        texts = texts.select(pl.col("text").fill_null(""), "given_tokens")
        yield Documents(texts, about, part.stop / len(documents))
