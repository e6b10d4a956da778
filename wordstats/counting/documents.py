"""Store documents' metadata, uniting the columns of different tables by name."""

import polars as pl

from wordstats.errors import SourceError, warn
from wordstats.runner import Runner, rows_of, sql


class DocumentWriter:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._fitting_schema: pl.Schema | None = None

    def write(self, documents: pl.DataFrame) -> None:
        if objects := [name for name, dtype in documents.schema.items() if dtype == pl.Object]:
            raise SourceError(f"Column {objects[0]!r} holds Python objects. Convert or drop it.")
        with self._runner.lent(new_documents=documents):
            if documents.schema == self._fitting_schema or self._fits():
                self._runner.append("documents", rows_of("new_documents"))
                self._fitting_schema = documents.schema
            else:
                self._unite(documents)
                self._fitting_schema = None

    def _types(self, relation: str) -> dict[str, str]:
        types = self._runner.column_types(rows_of(relation))
        return {name.lower(): kind for name, kind in types.items()}

    def _fits(self) -> bool:
        return self._types("new_documents").items() <= self._types("documents").items()

    def _unite(self, documents: pl.DataFrame) -> None:
        stored = self._runner.frame(rows_of("documents"))
        old_types, new_types = self._types("documents"), self._types("new_documents")
        spelling = {name.lower(): name for name in stored.columns}
        documents = documents.rename(lambda name: spelling.get(name.lower(), name))
        for key in old_types.keys() & new_types.keys():
            old, new = stored.get_column(spelling[key]), documents.get_column(spelling[key])
            if old_types[key] != new_types[key]:
                old, new = _in_one_type(old, new)
                stored, documents = stored.with_columns(old), documents.with_columns(new)
        with self._runner.lent(stored_documents=stored, typed_documents=documents):
            query = sql("changes/unite_documents", new_documents=rows_of("typed_documents"))
            self._runner.store("documents", query)


def _family(dtype: pl.DataType) -> object:
    """Within a family, DuckDB finds a type that holds both."""
    if dtype.is_numeric():
        return "number"
    return "moment" if dtype in (pl.Date, pl.Datetime) else dtype.base_type()


def _in_one_type(old: pl.Series, new: pl.Series) -> tuple[pl.Series, pl.Series]:
    # An empty column says nothing about its type.
    if new.null_count() == len(new):
        return old, old.clear(len(new))
    if old.null_count() == len(old):
        return new.clear(len(old)), new
    if _family(old.dtype) == _family(new.dtype):
        return old, new
    if old.dtype.is_nested() or new.dtype.is_nested():
        raise SourceError(
            f"Column {old.name!r} holds {old.dtype} in one table and {new.dtype} in another. "
            "Rename one of them."
        )
    warn(f"Column {old.name!r} is {old.dtype} in one table and {new.dtype} in another: now text.")
    return old.cast(pl.String), new.cast(pl.String)
