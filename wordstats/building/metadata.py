"""Add or correct columns of `documents`. Nothing is counted again."""

from collections.abc import Iterator

import polars as pl

from wordstats.building.documents import tidied
from wordstats.building.run import Run
from wordstats.db.statements import Fragment, sql
from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.sources.cell_types import typed_cells
from wordstats.sources.metadata import canonical, rows_for_files, warn_of_unused
from wordstats.sources.name_patterns import from_names
from wordstats.sources.options import ReadOptions
from wordstats.syntax.columns import OWN_COLUMNS, metadata_names, quoted

_LONGEST_SMALL_NUMBER = 6


def mended(
    documents: pl.DataFrame, given: pl.DataFrame | None, on: str | None, options: ReadOptions
) -> list[pl.Series]:
    """The columns that are new or change, each with a value for every document."""
    changes = []
    if options.name_pattern is not None:
        named = from_names(documents["source_path"].to_list(), options)
        changes.append((named, named.select(pl.any_horizontal(pl.all().is_not_null())).to_series()))
    if given is not None:
        if given.is_empty():
            raise SourceError("The table of metadata has no rows. Add one for each document.")
        key, rows = _rows(documents, given, on)
        if key.name.lower() == "doc_id" and _are_other_files(documents, given, rows):
            key, rows = _by_path(documents, given)
        elif on is None and key.name.lower() == "doc_id":
            _check_witnesses(documents, given, rows)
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
        for column in tidied(new):
            old = columns.get(column.name.lower(), _column(documents, column.name))
            if old is not None and old.name != column.name:
                raise SourceError(
                    f"The documents have a column {old.name!r}, and SQL cannot tell "
                    f"{column.name!r} from it. Spell it {old.name!r} to change its values, or "
                    "choose another name."
                )
            if old is not None and len(
                lost := old.filter(is_named & column.is_null()).drop_nulls()
            ):
                warn(
                    f"Empty cells erased {counted(len(lost), 'value')} of {old.name!r}: "
                    f"{listing(lost.to_list(), 20)}."
                )
            columns[column.name.lower()] = _merged(old, column, is_named, options)
    return list(columns.values())


def drops_text(documents: pl.DataFrame, columns: list[pl.Series]) -> bool:
    """Whether a value that could name someone is then nowhere in its column. A year could not."""
    for column in columns:
        if (old := _column(documents, column.name)) is not None:
            gone = set(map(str, old.drop_nulls())) - set(map(str, column))
            if any(
                len(value) > _LONGEST_SMALL_NUMBER or not old.dtype.is_numeric() for value in gone
            ):
                return True
    return False


def check_ids(documents: pl.DataFrame, given: pl.DataFrame) -> None:
    """Refuse rows whose doc_id is, by anything else that they say, that of another build."""
    rows = _rows_by_key(documents["doc_id"], given["doc_id"])
    for ours, theirs in _shared_columns(documents, given, rows):
        if (ours != theirs).any():
            raise _of_another_build(ours.name, "Make the table again from this corpus.")


def _shared_columns(
    documents: pl.DataFrame, given: pl.DataFrame, rows: pl.Series
) -> Iterator[tuple[pl.Series, pl.Series]]:
    """Ours and the table's, as they are written, with a value for each document."""
    for column in given:
        ours = _column(documents, column.name)
        if ours is not None and not (ours.dtype.is_nested() or column.dtype.is_nested()):
            yield _written(ours), _written(column.gather(rows))


def _are_other_files(documents: pl.DataFrame, given: pl.DataFrame, rows: pl.Series) -> bool:
    theirs = _column(given, "source_path")
    if theirs is None:
        return False
    paths = canonical(theirs.gather(rows)).replace("", None)
    return (paths != canonical(documents["source_path"]).fill_null("")).any()


def _by_path(documents: pl.DataFrame, given: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    try:
        return _rows(documents, given, "source_path")
    except SourceError as error:
        cure = "Its paths do not name one document each, so set {on} to a column that does."
        raise _of_another_build("source_path", cure) from error


def _check_witnesses(documents: pl.DataFrame, given: pl.DataFrame, rows: pl.Series) -> None:
    """Rows of one file all have its path, but their lengths or their titles may tell them apart."""
    # One value may be corrected to another document's, but hardly in a copy of `documents`.
    most_strays = 0 if "source_path" in given else 1
    for ours, theirs in _shared_columns(documents, given, rows):
        differing, is_key = theirs.filter(theirs != ours), ours.drop_nulls().is_unique().all()
        strays = differing.filter(differing.is_in(ours.implode())).n_unique()
        if (ours.name == "token_count" and len(differing)) or (is_key and strays > most_strays):
            raise _of_another_build(
                ours.name,
                "Set {on} to a column that names the documents, or to doc_id if the ids are right.",
            )


def _of_another_build(column: str, cure: str) -> SourceError:
    return SourceError(
        f"The table's doc_id and its {column!r} name different documents, as when it was made "
        "from another build. Nothing has changed.",
        cure,
    )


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
    key = tidied(key.to_frame()).to_series()
    if repeated := key.drop_nulls().filter(key.drop_nulls().is_duplicated()).unique().to_list():
        raise SourceError(
            f"The key {key.name!r} repeats {listing(sorted(repeated))}. Keep one row for each."
        )
    rows = _rows_by_key(tidied(shared.to_frame()).to_series(), key)
    if not rows.count():
        raise SourceError(f"No document has any {key.name} of the table: {listing(key.to_list())}.")
    return key, rows


def _rows_by_key(ours: pl.Series, theirs: pl.Series) -> pl.Series:
    """For each of our values, the first row that has it."""
    if ours.dtype != theirs.dtype:
        ours, theirs = _written(ours), _written(theirs)
    numbered = theirs.to_frame("key").with_row_index("row").unique("key", keep="first")
    return ours.to_frame("key").join(numbered, "key", "left", maintain_order="left")["row"]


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


def store(documents: pl.DataFrame, columns: list[pl.Series], run: Run) -> None:
    runner = run.runner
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
