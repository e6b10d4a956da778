-- One row for each of the selected documents, with its metadata.
-- reads: documents
-- given: selected_documents
SELECT documents.* FROM documents
WHERE documents.doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
ORDER BY documents.doc_id
