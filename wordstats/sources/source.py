"""Whatever was passed as a source, as batches of documents."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordstats.disk.paths import resolved
from wordstats.errors import SettingsError, SourceError
from wordstats.sources.cleaning import cleaned
from wordstats.sources.documents import Documents
from wordstats.sources.files import InputFile, find_files, kind_of
from wordstats.sources.frames import as_table
from wordstats.sources.iterables import is_spacy_doc, read_iterable
from wordstats.sources.options import ReadOptions
from wordstats.sources.reading import FileReader, refuse_metadata
from wordstats.sources.splitting import split


@dataclass(frozen=True)
class Source:
    batches: Iterable[Documents]
    files: Sequence[InputFile] = ()
    # Tells one source from another without reading its documents, which only files allow.
    digest: Callable[[], str | None] = lambda: None
    options: ReadOptions = field(default_factory=ReadOptions)


def open_source(
    source: Any,
    options: ReadOptions,
    scratch: Path,
    corpus: Path | None,
    chosen: Callable[[list[InputFile]], list[InputFile]] = list,
) -> Source:
    """Finds the files now, and reads the `chosen` ones as the batches are asked for."""
    if table := as_table(source):
        return _in_memory(table.documents(options, None), options)
    if is_spacy_doc(source):
        source = [source]
    if isinstance(source, str | os.PathLike):
        source = [Path(source)] if source != "" else []
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise SourceError(
            f"Cannot read documents from {type(source).__name__}. Pass a path, a table, or a list "
            "of strings or of token lists."
        )
    rest = iter(source)
    first = list(itertools.islice(rest, 1))
    items = itertools.chain(first, rest)
    if not first or not isinstance(first[0], os.PathLike):
        return _in_memory(read_iterable(items, source), options)
    paths = list(items)
    if not all(isinstance(path, os.PathLike) for path in paths):
        raise SourceError("The list mixes paths and documents. Make every file name a Path.")
    leave_out = {
        resolved(p) for p in (corpus, options.metadata) if isinstance(p, str | os.PathLike)
    }
    if "input_format" in options.inherited and any(map(_has_own_format, paths)):
        options = replace(options, input_format=None)
    reader = FileReader(
        find_files(paths, options.input_format, scratch, leave_out), options, scratch
    )
    reader.files = chosen(reader.files)
    return Source(split(reader.batches(), options), reader.files, reader.digest, options)


def _has_own_format(path: Any) -> bool:
    return kind_of(Path(path)) not in (None, "text", "zip")


def _in_memory(batches: Iterable[Documents], options: ReadOptions) -> Source:
    refuse_metadata(options)
    if options.is_given("name_pattern"):
        raise SettingsError(
            "This source has no files whose names could be read.", "Leave out {name_pattern}."
        )
    return Source(
        split((cleaned(batch, options.markup) for batch in batches), options), options=options
    )
