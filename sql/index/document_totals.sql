-- One row for each document with a context: what it adds to N, the sum of the matrix.
-- reads: document_counts vocabulary
SELECT
    document_counts.doc_id,
    sum(document_counts.column_units) AS units
FROM document_counts
SEMI JOIN vocabulary ON document_counts.word_id = vocabulary.word_id AND vocabulary.is_context
GROUP BY document_counts.doc_id
