"""Give each word, and each way of annotating a token, its corpus-wide id."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql, table
from wordstats.text.annotation import TYPE_COLUMNS
from wordstats.text.tokenize import Tokens

_WORDS = pl.Schema({"word": pl.String, "word_id": pl.Int32})
_TYPES = pl.Schema({**dict.fromkeys(TYPE_COLUMNS, pl.String), "type_id": pl.Int32})


class Lexicon:
    """The ids are in dicts, since a join would go through all known words for every batch."""

    def __init__(
        self, words: pl.DataFrame | None = None, next_id: int = 0, types: pl.DataFrame | None = None
    ) -> None:
        self._word_ids: dict[str, int] = {}
        self._type_ids: dict[tuple[Any, ...], int] = {}
        if words is not None:
            self._word_ids.update(zip(words["word"], words["word_id"], strict=True))
        if types is not None:
            self._type_ids.update(
                zip(types[list(TYPE_COLUMNS)].rows(), types["type_id"], strict=True)
            )
        self.next_id = self._first_id = next_id

    @property
    def words(self) -> pl.DataFrame:
        return pl.DataFrame(
            [list(self._word_ids), list(self._word_ids.values())], _WORDS, orient="col"
        )

    def lists(self, tokens: Tokens) -> list[pl.Series]:
        """The columns of tokens_by_id: a list for each segment. What is new gets new ids."""
        # Ids in the order of first use would let a file without its text spell out rare sentences.
        order = tokens.words.arg_sort().to_numpy()
        codes = np.argsort(order).astype(np.int32)[tokens.codes]
        ids = self._numbered(self._word_ids, tokens.words.gather(order).to_list(), codes)
        columns = [tokens.lists("word_ids", ids), tokens.clause_lists(), tokens.mark_lists()]
        if tokens.types is not None:
            columns.append(self.type_lists(tokens))
        if tokens.heads is not None:
            columns.append(tokens.lists("heads", tokens.heads))
        return columns

    def type_lists(self, tokens: Tokens) -> pl.Series:
        assert tokens.types is not None and tokens.type_codes is not None
        types = tokens.types[list(TYPE_COLUMNS)].rows()
        return tokens.lists("type_ids", self._numbered(self._type_ids, types, tokens.type_codes))

    def store_types(self, runner: Runner, segments: Query) -> None:
        """Add the types that are new, and count all anew in the segments."""
        if self._type_ids:
            new = [(*key, n) for key, n in self._type_ids.items() if n >= self._first_id]
            runner.append_frame(table("annotation_types"), pl.DataFrame(new, _TYPES, orient="row"))
            counts = sql("storage/layers/type_counts", tokens_by_id=segments)
            runner.store("annotation_types", counts)

    def _numbered(
        self, known: dict[Any, int], keys: list[Any], codes: NDArray[np.int32]
    ) -> NDArray[np.int32]:
        """The id of each token, whose code is a place among the keys."""
        ids = np.array([known.get(key, -1) for key in keys], np.int32)
        # Small ids for common words make the tables compress better.
        uses = np.bincount(codes, minlength=len(ids))
        new = np.flatnonzero((ids < 0) & (uses > 0))
        new = new[np.argsort(-uses[new], kind="stable")]
        ids[new] = np.arange(self.next_id, self.next_id + len(new))
        self.next_id += len(new)
        known.update(zip((keys[place] for place in new), ids[new].tolist(), strict=True))
        return ids[codes]
