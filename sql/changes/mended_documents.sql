-- One row for each document, with some columns new or corrected.
-- reads: documents
-- given: new_values
SELECT $columns  -- noqa: AL03
FROM documents
INNER JOIN new_values ON documents.doc_id = new_values.doc_id
ORDER BY documents.doc_id
