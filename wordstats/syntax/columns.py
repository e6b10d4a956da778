"""Names of columns: free ones for metadata, and their spelling in SQL."""

from collections.abc import Iterable, Sequence

from wordstats.errors import warn

OWN_COLUMNS = ("doc_id", "source_path", "token_count")


def metadata_names(columns: Sequence[str], taken: Iterable[str] = OWN_COLUMNS) -> dict[str, str]:
    """A free name for each column. SQL names ignore letter case, so these do too."""
    used = {name.lower() for name in taken}
    names = {}
    for column in columns:
        name = column.replace("\0", "\ufffd") or "unnamed"
        while name.lower() in used or (name != column and name in columns):
            name = f"meta_{name}"
        if name != column and taken is OWN_COLUMNS:
            warn(f"The column name {column!r} is taken or unusable, so it is stored as {name!r}.")
        used.add(name.lower())
        names[column] = name
    return names


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
