"""One method for each kind of chart. Each asks for a table, and draws its rows under its note."""

from itertools import zip_longest
from typing import Any

import numpy as np
import polars as pl

from wordstats.arguments import Across, GroupBy, Sql, Words
from wordstats.corpus import Corpus, all_explained
from wordstats.display import steps
from wordstats.display.table import Table, table_of
from wordstats.errors import QueryError, SettingsError
from wordstats.plots import estimates, maps
from wordstats.plots.estimates import MOST_ROWS
from wordstats.plots.marks import captioned, described, label
from wordstats.plots.saving import protect
from wordstats.settings import whole_number
from wordstats.syntax.columns import quoted
from wordstats.syntax.dictionaries import as_dictionary
from wordstats.syntax.plain import escaped

_MOST_STRIPS, _MOST_PERIODS = 40, 14


@all_explained
class Plots:
    """Each method returns an Altair chart, which a notebook shows and `plots.save` saves.

    Its caption says which documents it is of, and its `description` is the table's whole note.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        protect(corpus.contents.own_files)

    def frequency(
        self, words: Words, group_by: str, where: Sql | None = None, *, across: Across = None
    ) -> Any:
        """Frequency per million, along a number or a date, or else group by group.

        Args:
            words: A query, or a list of queries.
            group_by: The column or expression that the chart runs over, such as `year`.
        """
        table = self._table("frequency", words, _one(group_by), where, across=across)
        return estimates.by_group(table, "word")

    def collocates(
        self,
        words: Words,
        k: int = 20,
        sort_by: str | None = None,
        min_pair_count: float | None = None,
        where: Sql | None = None,
        *,
        across: Across = None,
        exclude: Any = None,
    ) -> Any:
        """A word's collocates in their order, each with its PMI.

        Args:
            words: A word, or a list of words.
            k: How many collocates to draw.
            sort_by: The score that ranks the collocates.
            min_pair_count: Leave out rarer pairs.
        """
        table = self._collocates(
            words, k, sort_by, min_pair_count, where, across=across, exclude=exclude
        )
        order = f"They are in the order of their {sort_by or 'logDice'}."
        return estimates.listed(table, table.frame, table.frame["context"], order)

    def keyness(
        self,
        where: Sql | None = None,
        against: Any = None,
        k: int = 20,
        *,
        across: Across = None,
        of: Any = None,
        control: GroupBy = None,
        min_frequency: int | None = None,
    ) -> Any:
        """The keywords of some documents: over-use to the right, under-use to the left.

        Args:
            k: How many words to draw.
            of: Draw only these words, or the categories of this dictionary.
        """
        given = {"across": across, "of": of, "control": control, "min_frequency": min_frequency}
        table = self._table("keyness", where, against, _few(k), **given)
        return _differences(table, "word")

    def contrast(
        self,
        query: Any,
        other: Any = None,
        where: Sql | None = None,
        against: Sql | None = None,
        k: int = 20,
        across: Across = None,
        *,
        control: GroupBy = None,
        min_frequency: int | None = None,
    ) -> Any:
        """The collocates that set two words apart, or one word in two sets of documents.

        Args:
            other: A second query.
            k: How many collocates to draw.
        """
        given = {"control": control, "min_frequency": min_frequency}
        table = self._table("contrast", query, other, where, against, _few(k), across, **given)
        return _differences(table, "context")

    def trends(
        self,
        by: str,
        of: Any = None,
        near: Any = None,
        shape: str | None = None,
        where: Sql | None = None,
        k: int = 6,
        *,
        exclude: Any = None,
        across: Across = None,
    ) -> Any:
        """The rates, period by period, of the words that change most surely.

        Args:
            by: The number or date, such as `year`.
            of: Follow n-grams, the matches of a query, or the categories of a dictionary.
            near: Draw the log ratios of this query's collocates instead.
            shape: Draw only the words of this shape.
            k: How many words to draw.
        """
        table = self._table(
            "trends", by, of, near, shape, where, _few(k), exclude=exclude, across=across
        )
        at = pl.format(" at {}", "at").fill_null("")
        names = table.frame.select(pl.format("{} ({}{})", "word", "shape", at)).to_series()
        names, holding = _starred(table.frame, names)
        if near is not None or table.frame.is_empty():
            return estimates.listed(table, table.frame, names, holding)
        # As categories the rows keep their spelling, and labelled lines keep their labels.
        words = table.frame["word"]
        is_labelled = isinstance(of, dict | pl.DataFrame | Table)
        followed = of if is_labelled else [escaped(word) for word in words]
        column = quoted(by) if by in self._corpus.documents().columns else f"({by})"
        step = steps.steps_for(self._corpus.contents.values_of(by, where), _MOST_PERIODS)[-1]
        stop = "stop" if isinstance(of, int) else "ignore"
        rates = self._table(
            "frequency",
            followed,
            steps.stepped(column, step),
            where,
            across=across,
            punctuation=stop,
        )
        named = pl.DataFrame(
            {
                "word": words if is_labelled else rates.frame["word"].unique(maintain_order=True),
                "trend": names,
            }
        )
        rows = named.join(rates.frame, "word", maintain_order="left_right")
        rows = rows.select(*rates.frame.columns[:2], "trend", *rates.frame.columns[2:])
        drawn = estimates.by_group(Table(rows, rates.account), "trend", holding, title=table.title)
        return drawn.properties(description=label(table.note))

    def periods(
        self, by: str, k: int | None = None, where: Sql | None = None, *, across: Across = None
    ) -> Any:
        """Each period over its span, with the words that mark it.

        Args:
            by: The number or date, such as `year`.
            k: How many periods to find. With `None` it chooses.
        """
        return estimates.periods(self._table("periods", by, k, where, across=across))

    def shares(
        self,
        of: Any,
        group_by: str,
        where: Sql | None = None,
        *,
        across: Across = None,
        control: GroupBy = None,
    ) -> Any:
        """Each label's share with its interval, over time or by group.

        Args:
            of: Labelled lines, a dictionary, or a list of queries.
            group_by: The column or expression that the chart runs over.
        """
        table = self._table("shares", of, _one(group_by), where, across, control=control)
        return estimates.by_group(table, "label", "A group's shares add up to 100%.")

    def scale(
        self,
        positive: Any,
        negative: Words | None = None,
        of: Any = None,
        group_by: str | None = None,
        where: Sql | None = None,
        *,
        control: GroupBy = None,
        across: Across = None,
    ) -> Any:
        """Where some groups of texts, or some words, lie on a scale.

        Args:
            positive: A few words for the upper end, or a dictionary with weights.
            negative: A few words for the lower end.
            of: The queries to place.
            group_by: The column or expression that the chart runs over.
        """
        groups = None if group_by is None else _one(group_by)
        table = self._table(
            "scale", positive, negative, of, groups, where, control=control, across=across
        )
        if not table.frame["score"].count():
            raise QueryError("Nothing to draw: no score was estimated.", "Leave out {control}.")
        if group_by is not None:
            return estimates.by_group(table, "word")
        rows = table.frame.sort("score", descending=True, nulls_last=True)
        return estimates.listed(table, rows, rows["word"].fill_null("all the text"))

    def neighbours(
        self, words: Words, k: int = 15, space: str | None = None, where: Sql | None = None
    ) -> Any:
        """Words and their neighbours on a map, where nearer means more similar.

        Args:
            words: A word, or a list of words.
            k: How many neighbours to draw for each word.
            where: Take the words as the documents that meet this condition use them.
        """
        centres, space = self._spelt(words), space or self._corpus.contents.best_space
        tables = [
            self._table("most_similar", word, _few(k), space, where=where) for word in centres
        ]
        near = [pl.DataFrame({"word": centres, "about": centres, "centre": centres})]
        for centre, table in zip(centres, tables, strict=True):
            rows = described(table.frame, "similarity", table.frame["word"])
            near.append(rows.select("word", "about", centre=pl.lit(centre)))
        nodes = pl.concat(near).unique("word", keep="first", maintain_order=True)
        vectors = [
            self._corpus.vector(word, space, where=where if word in centres else None)
            for word in nodes["word"]
        ]
        drawn = maps.neighbours(nodes, np.array(vectors), centres)
        title = "Neighbours of " + ", ".join(f"“{word}”" for word in centres)
        return captioned(drawn, tables[0], "Nearer words are more alike.", title=title)

    def network(
        self, words: Words, k: int = 6, sort_by: str | None = None, where: Sql | None = None
    ) -> Any:
        """Words linked to their `k` best collocates, and those to their best few.

        Args:
            words: A word, or a list of words.
            k: How many collocates to draw for each word.
            sort_by: The score that ranks the collocates.
        """
        centres = self._spelt(words)
        tables = [self._collocates(word, k, sort_by, None, where) for word in centres]
        first = pl.concat(table.frame for table in tables)
        second = [
            self._corpus.collocates(word, max(1, k // 2), sort_by, None, where)
            for word in first["context"].unique(maintain_order=True)
        ]
        links = pl.concat([first, *second]).select("word", "context", "count")
        title = "Collocation network of " + ", ".join(f"“{word}”" for word in centres)
        return captioned(maps.network(links, centres), tables[0], title=title)

    def heatmap(self, words: Words, contexts: Words | None = None, k: int = 4) -> Any:
        """Counts beside PPMI, for some words and contexts.

        Args:
            words: A word, or a list of words.
            contexts: The contexts to draw.
            k: Without `contexts`, take this many of each word's commonest contexts, and of its
                closest.
        """
        rows = self._spelt(words)
        if contexts is None:
            contexts = [
                context
                for sort_by in ("count", None)
                for word in rows
                for context in self._collocates(word, k, sort_by, 0, None).frame["context"]
            ]
        columns = self._spelt(contexts)
        for word, context in zip_longest(rows, columns):
            # This says why, if one is not in the matrix.
            self._corpus.pmi(word or rows[0], context or columns[0])
        return maps.heatmap(self._corpus.contents.cells(rows), rows, columns)

    def dispersion(self, query: Any, where: Sql | None = None) -> Any:
        """Where in each document a query, or each category of a dictionary, has its hits."""
        asked = (
            {name: as_dictionary(query).filter(str(name)) for name in query}
            if isinstance(query, dict)
            else {"hits": query}
        )
        tables = [self._table("concordance", own, None, where, None, 0) for own in asked.values()]
        hits = pl.concat(
            table.frame.select("doc_id", "segment_id", "position", category=pl.lit(str(name)))
            for name, table in zip(asked, tables, strict=True)
        )
        if not 0 < hits["doc_id"].n_unique() <= _MOST_STRIPS:
            raise QueryError(
                f"A dispersion plot shows 1 to {_MOST_STRIPS} documents, and "
                f"{hits['doc_id'].n_unique():,} have a hit.",
                "Choose some with {where}.",
            )
        place = ((pl.col("before") + pl.col("position")) / pl.col("total")).round(3)
        marks = hits.join(self._corpus.contents.places(hits["doc_id"]), "segment_id")
        marks = marks.select("doc_id", "category", place=place).unique().sort(pl.all())
        marks = marks.with_columns(document=self._corpus.contents.names_of(marks["doc_id"]))
        return captioned(maps.strips(marks), tables[0], title="Where the hits are")

    def _table(self, method: str, *args: Any, **kwargs: Any) -> Table:
        return table_of(self._corpus, method, args, kwargs)

    def _spelt(self, words: Words) -> list[str]:
        return self._corpus.lookup(words)["word"].to_list()

    def _collocates(self, words: Words, k: int, *args: Any, **kwargs: Any) -> Table:
        table = self._table("collocates", words, _few(k), *args, **kwargs)
        if table.frame.is_empty():
            raise QueryError(
                f"Nothing to draw: no context occurs near {words!r} often enough.",
                "Choose a commoner word, or more documents.",
            )
        return table


def _differences(table: Table, key: str) -> Any:
    rows = table.frame.sort("log_ratio", descending=True)
    if not rows["log_ratio"].count():
        raise QueryError("Nothing to draw: no difference was estimated.", "Widen the two sides.")
    sides = "To the right of 0 is what is commoner in the first of the two."
    return estimates.listed(table, rows, *_starred(rows, rows[key]), sides)


def _starred(rows: pl.DataFrame, names: pl.Series) -> tuple[pl.Series, str]:
    """The names, with a star on each row that holds; and what the caption says of that."""
    holds = rows["verdict"].str.starts_with("Holds").fill_null(False)
    starred = pl.select(pl.when(holds).then(names + " *").otherwise(names)).to_series()
    if not holds.any():
        return starred, "No row holds across sources." if rows["q_value"].count() else ""
    _, _, doubt = rows["verdict"].filter(holds)[0].partition("; ")
    return starred, f"* holds across sources{f', but {doubt}' if doubt else ''}."


def _few(k: int) -> int:
    return whole_number("k", k, 1, MOST_ROWS)


def _one(group_by: object) -> str:
    if not isinstance(group_by, str) or not group_by:
        raise SettingsError("A chart runs over one column.", "Use {group_by}.", group_by="year")
    return group_by
