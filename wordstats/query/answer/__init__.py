"""Step 4, answer: from scored rows to a table, with its groups, intervals, tests and verdicts."""

from wordstats.query.answer.evidence import Basis, bounded, rate_table, supported
from wordstats.query.answer.tables import evidence_table, numbered, table

__all__ = ["Basis", "bounded", "evidence_table", "numbered", "rate_table", "supported", "table"]
