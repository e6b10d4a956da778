-- One row for each segment of the selected documents, with its document's group.
SELECT
    tokens_by_id.*,
    selected_documents.group_id
FROM tokens_by_id
INNER JOIN selected_documents ON tokens_by_id.doc_id = selected_documents.doc_id
