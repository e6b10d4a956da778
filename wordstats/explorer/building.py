"""From dropped files to a corpus: the choices, and what they would give."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import wordstats
from wordstats.errors import WordstatsError, collected_warnings, notes_told
from wordstats.explorer.site import Site
from wordstats.explorer.terms import READING
from wordstats.explorer.uploads import Uploads
from wordstats.sources.files import TABLES, kind_of

_OF_A_NEW_CORPUS = ("language", "boundary", "tokenizer")
CHOICES = (*(name for name in READING if name not in ("on", "allow_duplicates")), "split")


def arguments_of(given: Mapping[str, str], uploads: Uploads) -> dict[str, Any]:
    """The keywords of `build` or `add` for a form. One file among many never stops the rest."""
    names = CHOICES if "adding" in given else (*CHOICES, *_OF_A_NEW_CORPUS)
    chosen: dict[str, Any] = {name: given[name].strip() for name in names if given.get(name)}
    if chosen.get("split") in ("pattern", "element"):
        chosen["split"] += f":{given.get('at', '')}"
    for table in tables_in(given.get("drop"), uploads):
        if table.name == given.get("metadata"):
            chosen["metadata"] = table
    first, *others = uploads.files_of(given.get("drop")) or [Path()]
    return chosen | {"on_error": "skip" if others or kind_of(first) == "zip" else "stop"}


def tables_in(drop: str | None, uploads: Uploads) -> list[Path]:
    """Those that might describe the other files."""
    files = uploads.files_of(drop)
    return [file for file in files if kind_of(file) in TABLES and len(files) > 1]


def first_choices(given: Mapping[str, str], uploads: Uploads) -> dict[str, str]:
    """One table among texts is likely to describe them. Failing that, their names may."""
    drop = given.get("drop")
    first, *others = sorted(uploads.folder_of(drop).iterdir()) or [Path("My texts")]
    found = {"name": "My texts" if others else first.name if first.is_dir() else first.stem}
    if "name" in given:
        return found
    if len(tables := tables_in(drop, uploads)) == 1:
        return found | {"metadata": tables[0].name}
    with suppress(WordstatsError), collected_warnings():
        seen = wordstats.preview(uploads.folder_of(drop), seconds=0, on_error="skip")
        found |= {"name_pattern": seen.name_pattern or ""} if "adding" not in given else {}
    return found


def preview(site: Site, given: Mapping[str, str]) -> dict[str, Any]:
    folder, found = site.uploads.folder_of(given.get("drop")), dict[str, Any]()
    notes: list[str] = []
    is_adding = "adding" in given and "allow_duplicates" not in given
    with (
        site.shelf.reading(given.get("c")) if is_adding else nullcontext() as corpus,
        collected_warnings() as said,
        notes_told(notes.append),
    ):
        try:
            found["seen"] = wordstats.preview(
                folder, add_to=corpus, **arguments_of(given, site.uploads)
            )
        except WordstatsError as error:
            found["failure"] = error
    return found | {"warnings": said, "notes": notes, "folder": f"{folder.as_posix()}/"}
