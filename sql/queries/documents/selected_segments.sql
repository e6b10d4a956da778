-- One row for each segment of the selected documents.
-- reads: selected_documents tokens_by_id
SELECT tokens_by_id.* FROM tokens_by_id
WHERE tokens_by_id.doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
