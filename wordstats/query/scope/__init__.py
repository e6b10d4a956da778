"""Step 1, scope: from `where`, `against`, `group_by` and `across` to documents."""

from wordstats.query.scope.selection import (
    Selection,
    select,
    select_group,
    select_overlapping,
    select_sides,
    with_enough_sources,
)
from wordstats.query.scope.sources import sources_of

__all__ = [
    "Selection",
    "select",
    "select_group",
    "select_overlapping",
    "select_sides",
    "sources_of",
    "with_enough_sources",
]
