"""Give each word, and each way of annotating a token, its corpus-wide id."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql, table
from wordstats.text.annotation import TYPE_COLUMNS
from wordstats.text.tokenize import Tokens


class Lexicon:
    def __init__(
        self, words: pl.DataFrame | None = None, next_id: int = 0, types: pl.DataFrame | None = None
    ) -> None:
        self.words = _known(words, {"word_id": pl.Int32, "word": pl.String})
        self.types = _known(types, {"type_id": pl.Int32, **dict.fromkeys(TYPE_COLUMNS, pl.String)})
        self.next_id = next_id

    def lists(self, tokens: Tokens) -> list[pl.Series]:
        """The columns of tokens_by_id: a list for each segment. What is new gets new ids."""
        self.words, ids = self._numbered(self.words, tokens.words.to_frame("word"), tokens.codes)
        columns = [tokens.lists("word_ids", ids), tokens.clause_lists(), tokens.mark_lists()]
        if tokens.types is not None:
            columns.append(self.type_lists(tokens))
        if tokens.heads is not None:
            columns.append(tokens.lists("heads", tokens.heads.rechunk().to_arrow()))
        return columns

    def type_lists(self, tokens: Tokens) -> pl.Series:
        assert tokens.types is not None and tokens.type_codes is not None
        self.types, ids = self._numbered(self.types, tokens.types, tokens.type_codes)
        return tokens.lists("type_ids", ids)

    def store_types(self, runner: Runner, segments: Query, stored: int) -> None:
        """Add the types that came after the `stored` ones, and count all anew in the segments."""
        if len(self.types):
            runner.append_frame(table("annotation_types"), self.types[stored:])
            counts = sql("storage/layers/type_counts", tokens_by_id=segments)
            runner.store("annotation_types", counts)

    def _numbered(
        self, known: pl.DataFrame, rows: pl.DataFrame, codes: NDArray[np.int32]
    ) -> tuple[pl.DataFrame, NDArray[np.int32]]:
        key = known.columns[0]
        found = rows.join(known, rows.columns, "left", nulls_equal=True, maintain_order="left")
        ids = found[key].fill_null(-1).to_numpy(writable=True)
        # Small ids for common words make the tables compress better.
        uses = np.bincount(codes, minlength=len(ids))
        new = np.flatnonzero((ids < 0) & (uses > 0))
        new = new[np.argsort(-uses[new], kind="stable")]
        ids[new] = np.arange(self.next_id, self.next_id + len(new))
        self.next_id += len(new)
        return pl.concat([known, rows[new].insert_column(0, pl.Series(key, ids[new]))]), ids[codes]


def _known(rows: pl.DataFrame | None, schema: dict[str, type[pl.DataType]]) -> pl.DataFrame:
    return pl.DataFrame(schema=schema) if rows is None else rows.select(*schema)
