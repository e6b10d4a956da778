"""Turn a `where` and a `group_by` into the selected documents: the only place that runs them."""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import polars as pl

from wordstats.errors import QueryError, SettingsError, listing
from wordstats.runner import Runner, quoted
from wordstats.sources.table import metadata_names

GroupBy = str | Sequence[str] | None


@dataclass(frozen=True)
class Selection:
    documents: pl.DataFrame  # doc_id, group_id
    groups: pl.DataFrame  # the groups' own columns; row n is group n

    def labelled(self, result: pl.DataFrame, at: int) -> pl.DataFrame:
        """`result` with the groups' columns in place of group_id, starting at column `at`."""
        rest = result.drop("group_id")
        names = metadata_names(self.groups.columns, taken=rest.columns)
        labels = [
            column.gather(result["group_id"]).alias(names[column.name]) for column in self.groups
        ]
        columns = rest.get_columns()
        return pl.DataFrame([*columns[:at], *labels, *columns[at:]])


def condition(where: object) -> str:
    """For methods that must not take a missing condition to mean every document."""
    if not isinstance(where, str):
        raise SettingsError(f"where must be a SQL condition such as 'year < 1900', not {where!r}.")
    return where


def select_documents(
    runner: Runner, where: str | None, group_by: GroupBy = None, negate: bool = False
) -> Selection:
    """With `negate`, those for which `where` is false, which leaves out those where it is NULL."""
    keys = [group_by] if isinstance(group_by, str) else list(group_by or ())
    if not all(isinstance(text, str) for text in [*keys, where or ""]):
        raise SettingsError(
            "where and group_by are SQL, given as strings: 'year >= 1945', 'party'."
        )
    documents = runner.connection.table("documents")
    columns = documents.columns
    try:
        if where is not None:
            # Without brackets, a stray last word would pass for an alias.
            holds = duckdb.SQLExpression(f"({where}\n)")
            documents = documents.filter(~holds if negate else holds)
        expressions = [
            duckdb.SQLExpression(quoted(k) if k in columns else k) for k in ["doc_id", *keys]
        ]
        table = documents.select(*expressions).to_arrow_table()
    except duckdb.Error as error:
        asked = " and ".join(repr(text) for text in [where, *keys] if text is not None)
        raise QueryError(
            f"Cannot apply {asked} to the documents: {str(error).splitlines()[0]}. Their columns "
            f"are {listing(columns, 30)}. Text goes in 'single quotes', column names in \"double\"."
        ) from error
    if not table.num_rows:
        raise QueryError(
            f"{where!r} leaves no other document to compare with. Narrow it, or name `against`."
            if negate
            else f"No document matches {where!r}. `SELECT * FROM documents` shows what there is."
        )
    names = metadata_names(table.column_names[1:], taken=())
    rows = pl.DataFrame(table.rename_columns([f"c{n}" for n in range(table.num_columns)]))
    key_columns = rows.columns[1:]
    if not key_columns:
        return Selection(rows.select(doc_id="c0", group_id=pl.lit(0)), pl.DataFrame())
    groups = rows.select(key_columns).unique().sort(key_columns, nulls_last=True)
    numbered = rows.join(groups.with_row_index("group_id"), key_columns, nulls_equal=True)
    groups = groups.rename(dict(zip(key_columns, names.values(), strict=False)))
    return Selection(numbered.select(doc_id="c0", group_id="group_id"), groups)
