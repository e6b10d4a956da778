-- One row for each shown word in each source, on both sides together.
-- given: differences side_counts
SELECT
    0 AS group_id,
    word_id,
    source_id,
    sum(count) AS count
FROM side_counts
WHERE word_id IN (SELECT differences.word_id FROM differences)
GROUP BY word_id, source_id
