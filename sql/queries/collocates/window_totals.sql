-- One row for each source of each group: the sum of the hits' row, and of the whole matrix.
-- reads: context_counts
SELECT
    group_id,
    source_id,
    sum(units) AS row_units,
    sum(column_units) AS grand_units
FROM context_counts
GROUP BY group_id, source_id
