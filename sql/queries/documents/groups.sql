-- One row for each group, with its values of group_by.
-- reads: selected_documents
SELECT DISTINCT
    group_id,
    COLUMNS('^key_')
FROM selected_documents
ORDER BY group_id
