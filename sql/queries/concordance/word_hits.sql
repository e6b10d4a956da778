-- One row for each token of one of the words $word_ids.
-- reads: token_ids
SELECT
    doc_id,
    segment_id,
    position,
    1 AS length
FROM token_ids
WHERE word_id IN (SELECT unnest($word_ids::INTEGER[]))
