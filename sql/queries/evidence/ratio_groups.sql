-- The group_counts of a log_ratio: each source's size on the two sides.
-- reads: side_counts
SELECT
    0 AS group_id,
    side_counts.source_id,
    sum(side_counts.count * side_counts.group_id) AS up,
    sum(side_counts.count * (1 - side_counts.group_id)) AS down
FROM side_counts
GROUP BY side_counts.source_id
