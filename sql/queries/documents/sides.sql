-- One row for each document of a comparison: the target is group 0, and the reference group 1.
-- A source that is on both sides has one id.
-- reads: reference_documents target_documents
WITH both_sides AS (
    SELECT
        doc_id,
        source,
        0 AS group_id
    FROM target_documents
    UNION ALL
    SELECT
        doc_id,
        source,
        1 AS group_id
    FROM reference_documents
)

SELECT
    *,
    (dense_rank() OVER (ORDER BY source) - 1)::INTEGER AS source_id
FROM both_sides
