-- One row for each stored label of the selected documents.
-- reads: stored_labels
-- given: selected_documents
SELECT * FROM stored_labels
WHERE doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
