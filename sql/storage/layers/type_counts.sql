-- One row for each annotation type that still occurs, counted anew.
-- reads: annotation_types tokens_by_id
WITH counted AS (
    SELECT
        type_id,
        count(*) AS frequency
    FROM (SELECT unnest(type_ids) AS type_id FROM tokens_by_id) AS used
    GROUP BY type_id
)

SELECT
    annotation_types.* EXCLUDE (frequency),  -- noqa: RF02
    counted.frequency
FROM annotation_types
INNER JOIN counted ON annotation_types.type_id = counted.type_id
