-- One row for each stretch of $length tokens that has one of some places at $offset from its start.
-- given: places
SELECT
    segment_id,
    position - $offset::INTEGER AS position,
    $length::INTEGER AS length
FROM places
WHERE places.position >= $offset::INTEGER
