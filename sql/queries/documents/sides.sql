-- One row for each document of a comparison: the target is group 0, and the reference group 1.
-- reads: reference_documents target_documents
SELECT
    * EXCLUDE (group_id),
    0 AS group_id
FROM target_documents
UNION ALL
SELECT
    * EXCLUDE (group_id),
    1 AS group_id
FROM reference_documents
