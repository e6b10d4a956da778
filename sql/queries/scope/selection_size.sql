-- One row: the rows of a selection, and the documents that have no source or several.
-- given: selected_documents
SELECT
    count(*) AS size,
    count(*) FILTER (WHERE source IS NULL) AS without_source,
    count(*) - count(DISTINCT (doc_id, group_id)) AS with_several  -- noqa: CP03,ST08,LT01,LT06
FROM selected_documents
