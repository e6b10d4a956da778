-- One row for each sample of a test, which is a source on one side, with its size there.
-- given: side_counts
SELECT
    (row_number() OVER (ORDER BY source_id, group_id) - 1)::INTEGER AS sample_id,
    group_id,
    source_id,
    sum(count) AS size
FROM side_counts
GROUP BY group_id, source_id
