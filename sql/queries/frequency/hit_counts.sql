-- One row for each source with a hit, in each group.
-- reads: hits selected_documents
WITH by_document AS (
    SELECT
        doc_id,
        count(*) AS frequency
    FROM hits
    GROUP BY doc_id
)

SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    sum(by_document.frequency)::BIGINT AS frequency
FROM by_document
INNER JOIN selected_documents ON by_document.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id
