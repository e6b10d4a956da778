"""Turn `where`, `group_by` and `across` into the table selected_documents. Only this runs them."""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import polars as pl

from wordstats.columns import metadata_names
from wordstats.db import transcript
from wordstats.db.runner import Runner
from wordstats.db.statements import quoted, rows_of, sql
from wordstats.errors import QueryError, SettingsError, listing

# An Expression is for programs: its column names and values are never parsed as SQL.
Sql = str | duckdb.Expression
GroupBy = Sql | Sequence[Sql] | None


@dataclass(frozen=True)
class Selection:
    size: int  # the rows of selected_documents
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


def condition(where: object) -> Sql:
    """For methods that must not take a missing condition to mean every document."""
    if not isinstance(where, Sql):
        raise SettingsError(f"where must be a SQL condition such as 'year < 1900', not {where!r}.")
    return where


def keys_of(group_by: GroupBy) -> list[Sql]:
    if isinstance(group_by, Sql):
        return [group_by]
    return list(group_by or ())


def select_documents(
    runner: Runner,
    where: Sql | None,
    group_by: GroupBy = None,
    across: Sql | None = None,
    *,
    negate: bool = False,
    table: str = "selected_documents",
) -> Selection:
    """With `negate`, those for which `where` is false, which leaves out those where it is NULL."""
    keys = keys_of(group_by)
    if not all(
        isinstance(text, Sql) for text in [*keys, *(t for t in (where, across) if t is not None)]
    ):
        raise SettingsError(
            "where, group_by and across are SQL, given as strings: 'year >= 1945', 'party'."
        )
    documents = runner.connection.table("documents")
    columns = documents.columns

    def parsed(text: Sql) -> duckdb.Expression:
        if isinstance(text, str):
            return duckdb.SQLExpression(quoted(text) if text in columns else text)
        return text

    try:
        if where is not None:
            # Without brackets, a stray last word would pass for an alias.
            holds = parsed(f"({where}\n)" if isinstance(where, str) else where)
            documents = documents.filter(~holds if negate else holds)
        chosen = [parsed(key) for key in keys]
        names = [documents.select(key).columns[0] for key in chosen]
        numbered = [key.alias(f"key_{n}") for n, key in enumerate([parsed("0"), *chosen])]
        labelled = documents.select(
            parsed("doc_id"), parsed("0" if across is None else across).alias("source"), *numbered
        )
        transcript.note_table("labelled_documents", labelled.sql_query())
        runner.connection.register("labelled_documents", labelled.to_arrow_table())
    except duckdb.Error as error:
        asked = " and ".join(repr(str(text)) for text in [where, *keys, across] if text is not None)
        raise QueryError(
            f"Cannot apply {asked} to the documents: {str(error).splitlines()[0]}. Their columns "
            f"are {listing(columns, 30)}. Text goes in 'single quotes', column names in \"double\"."
        ) from error
    runner.stage(table, sql("queries/documents/selected_documents"))
    sizes = runner.row(sql("queries/documents/selection_size", selected_documents=rows_of(table)))
    if sizes["without_source"] or sizes["with_several"]:
        raise QueryError(
            f"Each document needs one source, but across={str(across)!r} gives "
            + (
                f"{sizes['without_source']:,} of them none. Leave those out with `where`, or use "
                f"coalesce()."
                if sizes["without_source"]
                else "some of them several. Choose a column with one value."
            )
        )
    if not (size := sizes["size"]):
        asked = repr(str(where))
        raise QueryError(
            f"{asked} leaves no other document to compare with. Narrow it, or name `against`."
            if negate
            else f"No document matches {asked}. `SELECT * FROM documents` shows what there is."
        )
    if not keys:
        return Selection(size, pl.DataFrame())
    groups = runner.frame(sql("queries/documents/groups")).drop("group_id", "key_0")
    # A name can be given twice, and a dict would hold it once.
    for place in range(len(names)):
        names[place] = metadata_names([names[place]], taken=names[:place])[names[place]]
    return Selection(size, groups.rename(dict(zip(groups.columns, names, strict=True))))


def select_sides(
    runner: Runner, where: Sql, against: Sql | None, across: Sql | None = None
) -> None:
    """Group 0 is `where`, and group 1 is `against`, or else the rest."""
    select_documents(runner, condition(where), None, across, table="target_documents")
    is_rest = against is None or (isinstance(against, str) and not against)
    other = where if is_rest else against
    select_documents(runner, other, None, across, negate=is_rest, table="reference_documents")
    runner.stage("selected_documents", sql("queries/documents/sides"))
    sizes = runner.row(sql("queries/documents/side_sizes"))
    if sizes["overlap"]:
        raise QueryError(
            f"{str(where)!r} and {str(against)!r} overlap in {sizes['overlap']:,} of the "
            "documents. Make them exclusive, or leave out `against` to compare with all the rest."
        )
    if not sizes["tokens"]:
        raise QueryError("One side of the comparison has only empty documents. Widen it.")
