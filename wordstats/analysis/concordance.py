"""From a word, a phrase or a cell back to the text."""

from typing import Any

import polars as pl

from wordstats import words
from wordstats.runner import Runner, sql
from wordstats.selection import select_documents
from wordstats.settings import row_limit, whole_number
from wordstats.sources.table import metadata_names
from wordstats.store import Store


def concordance(
    store: Store, query: str, near: str | None, where: str | None, k: int | None, width: int
) -> pl.DataFrame:
    store.require_text("A concordance")
    whole_number("width", width, 0)
    if near is None:
        phrase = words.phrase(store, query)
        hits, params = hits_query(phrase)
        length = len(phrase)
    else:
        hits, length = sql("queries/near_hits", batch=sql("queries/selected_segments")), 1
        params = {
            "word_id": words.kept(store, query).word_id,
            "context_id": words.context(store, near).word_id,
        }
    with store.runner() as runner:
        with runner.lent(selected_documents=select_documents(runner, where).documents):
            found = runner.frame(sql("queries/concordance", hits=hits), k=row_limit(k), **params)
        lines = _lines(store, runner, found, length, width)
        with runner.lent(selected_documents=found.select("doc_id")):
            documents = runner.frame(sql("queries/chosen_documents")).drop("token_count")
    pair = ["distance", "weight"] if near is not None else []
    leading = ["doc_id", *lines.columns, *pair]
    trailing = ["source_path", "segment_id", "position", "total_hits"]
    names = metadata_names(documents.columns[2:], taken=leading + trailing)
    rows = found.drop("near_position", strict=False).hstack(lines)
    rows = rows.join(documents.rename(names), on="doc_id", how="left", maintain_order="left")
    return pl.DataFrame(rows.get_column(name) for name in [*leading, *names.values(), *trailing])


def hits_query(phrase: list[words.Entry]) -> tuple[str, dict[str, Any]]:
    """Where a phrase stands in the selected documents."""
    rarest = min(phrase, key=lambda entry: entry.frequency)
    params = {"word_ids": [entry.word_id for entry in phrase], "rarest_id": rarest.word_id}
    return sql("queries/hits"), params


def _lines(
    store: Store, runner: Runner, hits: pl.DataFrame, length: int, width: int
) -> pl.DataFrame:
    with runner.lent(shown_hits=hits.select("segment_id")):
        segments = runner.frame(sql("queries/hit_segments"))
    spans = store.tokenizer.spans(segments["text"], segments["given_tokens"])
    by_segment = dict(zip(segments["segment_id"], spans, strict=True))
    partners = hits.get_column("near_position", default=hits["position"])
    lines = []
    for segment_id, first, partner in zip(
        hits["segment_id"], hits["position"], partners, strict=True
    ):
        text, tokens = by_segment[segment_id]
        last = first + length - 1
        # The line always reaches the other word of a pair.
        earliest, latest = min(first - width, partner), max(last + width, partner)
        start = tokens[earliest, 0] if earliest > 0 else 0
        end = tokens[latest, 1] if latest < len(tokens) - 1 else len(text)
        match_start, match_end = tokens[first, 0], tokens[last, 1]
        lines.append((text[start:match_start], text[match_start:match_end], text[match_end:end]))
    return pl.DataFrame(lines, dict.fromkeys(("left", "match", "right"), pl.String), orient="row")
