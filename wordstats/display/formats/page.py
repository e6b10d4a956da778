"""What every format of a table is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from wordstats.display.presenter import Column

_NARROWEST = 14


@dataclass(frozen=True)
class Page:
    title: str
    note: str
    frame: pl.DataFrame  # every column, with all its digits
    lay_out: Callable[[], list[Column]]

    @cached_property
    def columns(self) -> list[Column]:
        return self.lay_out() or [Column("", [], False)]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))

    def widths(self, most: int) -> list[int]:
        """In characters. Headings wrap, and so do the widest columns if all come to over `most`."""
        widths = [
            max([1, *(len(word) + 1 for word in column.heading.split()), *map(len, column.cells)])
            for column in self.columns
        ]
        cap = max(widths)
        while cap > _NARROWEST and sum(min(width, cap) + 2 for width in widths) > most:
            cap -= 1 + cap // 100
        return [min(width, cap) for width in widths]
