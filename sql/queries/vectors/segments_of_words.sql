-- The segments that have one of the $word_ids.
-- reads: postings tokens_by_id
SELECT * FROM tokens_by_id
WHERE segment_id IN (
    SELECT postings.segment_id FROM postings
    WHERE postings.word_id IN (SELECT unnest($word_ids::INTEGER[]))
)
