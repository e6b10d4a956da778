-- One row for each segment of the selected documents.
-- reads: segment_texts selected_documents
SELECT segment_id FROM segment_texts
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
