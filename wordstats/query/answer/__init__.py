"""Step 4, answer: from scored rows to a table, with its groups, intervals, tests and verdicts."""

from wordstats.query.answer.evidence import Basis, bounded, rated, supported
from wordstats.query.answer.tables import evidence_table, numbered, table

__all__ = ["Basis", "bounded", "evidence_table", "numbered", "rated", "supported", "table"]
