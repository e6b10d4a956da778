-- One row for each group, also those without a hit.
-- reads: group_sizes hit_counts
SELECT
    group_sizes.group_id,
    $label AS word,
    coalesce(sum(hit_counts.frequency), 0)::BIGINT AS frequency,
    coalesce(1e6 * sum(hit_counts.frequency) / group_sizes.tokens, 0) AS per_million,
    group_sizes.tokens
FROM group_sizes
LEFT JOIN hit_counts ON group_sizes.group_id = hit_counts.group_id
GROUP BY group_sizes.group_id, group_sizes.tokens
ORDER BY group_sizes.group_id
