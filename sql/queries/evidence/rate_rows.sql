-- The row_counts of a rate: the hits of each shown word in each source.
-- reads: counts shown_rows
SELECT
    shown_rows.row_id,
    shown_rows.group_id,
    counts.source_id,
    counts.frequency AS hits,
    0 AS base,
    counts.frequency AS seen
FROM counts
NATURAL JOIN shown_rows
