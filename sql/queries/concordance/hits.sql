-- One row for each place where the words $word_ids stand in a row.
-- Each token votes for the start that it would imply; a start with every vote is a hit.
-- reads: token_ids
WITH wanted AS (
    SELECT
        unnest($word_ids::INTEGER[]) AS word_id,
        generate_subscripts($word_ids::INTEGER[], 1) - 1 AS position
)

SELECT
    token_ids.doc_id,
    token_ids.segment_id,
    token_ids.position - wanted.position AS position,
    len($word_ids::INTEGER[]) AS length
FROM token_ids
INNER JOIN wanted ON token_ids.word_id = wanted.word_id
GROUP BY ALL
HAVING count(*) = len($word_ids::INTEGER[])
