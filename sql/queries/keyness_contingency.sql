-- One row for each word: its tokens in group 0 (the target) against those in group 1 as well.
WITH batch_tokens AS (
    SELECT
        group_id,
        unnest(word_ids) AS word_id
    FROM batch
),

by_word AS (
    SELECT
        word_id,
        count(*) FILTER (WHERE group_id = 0)::DOUBLE AS count,
        count(*)::DOUBLE AS row_total
    FROM batch_tokens
    GROUP BY word_id
)

SELECT
    *,
    sum(count) OVER () AS column_total,
    sum(row_total) OVER () AS grand_total
FROM by_word
