-- One row for each segment with a word that has become kept, or has stopped being so. Segments that
-- are not in the index yet are left out.
-- reads: postings tokens_by_id vocabulary
-- given: earlier_vocabulary
WITH changed AS (
    SELECT vocabulary.word_id FROM vocabulary
    INNER JOIN earlier_vocabulary ON vocabulary.word_id = earlier_vocabulary.word_id
    WHERE vocabulary.kept <> earlier_vocabulary.kept
),

places AS (
    SELECT postings.segment_id FROM postings
    SEMI JOIN changed ON postings.word_id = changed.word_id
)

SELECT
    tokens_by_id.doc_id,
    tokens_by_id.segment_id,
    tokens_by_id.word_ids
FROM tokens_by_id
SEMI JOIN places ON tokens_by_id.segment_id = places.segment_id
