-- One row for each attempt that has matched.
-- reads: attempts
SELECT
    doc_id,
    segment_id,
    position,
    (tokens_read + state + 1)::INTEGER AS length
FROM attempts
WHERE state < 0
