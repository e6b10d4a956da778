-- One row for each word: its count in group 0 (the target) against that in group 1 as well.
-- given: side_counts
WITH by_word AS (
    SELECT
        word_id,
        sum(side_counts.count * (1 - group_id)) AS count,
        sum(side_counts.count) AS row_total,
        count(DISTINCT source_id) AS sources
    FROM side_counts
    GROUP BY word_id
)

SELECT
    *,
    sum(count) OVER () AS column_total,
    sum(row_total) OVER () AS grand_total
FROM by_word
