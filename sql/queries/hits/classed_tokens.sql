-- One row for each token that the pattern names, in the segments where a match may start.
-- given: places starts type_classes
SELECT
    places.segment_id,
    places.position,
    type_classes.class
FROM places
INNER JOIN type_classes ON places.type_id = type_classes.type_id
WHERE places.segment_id IN (SELECT starts.segment_id FROM starts)
