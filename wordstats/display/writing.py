"""Write a table, a page or a picture, whole or not at all."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordstats.disk.paths import refuse_own_file, shown
from wordstats.disk.workspace import drafts_for
from wordstats.errors import CorpusFileError, warn


@contextmanager
def replacing(target: Path, own_files: Collection[str]) -> Iterator[Path]:
    """A draft that takes the target's name, unless that is a file of the corpus's own."""
    refuse_own_file(target, own_files)
    existed = target.exists()
    with drafts_for(target) as (draft,):
        yield draft
    if existed:
        warn(f"Replaced {shown(target)}, which was there already.")


def write_editable(
    target: Path, content: bytes, own_files: Collection[str], overwrite: bool
) -> Path:
    """For a file that people go on to work in."""
    refuse_own_file(target, own_files)
    if target.exists() and not overwrite and target.read_bytes() != content:
        cause = f"{shown(target)} already exists, and may hold labels or edits."
        raise CorpusFileError(cause, "Choose another name, or use {overwrite}.", overwrite=True)
    with drafts_for(target) as (draft,):
        draft.write_bytes(content)
    return target
