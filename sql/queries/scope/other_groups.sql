-- One row for each selected document that is not in the group $side.
-- given: selected_documents
SELECT DISTINCT ON (doc_id) * FROM selected_documents
WHERE doc_id NOT IN (
    SELECT own.doc_id FROM selected_documents AS own
    WHERE own.group_id = $side
)
