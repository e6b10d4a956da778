-- As source_counts, where the whole corpus is one source.
-- given: types
SELECT
    0 AS group_id,
    0 AS source_id,
    coalesce($label::VARCHAR, types.word) AS word,
    sum(frequency)::BIGINT AS count
FROM types
GROUP BY ALL
