-- One row for each token or mark of some types.
-- given: marked_segments types
WITH slots AS (
    SELECT
        segment_id,
        (generate_subscripts(ids, 1) - 1)::INTEGER AS position,
        unnest(ids) AS type_id
    FROM marked_segments
)

SELECT * FROM slots
WHERE type_id IN (SELECT types.type_id FROM types)
