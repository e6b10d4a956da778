"""Step 4, answer: from scored rows to a table, with its groups, intervals and tests."""

from wordstats.query.answer.intervals import Estimate, of_rate
from wordstats.query.answer.tables import table

__all__ = ["Estimate", "of_rate", "table"]
