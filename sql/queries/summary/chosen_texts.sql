-- One row for each of some segments, with its text.
-- reads: segment_texts
SELECT
    doc_id,
    segment_id,
    text
FROM segment_texts
WHERE segment_id IN (SELECT unnest($segment_ids::BIGINT[]))
