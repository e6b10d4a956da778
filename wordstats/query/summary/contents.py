"""What a corpus has, for a program that must know which questions it can ask."""

import json
from functools import cached_property
from typing import Any

import polars as pl

from wordstats.db import migrations
from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import path_digest
from wordstats.query.scope import sources_of
from wordstats.query.summary.overview import info
from wordstats.query.vectors.space import best_space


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
