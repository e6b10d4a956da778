-- One row for each group.
-- defines: group_sizes
-- reads: source_sizes
SELECT
    group_id,
    sum(tokens)::BIGINT AS tokens
FROM source_sizes
GROUP BY group_id
