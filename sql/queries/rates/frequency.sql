-- One row for each query in each group, also where it has no hit.
-- given: source_counts sources
WITH asked AS (
    SELECT
        unnest($labels::VARCHAR[]) AS word,
        generate_subscripts($labels::VARCHAR[], 1) AS place
),

group_sizes AS (
    SELECT
        group_id,
        sum(size)::BIGINT AS tokens
    FROM sources
    GROUP BY group_id
)

SELECT
    asked.word,
    group_sizes.group_id,
    coalesce(sum(source_counts.count), 0)::BIGINT AS frequency,
    coalesce(1e6 * sum(source_counts.count) / group_sizes.tokens, 0) AS per_million,
    group_sizes.tokens
FROM asked
CROSS JOIN group_sizes
LEFT JOIN source_counts
    ON asked.word = source_counts.word AND group_sizes.group_id = source_counts.group_id
GROUP BY asked.place, asked.word, group_sizes.group_id, group_sizes.tokens
HAVING count(source_counts.source_id) >= $min_sources
ORDER BY asked.place, group_sizes.group_id
