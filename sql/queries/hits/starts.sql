-- One row for each place at which a match may start. A segment's own start, <s>, is at -1.
-- Every match has a token of one of the anchors. The lists $nearest and $farthest say for each
-- anchor how many tokens after the start it can stand.
-- given: anchors places sizes
WITH merged AS (
    SELECT
        places.segment_id,
        greatest(places.position - ($farthest::INTEGER[])[anchors.number], -1) AS first_start,
        max(places.position - ($nearest::INTEGER[])[anchors.number]) AS last_start
    FROM places
    INNER JOIN anchors ON places.type_id = anchors.type_id
    GROUP BY places.segment_id, first_start
)

SELECT DISTINCT
    merged.segment_id,
    unnest(range(merged.first_start, merged.last_start + 1))::INTEGER AS position,
    sizes.token_count::INTEGER AS token_count
FROM merged
INNER JOIN sizes ON merged.segment_id = sizes.segment_id
