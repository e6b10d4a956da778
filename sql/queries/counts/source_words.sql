-- One row for every word in each source of each group, from the index.
-- reads: document_counts
-- given: selected_documents
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    document_counts.word_id,
    -- Without a column of each table here, DuckDB would first sum by document, in vain.
    sum(document_counts.count * (selected_documents.token_count > 0)::INTEGER)::DOUBLE AS count
FROM document_counts
INNER JOIN selected_documents ON document_counts.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, document_counts.word_id
