"""Give each word its corpus-wide id."""

import numpy as np
import polars as pl

from wordstats.text.tokenize import Tokens


class Lexicon:
    def __init__(self, known: pl.DataFrame | None = None, next_id: int = 0) -> None:
        schema = {"word_id": pl.Int32, "word": pl.String}
        self.words = pl.DataFrame(schema=schema) if known is None else known.select(*schema)
        self.next_id = next_id

    def lists(self, tokens: Tokens) -> list[pl.Series]:
        """A list of ids for each segment. New words get new ids."""
        found = tokens.words.to_frame("word").join(
            self.words, on="word", how="left", maintain_order="left"
        )
        ids = found["word_id"].fill_null(-1).to_numpy(writable=True)
        new = np.flatnonzero(ids < 0)
        # Small ids for common words make the tables compress better.
        uses = np.bincount(tokens.codes, minlength=len(ids))
        new = new[np.argsort(-uses[new], kind="stable")]
        ids[new] = np.arange(self.next_id, self.next_id + len(new))
        self.next_id += len(new)
        added = pl.DataFrame({"word_id": ids[new], "word": tokens.words.gather(new)})
        self.words = pl.concat([self.words, added])
        return [tokens.lists("word_ids", ids[tokens.codes])]
