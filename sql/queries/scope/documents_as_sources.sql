-- The same selection, with each document as a source of its own.
-- given: selected_documents
SELECT  -- noqa: LT09
    * REPLACE (
        NULL::VARCHAR AS source,
        (dense_rank() OVER (ORDER BY doc_id) - 1)::INTEGER AS source_id
    )
FROM selected_documents
