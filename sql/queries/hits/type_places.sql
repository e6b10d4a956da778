-- One row for each token of some annotated types. The index is by word, so their words come first.
-- reads: postings
-- given: types
SELECT
    segment_id,
    position,
    coalesce(type_id, word_id) AS type_id
FROM postings
WHERE
    word_id IN (SELECT types.word_id FROM types)
    AND coalesce(postings.type_id, word_id) IN (SELECT types.type_id FROM types)
