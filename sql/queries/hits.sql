-- One row for each place where the words $word_ids stand in a row.
-- Each token votes for the start that it would imply; a start with every vote is a hit.
WITH wanted AS (
    SELECT
        unnest($word_ids::INTEGER[]) AS word_id,
        generate_subscripts($word_ids::INTEGER[], 1) AS place
),

candidates AS (
    SELECT
        doc_id,
        segment_id,
        unnest(word_ids) AS word_id,
        generate_subscripts(word_ids, 1) AS place
    FROM tokens_by_id
    WHERE
        list_contains(word_ids, $rarest_id::INTEGER)
        -- Not a join: a document can be in several groups, and must vote once.
        AND doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
)

SELECT
    candidates.doc_id,
    candidates.segment_id,
    candidates.place - wanted.place AS position
FROM candidates
INNER JOIN wanted ON candidates.word_id = wanted.word_id
GROUP BY ALL
HAVING count(*) = len($word_ids::INTEGER[])
