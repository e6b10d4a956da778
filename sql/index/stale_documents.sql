-- One row for each document whose counts must be made anew after `add` or `remove`: one that is
-- new, or has a word that became a gap or stopped being one.
-- reads: document_counts documents vocabulary
-- given: earlier_vocabulary
WITH changed AS (
    SELECT vocabulary.word_id FROM vocabulary
    INNER JOIN earlier_vocabulary ON vocabulary.word_id = earlier_vocabulary.word_id
    WHERE vocabulary.kept <> earlier_vocabulary.kept
)

SELECT document_counts.doc_id FROM document_counts
SEMI JOIN changed ON document_counts.word_id = changed.word_id
UNION
SELECT doc_id FROM documents
WHERE doc_id >= $first_new_doc_id
