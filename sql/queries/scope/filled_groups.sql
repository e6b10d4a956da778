-- One row for each group that has a token, with its values of group_by.
-- given: selected_documents
SELECT DISTINCT
    group_id,
    COLUMNS('^key_')
FROM selected_documents
WHERE token_count > 0
ORDER BY group_id
