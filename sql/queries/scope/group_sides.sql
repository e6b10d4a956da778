-- As sides, for the group $group against all the other selected documents.
-- given: selected_documents
SELECT DISTINCT ON (doc_id) * REPLACE ((group_id <> $group)::INTEGER AS group_id)
FROM selected_documents
ORDER BY doc_id, selected_documents.group_id <> $group
