-- One row for each word in each source, on both sides together.
-- given: side_counts
SELECT
    0 AS group_id,
    word_id,
    source_id,
    sum(count) AS count
FROM side_counts
GROUP BY word_id, source_id
