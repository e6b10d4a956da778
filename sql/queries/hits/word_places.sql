-- One row for each token of some words, from the index.
-- reads: postings
-- given: types
SELECT
    segment_id,
    position,
    word_id AS type_id
FROM postings
WHERE word_id IN (SELECT types.word_id FROM types)
