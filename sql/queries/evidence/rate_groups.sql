-- The group_counts of a rate: each source's tokens.
-- reads: source_sizes
SELECT
    group_id,
    source_id,
    0 AS up,
    tokens AS down
FROM source_sizes
WHERE tokens > 0
