"""From a query, or a row of any table, back to the text."""

import re
from collections.abc import Sequence

import polars as pl

from wordstats.columns import metadata_names
from wordstats.db.runner import Runner
from wordstats.db.selection import Sql, select_documents
from wordstats.db.statements import rows_of, sql
from wordstats.db.store import Store
from wordstats.errors import SettingsError
from wordstats.query import hits, layers, queries, sketch, words
from wordstats.query.hits import Hits, Matcher
from wordstats.query.word_list import LABELS
from wordstats.settings import one_of, row_limit, whole_number


def concordance(
    store: Store,
    query: queries.Queries,
    near: str | None,
    where: Sql | None,
    k: int | None,
    width: int,
    *,
    order: str | Sequence[str],
    seed: int,
    skip: int,
    punctuation: str,
    window: int | None,
    direction: str | None,
    relation: str | None,
    pos: str | None,
    match: str | None,
    by: str,
) -> pl.DataFrame:
    store.require_text()
    whole_number("width", width, 0)
    page = {"k": row_limit(k), "skip": whole_number("skip", skip, 0)}
    if pos is not None and relation is None:
        raise SettingsError("pos goes with relation, as in a sketch. Otherwise put it in a cql().")
    total = None
    with store.runner() as runner:
        select_documents(runner, where)

        def show(found: Hits) -> int:
            ordered = _ordered(store, found, order, seed)
            shown = sql("queries/concordance/concordance", ordered_hits=ordered.query)
            runner.stage("shown_hits", shown, **ordered.params, **page)
            return runner.count(rows_of("shown_hits"))

        if relation is not None:
            show(sketch.hits_of(store, query, pos, relation, near))
        else:
            asked = queries.read(store, query)
            matcher = Matcher(store, runner, asked.pattern)
            is_plain = where is None and near is None and match is None and order == "reading"
            total = matcher.total if is_plain and k else None
            for share in _shares((k + skip) / total) if total and k else ():
                found = matcher.hits(punctuation, sql("queries/concordance/early_segments"))
                if show(Hits(found.query, {"share": share})) == k:
                    break
            if not total:
                found = matcher.hits(punctuation)
                if match is not None:
                    found = _matching(store, found, match, by)
                if near is not None:
                    if asked.word is not None:
                        words.kept(store, asked.word)
                    hits.use_window(store, runner, window, direction)
                    found.stage(runner)
                    pairs = sql(
                        "queries/concordance/near_hits", near_tokens=hits.near_tokens(store)
                    )
                    found = Hits(pairs, {"context_id": words.context(store, near).word_id})
                show(found)
        lines = _table(store, runner, width)
    return lines.with_columns(total_hits=pl.lit(total, pl.Int64)) if total else lines


def _shares(of_hits: float) -> list[float]:
    """Where the number of hits is known, only as much text is searched as the first lines take."""
    return [*(share for share in (4 * of_hits, 64 * of_hits) if share < 0.5), 1]


def _matching(store: Store, found: Hits, match: str, by: str) -> Hits:
    annotated = layers.is_needed(store, one_of("by", by, LABELS))
    query = sql(
        "queries/concordance/matching",
        hits=found.query,
        token_types=layers.types(annotated),
        typed_segments=layers.segments(annotated, rows_of("tokens_by_id")),
    )
    label = match if by == "pos" else words.normalized(store, match)
    return Hits(query, {**found.params, "match": label, "by": by})


def _ordered(store: Store, found: Hits, order: str | Sequence[str], seed: int) -> Hits:
    if isinstance(order, str) and order in ("reading", "random"):
        chosen = whole_number("seed", seed, 0) if order == "random" else None
        return Hits(
            sql("queries/concordance/in_order", hits=found.query), {**found.params, "seed": chosen}
        )
    keys = order.split(",") if isinstance(order, str) else list(order or ())
    if not keys or not all(
        isinstance(key, str) and re.fullmatch(r"[LRlr][1-9]\d{0,2}", key.strip()) for key in keys
    ):
        raise SettingsError(
            f"order must be reading, random, a place such as L1 or R2, or a list of places; not "
            f"{order!r}."
        )
    offsets = [int(key.strip().upper().replace("L", "-").replace("R", "")) for key in keys]
    annotated = layers.is_needed(store, "form")
    query = sql(
        "queries/concordance/by_context",
        hits=found.query,
        token_types=layers.types(annotated),
        typed_segments=layers.segments(annotated, rows_of("tokens_by_id")),
    )
    return Hits(query, {**found.params, "offsets": offsets})


def _table(store: Store, runner: Runner, width: int) -> pl.DataFrame:
    found = runner.frame(sql("queries/concordance/shown"))
    lines = _lines(store, runner, found, width)
    about = sql("queries/documents/chosen_documents", selected_documents=rows_of("shown_hits"))
    documents = runner.frame(about).drop("token_count")
    leading = ["doc_id", *lines.columns, *(["distance", "weight"] if "weight" in found else [])]
    trailing = ["source_path", "segment_id", "position", "total_hits"]
    names = metadata_names(documents.columns[2:], taken=leading + trailing)
    rows = found.drop("sort_key", "near_position", "length", strict=False).hstack(lines)
    rows = rows.join(documents.rename(names), on="doc_id", how="left", maintain_order="left")
    return pl.DataFrame([rows.get_column(name) for name in [*leading, *names.values(), *trailing]])


def _lines(store: Store, runner: Runner, found: pl.DataFrame, width: int) -> pl.DataFrame:
    segments = runner.frame(sql("queries/concordance/hit_segments"))
    by_segment = dict(
        zip(segments["segment_id"], words.tokenizer(store).spans(segments), strict=True)
    )
    partners = found.get_column("near_position", default=found["position"])
    lines = []
    for segment_id, first, length, partner in zip(
        found["segment_id"], found["position"], found["length"], partners, strict=True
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
