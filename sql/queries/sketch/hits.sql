-- One row for each dependency behind the row ($relation, $near) of a sketch.
-- reads: word_links
SELECT
    doc_id,
    segment_id,
    position,
    1 AS length,
    near_position,
    abs(near_position - position)::INTEGER AS distance,
    1::DOUBLE AS weight
FROM word_links
WHERE relation = $relation AND coalesce(collocate = $near, TRUE)
