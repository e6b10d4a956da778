"""Add or correct columns of `documents`. Nothing is counted again."""

import polars as pl

from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, sql, table
from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.metadata import rows_for_files, warn_of_unused
from wordstats.sources.name_patterns import from_names
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import OWN_COLUMNS, metadata_names, quoted


def mend(runner: Runner, given: pl.DataFrame | None, on: str | None, options: ReadOptions) -> None:
    documents = runner.frame(table("documents"))
    changes = []
    if options.name_pattern is not None:
        named = from_names(documents["source_path"].to_list(), options)
        changes.append((named, named.select(pl.any_horizontal(pl.all().is_not_null())).to_series()))
    if given is not None:
        if given.is_empty():
            raise SourceError("The table of metadata has no rows. Add one for each document.")
        key, rows = _rows(documents, given, on)
        warn_of_unused(key, rows, "document")
        # A table that was made from `documents` has its own columns, which cannot change.
        kept = [c for c in given if c.name.lower() not in OWN_COLUMNS and c.name != key.name]
        if not kept:
            raise SourceError(f"The table has nothing but its key {key.name!r}. Add a column.")
        names = metadata_names([column.name for column in kept]).values()
        values = [column.gather(rows).alias(name) for column, name in zip(kept, names, strict=True)]
        changes.append((pl.DataFrame(values), rows.is_not_null()))
    columns: dict[str, pl.Series] = {}
    for new, is_named in changes:
        for column in new:
            old = columns.get(column.name.lower(), _column(documents, column.name))
            if old is not None and (
                lost := (old.is_not_null() & is_named & column.is_null()).sum()
            ):
                warn(f"Empty cells erased {counted(int(lost), 'value')} of {old.name!r}.")
            columns[column.name.lower()] = _merged(old, column, is_named, options)
    _store(runner, documents, list(columns.values()))


def _column(frame: pl.DataFrame, name: str) -> pl.Series | None:
    return next((column for column in frame if column.name.lower() == name.lower()), None)


def _rows(
    documents: pl.DataFrame, given: pl.DataFrame, on: str | None
) -> tuple[pl.Series, pl.Series]:
    """The table's key, and for each document its row."""
    if on is not None and _column(given, on) is None:
        raise SettingsError(f"The table has no column {on!r}. It has {listing(given.columns, 30)}.")
    key = _column(given, on or "doc_id")
    shared = key is not None and key.name.lower() != "source_path" and _column(documents, key.name)
    if not isinstance(shared, pl.Series):
        paths = documents["source_path"]
        files = paths.drop_nulls().unique(maintain_order=True)
        named, rows = rows_for_files(files, given if key is None else key.to_frame())
        common = [c for c in given if _column(documents, c.name) is not None]
        # Numbers may fit the names of files by chance, so a column that both have goes first.
        if named is not None and (key is not None or named.dtype == pl.String or not common):
            if several := named.gather(
                rows.drop_nulls().filter(rows.drop_nulls().is_duplicated())
            ).to_list():
                raise SourceError(
                    f"{several[0]!r} names several files. Add its folder to the name."
                )
            return named, paths.replace_strict(files, rows, default=None)
        if key is not None or len(common) != 1:
            raise SourceError(
                f"It is not clear which column names the documents, which have "
                f"{listing(documents.columns, 30)}.",
                "Set {on} to a key that the table and the documents both have.",
            )
        key, shared = common[0], _column(documents, common[0].name)
    assert key is not None and shared is not None
    theirs, ours = (c if key.dtype == shared.dtype else _written(c) for c in (key, shared))
    if (
        repeated := theirs.drop_nulls()
        .filter(theirs.drop_nulls().is_duplicated())
        .unique()
        .to_list()
    ):
        raise SourceError(
            f"The key {key.name!r} repeats {listing(sorted(repeated))}. Keep one row for each."
        )
    numbered = theirs.to_frame("key").with_row_index("row")
    rows = ours.to_frame("key").join(numbered, "key", "left", maintain_order="left")["row"]
    if not rows.count():
        raise SourceError(f"No document has any {key.name} of the table: {listing(key.to_list())}.")
    return key, rows


def _merged(
    old: pl.Series | None, new: pl.Series, is_named: pl.Series, options: ReadOptions
) -> pl.Series:
    """A document that the table does not name keeps its value."""
    if old is None or not old.filter(~is_named).count():
        return new.alias(new.name if old is None else old.name)
    are_numbers = old.dtype.is_numeric() and new.dtype.is_numeric()
    if not new.count():
        new = pl.repeat(None, len(new), dtype=old.dtype, eager=True)
    elif old.dtype != new.dtype and not are_numbers:
        if old.dtype.is_nested() or new.dtype.is_nested():
            raise SourceError(f"Column {old.name!r} holds {old.dtype}, not {new.dtype}. Rename it.")
        # Mending the one bad cell of a column can make it a column of numbers.
        mended = typed_cells(_written(new).zip_with(is_named, _written(old)), options)
        if mended.dtype == pl.String != old.dtype:
            odd = new.filter(new.cast(old.dtype, strict=False).is_null()).drop_nulls().unique()
            kind = "number" if old.dtype.is_numeric() else str(old.dtype).lower()
            warn(
                f"Column {old.name!r} is now text: {listing(odd.to_list())} is no {kind}. "
                "Correct that value, and the column can be put in order again."
            )
        return mended.alias(old.name)
    return pl.select(pl.when(is_named).then(new).otherwise(old).alias(old.name)).to_series()


def _written(column: pl.Series) -> pl.Series:
    text = column.cast(pl.String).str.strip_chars()
    return text.str.strip_suffix(".0") if column.dtype.is_float() else text


def _store(runner: Runner, documents: pl.DataFrame, columns: list[pl.Series]) -> None:
    if objects := [column.name for column in columns if column.dtype == pl.Object]:
        raise SourceError(f"Column {objects[0]!r} holds Python objects. Convert or drop it.")
    changed = [column.name for column in columns]
    chosen = (
        f"{'new_values' if name in changed else 'documents'}.{quoted(name)}"
        for name in dict.fromkeys([*documents.columns, *changed])
    )
    with runner.lent("new_values", pl.DataFrame([documents["doc_id"], *columns])) as values:
        mended = sql(
            "changes/mended_documents", new_values=values, columns=Fragment(", ".join(chosen))
        )
        runner.store("documents", mended)
