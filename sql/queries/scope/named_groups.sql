-- One row for each group that has all its values.
-- given: selected_documents
SELECT DISTINCT group_id FROM selected_documents
WHERE COLUMNS('^key_') IS NOT NULL
