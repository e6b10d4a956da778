-- The rows, with a name for each top source that is a document, and with what the sources are.
-- given: document_names shown_rows
SELECT
    shown_rows.* REPLACE (coalesce(shown_rows.top_source, document_names.name) AS top_source),
    $across::VARCHAR AS across
FROM shown_rows
LEFT JOIN document_names ON shown_rows.doc_id = document_names.doc_id
