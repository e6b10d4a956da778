"""Step 1, scope: from `where`, `against`, `group_by` and `across` to documents."""

from wordstats.query.scope.selection import (
    Selection,
    select,
    select_group,
    select_overlapping,
    select_sides,
)

__all__ = ["Selection", "select", "select_group", "select_overlapping", "select_sides"]
