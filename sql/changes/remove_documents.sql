-- Forget the selected documents, and the files that have no document left.
-- reads: documents segment_parses segment_texts source_files tokens_by_id
-- given: selected_documents
DELETE FROM tokens_by_id
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents);

DELETE FROM segment_texts
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents);

DELETE FROM segment_parses
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents);

DELETE FROM documents
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents);

DELETE FROM source_files
WHERE NOT EXISTS (
    SELECT 1 FROM documents
    WHERE documents.doc_id BETWEEN source_files.first_doc_id AND source_files.last_doc_id
);
