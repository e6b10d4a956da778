-- One row for each segment of some documents, with the character of its document that it starts at.
-- reads: segment_texts
-- given: wanted_documents
SELECT
    doc_id,
    segment_id,
    token_count,
    text,
    ending,
    (
        sum(length(text) + length(ending)) OVER (PARTITION BY doc_id ORDER BY segment_id)
        - length(text) - length(ending)
    )::BIGINT AS start
FROM segment_texts
WHERE doc_id IN (SELECT wanted_documents.doc_id FROM wanted_documents)
