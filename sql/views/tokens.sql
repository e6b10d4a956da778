-- One row for each token.
WITH unnested AS (
    SELECT
        doc_id,
        segment_id,
        generate_subscripts(word_ids, 1) - 1 AS position,
        unnest(word_ids) AS word_id
    FROM tokens_by_id
)

SELECT
    unnested.doc_id,
    unnested.segment_id,
    unnested.position,
    vocabulary.word
FROM unnested
INNER JOIN vocabulary ON unnested.word_id = vocabulary.word_id
