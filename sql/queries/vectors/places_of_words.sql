-- One row for each token of some words, as a place for near_tokens. Its row_id is the place of its
-- word among the $word_ids. For common words, reading the segments through is twice as fast as
-- gathering the hits from the index.
-- given: segments
WITH wanted_words AS (
    SELECT
        unnest($word_ids::INTEGER[]) AS word_id,
        (generate_subscripts($word_ids::INTEGER[], 1) - 1)::INTEGER AS row_id
),

placed AS (
    SELECT
        doc_id,
        segment_id,
        word_ids,
        unnest(word_ids) AS word_id,
        generate_subscripts(word_ids, 1) AS first_place
    FROM segments
)

SELECT
    wanted_words.row_id,
    placed.* EXCLUDE (word_id),  -- noqa: RF02
    placed.first_place AS last_place,
    NULL::BIGINT[] AS positions
FROM placed
INNER JOIN wanted_words ON placed.word_id = wanted_words.word_id
