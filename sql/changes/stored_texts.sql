-- One row for each segment of the wanted documents. Joined in order, they are the documents' texts.
-- reads: segment_texts wanted_documents
SELECT
    segment_texts.doc_id,
    segment_texts.text || segment_texts.ending AS text,
    segment_texts.given_tokens
FROM segment_texts
WHERE segment_texts.doc_id IN (SELECT wanted_documents.doc_id FROM wanted_documents)
ORDER BY segment_texts.segment_id
