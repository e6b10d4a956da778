-- One row for each segment that has a token, with its passage: a run of whole segments of about
-- $chunk tokens. A document of up to $longest tokens is one passage.
-- given: segment_offsets
WITH placed AS (
    SELECT
        * EXCLUDE (text, ending),
        start + length(text) AS stop,
        sum(token_count) OVER (PARTITION BY doc_id ORDER BY segment_id) - token_count / 2 AS middle,
        sum(token_count) OVER (PARTITION BY doc_id) AS tokens
    FROM segment_offsets
    WHERE token_count > 0
),

cut AS (
    SELECT
        *,
        if(tokens <= $longest, 0, floor(middle / tokens * round(tokens / $chunk))) AS piece
    FROM placed
)

SELECT
    (dense_rank() OVER (ORDER BY doc_id, piece) - 1)::INTEGER AS passage_id,
    doc_id,
    segment_id,
    start,
    stop
FROM cut
