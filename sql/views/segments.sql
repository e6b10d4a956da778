-- One row for each segment with a token.
-- defines: segments
-- reads: segment_texts
SELECT
    doc_id,
    segment_id,
    text
FROM segment_texts
WHERE token_count > 0
