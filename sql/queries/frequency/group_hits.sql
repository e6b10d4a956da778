-- One row for each group with a hit.
-- reads: hits selected_documents
SELECT
    selected_documents.group_id,
    count(*) AS frequency
FROM hits
INNER JOIN selected_documents ON hits.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id
