-- One row for each document of a comparison: the target is group 0, and the reference group 1.
-- A source that is on both sides has one id.
-- given: reference target
WITH both_sides AS (
    SELECT * REPLACE (0 AS group_id) FROM target
    UNION ALL
    SELECT * REPLACE (1 AS group_id) FROM reference
)

SELECT  -- noqa: LT09
    * REPLACE (
        (dense_rank() OVER (ORDER BY source, if(source IS NULL, doc_id, 0)) - 1)::INTEGER
            AS source_id
    )
FROM both_sides
