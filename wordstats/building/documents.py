"""Store documents' metadata, uniting the columns of different tables by name."""

import polars as pl

from wordstats.db.runner import Runner, recast
from wordstats.db.statements import Query, sql, table
from wordstats.errors import SourceError, warn

_STORED = table("documents")
_NESTED = {"list", "array", "struct", "map", "union"}
_NUMBERS = ("int", "float", "double", "decimal")


def tidied(metadata: pl.DataFrame) -> pl.DataFrame:
    """A stray space, or an accent typed in another way, would split one author into two."""
    columns = [
        column.cast(pl.String).str.strip_chars().str.normalize("NFC")
        if column.dtype in (pl.String, pl.Categorical, pl.Enum) and column.name != "source_path"
        else column
        for column in metadata
    ]
    return pl.DataFrame(columns)


class DocumentWriter:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._fitting_schema: pl.Schema | None = None

    def write(self, documents: pl.DataFrame) -> None:
        if objects := [name for name, dtype in documents.schema.items() if dtype == pl.Object]:
            raise SourceError(f"Column {objects[0]!r} holds Python objects. Convert or drop it.")
        documents = tidied(documents)
        with self._runner.lent("new_documents", documents) as incoming:
            if documents.schema == self._fitting_schema or self._fits(incoming):
                self._runner.append(_STORED, incoming)
                self._fitting_schema = documents.schema
            else:
                self._unite(incoming)
                self._fitting_schema = None

    def _types(self, relation: Query) -> dict[str, str]:
        return {name.lower(): kind for name, kind in self._runner.column_types(relation).items()}

    def _fits(self, incoming: Query) -> bool:
        return self._types(incoming).items() <= self._types(_STORED).items()

    def _filled(self, relation: Query) -> dict[str, bool]:
        row = self._runner.run(sql("changes/filled_columns", relation=relation))[0]
        return dict(zip(self._types(relation), row, strict=True))

    def _unite(self, incoming: Query) -> None:
        """In SQL, since Polars has no type for some of DuckDB's."""
        old, new = self._types(_STORED), self._types(incoming)
        casts = {}
        if differing := [name for name in old if new.get(name, old[name]) != old[name]]:
            old_filled, new_filled = self._filled(_STORED), self._filled(incoming)
        for name in differing:
            # An empty column says nothing about its type.
            if not (old_filled[name] and new_filled[name]):
                casts[name] = new[name] if new_filled[name] else old[name]
            elif self._must_be_text(name, old[name], new[name]):
                casts[name] = "VARCHAR"
        spelt = {
            n: casts[n.lower()] for n in self._runner.column_types(_STORED) if n.lower() in casts
        }
        query = sql(
            "changes/unite_documents",
            stored_documents=recast(_STORED, spelt),
            new_documents=recast(incoming, casts),
        )
        self._runner.store("documents", query)

    def _must_be_text(self, name: str, old: str, new: str) -> bool:
        families = {_family(self._runner.connection.sqltype(kind).id) for kind in (old, new)}
        if len(families) == 1:
            return False
        if families & _NESTED:
            raise SourceError(
                f"Column {name!r} holds {old} in one table and {new} in another. Rename one."
            )
        warn(f"Column {name!r} is {old} in one table and {new} in another: now text.")
        return True


def _family(kind: str) -> str:
    """Within a family, DuckDB finds a type that holds both."""
    if kind != "interval" and any(word in kind for word in _NUMBERS):
        return "number"
    return "moment" if kind == "date" or kind.startswith("timestamp") else kind
