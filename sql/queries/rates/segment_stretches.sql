-- One row for each segment, as a stretch of words that a run may lie in.
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    0 AS start,
    word_ids AS ids
FROM tokens_by_id
