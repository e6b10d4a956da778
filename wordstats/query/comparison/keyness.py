"""The words, phrases or categories that set some documents apart from a reference."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from wordstats.arguments import Across, Scope, Testing
from wordstats.db.statements import sql, union
from wordstats.db.store import Store
from wordstats.errors import QueryError, SettingsError, UnknownWordError, listing, warn
from wordstats.query import hits
from wordstats.query.comparison.control import comparison
from wordstats.query.comparison.differences import Order, Sides, compared
from wordstats.query.comparison.items import counted_items, item_counts_of, itemised
from wordstats.query.question import Question, asking
from wordstats.query.scope import select_group, select_sides
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings import Settings, descriptions
from wordstats.sources.frequency_lists import read_frequency_list
from wordstats.syntax.columns import metadata_names

_LAYOUT = "queries/comparison/keywords"


class _Reference(NamedTuple):
    """Another corpus, or a frequency list."""

    counts: pl.DataFrame
    sizes: pl.DataFrame
    across: str | None


def keyness(
    store: Store,
    of: Any,
    other: Store | Path | None,
    order: Order,
    scope: Scope,
    testing: Testing,
) -> pl.DataFrame:
    """`other` is a corpus or a frequency list that stands in the place of `scope.against`."""
    if scope.keys:
        if other is not None or scope.against is not None:
            raise SettingsError("Each group is compared with the others.", "Leave out {against}.")
        with asking(store, scope) as question:
            return _of_each_group(question, of, order, testing)
    if other is not None:
        if scope.terms:
            raise SettingsError(
                "A control needs the metadata of both sides.",
                "Put both in one corpus, or leave out {control}.",
            )
        with asking(store, scope) as question:
            return compared(*_beside(question, of, other, scope.across), _LAYOUT, order, testing)
    if scope.where is None:
        raise SettingsError(
            "There is nothing to compare.",
            "Give a condition on the documents such as 'year < 1900', or else another corpus or a "
            "frequency list to compare with.",
        )
    if not store.settings.has_counts:
        store.require_text()
    with asking(store, scope, select_sides) as question:
        return _within(question, of, order, testing)


def _within(question: Question, of: Any, order: Order, testing: Testing) -> pl.DataFrame:
    return comparison(question, partial(counted_items, of=of), _LAYOUT, order, testing)


def _of_each_group(question: Question, of: Any, order: Order, testing: Testing) -> pl.DataFrame:
    runner, selection, tables = question.runner, question.selection, []
    groups = runner.frame(
        sql("queries/scope/filled_groups", selected_documents=selection.documents)
    )
    if len(groups) < 2:
        raise QueryError(
            "There is only one group, and so none to compare it with.", "Widen {where}."
        )
    for group in groups.iter_slices(1):
        sides = select_group(runner, selection, group["group_id"][0])
        found = _within(question._replace(selection=sides), of, order, testing)
        names = metadata_names(selection.group_names, taken=found.columns).values()
        keys = group.select(pl.col(f"key_{n}").alias(name) for n, name in enumerate(names, 1))
        tables.append(keys.join(found, how="cross"))
    return pl.concat(tables)


def _beside(
    question: Question, of: Any, other: Store | Path, across: Across
) -> tuple[Question, Sides]:
    """The other corpus's sources are numbered on from this one's."""
    runner, selection = question.runner, question.selection
    if hits.is_frame(of):
        raise SettingsError("Labelled lines are in one corpus, so they cannot go with another.")
    if isinstance(other, Store):
        _warn_of_other_tokens(question.store, other)
        has_sources = selection.across is not None and other.settings.has_counts
        theirs = _counted_in(other, of, across if has_sources else False)
    else:
        theirs = _listed(question.store, of, other)
    if selection.across and theirs.across is None:
        warn(
            "The reference has no sources, so rows have no interval and no test. A word may look "
            "rare or common there through one text alone."
        )
    elif selection.across != theirs.across:
        scope = replace(selection.scope, across=f"{selection.across} against {theirs.across}")
        question = question._replace(selection=replace(selection, scope=scope))
    ours = runner.frame(selection.sources)
    if not ours["size"].sum():
        raise QueryError("The target has only empty documents.", "Widen it.")
    moved = {"group_id": pl.lit(1, pl.Int32), "source_id": pl.col("source_id") + len(ours)}
    both = pl.concat([ours, theirs.sizes.with_columns(**moved)], how="diagonal_relaxed")
    reference = runner.keep_frame("reference_counts", theirs.counts.with_columns(**moved))
    item_counts = union("item_counts", [item_counts_of(question, of), reference])
    sides = itemised(question, of, item_counts, runner.keep_frame("sizes", both))
    return question, sides._replace(has_sources=theirs.across is not None)


def _counted_in(other: Store, of: Any, across: Across) -> _Reference:
    name = other.path.name if other.path else "the other corpus"
    try:
        with asking(other, Scope(across=across)) as asked:
            runner, sources = asked.runner, asked.selection.sources
            names = runner.frame(sql("queries/scope/document_names", chosen=sources))
            named = pl.format("{} in {}", pl.coalesce("source", "name"), pl.lit(name))
            sizes = (
                runner.frame(sources)
                .join(names, "doc_id")
                .select(
                    "group_id",
                    "source_id",
                    "size",
                    source=named if asked.selection.across else pl.lit(name),
                )
            )
            try:
                found = runner.frame(item_counts_of(asked, of))
            except UnknownWordError:
                found = sizes.select("group_id", "source_id", word=pl.lit(""), count=0)[:0]
            return _Reference(found, sizes, asked.selection.across)
    except QueryError as error:
        raise QueryError(f"In the other corpus: {error.cause}", error.cure) from error


def _listed(store: Store, of: Any, path: Path) -> _Reference:
    if of is not None:
        raise SettingsError(
            "A frequency list has only single words.", "Leave out {of}, or compare with a corpus."
        )
    rows, tokens = read_frequency_list(path)
    vocabulary = vocabulary_of(store)
    rows = rows.with_columns(word=pl.Series(vocabulary.normalize(rows["word"]), dtype=pl.String))
    # Some lists count punctuation, which is no token here.
    is_word = pl.Series(list(map(bool, vocabulary.tokenizer.words_of(rows["word"]))))
    tokens -= int(rows.filter(~is_word)["count"].sum())
    summed = rows.filter(is_word).group_by("word").sum()
    first = pl.DataFrame({"group_id": 0, "source_id": 0})
    sizes = first.with_columns(source=pl.lit(path.name), size=float(tokens))
    return _Reference(first.join(summed, how="cross"), sizes, None)


def _warn_of_other_tokens(store: Store, other: Store) -> None:
    here, there = store.settings.as_dict(), other.settings.as_dict()
    telling = [name for name, about in descriptions(Settings).items() if about.step == "tokens"]
    of_words = set(telling) - {"boundary", "annotate", "language", "keep_text"}
    if differing := sorted(name for name in of_words if here[name] != there[name]):
        warn(f"The corpora differ in {listing(differing)}, which can make keywords by itself.")
