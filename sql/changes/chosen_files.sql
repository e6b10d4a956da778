-- One row for each record of a file that holds a selected document.
-- reads: source_files
-- given: selected_documents
SELECT source_files.* FROM source_files
WHERE EXISTS (
    SELECT 1 FROM selected_documents
    WHERE selected_documents.doc_id BETWEEN source_files.first_doc_id AND source_files.last_doc_id
)
