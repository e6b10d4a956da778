-- One row for each run of segments that holds about $size tokens.
WITH running AS (
    SELECT
        segment_id,
        sum(len(word_ids)) OVER (ORDER BY segment_id) AS tokens_so_far
    FROM batch
)

SELECT
    min(segment_id) AS first_segment,
    max(segment_id) AS last_segment
FROM running
GROUP BY tokens_so_far // $size
ORDER BY first_segment
