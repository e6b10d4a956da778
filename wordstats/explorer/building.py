"""From dropped files to a corpus: the choices, what they would give, and the command for it."""

import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.display.values import as_command
from wordstats.errors import WordstatsError, collected_warnings, notes_told
from wordstats.explorer.uploads import TABLES, Uploads
from wordstats.settings import Settings, descriptions
from wordstats.sources.files import kind_of
from wordstats.sources.options import ReadOptions
from wordstats.sources.source import open_source
from wordstats.text.advice import Advice
from wordstats.text.segment import split_segments

_CHOICES = (
    "language",
    "boundary",
    "split",
    "name_pattern",
    "text_column",
    "encoding",
    "input_format",
)
_SHOWN_DOCUMENTS, _SHOWN_SEGMENTS = 5, 3
_PREVIEW_SECONDS = 4


def arguments_of(given: Mapping[str, str], uploads: Uploads) -> dict[str, Any]:
    """The keywords of `build` for a form. A file that cannot be read never stops the rest."""
    chosen: dict[str, Any] = {name: given[name].strip() for name in _CHOICES if given.get(name)}
    if chosen.get("split") in ("pattern", "element"):
        chosen["split"] += f":{given.get('at', '')}"
    for table in tables_in(given.get("drop"), uploads):
        if table.name == given.get("metadata"):
            chosen["metadata"] = table
    return {**chosen, "on_error": "skip"}


def tables_in(drop: str | None, uploads: Uploads) -> list[Path]:
    """Those that might describe the other files."""
    files = uploads.files_of(drop)
    return [file for file in files if kind_of(file) in TABLES and len(files) > 1]


def first_choices(drop: str | None, uploads: Uploads) -> dict[str, str]:
    """One table among texts is likely to describe them."""
    tables = tables_in(drop, uploads)
    described = {"metadata": tables[0].name} if len(tables) == 1 else {}
    return {"name": name_for(drop, uploads), **described}


def name_for(drop: str | None, uploads: Uploads) -> str:
    first, *others = sorted(uploads.folder_of(drop).iterdir()) or [Path("My texts")]
    return "My texts" if others else first.name if first.is_dir() else first.stem


def command(given: Mapping[str, str], uploads: Uploads) -> str:
    name = given.get("name") or name_for(given.get("drop"), uploads)
    words = [
        "wordstats",
        "build",
        str(uploads.folder_of(given.get("drop"))),
        "-o",
        f"{name}.duckdb",
    ]
    for key, value in arguments_of(given, uploads).items():
        words += ["--" + key.replace("_", "-"), str(value)]
    return as_command(words)


def preview(given: Mapping[str, str], uploads: Uploads) -> dict[str, Any]:
    """What a build would read, as far as a few seconds show."""
    found: dict[str, Any] = {"documents": 0, "is_whole": True, "shown": [], "failure": None}
    notes: list[str] = []
    with (
        collected_warnings() as said,
        notes_told(notes.append),
        tempfile.TemporaryDirectory() as scratch,
    ):
        try:
            _read(
                uploads.folder_of(given.get("drop")),
                arguments_of(given, uploads),
                Path(scratch),
                found,
            )
        except WordstatsError as error:
            found["failure"] = error
    return found | {"warnings": said, "notes": notes}


def _read(folder: Path, arguments: dict[str, Any], scratch: Path, found: dict[str, Any]) -> None:
    options = ReadOptions.taken_from(arguments)
    settings = Settings(
        **{n: value for n, value in arguments.items() if n in descriptions(Settings)}
    )
    advice, deadline = Advice(settings), time.monotonic() + _PREVIEW_SECONDS
    for batch in open_source(folder, options, scratch, None).batches:
        found["documents"] += len(batch.about)
        found["text_column"] = found.get("text_column") or batch.text_column
        advice.consider(batch.texts)
        wanted = _SHOWN_DOCUMENTS - len(found["shown"])
        starts = batch.texts[:wanted].with_columns(pl.col("text").str.head(20_000))
        segments = split_segments(starts.with_row_index("document"), settings)
        for row, about in enumerate(batch.about[:wanted].iter_rows(named=True)):
            lines = segments.filter(pl.col("text") != "", document=row)["text"][:_SHOWN_SEGMENTS]
            file = str(about.pop("source_path")).removeprefix(f"{folder.as_posix()}/")
            found["shown"].append({"file": file, "about": about, "lines": lines.to_list()})
        if time.monotonic() > deadline:
            found["is_whole"] = False
            break
