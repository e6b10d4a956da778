"""From a word, a phrase or a cell back to the text."""

import polars as pl

from wordstats.columns import metadata_names
from wordstats.db.runner import Runner
from wordstats.db.selection import select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.query import hits, words
from wordstats.settings import row_limit, whole_number


def concordance(
    store: Store, query: str, near: str | None, where: str | None, k: int | None, width: int
) -> pl.DataFrame:
    whole_number("width", width, 0)
    phrase = words.phrase(store, query) if near is None else [words.kept(store, query)]
    matches, params = hits.of_phrase(phrase)
    with store.runner() as runner:
        select_documents(runner, where)
        if near is not None:
            runner.stage("hits", matches, **params)
            matches = sql("queries/concordance/near_hits", near_tokens=hits.near_tokens(store))
            params = {"context_id": words.context(store, near).word_id}
        shown = sql("queries/concordance/concordance", hits=matches)
        runner.stage("shown_hits", shown, k=row_limit(k), **params)
        found = runner.frame(rows_of("shown_hits")).sort(pl.all())
        lines = _lines(store, runner, found, width)
        about = sql("queries/documents/chosen_documents", selected_documents=rows_of("shown_hits"))
        documents = runner.frame(about).drop("token_count")
    pair = ["distance", "weight"] if near is not None else []
    leading = ["doc_id", *lines.columns, *pair]
    trailing = ["source_path", "segment_id", "position", "total_hits"]
    names = metadata_names(documents.columns[2:], taken=leading + trailing)
    rows = found.drop("near_position", "length", strict=False).hstack(lines)
    rows = rows.join(documents.rename(names), on="doc_id", how="left", maintain_order="left")
    return pl.DataFrame([rows.get_column(name) for name in [*leading, *names.values(), *trailing]])


def _lines(store: Store, runner: Runner, hits: pl.DataFrame, width: int) -> pl.DataFrame:
    segments = runner.frame(sql("queries/concordance/hit_segments"))
    spans = words.tokenizer(store).spans(segments)
    by_segment = dict(zip(segments["segment_id"], spans, strict=True))
    partners = hits.get_column("near_position", default=hits["position"])
    lines = []
    for segment_id, first, length, partner in zip(
        hits["segment_id"], hits["position"], hits["length"], partners, strict=True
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
