-- One row for each word of a document.
-- defines: document_words
-- reads: tokens
SELECT
    doc_id,
    word,
    count(*) AS count
FROM tokens
GROUP BY doc_id, word
