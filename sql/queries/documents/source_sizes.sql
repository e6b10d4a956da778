-- One row for each source in each group.
-- defines: source_sizes
-- reads: documents selected_documents
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    sum(documents.token_count)::BIGINT AS tokens
FROM selected_documents
INNER JOIN documents ON selected_documents.doc_id = documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id
