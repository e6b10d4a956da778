"""Metadata from the names of files, by a pattern such as {section}/{author}_{title}.txt."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

import polars as pl

from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.files import TABLES, kind_of
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import metadata_names

_PIECE = re.compile(r"\{([^{}]*)\}|(\*)|([^{}*]+)|(.)")


def from_names(names: Sequence[str | None], options: ReadOptions) -> pl.DataFrame:
    """A row for each name. The pattern is for the end of a path, with or without its suffix."""
    pattern = unicodedata.normalize("NFC", str(options.name_pattern)).replace("\\", "/")
    fields = [piece[1] for piece in _PIECE.finditer(pattern) if piece[1]]
    if not fields or len(set(fields)) < len(fields) or any(p[4] for p in _PIECE.finditer(pattern)):
        raise SettingsError(
            f"name_pattern needs different names in braces, as in {{author}}_{{year}}.txt; not "
            f"{pattern!r}."
        )
    paths = pl.Series(names, dtype=pl.String).str.normalize("NFC").str.replace_all(r"\\", "/")
    found = _matched(paths, pattern, first="+?")
    fits = found.to_series().is_not_null()
    lacking = paths.filter(~fits).fill_null("").unique(maintain_order=True).to_list()
    if not fits.any() and options.is_given("name_pattern"):
        raise SourceError(
            f"The pattern {pattern!r} fits none of {listing(lacking, 3)}.", "Change {name_pattern}."
        )
    if lacking:
        warn(f"The pattern does not fit {counted(len(lacking), 'file')}: {listing(lacking)}.")
    is_doubtful = found.to_struct() != _matched(paths, pattern, first="+").to_struct()
    if "}{" not in pattern and (is_doubtful := is_doubtful & fits).any():
        example = found.filter(is_doubtful).row(0)
        doubtful = paths.filter(is_doubtful).unique(maintain_order=True).to_list()
        warn(
            f"The pattern fits {listing(doubtful, 2)} in "
            f"more than one way. A name is cut at its first and last marks, as in {example}."
        )
    renamed = metadata_names(fields).values()
    return pl.DataFrame(
        [typed_cells(c, options).alias(n) for c, n in zip(found, renamed, strict=True)]
    )


def suggested_pattern(names: Sequence[str]) -> str | None:
    """For files that are all named alike, as Author_Title_Year. Names come in that usual order."""
    stems = [PurePosixPath(name).stem for name in names if kind_of(Path(name)) not in TABLES]
    for mark in ("_", " - ", "-"):
        split = [stem.split(mark) for stem in stems]
        if len(stems) > 1 and len({len(parts) for parts in split}) == 1 and len(split[0]) > 1:
            kinds = [_kind(set(values)) for values in zip(*split, strict=True)]
            texts = iter(["author", "title"] if kinds.count("name") > 1 else [])
            fields = [next(texts, kind) if kind == "name" else kind for kind in kinds]
            pieces = (
                "*" if not name or name in fields[:n] else f"{{{name}}}"
                for n, name in enumerate(fields)
            )
            return mark.join(pieces) if any(fields) else None
    return None


def _kind(values: set[str]) -> str:
    if all(re.fullmatch("1[0-9]{3}|20[0-9]{2}", value) for value in values):
        return "year"
    return "" if len(values) == 1 else "number" if all(map(str.isdecimal, values)) else "name"


def _matched(paths: pl.Series, pattern: str, first: str) -> pl.DataFrame:
    """`first` is how the first field of each folder or file name repeats."""
    parts = []
    for name in pattern.lstrip("/").split("/"):
        regex, repeat = "", first
        for field, star, text, _ in _PIECE.findall(name):
            if field:
                regex, repeat = f"{regex}([^/]{repeat})", "+"
            else:
                regex += "[^/]*?" if star or not text else pl.escape_regex(text)
        parts.append(regex)
    whole = f"(?:^|/){'/'.join(parts)}$"
    unpacked = paths.str.replace(r"(?i)\.(gz|bz2|xz|zst)$", "")
    spellings = unpacked.str.replace(r"\.[A-Za-z]\w{0,6}$", ""), unpacked, paths
    each = [spelling.str.extract_groups(whole).struct.unnest() for spelling in spellings]
    return pl.select(pl.coalesce(*(frame[n] for frame in each)).alias(n) for n in each[0].columns)
