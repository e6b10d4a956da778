-- As near_hits: one row for each dependency behind the row ($relation, $near) of a sketch.
-- given: word_links
SELECT
    segment_id,
    position,
    1 AS length,
    position AS slot,
    1 AS slots,
    near_position,
    abs(near_position - position)::INTEGER AS distance,
    1::DOUBLE AS weight
FROM word_links
WHERE relation = $relation AND coalesce(collocate = $near, TRUE)
