-- The rows, each with its group's values of group_by.
-- given: documents shown_rows
WITH keys AS (
    SELECT DISTINCT
        group_id,
        COLUMNS('^key_')
    FROM documents
)

SELECT
    shown_rows.*,
    keys.* EXCLUDE (group_id)  -- noqa: RF02
FROM shown_rows
INNER JOIN keys ON shown_rows.group_id = keys.group_id
