"""The only place that runs a user's conditions on the documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import duckdb

from wordstats.arguments import LEAST_SOURCES, Scope, Sql, condition
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.errors import QueryError, SettingsError, counted, listing, warn
from wordstats.query.scope.sources import DOCUMENTS
from wordstats.query.scope.text_order import check_text_order
from wordstats.settings import whole_number
from wordstats.syntax.columns import quoted

_SIZES: WeakKeyDictionary[Query, dict[str, int]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Selection:
    """`documents` has doc_id, token_count, group_id and source_id; and `source` and key_1, key_2
    and so on, which are the values of `across` and `group_by`; and likewise covariate_1."""

    scope: Scope
    documents: Query
    group_names: tuple[str, ...] = ()
    is_everything: bool = False
    has_default_sources: bool = False

    @property
    def across(self) -> str | None:
        """What the sources are, if there are any."""
        return None if self.scope.across is False else str(self.scope.across)

    def checked_least(self, min_sources: int) -> int:
        if whole_number("min_sources", min_sources, 0) > 1 and self.across is None:
            raise SettingsError("There are no sources to count.", "Leave {min_sources} out.")
        return min_sources if self.across else 0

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
        return sql("storage/of_documents", relation=segments, chosen=self.documents)

    def side(self, number: int) -> "Selection":
        documents = sql("queries/scope/one_side", selected_documents=self.documents, side=number)
        return replace(self, documents=documents)


def select(runner: Runner, scope: Scope, negate: bool = False) -> Selection:
    """With `negate`, those for which `where` is false, which leaves out those where it is NULL."""
    if scope.is_whole and scope.across is False:
        return Selection(scope, documents_where(Fragment("TRUE"), "0", []), is_everything=True)
    columns = list(runner.column_types(table("documents")))

    def parsed(text: Sql) -> duckdb.Expression:
        if isinstance(text, str):
            return duckdb.SQLExpression(quoted(text) if text in columns else text)
        return text

    where, across = scope.where, None if scope.across is False else scope.across
    try:
        # Without brackets, a stray last word would pass for an alias.
        holds = parsed("TRUE" if where is None else f"({where}\n)")
        keys = [parsed(key) for key in scope.keys]
        terms = [parsed(term) for term in scope.terms]
        check_text_order(runner, " ".join(map(str, [holds, *keys, *terms])))
        names = [runner.connection.table("documents").select(key).columns[0] for key in keys]
        unnamed = str(across) == DOCUMENTS
        source = parsed("0" if across is None else "NULL::VARCHAR" if unnamed else across)
        documents = runner.keep(documents_where(~holds if negate else holds, source, keys, terms))
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        typed = [where, *scope.keys, *scope.terms, None if str(across) == DOCUMENTS else across]
        asked = " and ".join(repr(str(text)) for text in typed if text is not None)
        raise QueryError(
            f"Cannot apply {asked} to the documents: {str(error).splitlines()[0].rstrip('.!')}. "
            f"Their columns are {listing(columns, 30)}.",
            "Text goes in 'single quotes', column names in \"double\".",
        ) from error
    _check(runner, documents, scope, negate)
    if terms:
        whose = " of the other side" if negate else "" if where is None else f" of {str(where)!r}"
        documents = _with_known_values(runner, documents, scope, whose)
    return Selection(scope, documents, tuple(names), is_everything=where is None and not terms)


def _with_known_values(runner: Runner, documents: Query, scope: Scope, whose: str) -> Query:
    known = runner.keep(sql("queries/scope/known_documents", selected_documents=documents))
    if lacking := runner.count(documents) - runner.count(known):
        cause = f"no value for {' or '.join(repr(str(term)) for term in scope.terms)}."
        cure = "Fill the values in with {set_metadata()}."
        if not runner.count(known):
            raise QueryError(f"The documents{whose} have {cause}", cure)
        warn(f"Left out {counted(lacking, 'document')}{whose} with {cause}", cure)
    return known


def select_sides(runner: Runner, scope: Scope) -> Selection:
    """Group 0 is `where`, and group 1 is `against`, or else the rest."""
    where, against = condition(scope.where), scope.against
    is_rest = against is None or (isinstance(against, str) and not against)
    target = select(runner, scope)
    reference = select(runner, replace(scope, where=where if is_rest else against), negate=is_rest)
    both = _as_sides(runner, target, reference)
    sizes = _sizes(runner, both.documents)
    if sizes["overlap"]:
        raise QueryError(
            f"{str(where)!r} and {str(against)!r} overlap in {sizes['overlap']:,} of the "
            "documents.",
            "Make them exclusive, or leave out {against} to compare with all the rest.",
        )
    if not sizes["least_tokens"]:
        raise QueryError("One side of the comparison has only empty documents.", "Widen it.")
    if sizes["tokens_left_out"]:
        _warn_of_missing_values(runner, where, both)
    return both


def _warn_of_missing_values(runner: Runner, where: Sql, both: Selection) -> None:
    is_column = isinstance(where, str) and where in runner.column_types(table("documents"))
    unknown = duckdb.SQLExpression(f"({quoted(str(where)) if is_column else where}\n) IS NULL")
    undecided = documents_where(unknown, "0", [])
    sizes = runner.row(sql("queries/scope/left_out", undecided=undecided, sides=both.documents))
    if sizes["tokens"]:
        warn(
            f"{str(where)!r} is neither true nor false where a value is missing, so "
            f"{counted(sizes['documents'], 'document')} with {counted(sizes['tokens'], 'token')} "
            "are on neither side.",
            "Fill the values in with {set_metadata()}.",
        )


def select_overlapping(runner: Runner, scope: Scope) -> Selection:
    """Sides for two words, which share their documents unless there is an `against`."""
    target = select(runner, scope)
    if scope.against is None:
        return _as_sides(runner, target, target)
    return _as_sides(runner, target, select(runner, replace(scope, where=scope.against)))


def select_group(runner: Runner, grouped: Selection, number: int) -> Selection:
    """Sides for one group against the others."""
    sides = sql("queries/scope/group_sides", selected_documents=grouped.documents, group=number)
    both = replace(grouped, documents=runner.keep(sides), group_names=(), is_everything=False)
    return with_enough_sources(runner, both)


def with_enough_sources(runner: Runner, selection: Selection) -> Selection:
    """Documents stand in for default sources that half of the groups or sides have too few of."""
    if not selection.has_default_sources or selection.across in (None, DOCUMENTS):
        return selection
    if not _sizes(runner, selection.documents)["is_too_thin"]:
        return selection
    documents = sql("queries/scope/documents_as_sources", selected_documents=selection.documents)
    scope = replace(selection.scope, across=DOCUMENTS)
    return replace(selection, scope=scope, documents=runner.keep(documents))


def _as_sides(runner: Runner, target: Selection, reference: Selection) -> Selection:
    sides = sql("queries/scope/sides", target=target.documents, reference=reference.documents)
    return Selection(target.scope, runner.keep(sides))


def documents_where(
    holds: object, source: object, keys: Sequence[object], terms: Sequence[object] = ()
) -> Query:
    numbered = [f"{key} AS key_{n}" for n, key in enumerate(["0", *keys])]
    numbered += [f"{term} AS covariate_{n}" for n, term in enumerate(terms, 1)]
    return sql(
        "queries/scope/selected_documents",
        condition=Fragment(holds),
        source=Fragment(source),
        keys=Fragment(", ".join(numbered)),
    )


def size_of(documents: Query) -> Query:
    path = "queries/scope/selection_size"
    return sql(path, selected_documents=documents, least_sources=LEAST_SOURCES)


def _sizes(runner: Runner, documents: Query) -> dict[str, int]:
    if documents not in _SIZES:
        _SIZES[documents] = runner.row(size_of(documents))
    return _SIZES[documents]


def _check(runner: Runner, documents: Query, scope: Scope, negate: bool) -> None:
    sizes, asked = _sizes(runner, documents), repr(str(scope.where))
    if sizes["with_several_sources"]:
        raise QueryError(
            f"A document has one source, but {str(scope.across)!r} gives some of them several.",
            "For {across}, choose a column with one value.",
        )
    if not sizes["group_count"] and negate:
        cause = f"{asked} leaves no other document to compare with."
        raise QueryError(cause, "Narrow it, or name {against}.")
    if not sizes["group_count"]:
        cure = "The table `documents` shows what there is."
        raise QueryError(f"No document matches {asked}.", cure)
