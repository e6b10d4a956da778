"""What `against` can be: a condition, another corpus, or the file of a corpus or of a list."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wordstats.db.file import check_is_duckdb
from wordstats.db.opening import open_store
from wordstats.db.store import Store
from wordstats.disk.paths import resolved
from wordstats.errors import CorpusFileError, SettingsError


@contextmanager
def opened(against: Any, own: Store) -> Iterator[tuple[Any, Store | Path | None]]:
    """A condition on the corpus's own documents, or else what stands in its place."""
    if isinstance(against, str) and "." in against and os.path.isfile(against):
        raise SettingsError(
            f"{against} is a file, but text is read as a SQL condition.",
            "Use {against}.",
            against=Path(against),
        )
    if not isinstance(against, Store | os.PathLike):
        yield against, None
    elif isinstance(against, Store):
        yield None, against
    elif (path := resolved(against)) == own.path:
        yield None, own
    elif _is_database(path):
        with closing(open_store(path, False, own.resources)) as other:
            yield None, other
    else:
        yield None, path


def _is_database(path: Path) -> bool:
    try:
        check_is_duckdb(path)
    except CorpusFileError:
        return path.suffix == ".duckdb"
    return True
