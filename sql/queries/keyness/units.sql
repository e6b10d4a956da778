-- One row for each source on each side, with its size there. Those are the units of a test.
-- defines: side_units
-- reads: side_counts
SELECT
    (row_number() OVER (ORDER BY source_id, group_id) - 1)::INTEGER AS unit,
    group_id,
    source_id,
    sum(count) AS size
FROM side_counts
GROUP BY group_id, source_id
ORDER BY unit
