-- One row for each word of a document.
-- defines: document_words
-- reads: document_counts vocabulary
SELECT
    document_counts.doc_id,
    vocabulary.word,
    document_counts.count
FROM document_counts
INNER JOIN vocabulary ON document_counts.word_id = vocabulary.word_id
WHERE document_counts.count > 0
