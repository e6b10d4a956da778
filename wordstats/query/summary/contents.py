"""What a corpus has, for a program that must know which questions it can ask."""

import json
from functools import cached_property
from typing import Any

import polars as pl

from wordstats.arguments import Scope, Sql
from wordstats.db import migrations
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import path_digest
from wordstats.query.scope import select, sources_of
from wordstats.query.summary.overview import info
from wordstats.query.vectors.space import best_space
from wordstats.query.vocabulary import vocabulary_of
from wordstats.settings.stop_lists import stop_list

# A stop list that covers less of the text than this is of another language.
_LEAST_COVERED = 0.15


def contents_of(store: Store) -> "Contents":
    return store.loaded("contents", lambda: Contents(store))


class Contents:
    """A change to the corpus gives it a new one of these. Each fact is read when first asked."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def documents(self) -> int:
        with self._store.runner() as runner:
            return runner.count(table("documents"))

    @property
    def sizes(self) -> dict[str, Any]:
        """What `info` gives, but for the numbers of cells, which are slow in a large corpus."""
        return info(self._store, with_cells=False)

    @property
    def attributes(self) -> set[str]:
        """Those of lemma, pos, tag, feats, entity and relation that its annotation has."""
        return {name for name, has in self._store.layers.items() if has} - {"form", "written"}

    @property
    def best_space(self) -> str:
        return best_space(self._store)

    @property
    def across(self) -> str | None:
        """The corpus's sources, if it has any."""
        return sources_of(self._store) or None

    def names_of(self, doc_ids: pl.Series) -> pl.Series:
        """Each document's title, or else its file or its metadata."""
        with self._store.runner() as runner, runner.lent("ids", doc_ids.to_frame("doc_id")) as ids:
            names = runner.frame(sql("queries/scope/document_names", chosen=ids))
        return doc_ids.replace_strict(names["doc_id"], names["name"], return_dtype=pl.String)

    def values_of(self, expression: Sql, where: Sql | None = None) -> pl.Series:
        """The distinct values that some documents have, in order."""
        with self._store.runner() as runner:
            documents = select(runner, Scope(where, expression)).documents
            groups = sql("queries/scope/filled_groups", selected_documents=documents)
            return runner.frame(groups)["key_1"].drop_nulls()

    def segments(self, ids: pl.Series) -> pl.DataFrame:
        """The doc_id, segment_id and text of those that there are."""
        return self._frame("chosen_texts", segment_ids=ids.to_list())

    def places(self, doc_ids: pl.Series) -> pl.DataFrame:
        """Each segment of some documents, with the tokens `before` it and the `total` there."""
        return self._frame("segment_places", doc_ids=doc_ids.unique().to_list())

    def cells(self, words: list[str]) -> pl.DataFrame:
        """The context, count and ppmi of each cell in these words' rows."""
        return self._frame("word_cells", words=words)

    def commonest(self, k: int, start: str = "") -> pl.DataFrame:
        """Of the words that start so: word, frequency, documents, and its share of all tokens."""
        start = vocabulary_of(self._store).normalized(start) if start else ""
        return self._frame("commonest_words", start=start, k=k)

    @cached_property
    def function_words(self) -> str | list[str]:
        """The language's list or, if none fits the text, the corpus's commonest words."""
        settings, commonest = self._store.settings, self.commonest(100)
        language = settings.language or "english"
        listed = commonest.filter(commonest["word"].is_in(stop_list(language) or ()))
        if listed["share"].sum() >= _LEAST_COVERED or (settings.language and len(listed)):
            return language
        is_small = len(commonest) < 100 or settings.stop_words
        return [] if is_small else commonest.filter(commonest["share"] > 0.003)["word"].to_list()

    def themes(self, k: int) -> pl.DataFrame:
        """Words that many of the texts dwell on, with their frequencies."""
        common = self.function_words
        hidden = list(stop_list(common) or ()) if isinstance(common, str) else common
        return self._frame("themes", function_words=hidden, k=k)

    def _frame(self, name: str, **values: Any) -> pl.DataFrame:
        with self._store.runner() as runner:
            return runner.frame(sql(f"queries/summary/{name}", **values))

    @cached_property
    def file_id(self) -> str:
        """The same through all changes, and another after each build."""
        with self._store.runner() as runner:
            return str(runner.row(table("counters"))["file_id"])

    @cached_property
    def reading(self) -> dict[str, Any]:
        """How the sources of its build were read, as keywords of `add`."""
        with self._store.runner() as runner:
            return dict(json.loads(runner.row(table("counters"))["reading"] or "{}"))

    @property
    def is_writable(self) -> bool:
        return self._store.workspace is not None

    @property
    def is_older_format(self) -> bool:
        return self._store.format < migrations.FORMAT_VERSION

    @property
    def example_word(self) -> str:
        return str(self._store.fact("queries/summary/example_word")["word"])

    @cached_property
    def own_files(self) -> set[str]:
        """Digests of the paths of the corpus and its inputs, which nothing may overwrite."""
        with self._store.runner() as runner:
            inputs = {digest for _, digest, _ in runner.run(sql("changes/earlier_files"))}
        return inputs | ({path_digest(self._store.path)} if self._store.path else set())
