-- One row for each segment of some documents: the tokens before it there, and those in all.
-- reads: segment_texts
SELECT
    segment_id,
    (sum(token_count) OVER (PARTITION BY doc_id ORDER BY segment_id) - token_count)::BIGINT
        AS before,
    sum(token_count) OVER (PARTITION BY doc_id)::BIGINT AS total
FROM segment_texts
WHERE doc_id IN (SELECT unnest($doc_ids::BIGINT[]))
