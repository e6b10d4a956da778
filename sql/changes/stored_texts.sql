-- One row for each segment of the wanted documents. Joined in order, they are the documents' texts.
-- reads: segment_parses segment_texts
-- given: wanted_documents
WITH parses AS (
    SELECT * FROM segment_parses
    WHERE doc_id IN (SELECT wanted_documents.doc_id FROM wanted_documents)
)

SELECT
    segment_texts.doc_id,
    segment_texts.text,
    segment_texts.ending,
    segment_texts.given_tokens,
    parses.parser,
    parses.parse
FROM segment_texts
LEFT JOIN parses ON segment_texts.segment_id = parses.segment_id
WHERE segment_texts.doc_id IN (SELECT wanted_documents.doc_id FROM wanted_documents)
ORDER BY segment_texts.segment_id
