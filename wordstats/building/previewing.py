"""A look at what a build would read."""

import tempfile
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.building.changes import new_files
from wordstats.db.store import Store
from wordstats.query.summary.contents import contents_of
from wordstats.settings import Settings
from wordstats.sources.name_patterns import suggested_pattern
from wordstats.sources.options import ReadOptions
from wordstats.sources.source import open_source
from wordstats.text.advice import Advice
from wordstats.text.segment import split_segments

_DOCUMENTS, _LINES, _CHARACTERS = 5, 3, 20_000


@dataclass
class Preview:
    name_pattern: str | None
    documents: int = 0
    is_whole: bool = False
    text_column: str | None = None
    first: list[tuple[dict[str, Any], list[str]]] = field(default_factory=list)


def preview_of(
    given: Any, store: Store | None, seconds: float, keywords: dict[str, Any]
) -> Preview:
    options = ReadOptions.after(contents_of(store).reading if store else {}, keywords)
    settings = (store.requested if store else Settings()).changed(keywords)
    advice, deadline = Advice(settings), time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as scratch:
        chosen = partial(new_files, store) if store else list
        source = open_source(given, options, Path(scratch), None, chosen)
        found = Preview(suggested_pattern([file.name for file in source.files]))
        for batch in source.batches if seconds else ():
            found.documents += len(batch.about)
            found.text_column = found.text_column or batch.text_column
            advice.consider(batch.texts)
            wanted = _DOCUMENTS - len(found.first)
            starts = batch.texts[:wanted].with_columns(pl.col("text").str.head(_CHARACTERS))
            segments = split_segments(starts.with_row_index("document"), settings)
            for row, about in enumerate(batch.about[:wanted].iter_rows(named=True)):
                lines = segments.filter(pl.col("text") != "", document=row)["text"][:_LINES]
                found.first.append((about, lines.to_list()))
            if time.monotonic() > deadline:
                return found
    found.is_whole = seconds > 0
    return found
