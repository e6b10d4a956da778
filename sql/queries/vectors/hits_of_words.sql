-- One row for each token of some words, with the place of its word among the $word_ids as row_id.
-- reads: postings
WITH wanted_words AS (
    SELECT
        unnest($word_ids::INTEGER[]) AS word_id,
        (generate_subscripts($word_ids::INTEGER[], 1) - 1)::INTEGER AS row_id
)

SELECT
    wanted_words.row_id,
    postings.segment_id,
    postings.position,
    1 AS length
FROM postings
INNER JOIN wanted_words ON postings.word_id = wanted_words.word_id
