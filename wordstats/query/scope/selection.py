"""The only place that runs a user's conditions on the documents."""

from dataclasses import dataclass, replace

import duckdb

from wordstats.arguments import Scope, Sql, condition
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.errors import QueryError, counted, listing, warn
from wordstats.syntax.columns import quoted


@dataclass(frozen=True)
class Selection:
    """`documents` has doc_id, token_count, group_id and source_id; and `source` and key_1, key_2
    and so on, which are the values of `across` and `group_by`."""

    scope: Scope
    documents: Query
    group_names: tuple[str, ...] = ()
    is_everything: bool = False

    @property
    def sources(self) -> Query:
        return sql("queries/scope/sources", selected_documents=self.documents)

    @property
    def metadata(self) -> Query:
        return sql("queries/scope/chosen_documents", selected_documents=self.documents)

    def within(self, segments: Query) -> Query:
        """Those rows of a relation with a doc_id that are in the scope."""
        if self.is_everything:
            return segments
        return sql("storage/document_segments", tokens_by_id=segments, chosen=self.documents)

    def side(self, number: int) -> "Selection":
        documents = sql("queries/scope/one_side", selected_documents=self.documents, side=number)
        return replace(self, documents=documents)


def select(runner: Runner, scope: Scope, negate: bool = False) -> Selection:
    """With `negate`, those for which `where` is false, which leaves out those where it is NULL."""
    if scope.is_whole and scope.across is None:
        return Selection(scope, _documents(Fragment("TRUE"), "0", []), is_everything=True)
    columns = list(runner.column_types(table("documents")))

    def parsed(text: Sql) -> duckdb.Expression:
        if isinstance(text, str):
            return duckdb.SQLExpression(quoted(text) if text in columns else text)
        return text

    where, across = scope.where, scope.across
    try:
        # Without brackets, a stray last word would pass for an alias.
        holds = parsed("TRUE" if where is None else f"({where}\n)")
        keys = [parsed(key) for key in scope.keys]
        names = [runner.connection.table("documents").select(key).columns[0] for key in keys]
        source = parsed("0" if across is None else across)
        documents = runner.keep(_documents(~holds if negate else holds, source, keys))
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        asked = " and ".join(repr(str(t)) for t in [where, *scope.keys, across] if t is not None)
        raise QueryError(
            f"Cannot apply {asked} to the documents: {str(error).splitlines()[0]}. Their columns "
            f"are {listing(columns, 30)}. Text goes in 'single quotes', column names in \"double\"."
        ) from error
    _check(runner, documents, scope, negate)
    return Selection(scope, documents, tuple(names), is_everything=where is None)


def select_sides(runner: Runner, scope: Scope) -> Selection:
    """Group 0 is `where`, and group 1 is `against`, or else the rest."""
    where, against = condition(scope.where), scope.against
    is_rest = against is None or (isinstance(against, str) and not against)
    target = select(runner, scope)
    reference = select(runner, replace(scope, where=where if is_rest else against), negate=is_rest)
    both = _as_sides(runner, target, reference)
    sizes = runner.row(sql("queries/scope/side_sizes", selected_documents=both.documents))
    if sizes["overlap"]:
        raise QueryError(
            f"{str(where)!r} and {str(against)!r} overlap in {sizes['overlap']:,} of the "
            "documents. Make them exclusive, or leave out `against` to compare with all the rest."
        )
    if not sizes["tokens"]:
        raise QueryError("One side of the comparison has only empty documents. Widen it.")
    if sizes["tokens_left_out"]:
        _warn_of_missing_values(runner, where, both)
    return both


def _warn_of_missing_values(runner: Runner, where: Sql, both: Selection) -> None:
    is_column = isinstance(where, str) and where in runner.column_types(table("documents"))
    unknown = duckdb.SQLExpression(f"({quoted(str(where)) if is_column else where}\n) IS NULL")
    undecided = _documents(unknown, "0", [])
    sizes = runner.row(sql("queries/scope/left_out", undecided=undecided, sides=both.documents))
    if sizes["tokens"]:
        warn(
            f"{str(where)!r} is neither true nor false where a value is missing, so "
            f"{counted(sizes['documents'], 'document')} with {counted(sizes['tokens'], 'token')} "
            "are on neither side. `set_metadata` fills values in."
        )


def select_overlapping(runner: Runner, scope: Scope) -> Selection:
    """Sides for two words, which share their documents unless there is an `against`."""
    target = select(runner, scope)
    if scope.against is None:
        return _as_sides(runner, target, target)
    return _as_sides(runner, target, select(runner, replace(scope, where=scope.against)))


def select_group(runner: Runner, grouped: Selection, number: int) -> Selection:
    """Sides for one group against the others."""
    others = sql("queries/scope/other_groups", selected_documents=grouped.documents, side=number)
    return _as_sides(runner, grouped.side(number), replace(grouped, documents=others))


def _as_sides(runner: Runner, target: Selection, reference: Selection) -> Selection:
    sides = sql("queries/scope/sides", target=target.documents, reference=reference.documents)
    return Selection(target.scope, runner.keep(sides))


def _documents(holds: object, source: object, keys: list[duckdb.Expression]) -> Query:
    numbered = [f"{key} AS key_{n}" for n, key in enumerate(["0", *keys])]
    return sql(
        "queries/scope/selected_documents",
        condition=Fragment(holds),
        source=Fragment(source),
        keys=Fragment(", ".join(numbered)),
    )


def _check(runner: Runner, documents: Query, scope: Scope, negate: bool) -> None:
    sizes = runner.row(sql("queries/scope/selection_size", selected_documents=documents))
    needs_one = f"Each document needs one source, but across={str(scope.across)!r} gives"
    if sizes["without_source"]:
        raise QueryError(
            f"{needs_one} {sizes['without_source']:,} of them none. Leave those out with `where`, "
            "or use coalesce()."
        )
    if sizes["with_several"]:
        raise QueryError(f"{needs_one} some of them several. Choose a column with one value.")
    if not sizes["size"]:
        asked = repr(str(scope.where))
        raise QueryError(
            f"{asked} leaves no other document to compare with. Narrow it, or name `against`."
            if negate
            else f"No document matches {asked}. `SELECT * FROM documents` shows what there is."
        )
